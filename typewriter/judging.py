"""From the answer check's verdict, and the judge's if there is one, to whether a draft is kept."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from typewriter.answers import Verdict
from typewriter.calls import Steps, name_of
from typewriter.catalogue.types import DocType
from typewriter.checking.answer_check import assess
from typewriter.doubts import texts_in
from typewriter.errors import ModelError, TypewriterError
from typewriter.guards.chain import Guarded
from typewriter.jobs import Job
from typewriter.places import place_at
from typewriter.pointers import TYPE_PATH
from typewriter.results import Check, Source


def check_of_draft(job: Job, doc_type: DocType, guarded: Guarded, doubts: tuple[str, ...]) -> Steps[Check]:
    """The check of a model's answer. A judge that fails is noted, and the built-in scores stand."""
    verdict = assess(
        guarded.payload,
        doc_type,
        job.evidence,
        job.setup.catalogue,
        sources=guarded.sources,
        pinned=job.pinned is not None,
        doubts=doubts,
    )
    try:
        verdict = yield from judged(verdict, job, doc_type, guarded.payload, guarded.sources)
    except TypewriterError as error:
        job.note_failure("judge", error)
    return check_from(verdict, job.setup.cutoff)


def check_of_payload(job: Job, doc_type: DocType, payload: Mapping[str, object]) -> Steps[Check]:
    """The check of any payload. A `Check` has no issues to tell of a judge that fails, so that raises."""
    verdict = assess(payload, doc_type, job.evidence, job.setup.catalogue)
    if not isinstance(payload, Mapping):  # There are no fields to show a judge.
        return check_from(replace(verdict, claims_supported=0, unsupported=("",)), job.setup.cutoff)
    return check_from((yield from judged(verdict, job, doc_type, payload, {})), job.setup.cutoff)


def judged(
    ours: Verdict, job: Job, doc_type: DocType, payload: Mapping[str, object], sources: Mapping[str, Source]
) -> Steps[Verdict]:
    if (judge := job.setup.judge) is None:
        return ours
    # A copy, so that nothing a judge does can reach a payload that has passed the guards.
    theirs = yield from job.judge(judge, doc_type, deepcopy(dict(payload)), sources)
    scores = (theirs.claims_supported, theirs.answers_task)
    if not all(isinstance(score, int | float) and 0 <= score <= 1 for score in scores):
        raise ModelError(f"The judge {name_of(judge)!r} gave a score that is not a number from 0 to 1.")

    def real(paths: object) -> list[str]:
        return [path for path in texts_in(paths) if path == TYPE_PATH or place_at(path, doc_type, payload)]

    return replace(
        ours,
        claims_supported=min(ours.claims_supported, theirs.claims_supported),
        answers_task=min(ours.answers_task, theirs.answers_task),
        unsupported=(*ours.unsupported, *real(theirs.unsupported)),
        lacking=(*ours.lacking, *real(theirs.lacking)),
    )


def check_from(verdict: Verdict, cutoff: float) -> Check:
    claims, answers = verdict.claims_supported, verdict.answers_task
    kept = min(claims, answers) >= cutoff
    return Check(
        claims_supported=claims,
        answers_task=answers,
        kept=kept,
        shortfall=None if kept else "facts" if claims <= answers else "coverage",
        unsupported=tuple(dict.fromkeys(verdict.unsupported)),
        lacking=tuple(dict.fromkeys(verdict.lacking)),
    )
