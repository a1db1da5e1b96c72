"""Decide what a stretch of the evidence states for a field, widening it where it cuts a mention."""

import re
from enum import IntEnum
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.guards.leaves import Record, Stated
from typewriter.guards.passage import Passage, is_wordlike
from typewriter.guards.readers import Readers
from typewriter.guards.units import same_unit
from typewriter.guards.vocabulary import holds_any, listed, words_before, words_of
from typewriter.mentions.mention import Form, Mention

_NUMBERS = (Form.NUMBER, Form.COUNT_WORD)
_CODES = (Form.CODE, Form.PHONE, Form.EMAIL)
_DIGIT = re.compile(r"\d")
_NEXT_WORD = re.compile(r" ?([^\W\d_](?:[^\W\d_]|[\u0300-\u036f]){0,20})(?!\w)")


class Match(IntEnum):
    """How well a place suits a quote, best first."""

    WHOLE = 0
    QUALIFIED = 1  # the same digits, with more said of them: 500 in "500k"
    MISMARKED = 2  # 10 for a quantity in "10%"
    FRAGMENT = 3  # 500 in "1,500"


class Fit(NamedTuple):
    passage: Passage
    start: int
    end: int
    stated: Stated
    match: Match = Match.WHOLE
    mark: str | None = None
    unit: tuple[int, int] | None = None  # where the unit stands that was split off a row's quantity


def fit(
    passage: Passage, start: int, end: int, member: Field, record: Record, readers: Readers
) -> Fit | None:
    """What the words from `start` to `end` state for this field. None where they are part of something else."""
    mentions = passage.mentions_in(start, end)
    if member.kind in NUMERIC:
        return _number(passage, start, end, mentions, member, record, readers)
    if member.kind is Kind.DATE:
        return _date(passage, start, end, mentions)
    if member.kind is Kind.CURRENCY:
        return _currency(passage, start, end, mentions, readers)
    if member.kind is Kind.IDENTIFIER:
        return _identifier(passage, start, end, mentions)
    return _text(passage, start, end, mentions, member.kind)


def _as_it_stands(passage: Passage, start: int, end: int, match: Match = Match.WHOLE) -> Fit:
    return Fit(passage, start, end, Stated(passage.text[start:end]), match)


def _widened(passage: Passage, start: int, end: int, mentions: list[Mention]) -> Fit:
    left = min([start, *(mention.start for mention in mentions)])
    right = max([end, *(mention.end for mention in mentions)])
    return _as_it_stands(
        passage, left, right, Match.WHOLE if (left, right) == (start, end) else Match.FRAGMENT
    )


def _cuts(mention: Mention, start: int, end: int) -> bool:
    return mention.start < start or mention.end > end


def _left_out(text: str, mention: Mention, start: int, end: int) -> str:
    return text[mention.start : start] + text[end : mention.end]


def _is_glued(passage: Passage, at: int) -> bool:
    """Whether a place is in the middle of a word, and no mention begins or ends there."""
    text = passage.text
    if not (0 < at < len(text) and is_wordlike(text[at - 1]) and is_wordlike(text[at])):
        return False
    return not any(at in (mention.start, mention.end) for mention in passage.mentions_in(at - 1, at + 1))


def _text(passage: Passage, start: int, end: int, mentions: list[Mention], kind: Kind) -> Fit | None:
    widening = []
    for mention in mentions:
        if not _cuts(mention, start, end):
            continue
        shared = passage.text[max(start, mention.start) : min(end, mention.end)]
        if _DIGIT.search(shared) or mention.form in (Form.PERIOD, Form.TIME):
            widening.append(mention)
        elif len(shared) == end - start:
            is_unit = kind is Kind.UNIT and mention.form is Form.NUMBER
            return _as_it_stands(passage, start, end) if is_unit else None
    found = _widened(passage, start, end, widening)
    return None if _is_glued(passage, found.start) or _is_glued(passage, found.end) else found


def _identifier(passage: Passage, start: int, end: int, mentions: list[Mention]) -> Fit | None:
    text = passage.text
    for mention in mentions:
        if mention.form not in _CODES and _cuts(mention, start, end):
            # The 500 of "1,500" or "$500", or the year of a date, is no document's number.
            is_figure = mention.mark or _DIGIT.search(_left_out(text, mention, start, end))
            if is_figure or (end < mention.end and is_wordlike(text[end])):
                return None
    found = _widened(passage, start, end, [mention for mention in mentions if mention.form in _CODES])
    left, right = _code_edge(text, found.start, -1), _code_edge(text, found.end - 1, 1) + 1
    if _is_glued(passage, left) or _is_glued(passage, right):
        return None
    return _as_it_stands(
        passage, left, right, Match.WHOLE if (left, right) == (start, end) else Match.FRAGMENT
    )


def _code_edge(text: str, at: int, step: int) -> int:
    """Follow a code outwards over hyphens and slashes, which a scan misses in one of letters only."""
    edge = at
    for _ in range(80):
        at += step
        if not 0 <= at < len(text):
            break
        if is_wordlike(text[at]) and (
            edge != at - step or text[edge].isdigit() == text[at].isdigit() or step > 0
        ):
            edge = at
        elif text[at] not in "-/_" or edge != at - step:
            break
    return edge


