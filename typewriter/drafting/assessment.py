"""Assess a model's answer: give the answer check's verdict as a `Check`, and choose what to ask about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.checking.answer_check import assess
from typewriter.checking.objections import Objection, tally
from typewriter.drafting.calls import Steps, name_of
from typewriter.drafting.job import Job
from typewriter.drafting.questions import questions
from typewriter.errors import ModelError, TypewriterError
from typewriter.formats.pointers import TYPE_PATH
from typewriter.guards.chain import Guarded
from typewriter.models.answers import Classification, Extraction, Verdict, reasons_in, texts_in
from typewriter.payload.cells import cell_at
from typewriter.payload.quote import Doubt, Working
from typewriter.results import Check, Issue, Source

_MOST_CANDIDATES = 5


def examine(
    job: Job, answer: Extraction, guarded: Guarded, type_issues: Sequence[Issue] = ()
) -> Steps[tuple[Check, list[Issue]]]:
    """The check of a model's answer, and its questions. A judge that fails is only noted."""
    doc_type, cutoff = guarded.doc_type, job.setup.cutoff
    outright, risks = _doubts_of(answer, guarded)
    verdict = assess(
        guarded.payload,
        doc_type,
        job.evidence,
        job.setup.catalogue,
        sources=guarded.sources,
        pinned=job.pinned is not None,
        doubts=dict.fromkeys([*(issue.path for issue in type_issues), *outright, *guarded.doubted]),
        risks=risks,
    )
    try:
        check = check_from(
            (yield from judged(verdict, job, doc_type, guarded.payload, guarded.sources)), cutoff
        )
    except TypewriterError as error:
        job.note_failure("judge", error)
        check = check_from(verdict, cutoff)
    ours = _worth_asking(verdict.objections, check, cutoff, guarded)
    asked = outright | {path: doubt for path, doubt in ours.items() if path not in outright}
    if type_issues:
        asked.pop(TYPE_PATH, None)
    return check, list(questions(asked, guarded, job.evidence, job.setup.catalogue))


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
        return [path for path in texts_in(paths) if path == TYPE_PATH or cell_at(path, doc_type, payload)]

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


def nearest_types(answer: Classification, catalogue: Catalogue) -> tuple[str, ...]:
    known = [type_id for type_id in texts_in(answer.candidates) if type_id in catalogue]
    return tuple(known[:_MOST_CANDIDATES])


def workings_of(answer: Extraction) -> list[Working]:
    """The answer's workings, less any that is not made of text."""
    given = answer.workings if isinstance(answer.workings, tuple | list) else ()
    return [
        one
        for one in given
        if isinstance(one, Working)
        and isinstance(one.quotes, tuple | list)
        and all(isinstance(part, str) for part in (one.path, *one.quotes))
    ]


def _doubts_of(answer: Extraction, guarded: Guarded) -> tuple[dict[str, Doubt | None], list[Doubt]]:
    """The fields doubted outright, with any reason, and the doubts with a chance: all as after the guards."""
    outright: dict[str, Doubt | None] = {}
    risks = []
    given = [
        *((path, None) for path in texts_in(answer.doubts)),
        *((one.path, one) for one in reasons_in(answer)),
    ]
    for old, doubt in given:
        path = _after_guards(old, answer.payload, guarded.payload, guarded.doc_type)
        if not ((cell := cell_at(path, guarded.doc_type, guarded.payload)) and cell.field.draftable):
            continue
        if doubt is None or doubt.chance is None:
            outright[path] = doubt
        else:
            risks.append(replace(doubt, path=path))
    return outright, risks


def _worth_asking(
    objections: Sequence[Objection], check: Check, cutoff: float, guarded: Guarded
) -> dict[str, Doubt | None]:
    """Where a failed check is asked about: at each path that fails it alone, or else at the worst."""
    if check.kept:
        return {}
    by_path: dict[str, list[Objection]] = defaultdict(list)
    for objection in sorted(objections, key=lambda one: -one.weight):
        by_path[objection.path].append(objection)
    # A judge's paths have no objections of their own.
    failing = [
        path
        for path in (*check.unsupported, *check.lacking)
        if not by_path[path] or tally(by_path[path])[0] < cutoff
    ]
    worst = (check.unsupported if check.shortfall == "facts" else check.lacking)[:1]

    def is_a_question(path: str) -> bool:
        """Not so an empty field that a witness only guesses at. The draft's message names that."""
        cell = guarded.document.at(path)
        return cell is None or cell.value is not None or any(one.is_a_chance for one in by_path[path][:1])

    return {
        path: next((Doubt(path, one.reason, one.words) for one in by_path[path] if one.reason), None)
        for path in filter(is_a_question, failing or worst)
    }


def _after_guards(
    path: str, answered: Mapping[str, object], kept: Mapping[str, object], doc_type: DocType
) -> str:
    """The path, or its whole table's where rows were dropped and so its row number no longer holds."""
    steps = path.split("/")
    for depth in range(2, len(steps)):
        table = "/".join(steps[:depth])
        before = cell_at(table, doc_type, answered)
        if before is None:
            break
        if isinstance(before.value, list):
            after = cell_at(table, doc_type, kept)
            if not (after and isinstance(after.value, list) and len(after.value) == len(before.value)):
                return table
    return path
