"""Decide which number a stretch of the evidence states. It is always read from its whole mention."""

import re
from dataclasses import replace

from typewriter.catalogue.types import Field, Kind
from typewriter.guards.amounts import currency_of
from typewriter.guards.fits import (
    LocatedValue,
    MatchQuality,
    as_it_stands,
    cuts,
    has_whole_words,
    left_out,
    widened,
)
from typewriter.guards.money_fitting import with_money_words
from typewriter.guards.price_basis import basis_of, basis_of_all
from typewriter.guards.readers import Readers
from typewriter.guards.units import Measure, measure_after, measure_of, same_unit
from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import words_of
from typewriter.payload.cells import GroundedText, Leaf
from typewriter.text.text import Text
from typewriter.values.mention import Form, Mention

_NUMBERS = (Form.NUMBER, Form.COUNT_WORD)
_DIGIT = re.compile(r"\d")
_DIGITS = re.compile(r"\d+")
_NEXT_WORD = re.compile(r" ?([^\W\d_](?:[^\W\d_]|[\u0300-\u036f]){0,20})(?!\w)")
_NEXT_FIGURE = re.compile(r" \d{1,3}")
_CLOSING = " \t\n.,;:)"


def fit_number(passage: Text, start: int, end: int, leaf: Leaf, readers: Readers) -> LocatedValue | None:
    mentions, kind = passage.mentions_in(start, end), leaf.field.kind
    if kind is Kind.QUANTITY and measure_of(leaf.field):
        mentions = [_length_in(passage.string, mention, start, end) or mention for mention in mentions]
    if any(mention.form not in _NUMBERS and cuts(mention, start, end) for mention in mentions):
        return None
    numbers = [mention for mention in mentions if mention.form is Form.NUMBER] or [
        mention for mention in mentions if mention.form is Form.COUNT_WORD
    ]
    if len(numbers) != 1 or (numbers[0].form is Form.COUNT_WORD and kind is Kind.MONEY):
        # Not one number: it stays as words, for a person. If those read as a number, it was never stated.
        found = widened(passage, start, end, mentions)
        if len(numbers) == 1:
            found = with_money_words(found, None)
        return (
            found
            if readers.number(found.stated.text, kind).value is None and has_whole_words(found)
            else None
        )
    (mention,) = numbers
    stated = GroundedText(
        passage.string[mention.start : mention.end], mention.wording, mention.verbatim, mention.per
    )
    match = _how_well(passage.string, mention, start, end, kind, readers)
    found = LocatedValue(passage, mention.start, mention.end, stated, match, mention.mark)
    if kind is Kind.MONEY and mention.mark != "%":
        found = _with_basis(with_money_words(found, currency_of(leaf.record, readers)), leaf.field)
    if found.mark or (found.start, found.end) != (mention.start, mention.end):
        return found
    return _quantity(found, end, leaf) if kind is Kind.QUANTITY else _bare_amount(found, end, leaf.field)


def _with_basis(found: LocatedValue, member: Field) -> LocatedValue:
    if "price" not in member.roles:
        return found
    text = found.passage.string
    basis = basis_of(text, found.start, found.end) or found.stated.per or basis_of_all(text)
    return found._replace(stated=replace(found.stated, per=basis)) if basis else found


def _length_in(text: str, mention: Mention, start: int, end: int) -> Mention | None:
    """The 15 of "within 15 days", which is a date to one field and a number of days to another."""
    figures = list(_DIGITS.finditer(text, mention.start, mention.end)) if mention.form is Form.DATE else []
    if len(figures) != 1 or not start <= figures[0].start() < end:
        return None
    digits, measure = figures[0], measure_after(text, figures[0].end())
    return Mention(Form.NUMBER, *digits.span(), digits[0], digits[0]) if measure else None