def _date(passage: Passage, start: int, end: int, mentions: list[Mention]) -> Fit | None:
    if any(
        mention.form not in (Form.DATE, Form.PERIOD) and _cuts(mention, start, end) for mention in mentions
    ):
        return None
    dates = [mention for mention in mentions if mention.form is not Form.TIME]
    if len(dates) != 1 or dates[0].form is not Form.DATE:
        found = _widened(passage, start, end, mentions)
        return None if _is_glued(passage, found.start) or _is_glued(passage, found.end) else found
    text, (mention,) = passage.text, dates
    if holds_any(words_of(f"{text[start : mention.start]} {text[mention.end : end]}"), "date_shifts"):
        return _widened(passage, start, end, mentions)
    match = Match.FRAGMENT if _DIGIT.search(_left_out(text, mention, start, end)) else Match.WHOLE
    return Fit(
        passage, mention.start, mention.end, Stated(text[mention.start : mention.end], mention.wording), match
    )


def _currency(
    passage: Passage, start: int, end: int, mentions: list[Mention], readers: Readers
) -> Fit | None:
    text = passage.text
    if marked := [mention for mention in mentions if mention.mark and mention.mark != "%"]:
        mention, mark = marked[0], marked[0].mark or ""
        if len({readers.currency(other.mark or "") for other in marked}) > 1:
            return _widened(passage, start, end, mentions)
        inside = [span for span in Passage(text[mention.start : mention.end]).find(mark)][-1:]
        left, right = (
            mention.start + at for at in (inside[0] if inside else (0, mention.end - mention.start))
        )
        if right <= start or left >= end:
            return None
        return Fit(passage, left, right, Stated(text[left:right], mark))
    words = text[start:end]
    if mentions or _is_glued(passage, start) or _is_glued(passage, end):
        return None
    # "Đồng" is also in "hợp đồng" and "Dong Anh", and "all" is a code; on their own, they need a lead.
    is_word = words.replace(" ", "").isalpha() and " " not in words and readers.currency(words)
    if is_word and not readers.is_plain_code(words):
        before = words_before(text, start)
        if not before or before[-1] not in listed("currency_leads"):
            return None
    return _as_it_stands(passage, start, end, Match.QUALIFIED)


def _number(
    passage: Passage,
    start: int,
    end: int,
    mentions: list[Mention],
    member: Field,
    record: Record,
    readers: Readers,
) -> Fit | None:
    text = passage.text
    if any(mention.form not in _NUMBERS and _cuts(mention, start, end) for mention in mentions):
        return None
    numbers = [mention for mention in mentions if mention.form is Form.NUMBER] or [
        mention for mention in mentions if mention.form is Form.COUNT_WORD
    ]
    if len(numbers) != 1 or (numbers[0].form is Form.COUNT_WORD and member.kind is Kind.MONEY):
        # Not one number: it stays as words, for a person. Should those read as a number, it was never stated.
        found = _widened(passage, start, end, mentions)
        is_number = readers.number(found.stated.text, member.kind).value is not None
        return (
            None if is_number or _is_glued(passage, found.start) or _is_glued(passage, found.end) else found
        )
    (mention,) = numbers
    match = _how_well(text, mention, start, end, member.kind, readers)
    if (
        member.kind is not Kind.QUANTITY
        and not mention.mark
        and (measure := _measure_after(text, mention.end))
    ):
        end, match = max(end, measure), max(match, Match.MISMARKED)
    stated = Stated(text[mention.start : mention.end], mention.wording, mention.verbatim, mention.per)
    found = Fit(passage, mention.start, mention.end, stated, match, mention.mark)
    rest = text[mention.end : end].strip(" \t\n.,;:)")
    if not rest or mention.mark or mention.per or _changes_nothing(rest, member):
        return _with_unit(found, rest, record) if member.kind is Kind.QUANTITY and not mention.mark else found
    if member.kind is Kind.QUANTITY and record.of_kind(Kind.UNIT) and not _DIGIT.match(rest):
        return _with_unit(found, rest, record)
    return _as_it_stands(passage, mention.start, end, match)


def _with_unit(found: Fit, unit: str, record: Record) -> Fit:
    if not unit or not record.of_kind(Kind.UNIT):
        return found
    start = found.passage.text.index(unit, found.end)
    return found._replace(unit=(start, start + len(unit)))


def _how_well(text: str, mention: Mention, start: int, end: int, kind: Kind, readers: Readers) -> Match:
    left_out = _left_out(text, mention, start, end)
    if _DIGIT.search(left_out):
        return Match.FRAGMENT
    if mention.mark and kind is not (Kind.PERCENT if mention.mark == "%" else Kind.MONEY):
        return Match.MISMARKED
    is_qualified = left_out and readers.number(mention.wording, kind).reason not in (None, "ambiguous")
    return Match.QUALIFIED if is_qualified else Match.WHOLE


def _measure_after(text: str, end: int) -> int | None:
    word = _NEXT_WORD.match(text, end)
    return word.end() if word and words_of(word[1])[0] in listed("measures") else None


def _changes_nothing(rest: str, member: Field) -> bool:
    """Whether the words after a number only repeat the field: "days" for a number of days, "each" for a price."""
    if member.kind is Kind.MONEY and " ".join(words_of(rest)) in listed("any_unit"):
        return True
    return any(same_unit(rest, cue) for cue in (member.name, *member.cues))
