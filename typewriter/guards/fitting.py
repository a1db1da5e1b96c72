"""Decide what a stretch of the evidence states for a field, widening it where it cuts a mention."""

import re

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.guards.dollars import whose_dollar
from typewriter.guards.fits import (
    LocatedValue,
    MatchQuality,
    as_it_stands,
    cuts,
    has_whole_words,
    left_out,
    widened,
)
from typewriter.guards.number_fitting import fit_number
from typewriter.guards.readers import Readers
from typewriter.guards.units import measure_after
from typewriter.guards.vocabulary import holds_any, words_before
from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import words_of
from typewriter.payload.cells import GroundedText, Leaf
from typewriter.text.search import is_in_a_word
from typewriter.text.text import Text
from typewriter.values.currencies import is_any_dollar
from typewriter.values.mention import Form, Mention

_CODES = (Form.CODE, Form.PHONE, Form.EMAIL)
_DIGIT = re.compile(r"\d")
_LENGTH_REACH = 30  # characters before a date


def widen_to_mention(
    passage: Text, start: int, end: int, leaf: Leaf, readers: Readers
) -> LocatedValue | None:
    """What the words from `start` to `end` state for a field. None where they are part of something else."""
    kind = leaf.field.kind
    if kind in NUMERIC:
        return fit_number(passage, start, end, leaf, readers)
    mentions = passage.mentions_in(start, end)
    if kind is Kind.DATE:
        return _date(passage, start, end, mentions, leaf.field)
    if kind is Kind.CURRENCY:
        return _currency(passage, start, end, mentions, readers)
    if not any(map(str.isalnum, passage.string[start:end])) and not leaf.field.choices:
        return None
    if kind is Kind.IDENTIFIER:
        return _identifier(passage, start, end, mentions)
    return _text(passage, start, end, mentions, kind)


def _text(passage: Text, start: int, end: int, mentions: list[Mention], kind: Kind) -> LocatedValue | None:
    widening = []
    for mention in mentions:
        if not cuts(mention, start, end):
            continue
        shared = passage.string[max(start, mention.start) : min(end, mention.end)]
        if _DIGIT.search(shared) or mention.form in (Form.PERIOD, Form.TIME):
            widening.append(mention)
        elif len(shared) == end - start:
            is_unit = kind is Kind.UNIT and mention.form is Form.NUMBER
            return as_it_stands(passage, start, end) if is_unit else None
    found = widened(passage, start, end, widening)
    return found if has_whole_words(found) else None


def _identifier(passage: Text, start: int, end: int, mentions: list[Mention]) -> LocatedValue | None:
    text = passage.string
    for mention in mentions:
        if mention.form not in _CODES and cuts(mention, start, end):
            # The 500 of "1,500" or "$500", or the year of a date, is no document's number.
            is_figure = mention.mark or _DIGIT.search(left_out(text, mention, start, end))
            if is_figure or (end < mention.end and is_in_a_word(text[end])):
                return None
    found = widened(passage, start, end, [mention for mention in mentions if mention.form in _CODES])
    left, right = _code_edge(text, found.start, -1), _code_edge(text, found.end - 1, 1) + 1
    found = as_it_stands(
        passage, left, right, MatchQuality.WHOLE if (left, right) == (start, end) else MatchQuality.FRAGMENT
    )
    return found if has_whole_words(found) else None


def _code_edge(text: str, at: int, step: int) -> int:
    """Follow a code outwards over hyphens and slashes, which a scan misses in one of letters only."""
    edge = at
    for _ in range(80):
        at += step
        if not 0 <= at < len(text):
            break
        if is_in_a_word(text[at]) and (
            edge != at - step or text[edge].isdigit() == text[at].isdigit() or step > 0
        ):
            edge = at
        elif text[at] not in "-/_" or edge != at - step:
            break
    return edge


def _date(passage: Text, start: int, end: int, mentions: list[Mention], member: Field) -> LocatedValue | None:
    if any(
        mention.form not in (Form.DATE, Form.PERIOD) and cuts(mention, start, end) for mention in mentions
    ):
        return None
    dates = [mention for mention in mentions if mention.form is not Form.TIME]
    if len(dates) != 1 or dates[0].form is not Form.DATE:
        found = widened(passage, start, end, mentions)
        return found if has_whole_words(found) else None
    text, (mention,) = passage.string, dates
    if holds_any(words_of(f"{text[start : mention.start]} {text[mention.end : end]}"), "date_shifts"):
        return widened(passage, start, end, mentions)
    if "due" in member.roles and (length := _length_before(passage, mention.start)):
        return as_it_stands(passage, length.start, mention.end, MatchQuality.QUALIFIED)
    match = (
        MatchQuality.FRAGMENT if _DIGIT.search(left_out(text, mention, start, end)) else MatchQuality.WHOLE
    )
    return LocatedValue(
        passage,
        mention.start,
        mention.end,
        GroundedText(text[mention.start : mention.end], mention.wording),
        match,
    )


def _length_before(passage: Text, start: int) -> Mention | None:
    """The number of "3 days after", where that leads up to a date."""
    for mention in passage.mentions_in(max(start - _LENGTH_REACH, 0), start)[-1:]:
        measure = measure_after(passage.string, mention.end)
        if measure and measure.key in GUARD_WORDS.listed("calendar_units"):
            link = " ".join(words_of(passage.string[measure.end : start]))
            return mention if link in GUARD_WORDS.listed("counted_from") else None
    return None


def _currency(
    passage: Text, start: int, end: int, mentions: list[Mention], readers: Readers
) -> LocatedValue | None:
    text = passage.string
    if marked := [mention for mention in mentions if mention.mark and mention.mark != "%"]:
        mention, mark = marked[0], marked[0].mark or ""
        if len({readers.currency(other.mark or "") for other in marked}) > 1:
            return widened(passage, start, end, mentions)
        inside = Text(text[mention.start : mention.end]).quotes.find(mark)[-1:]
        left, right = (
            mention.start + at for at in (inside[0] if inside else (0, mention.end - mention.start))
        )
        if right <= start or left >= end:
            return None
        own = LocatedValue(passage, left, right, GroundedText(text[left:right], mark))
        return whose_dollar(own, mention.end, readers) if is_any_dollar(mark) else own
    words = text[start:end]
    found = as_it_stands(passage, start, end, MatchQuality.QUALIFIED)
    if mentions or not has_whole_words(found):
        return None
    # "Đồng" is also in "hợp đồng" and "Dong Anh", and "all" is a code; on their own, they need a lead.
    is_word = words.isalpha() and readers.currency(words)
    if is_word and not readers.is_plain_code(words):
        before = words_before(text, start)
        if not before or before[-1] not in GUARD_WORDS.listed("currency_leads"):
            return None
    return found