def _how_well(
    text: str, mention: Mention, start: int, end: int, kind: Kind, readers: Readers
) -> MatchQuality:
    unquoted = left_out(text, mention, start, end)
    if _DIGIT.search(unquoted):
        return MatchQuality.FRAGMENT
    if mention.mark and kind is not (Kind.PERCENT if mention.mark == "%" else Kind.MONEY):
        return MatchQuality.MISMARKED
    is_qualified = unquoted and readers.number(mention.wording, kind).reason not in (None, "ambiguous")
    return MatchQuality.QUALIFIED if is_qualified else MatchQuality.WHOLE


def _bare_amount(found: LocatedValue, quoted_to: int, member: Field) -> LocatedValue:
    """A sum or a percentage with no mark. "500 kg" is neither, however little of it was quoted."""
    word = _NEXT_WORD.match(found.passage.string, found.end)
    if word and words_of(word[1])[0] in GUARD_WORDS.listed("measures"):
        return _up_to(max(quoted_to, word.end()), found, MatchQuality.MISMARKED)
    rest = _rest(found, quoted_to)
    is_per_unit = found.stated.per or (
        member.kind is Kind.MONEY and " ".join(words_of(rest)) in GUARD_WORDS.listed("any_unit")
    )
    return found if not rest or is_per_unit or _repeats(rest, member) else _up_to(quoted_to, found)


def _quantity(found: LocatedValue, quoted_to: int, leaf: Leaf) -> LocatedValue:
    """The words after a count go to its row's unit, or repeat its field, or stay with it for a person."""
    rest, measure, own = _rest(found, quoted_to), _measure_after(found), measure_of(leaf.field)
    has_unit_column = bool(leaf.record.of_kind(Kind.UNIT))
    if measure and (more := _half_after(found.passage.string, measure.end) or _part_after(found, measure)):
        return _up_to(more, found, MatchQuality.QUALIFIED)
    if measure and own:  # "2 years" is not 2 months
        return found if measure.key == own else _up_to(measure.end, found, MatchQuality.QUALIFIED)
    if measure and measure.key == "dozen":
        rest = rest or found.passage.string[measure.start : measure.end]
        quoted_to = max(quoted_to, measure.end)
    if rest and has_unit_column and not _DIGIT.match(rest):
        start = found.passage.string.index(rest, found.end)
        return found._replace(unit=(start, start + len(rest)))
    if rest and not found.stated.per and not _repeats(rest, leaf.field):
        return _up_to(quoted_to, found)
    if measure and has_unit_column:
        return found._replace(
            stated=replace(found.stated, measure=found.passage.string[measure.start : measure.end])
        )
    return found


def _rest(found: LocatedValue, quoted_to: int) -> str:
    return found.passage.string[found.end : quoted_to].strip(_CLOSING).removeprefix("-")


def _up_to(end: int, found: LocatedValue, match: MatchQuality = MatchQuality.WHOLE) -> LocatedValue:
    return as_it_stands(found.passage, found.start, end, max(match, found.match))


def _measure_after(found: LocatedValue) -> Measure | None:
    """Unless the word belongs to a date, as in "3, tháng 8"."""
    measure = measure_after(found.passage.string, found.end)
    if measure is None:
        return None
    mentions = found.passage.mentions_in(measure.start, measure.end)
    is_a_date = any(one.form in (Form.DATE, Form.PERIOD) and one.start >= found.end for one in mentions)
    return None if is_a_date else measure


def _half_after(text: str, at: int) -> int | None:
    for half in GUARD_WORDS.listed("halves"):
        if text[at : at + len(half) + 1].lower() == f" {half}":
            return at + len(half) + 1
    return None


def _part_after(found: LocatedValue, measure: Measure) -> int | None:
    """Where the "500 kg" of "2 tấn 500 kg" ends."""
    figure = _NEXT_FIGURE.match(found.passage.string, measure.end)
    part = figure and measure_after(found.passage.string, figure.end())
    return (
        part.end if part and f"{measure.key} {part.key}" in GUARD_WORDS.listed("compound_measures") else None
    )


def _repeats(words: str, member: Field) -> bool:
    """Whether the words after a number only name its field, as "seats" does a number of seats."""
    return any(same_unit(words, cue) for cue in (member.name, *member.cues))
