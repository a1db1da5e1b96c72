"""Read a correction at the end of a request just as if it had come as a follow-up.

The request is tagged without the correction, and the follow-up parser says what the correction changes. Words
that displace no value were no correction, and go back to the tagger.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.parse import parse_follow_up
from typewriter.follow_ups.tag_phrases import LONGEST_FOLLOW_UP
from typewriter.follow_ups.unplaced import changes_from
from typewriter.formats.pointers import is_within
from typewriter.guards.chain import guard
from typewriter.languages import vocabulary
from typewriter.models.answers import Extraction, likely_wrong
from typewriter.payload.cells import Cell
from typewriter.payload.quote import FieldChange, Quote
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.text.token_features import GRAMMAR
from typewriter.values.mention import Span

_ACCOUNT_DIGITS = 8
_MOST_TRIES = 4
_LEAD_INS = GRAMMAR | {"HONORIFIC", "COURTESY", "NEGATION", "SELF"}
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
    whole: Extraction,
    loose_ends: list[int],
    evidence: Evidence,
    doc_type: DocType,
    extract: Extract,
    extract_alone: Extract,
) -> Extraction:
    """The quotes of a request with its correction made, or `whole` where it has none for the parser to make.

    `loose_ends` are where one may start that no word announces. What such a one changes is doubted.
    `extract` tags a version of the request, over its context. `extract_alone` tags one clause.
    """
    request = evidence.request
    if len(request.tokens) > LONGEST_FOLLOW_UP:
        return whole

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
        if _is_only_a_repair(reading, request, start, end) or _mends_a_code(reading, request, doc_type):
            return whole
        if end < len(request.tokens):  # The tagger is the better reader of any facts after it.
            reading = read(start, end)
        if reading.displacing and reading.is_whole:
            return _corrected(reading, doc_type)
    if request.corrections.repairs or request.corrections.renamings:
        return whole
    readings = (read(start, len(request.tokens)) for start in loose_ends)
    if found := next((one for one in readings if _replaces_like_with_like(one, doc_type)), None):
        return _corrected(found._replace(doubts=[change.path for change in found.changes]), doc_type)
    # As a follow-up, it would be answered with a question.
    return replace(whole, doubts=(*whole.doubts, *doubts))


def _replaces_like_with_like(reading: _Reading, doc_type: DocType) -> bool:
    """Whether each change puts a number or a date for one that is written alike, as "(ext. 214)" does not."""
    document = Cell.document(doc_type, reading.rest.payload)
    for change in reading.changes:
        cell = document.at(change.path)
        if cell is None or not isinstance(cell.value, Quote) or cell.field.kind not in (*NUMERIC, Kind.DATE):
            return False
        old, new = ([one.sort for one in Text(quote.text).mentions] for quote in (cell.value, change.quote))
        is_vague = not any(map(str.isdigit, change.quote.text))  # "…, I'm broke till the end of the month"
        if (old != new or is_vague) and not reading.is_labelled:
            return False
    return bool(reading.displacing) and reading.is_whole


def _mends_a_code(reading: _Reading, request: Text, doc_type: DocType) -> bool:
    """Whether digits that would displace a sum mend an account: "$90 to 10288475, should be 10288457"."""
    document = Cell.document(doc_type, reading.rest.payload)
    runs = [token.text for token in request.tokens if token.text.isdigit()]
    return any(
        (cell := document.at(change.path))
        and cell.field.kind in NUMERIC
        and isinstance(cell.value, Quote)
        and not cell.value.text.isdigit()
        and (new := change.quote.text) in runs
        and any(len(old) == len(new) >= _ACCOUNT_DIGITS for old in runs[: runs.index(new)])
        for change in reading.displacing
    )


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
            answer.payload, likely_wrong(answer), unplaced._replace(displaces=False), outline, parsed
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
        if cell and cell.value is not None and (is_emphatic or _must_displace(cell, parsed))
    ]
    for change in () if parsed.is_labelled else tuple(displacing):
        if not parsed.text.mentions_in(*_span_in(words, change)):
            fit = _fit_of_name(parsed.text, parsed.text.tokens_in(*_span_in(words, change)))
            doubts += [change.path] if fit in ("doubtful", "addressed") else []
            if fit in ("addressed", "remark"):
                changes.remove(change)
                displacing.remove(change)
    return _Reading(rest, changes, displacing, doubts, is_whole, parsed.is_labelled)


def _span_in(words: Text, change: FieldChange) -> Span:
    start = (change.quote.start or 0) - words.offset
    return start, start + len(change.quote.text)


def _fit_of_name(words: Text, name: range) -> Literal["sure", "doubtful", "addressed", "remark"]:
    """What to make of a name in an afterthought that names neither a field nor an old value.

    It is sure in "I mean Eva Marsh", doubtful in "sorry, Eva Marsh", only addressed in "sorry Tom", and part
    of a remark in "sorry, Tom is away".
    """
    signals = {at for one in words.corrections.signals for at in range(one.start, one.end)}
    others = [at for at, word in enumerate(words.words) if word[0].isalnum() or word[0] == "<"]
    others = [at for at in others if at not in name and at not in signals]
    capitals = [words.tokens[at].text[0].isupper() for at in name]
    is_prose = capitals[0] and not capitals[-1]
    if (
        is_prose
        or "¶" in words.words[: name.start]
        or any(words.classes[at] not in _LEAD_INS for at in others)
    ):
        return "remark"
    said = " ".join(words.tokens[at].normalised for at in sorted(signals))
    if said not in vocabulary("corrections").listed("also_courtesies") or any(
        words.classes[at] == "COPULA" for at in others
    ):
        return "sure"
    lead = next((at for at in range(name.start - 1, -1, -1) if words.classes[at] != "HONORIFIC"), 0)
    return "addressed" if lead in signals else "doubtful"


def _must_displace(cell: Cell, parsed: ParsedFollowUp) -> bool:
    """Whether a new figure has no empty field to go to, as the 200 of "188 counted, should be 200" has."""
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
    reasons = (one for one in reading.rest.reasons if not any(is_within(one.path, path) for path in settled))
    return Extraction(payload=payload, doubts=(*doubts, *reading.doubts), reasons=tuple(reasons))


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
