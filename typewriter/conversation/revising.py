"""The stages of a follow-up, in order. Like `pipeline`, it does no I/O."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from typewriter.answers import Revision, Unclear
from typewriter.calls import Steps, name_of
from typewriter.conversation.applying import apply
from typewriter.conversation.asides import asides_in, remarks_in, without_false_ranges
from typewriter.conversation.asking import revision_by
from typewriter.conversation.gate import decline_of_follow_up
from typewriter.conversation.reading.answering import read_as_an_answer
from typewriter.conversation.reading.lexicon import language_in
from typewriter.conversation.reading.outcome import UNKNOWN, Reading
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.reader import read
from typewriter.conversation.retyping import retyped
from typewriter.conversation.scoring import carried_check, check_of_turn
from typewriter.conversation.starting import is_a_first_request, redrafted, started
from typewriter.conversation.telling import (
    changes_in,
    finished,
    notes_on,
    type_change,
    unclear_issue,
    values_set,
)
from typewriter.conversation.turns import a_draft, language_of, next_evidence, one_turn_on
from typewriter.conversation.working import PASSING, Working
from typewriter.errors import TypewriterError
from typewriter.guards.readers import Readers
from typewriter.jobs import Job, Setup
from typewriter.mentions.scan import scan
from typewriter.models.protocol import Model, Reviser
from typewriter.results import Draft


class _Heard(NamedTuple):
    outline: Outline
    reading: Reading


class _Attempt(NamedTuple):
    draft: Draft
    told: list[str]
    notes: list[str]  # of what came to no change
    is_sound: bool  # all of the follow-up was understood, and what it changed passed the check

    @property
    def standing(self) -> tuple[bool, bool]:
        return self.is_sound, bool(self.told)


def revising(setup: Setup, given: Draft, text: str, today: date | None) -> Steps[Draft]:
    evidence = next_evidence(a_draft(given, setup.catalogue), text, today)
    language = language_in(scan(text).tokens, language_of(given))
    job, draft = Job(setup, replace(evidence, language=language)), one_turn_on(given)
    if draft.doc_type is None:
        outcome = yield from started(job, draft)
        if outcome.is_whole:
            return _as_next_turn(outcome.draft, given, job)
        told = type_change(draft, outcome.draft, job)
        attempt = yield from _attempt(setup.model, job, _read(job, outcome.draft), told)
        # Only now is it known whether anything was drafted.
        told = [*type_change(draft, attempt.draft, job), *attempt.told[len(told) :]]
        return finished(job, _as_next_turn(attempt.draft, given, job), told)
    heard = _read(job, draft)
    is_first = is_a_first_request(draft, heard.reading)
    if decline := decline_of_follow_up(heard.reading, heard.outline, setup.catalogue, is_first=is_first):
        issues = tuple(Working(draft, setup.catalogue[draft.doc_type], job.evidence).issues)
        declined = draft.model_copy(update={"status": "declined", "decline": decline, "issues": issues})
        return job.finish(_as_next_turn(declined, given, job))
    if is_first and (fresh := (yield from redrafted(job, draft, heard.reading))):
        told = values_set(draft, fresh, job)
        return finished(job, _as_next_turn(_unfinished(fresh), given, job), told, redone=fresh.redone)
    best = yield from _attempt(setup.model, job, heard, [])
    redone = setup.fallback is not None and not best.is_sound
    if setup.fallback is not None and redone:
        try:
            second = yield from _attempt(setup.fallback, job, heard, [])
            best = max(best, second, key=lambda attempt: attempt.standing)
        except TypewriterError as error:
            job.note_failure("fallback", error)
    return finished(job, _as_next_turn(best.draft, given, job), best.told, notes=best.notes, redone=redone)


def _attempt(model: Model, job: Job, heard: _Heard, told: list[str]) -> Steps[_Attempt]:
    """`told` is what the turn has changed so far. It gives a draft another type only once."""
    catalogue, draft, (outline, reading) = job.setup.catalogue, heard.outline.draft, heard
    revision = yield from revision_by(model, job, outline, reading)
    if revision.doc_type not in (None, draft.doc_type) and not told:
        if revision.doc_type in catalogue:
            later = yield from retyped(job, draft, catalogue[str(revision.doc_type)], model)
            return (yield from _attempt(model, job, _read(job, later), type_change(draft, later, job)))
        revision = Revision(unclear=(Unclear("which_type"),))
    work = Working(draft, outline.doc_type, replace(job.evidence, text=reading.text))
    applied = apply(revision, work, is_an_answer=outline.is_waiting)
    told, check, passes = [*told, *changes_in(work)], carried_check(draft.check, work, job.setup.cutoff), True
    if not (told or work.written or work.cleared or applied.unclear or reading.asks_for_nothing):
        applied.unclear.append(UNKNOWN)
    if work.written:
        asides = asides_in(work, outline, catalogue)
        check, passes = yield from check_of_turn(job, draft.check, work, asides, applied.doubts)
    language = job.evidence.language
    work.issues += dict.fromkeys(
        unclear_issue(one, work.doc_type, work.before, language) for one in applied.unclear
    )
    outcome = work.outcome() | {
        "check": check,
        "decline": None,
        "model": name_of(model) if told else draft.model,
    }
    remarks = remarks_in(reading, work) if told and not isinstance(model, Reviser) else []
    notes = notes_on(work, remarks)
    return _Attempt(draft.model_copy(update=outcome), told, notes, passes and not applied.unclear)


def _read(job: Job, draft: Draft) -> _Heard:
    given, catalogue = job.evidence, job.setup.catalogue
    outline = Outline(
        draft, catalogue[str(draft.doc_type)], Readers(given.locale, given.today, given.language)
    )
    text = without_false_ranges(given.text, outline)
    return _Heard(outline, read_as_an_answer(text, outline, catalogue) or read(text, outline, catalogue))


def _unfinished(draft: Draft) -> Draft:
    """Without the issues that finishing it again would repeat."""
    issues = tuple(issue for issue in draft.issues if issue.code not in PASSING)
    return draft.model_copy(update={"issues": issues})


def _as_next_turn(draft: Draft, earlier: Draft, job: Job) -> Draft:
    given = job.evidence
    turn = {"turn": earlier.turn + 1, "language": given.language, "defaults": earlier.defaults}
    return draft.model_copy(
        update=turn | {"text": given.text, "context": given.context, "today": given.today}
    )
