"""The stages of a follow-up, in order. Like `pipeline`, it does no I/O."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from typewriter.conversation.apply_changes import apply
from typewriter.conversation.change_messages import (
    changes_in,
    finished,
    notes_on,
    type_change,
    unclear_issue,
    values_set,
)
from typewriter.conversation.change_type import with_type
from typewriter.conversation.editor import PASSING, DraftEditor
from typewriter.conversation.extract_changes import revision_by
from typewriter.conversation.follow_up_scope import decline_of_follow_up
from typewriter.conversation.turn_check import asides_in, carried_check, check_of_turn, remarks_in
from typewriter.conversation.turns import a_draft, next_evidence, one_turn_on
from typewriter.conversation.untyped_draft import is_a_first_request, redrafted, started
from typewriter.drafting.calls import Steps, name_of
from typewriter.drafting.job import Job, Setup
from typewriter.drafting.messages import message_language
from typewriter.errors import TypewriterError
from typewriter.follow_ups.lexicon import language_in
from typewriter.follow_ups.outcome import UNKNOWN, ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.parse import parse_follow_up
from typewriter.models.answers import Revision
from typewriter.models.protocol import Model, Reviser
from typewriter.payload.cells import Cell
from typewriter.payload.quote import Unclear
from typewriter.results import Draft
from typewriter.support.tracing import span, traced


class ReadTurn(NamedTuple):
    draft: Draft
    outline: Outline
    parsed: ParsedFollowUp


class _Attempt(NamedTuple):
    draft: Draft
    told: list[str]
    notes: list[str]  # of what came to no change
    is_sound: bool  # all of the follow-up was understood, and what it changed passed the check

    @property
    def standing(self) -> tuple[bool, bool]:
        return self.is_sound, bool(self.told)


def revise_steps(setup: Setup, given: Draft, text: str, today: date | None) -> Steps[Draft]:
    evidence = next_evidence(a_draft(given, setup.catalogue), text, today)
    language = language_in(evidence.request.tokens, message_language(given))
    job, draft = Job(setup, replace(evidence, language=language)), one_turn_on(given)
    if draft.doc_type is None:
        outcome = yield from started(job, draft)
        if outcome.is_whole:
            return _as_next_turn(outcome.draft, given, job)
        told = type_change(draft, outcome.draft, job)
        attempt = yield from _attempt(setup.model, job, read_turn(job, outcome.draft), told)
        # Only now is it known whether anything was drafted.
        told = [*type_change(draft, attempt.draft, job), *attempt.told[len(told) :]]
        return finished(job, _as_next_turn(attempt.draft, given, job), told)
    if setup.lookups:
        from typewriter.conversation.pick_record import with_a_pick  # Only a writer with records needs it.

        if picked := with_a_pick(job, draft):
            return _as_next_turn(picked, given, job)
    turn = read_turn(job, draft)
    is_first = is_a_first_request(draft, turn.parsed)
    with span("scope"):
        decline = decline_of_follow_up(turn.parsed, turn.outline, setup.catalogue, is_first=is_first)
    if decline:
        issues = tuple(DraftEditor(draft, setup.catalogue[draft.doc_type], job.evidence).issues)
        declined = draft.model_copy(update={"status": "declined", "decline": decline, "issues": issues})
        return job.finish(_as_next_turn(declined, given, job))
    if is_first and (fresh := (yield from redrafted(job, draft, turn.parsed))):
        told = values_set(draft, fresh, job)
        return finished(job, _as_next_turn(_unfinished(fresh), given, job), told, redone=fresh.redone)
    best, redone = yield from best_attempt(job, turn, [])
    return finished(job, _as_next_turn(best.draft, given, job), best.told, notes=best.notes, redone=redone)


def best_attempt(job: Job, turn: ReadTurn, told: list[str]) -> Steps[tuple[_Attempt, bool]]:
    """The better of the models' tries at the follow-up, and whether the fallback was asked."""
    setup = job.setup
    best = yield from _attempt(setup.model, job, turn, told)
    redone = setup.fallback is not None and not best.is_sound
    if setup.fallback is not None and redone:
        try:
            second = yield from _attempt(setup.fallback, job, turn, told)
            best = max(best, second, key=lambda attempt: attempt.standing)
        except TypewriterError as error:
            job.note_failure("fallback", error)
    return best, redone


def _attempt(model: Model, job: Job, turn: ReadTurn, told: list[str]) -> Steps[_Attempt]:
    """One model's try at the follow-up. `told` is what the turn has changed so far."""
    catalogue, (draft, outline, parsed) = job.setup.catalogue, turn
    revision = yield from revision_by(model, job, outline, parsed)
    if revision.doc_type not in (None, draft.doc_type) and not told:
        if revision.doc_type in catalogue:
            later = yield from with_type(job, draft, catalogue[str(revision.doc_type)], model)
            return (yield from _attempt(model, job, read_turn(job, later), type_change(draft, later, job)))
        revision = Revision(unclear=(Unclear("which_type"),))
    editor = DraftEditor(draft, outline.doc_type, replace(job.evidence, request=parsed.text))
    with span("guard"):
        applied = apply(revision, editor, is_an_answer=outline.is_waiting)
    check, passes = carried_check(draft.check, editor, job.setup.cutoff), True
    if not (told or editor.written or editor.cleared or applied.unclear or parsed.asks_for_nothing):
        applied.unclear.append(UNKNOWN)
    if editor.written:
        asides = asides_in(editor, outline, catalogue)
        check, passes = yield from check_of_turn(job, draft.check, editor, asides, applied.doubts)
    editor.link(job.setup.lookups)
    language, told = job.evidence.language, [*told, *changes_in(editor)]
    editor.issues += dict.fromkeys(unclear_issue(one, editor.before, language) for one in applied.unclear)
    outcome = editor.outcome() | {
        "check": check,
        "decline": None,
        "model": name_of(model) if told else draft.model,
    }
    remarks = remarks_in(parsed, editor) if told and not isinstance(model, Reviser) else []
    notes = notes_on(editor, remarks)
    return _Attempt(draft.model_copy(update=outcome), told, notes, passes and not applied.unclear)


@traced("parse")
def read_turn(job: Job, draft: Draft) -> ReadTurn:
    given, catalogue = job.evidence, job.setup.catalogue
    doc_type = catalogue[str(draft.doc_type)]
    document = Cell.document(doc_type, draft.payload, draft.sources, draft.issues)
    outline = Outline(document, doc_type, given, last_turn=len(draft.context) if draft.turn > 1 else None)
    return ReadTurn(draft, outline, parse_follow_up(given.request, outline, catalogue))


def _unfinished(draft: Draft) -> Draft:
    """The draft without the issues that finishing it again would repeat."""
    issues = tuple(issue for issue in draft.issues if issue.code not in PASSING)
    return draft.model_copy(update={"issues": issues})


def _as_next_turn(draft: Draft, earlier: Draft, job: Job) -> Draft:
    given = job.evidence
    turn = {"turn": earlier.turn + 1, "language": given.language, "defaults": earlier.defaults}
    return draft.model_copy(
        update=turn | {"text": given.request.given, "context": given.context_strings, "today": given.today}
    )
