"""A day."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import MAXYEAR, date, datetime, timedelta

from typewriter.catalogue.types import Field
from typewriter.kinds.base import Claim, ValueKind, any_quote, quoted, words_given, wrong_shape
from typewriter.kinds.located import (
    LocatedValue,
    MatchQuality,
    as_it_stands,
    cuts,
    has_whole_words,
    left_out,
    widened,
)
from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import words_of
from typewriter.payload.cells import Cell
from typewriter.payload.issues import flag
from typewriter.payload.quote import GroundedText
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.dates.days import Lean
from typewriter.values.dates.read import read_date_in
from typewriter.values.locales import parse_locale
from typewriter.values.mention import Form, Mention, Span
from typewriter.values.readings import DateReading
from typewriter.values.styles import Style
from typewriter.values.units import measure_after

_DIGIT = re.compile(r"\d")
_LENGTH_REACH = 30  # characters before a date
_AHEAD = frozenset({"due", "start", "end"})


class DateKind(ValueKind):
    sorts = frozenset({"<date>"})

    def claims(self, cell: Cell, evidence: Evidence) -> list[Claim]:
        if isinstance(cell.value, date):
            return [_date_claim(date.fromordinal(cell.value.toordinal()), cell.field, evidence)]
        words = words_given(cell.value)
        day = _iso_date(words)
        return [quoted(words), _date_claim(day, cell.field, evidence)] if day else [quoted(words)]

    def widen(self, text: Text, start: int, end: int, cell: Cell, evidence: Evidence) -> LocatedValue | None:
        mentions = text.mentions_in(start, end)
        if any(
            mention.form not in (Form.DATE, Form.PERIOD) and cuts(mention, start, end) for mention in mentions
        ):
            return None
        dates = [mention for mention in mentions if mention.form is not Form.TIME]
        if len(dates) != 1 or dates[0].form is not Form.DATE:
            found = widened(text, start, end, mentions)
            return found if has_whole_words(found) else None
        string, (mention,) = text.string, dates
        around = " ".join(words_of(f"{string[start : mention.start]} {string[mention.end : end]}"))
        if any(f" {shift} " in f" {around} " for shift in GUARD_WORDS.listed("date_shifts")):
            return widened(text, start, end, mentions)
        if "due" in cell.field.roles and (length := _length_before(text, mention.start)):
            return as_it_stands(text, length.start, mention.end, MatchQuality.QUALIFIED)
        match = (
            MatchQuality.FRAGMENT
            if _DIGIT.search(left_out(string, mention, start, end))
            else MatchQuality.WHOLE
        )
        stated = GroundedText(string[mention.start : mention.end], mention.wording)
        if old := _date_corrected_by(text, mention.start):
            stated = in_the_month_of(
                parse_date(old.wording, cell.field, evidence).value, stated, cell.field, evidence
            )
        return LocatedValue(text, mention.start, mention.end, stated, match)

    def read(self, cell: Cell, stated: GroundedText, evidence: Evidence) -> date | str:
        reading = parse_date(stated.wording or stated.text, cell.field, evidence)
        if reading.value is not None:
            return reading.value
        # As typed, if that is refused for the same reason. The 3 of "3 to 5/4" is kept with its month.
        is_whole = parse_date(stated.text, cell.field, evidence).reason == reading.reason
        kept = stated.text if is_whole else stated.wording or stated.text
        flag(cell, evidence.language, reading.reason or "not_a_date", reading.suggestions, text=kept)
        return kept

    def read_typed(self, cell: Cell, evidence: Evidence) -> object:
        if not isinstance(cell.value, date):
            return wrong_shape(cell, evidence)
        return cell.value.date() if isinstance(cell.value, datetime) else cell.value

    def format(self, value: object, member: Field, currency: str | None, style: Style) -> str:
        return style.day(value) if isinstance(value, date) else str(value)


def parse_date(words: str, member: Field, evidence: Evidence) -> DateReading:
    """The day that the words mean for a field, which may know that it lies ahead."""
    lean: Lean = "future" if _AHEAD.intersection(member.roles) else None
    return read_date_in(
        words, evidence.today, parse_locale(evidence.locale), language=evidence.language, lean=lean
    )


def _iso_date(string: str) -> date | None:
    try:
        return date.fromisoformat(string.partition("T")[0]) if "-" in string else None
    except ValueError:
        return None


def _date_claim(day: date, member: Field, evidence: Evidence) -> Claim:
    def places(text: Text) -> list[Span]:
        if text.is_short:
            return text.spans_of(Form.DATE)
        return any_quote([str(day.day), f"{day.day:02}"]).places(text)

    def verify(found: LocatedValue) -> LocatedValue | None:
        wording = found.stated.wording
        is_it = wording is not None and parse_date(wording, member, evidence).value == day
        return found if is_it else None

    return Claim(places, verify)


def _length_before(text: Text, start: int) -> Mention | None:
    """The number of "3 days after", where that leads up to a date."""
    for mention in text.mentions_in(max(start - _LENGTH_REACH, 0), start)[-1:]:
        measure = measure_after(text.string, mention.end)
        if measure and measure.key in GUARD_WORDS.listed("calendar_units"):
            link = " ".join(words_of(text.string[measure.end : start]))
            return mention if link in GUARD_WORDS.listed("counted_from") else None
    return None


def in_the_month_of(old: object, stated: GroundedText, member: Field, evidence: Evidence) -> GroundedText:
    """The new date, kept in the month of the one that it replaces where it names only a day: "the 25th"."""
    if not isinstance(old, date) or not any(map(str.isdigit, stated.text)):
        return stated
    months = (old.replace(day=1), old.replace(day=1) + timedelta(days=100) if old.year < MAXYEAR else old)
    one, other = (
        parse_date(stated.wording or stated.text, member, replace(evidence, today=day)).value
        for day in months
    )
    if one is None or other is None or one.day != other.day or one.month == other.month:
        return stated
    with suppress(ValueError):
        return replace(stated, wording=old.replace(day=one.day).isoformat())
    return stated


def _date_corrected_by(text: Text, start: int) -> Mention | None:
    """The date that the one at this offset puts right."""
    repairs = text.corrections.repairs if text.is_short else ()
    return next(
        (text.tokens[old].mention for old, _, new in repairs if text.tokens[new].start == start), None
    )
