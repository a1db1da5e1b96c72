"""Read a correction at the end of a request just as if it had come as a follow-up.

The request is tagged without the correction, and the follow-up parser says what the correction changes. Words
that displace no value were no correction, and go back to the tagger.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType, Kind
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.parse import LONGEST_FOLLOW_UP, parse_follow_up
from typewriter.follow_ups.unplaced import changes_from
from typewriter.formats.pointers import is_within
from typewriter.guards.chain import guard
from typewriter.models.answers import Extraction
from typewriter.payload.cells import Cell
from typewriter.payload.quote import FieldChange, Quote
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text

_MOST_TRIES = 4
_REACH = 3  # clauses, from the start of an afterthought to the value that it corrects

Extract = Callable[[Text], Extraction]


class _Reading(NamedTuple):
    """Some tokens of a request, read as a follow-up to the rest."""

    rest: Extraction
    changes: list[FieldChange]  # with offsets into the request
    displacing: list[FieldChange]
    doubts: list[str]
    is_whole: bool  # whether all of it was understood
    is_labelled: bool  # whether it named the field, the row or the old value


def with_afterthoughts(
    evidence: Evidence, doc_type: DocType, extract: Extract, extract_alone: Extract
) -> Extraction | None:
    """The quotes of a request with its correction made, or None where it has none for the parser to make.

    `extract` tags a version of the request, over its context. `extract_alone` tags one clause.
    """
    request = evidence.request
    if len(request.tokens) > LONGEST_FOLLOW_UP:
        return None

    def read(start: int, end: int) -> _Reading:
        words = request.excerpt(request.tokens[start].start, request.tokens[end - 1].end)
        is_emphatic = request.corrections.is_emphatic(start, end)
        return _read(
            extract(_without(request, start, end)), words, evidence, doc_type, extract_alone, is_emphatic
        )

    doubts: list[str] = []
    for start in request.corrections.afterthoughts[:_MOST_TRIES]:
        reading = read(start, len(request.tokens))
        if (end := _end_of_correction(reading, request, start)) is None:
            doubts = doubts or ([] if reading.changes else reading.doubts)
            continue
        if _is_only_a_repair(reading, request, start, end):
            return None
        if end < len(request.tokens):  # The tagger is the better reader of any facts after it.
            reading = read(start, end)
        if reading.displacing and reading.is_whole:
            return _corrected(reading, doc_type)
    if not doubts or request.corrections.repairs or request.corrections.renamings:
        return None
    # As a follow-up, it would be answered with a question.
    whole = extract(request)
    return replace(whole, doubts=(*whole.doubts, *doubts))


def _is_only_a_repair(reading: _Reading, request: Text, start: int, end: int) -> bool:
    """Whether the tagger reads it better in place: it follows its old value at once, or the request goes on.

    As in "dock 1, no, dock 4", and "5,000, sorry, 6,000 for the reprint".
    """
    repairs = [repair for repair in request.corrections.repairs if start <= repair.new < end]
    if (
        len(repairs) == len(reading.changes) == 1
        and not reading.is_labelled
        and repairs[0].marker - repairs[0].old <= 2
    ):
        return True
    last = max(_tokens_of(change, request).stop for change in reading.displacing)
    onward = request.classes[last : min(request.clause_at(last - 1).stop, end)]
    return (
        bool(repairs) and "NEGATION" not in onward and sum(name in ("xx", "x?", "Xx") for name in onward) > 1
    )


def _tokens_of(change: FieldChange, request: Text) -> range:
    start = change.quote.start or 0
    return request.tokens_in(start, start + len(change.quote.text))


def _without(request: Text, start: int, end: int) -> Text:
    """The request without these tokens, and without the pause that set them off."""
    while start and request.breaks[start - 1] and not request.breaks[start - 1].ends_a_sentence:
        start -= 1
    if start and request.breaks[start - 1] and end < len(request.tokens) and request.breaks[end]:
        end += 1
    return request.with_tokens([*request.tokens[:start], *request.tokens[end:]])


def _read(
    rest: Extraction, words: Text, evidence: Evidence, doc_type: DocType, extract: Extract, is_emphatic: bool
) -> _Reading:
    guarded = guard(rest.payload, doc_type, evidence, keep_rows=True)
    turn = evidence.with_request(words)
    outline = Outline(guarded.document, doc_type, turn)
    parsed = parse_follow_up(turn.request, outline, _only(doc_type))
    doubts = [path for one in parsed.unclear for path in one.paths]
    is_whole = not parsed.unclear
    for unplaced in parsed.unplaced:
        answer = extract(Text(parsed.text.string[slice(*unplaced.span)]))
        # A model's guess at free words is too weak to displace what the request has just said.
        found = changes_from(
            answer.payload, answer.doubts, unplaced._replace(displaces=False), outline, parsed
        )
        parsed.changes += [change for change, _ in found]
        doubts += [change.path for change, is_doubted in found if is_doubted]
        if not found and unplaced.otherwise:
            is_whole = False
            doubts += [cell.path for cell in unplaced.about if cell.value is not None]
    changes = [
        replace(one, quote=replace(one.quote, start=words.offset + (one.quote.start or 0)))
        for one in parsed.changes
    ]
    cells = ((one, guarded.document.at(one.path)) for one in changes)
    displacing = [
        one
        for one, cell in cells
        if cell and cell.value is not None and (is_emphatic or _is_plain(cell, parsed))
    ]
    return _Reading(rest, changes, displacing, doubts, is_whole, parsed.is_labelled)


def _is_plain(cell: Cell, parsed: ParsedFollowUp) -> bool:
    """Whether a mere hint can displace a value. In "188 counted, should be 200" there is room for both."""
    siblings = cell.record.of_kind(cell.field.kind)
    has_room = any(member.draftable and cell.record.get(member.name) is None for member in siblings)
    return parsed.is_labelled or not has_room


def _end_of_correction(reading: _Reading, request: Text, start: int) -> int | None:
    """Where the clause of the last value that it displaces ends, with any "not X" after that."""
    clauses = [clause for clause in request.clauses if clause.stop > start]
    lasts = [_tokens_of(change, request).stop - 1 for change in reading.displacing]
    end, waited = None, 0
    for clause in filter(None, clauses):
        follows_one = (
            end is not None
            and not waited
            and (
                request.classes[clause.start] == "NEGATION"
                or not request.corrections.rejected.isdisjoint(clause)
            )
        )
        if follows_one or any(last in clause for last in lasts):
            end, waited = clause.stop, 0
        elif (waited := waited + 1) >= _REACH:
            break
    says_more = end is not None and any(
        token.text[0].isalnum() or token.mention for token in request.tokens[end:]
    )
    return len(request.tokens) if end is not None and not says_more else end


def _corrected(reading: _Reading, doc_type: DocType) -> Extraction:
    payload: dict[str, Any] = dict(reading.rest.payload)
    document = Cell.document(doc_type, payload)
    for change in sorted(reading.changes, key=lambda change: change.clears):
        if cell := document.at(change.path):
            cell.put(None if change.clears else change.quote)
            _follow_the_mark(cell, change, document)
    settled = [change.path for change in reading.changes]
    doubts = [path for path in reading.rest.doubts if not any(is_within(path, one) for one in settled)]
    return Extraction(payload=payload, doubts=(*doubts, *reading.doubts))


def _follow_the_mark(cell: Cell, change: FieldChange, document: Cell) -> None:
    """Take the currency from a new amount's mark, where that is the document's only amount or it had none."""
    currencies, mentions = document.of_kind(Kind.CURRENCY), Text(change.quote.text).mentions
    if (
        cell.field.kind is not Kind.MONEY
        or change.clears
        or len(currencies) != 1
        or not currencies[0].draftable
    ):
        return
    currency, amounts = (
        document.to(currencies[0].name),
        sum(leaf.field.kind is Kind.MONEY for leaf in document.leaves()),
    )
    if mentions and (mark := mentions[0].currency_mark) and (amounts == 1 or currency.value is None):
        currency.put(Quote(mark, start=change.quote.start))


@lru_cache(maxsize=512)
def _only(doc_type: DocType) -> Catalogue:
    return Catalogue([doc_type])
