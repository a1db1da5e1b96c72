"""A count or a measure."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from typewriter.catalogue.types import Field, Kind
from typewriter.kinds.located import LocatedValue, MatchQuality, as_it_stands
from typewriter.kinds.number import NumberKind, quoted_after, up_to
from typewriter.languages import GUARD_WORDS, NUMBER_WORDS
from typewriter.payload.cells import Cell
from typewriter.payload.quote import GroundedText
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.mention import UNMARKED, Form, Mention
from typewriter.values.numbers.containers import container_after
from typewriter.values.numbers.in_words import spelt_out
from typewriter.values.numbers.read import read_number_in, suggestion_for
from typewriter.values.readings import NumberReading
from typewriter.values.units import Measure, measure_after, measure_named

if TYPE_CHECKING:
    from babel import Locale

TIME_UNITS = ("year", "month", "week", "day", "hour", "minute")  # longest first

_LONGEST_DURATION = 60  # characters
_DIGIT = re.compile(r"\d")
_METRES = re.compile(r"([\d.,]+) ?m")
_THING = re.compile(r" (\w+)")
_AFTER_A_FIGURE = re.compile(r"\d\S*(?: \w+)? \Z")
_REACH = 20  # characters
_LARGEST_IN_WORDS = 100
_DIGITS = re.compile(r"\d+")
_NEXT_FIGURE = re.compile(r" \d{1,3}")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+[23]?|[A-Z]+")


class QuantityKind(NumberKind):
    sorts = UNMARKED | {"<count_word>"}

    def _parse(self, words: str, locale: "Locale | None", currency: str | None) -> NumberReading:
        """The number, where a small count may be a word and "600m" is likelier metres than millions."""
        reading, words = super()._parse(words, locale, currency), words.strip()
        if reading.value is not None:
            return reading
        if metres := _METRES.fullmatch(words):
            figure = read_number_in(metres[1], locale)
            likely = figure.suggestions if figure.value is None else (suggestion_for(figure.value, locale),)
            return reading.model_copy(update={"suggestions": likely})
        count = None if reading.mark or len(words) > 60 or any(map(str.isdigit, words)) else spelt_out(words)
        return NumberReading(value=count) if count is not None and count <= _LARGEST_IN_WORDS else reading

    def widen(self, text: Text, start: int, end: int, cell: Cell, evidence: Evidence) -> LocatedValue | None:
        if cell.row and counts_one(text.string, start, end) and not text.mentions_in(start, end):
            return LocatedValue(text, start, end, GroundedText(text.string[start:end], "1"))
        return super().widen(text, start, end, cell, evidence)

    def _mentions(self, text: Text, start: int, end: int, cell: Cell) -> list[Mention]:
        mentions = text.mentions_in(start, end)
        if mentions and (size := container_after(text.string, mentions[0].end)):
            mentions = [one for one in mentions if not size[0] <= one.start < size[1]]
        if not measure_of(cell.field):
            return mentions
        return [_length_in(text.string, mention, start, end) or mention for mention in mentions]

    def _unmarked(self, found: LocatedValue, quoted_to: int, cell: Cell) -> LocatedValue:
        """What a count states. The words after it go to its row's unit, or stay with it for a person."""
        rest, measure, own = quoted_after(found, quoted_to), _measure_after(found), measure_of(cell.field)
        if measure and rest and _article_end(found) > found.end:
            rest = found.text.string[measure.start : quoted_to].strip()
        has_unit_column = bool(cell.beside(Kind.UNIT))
        if rest and not own and (size := container_after(found.text.string, found.end)):
            is_wanted = cell.row and has_unit_column and cell.beside(Kind.UNIT)[0].value is None
            return found._replace(unit=size) if is_wanted else found
        if measure and cell.field.is_duration:
            return _whole_duration(found, measure)
        if measure and (more := _half_after(found.text.string, measure.end) or _part_after(found, measure)):
            return up_to(more, found, MatchQuality.QUALIFIED)
        if measure and own:  # "2 years" is not 2 months
            return found if measure.key == own else up_to(measure.end, found, MatchQuality.QUALIFIED)
        if measure and measure.key == "dozen":
            rest = rest or found.text.string[measure.start : measure.end]
            quoted_to = max(quoted_to, measure.end)
        if rest and has_unit_column and not _DIGIT.match(rest):
            start = found.text.string.index(rest, found.end)
            return found._replace(unit=(start, start + len(rest)))
        if rest and not found.stated.per and not self._may_follow(rest, cell.field):
            return up_to(quoted_to, found)
        if measure and has_unit_column:
            return found._replace(
                stated=replace(found.stated, measure=found.text.string[measure.start : measure.end])
            )
        return found


