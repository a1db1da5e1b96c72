"""The answer check across turns. What it had against a value stands until that value is dealt with."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from typewriter.catalogue import Catalogue
from typewriter.checking.answer_check import assess
from typewriter.conversation.editor import DraftEditor
from typewriter.drafting.assessment import check_from, judged
from typewriter.drafting.calls import Steps
from typewriter.drafting.job import Job
from typewriter.errors import TypewriterError
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.references import holders
from typewriter.follow_ups.tag_phrases import LONGEST_FOLLOW_UP, pieces_of
from typewriter.guards.chain import guard
from typewriter.models.answers import Verdict
from typewriter.payload.cells import Cell
from typewriter.results import Check
from typewriter.values.mention import Span

_CLEAN = Verdict(claims_supported=1, answers_task=1)


def check_without(check: Check | None, is_settled: Callable[[str], bool], cutoff: float) -> Check | None:
    return check and check_from(_without(check, is_settled), cutoff)


def carried_check(check: Check | None, editor: DraftEditor, cutoff: float) -> Check:
    return check_from(_carried(check, editor), cutoff)


def check_of_turn(
    job: Job,
    earlier: Check | None,
    editor: DraftEditor,
    asides: Iterable[tuple[int, int]],
    doubts: Iterable[str],
) -> Steps[tuple[Check, bool]]:
    """The draft's check, and whether this turn's own part of it passed. `asides` state no new value."""
    turn = editor.evidence.with_request(editor.evidence.request.blanked(asides))
    stated = {path: source for path, source in editor.sources.items() if source.origin == "request"}
    catalogue, doc_type = job.setup.catalogue, editor.doc_type
    own: Verdict = assess(
        editor.payload, doc_type, turn, catalogue, sources=stated, pinned=True, doubts=doubts
    )
    vouched = {path for path, source in editor.sources.items() if source.origin not in ("request", "context")}
    try:
        shown = _for_a_judge(editor) if job.setup.judge else {}
        theirs = yield from judged(_CLEAN, job, doc_type, shown, editor.sources)
    except TypewriterError as error:
        job.note_failure("judge", error)
    else:  # A judge sees only the texts, and so finds no ground for what came from elsewhere.
        own = _lower(own, _without(theirs, vouched.__contains__))
    cutoff = job.setup.cutoff
    return check_from(_lower(_carried(earlier, editor), own), cutoff), check_from(own, cutoff).kept


def _for_a_judge(editor: DraftEditor) -> dict[str, Any]:
    """The payload without the host fields, which no model is shown."""
    document = Cell.document(editor.doc_type, deepcopy(editor.payload))
    for cell in document.leaves():
        if not cell.is_draftable:
            cell.put(None)
    return guard(document.value, editor.doc_type, editor.evidence, sources={}, changed=()).payload


def _carried(check: Check | None, editor: DraftEditor) -> Verdict:
    left = _without(check or _CLEAN, editor.has_settled)
    return replace(
        left,
        unsupported=tuple(map(editor.moves.of, left.unsupported)),
        lacking=tuple(map(editor.moves.of, left.lacking)),
    )


def _without(scores: Check | Verdict, is_settled: Callable[[str], bool]) -> Verdict:
    claims, unsupported = _lifted(scores.claims_supported, scores.unsupported, is_settled)
    answers, lacking = _lifted(scores.answers_task, scores.lacking, is_settled)
    return Verdict(claims_supported=claims, answers_task=answers, unsupported=unsupported, lacking=lacking)


def _lifted(
    score: float, paths: tuple[str, ...], is_settled: Callable[[str], bool]
) -> tuple[float, tuple[str, ...]]:
    """The score and paths without the settled faults, each of which takes an equal factor out."""
    left = tuple(path for path in paths if not is_settled(path))
    return (round(score ** (len(left) / len(paths)), 4) if left != paths else score), left


def _lower(one: Verdict, other: Verdict) -> Verdict:
    return Verdict(
        claims_supported=min(one.claims_supported, other.claims_supported),
        answers_task=min(one.answers_task, other.answers_task),
        unsupported=(*one.unsupported, *other.unsupported),
        lacking=(*one.lacking, *other.lacking),
    )


def asides_in(editor: DraftEditor, outline: Outline, catalogue: Catalogue) -> Iterator[Span]:
    """The stretches that only point at a value. The answer check would take each for a lost fact."""
    text = editor.evidence.request
    if len(text.tokens) > LONGEST_FOLLOW_UP:
        return
    taken = _taken(editor)
    for piece in pieces_of(text, editor.evidence.language, outline, catalogue):
        points = (
            piece.rows is not None or piece.matched_values or (piece.is_figure and holders(piece, outline))
        )
        if (points or piece.senses) and not any(
            start < piece.end and piece.start < end for start, end in taken
        ):
            yield piece.start, piece.end


def remarks_in(parsed: ParsedFollowUp, editor: DraftEditor) -> list[str]:
    """The clauses that nothing came of, and that no issue speaks of."""
    taken = _taken(editor)
    return [
        parsed.text.string[start:end]
        for start, end in parsed.remarks
        if not any(first < end and start < last for first, last in taken)
    ]


def _taken(editor: DraftEditor) -> list[Span]:
    return [(one.start or 0, one.end or 0) for one in editor.sources.values() if one.origin == "request"]