@lru_cache(maxsize=512)
def measure_of(member: Field) -> str | None:
    """The measure that a field's label or name says it is in: "Area in square metres", `warranty_months`."""
    _, *after_lead = re.split(f" (?:{GUARD_WORDS.pattern('unit_leads')}) ", member.label, maxsplit=1)
    return next(filter(None, map(measure_named, [*after_lead, *_NAME_PARTS.findall(member.name)])), None)


def counts_one(string: str, start: int, end: int) -> bool:
    """Whether a word is the "a" of "a desk and two chairs", and not that of "$4 a metre" or "a few"."""
    if string[start:end].lower() not in NUMBER_WORDS.listed("one_of"):
        return False
    thing = _THING.match(string, end)
    if (
        not thing
        or string[start - 1 : start].isalnum()
        or thing[1].lower() in NUMBER_WORDS.listed("not_things")
    ):
        return False
    return not (measure_after(string, end) and _AFTER_A_FIGURE.search(string, max(start - _REACH, 0), start))


def _length_in(string: str, mention: Mention, start: int, end: int) -> Mention | None:
    """The 15 of "within 15 days", which is a date to one field and a number of days to another."""
    figures = list(_DIGITS.finditer(string, mention.start, mention.end)) if mention.form is Form.DATE else []
    if len(figures) != 1 or not start <= figures[0].start() < end:
        return None
    digits, measure = figures[0], measure_after(string, figures[0].end())
    return Mention(Form.NUMBER, *digits.span(), digits[0], digits[0]) if measure else None


def _measure_after(found: LocatedValue) -> Measure | None:
    """The measure after the number, unless the word belongs to a date, as in "3, tháng 8"."""
    measure = measure_after(found.text.string, _article_end(found))
    if measure is None:
        return None
    mentions = found.text.mentions_in(measure.start, measure.end)
    is_a_date = any(one.form in (Form.DATE, Form.PERIOD) and one.start >= found.end for one in mentions)
    return None if is_a_date else measure


def _article_end(found: LocatedValue) -> int:
    """Where the "a" of "half a day" ends, or else the number."""
    if NUMBER_WORDS.meanings("counts").get(found.stated.text.lower()) == "0.5":
        for article in NUMBER_WORDS.listed("one_of"):
            if found.text.string.startswith(f" {article} ", found.end):
                return found.end + len(article) + 1
    return found.end


def _whole_duration(found: LocatedValue, measure: Measure) -> LocatedValue:
    """The length of time with all its parts, whichever of them was quoted: "1 year and 6 months"."""
    text, start, end = found.text, found.start, measure.end
    near = text.mentions_in(max(start - _LONGEST_DURATION, 0), min(end + _LONGEST_DURATION, len(text.string)))
    counts = ((one.start, measure_after(text.string, one.end)) for one in near)
    parts = [(at, unit.end) for at, unit in counts if unit and unit.key in TIME_UNITS]
    for first, last in parts:
        if first >= end and between_parts().fullmatch(text.string, end, first):
            end = last
    for first, last in reversed(parts):
        if last <= start and between_parts().fullmatch(text.string, last, start):
            start = first
    return as_it_stands(text, start, _half_after(text.string, end) or end, found.match)


@cache
def between_parts() -> re.Pattern[str]:
    """What may stand between the parts of one length of time."""
    return re.compile(rf",? ?(?:(?:{GUARD_WORDS.pattern('conjunctions')}|[&+]) )?", re.IGNORECASE)


def _half_after(string: str, at: int) -> int | None:
    for half in GUARD_WORDS.listed("halves"):
        if string[at : at + len(half) + 1].lower() == f" {half}":
            return at + len(half) + 1
    return None


def _part_after(found: LocatedValue, measure: Measure) -> int | None:
    """Where the "500 kg" of "2 tấn 500 kg" ends."""
    figure = _NEXT_FIGURE.match(found.text.string, measure.end)
    part = figure and measure_after(found.text.string, figure.end())
    return (
        part.end if part and f"{measure.key} {part.key}" in GUARD_WORDS.listed("compound_measures") else None
    )
