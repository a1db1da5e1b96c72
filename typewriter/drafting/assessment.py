"""Assess a model's answer: turn its doubts into issues, and the answer check's verdict into a `Check`."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.checking.answer_check import assess
from typewriter.drafting.calls import Steps, name_of
from typewriter.drafting.job import Job
from typewriter.drafting.messages import field_label, sentence, type_label
from typewriter.errors import ModelError, TypewriterError
from typewriter.formats.pointers import TYPE_PATH
from typewriter.guards.chain import Guarded
from typewriter.kinds.located import widened
from typewriter.models.answers import Classification, Extraction, Verdict
from typewriter.payload.cells import cell_at
from typewriter.payload.issues import guard_issue
from typewriter.payload.quote import DOUBT_REASONS, Doubt, Working
from typewriter.results import Check, Issue, Source
from typewriter.text.evidence import Evidence
from typewriter.values.readings import Suggestion

_MOST_CANDIDATES = 5
_WORTH_ASKING = NUMERIC | {Kind.DATE, Kind.NAME, Kind.TABLE}


def check_of_draft(job: Job, doc_type: DocType, guarded: Guarded, doubts: tuple[str, ...]) -> Steps[Check]:
    """The check of a model's answer. A judge that fails is noted, and the built-in scores stand."""
    verdict = assess(
        guarded.payload,
        doc_type,
        job.evidence,
        job.setup.catalogue,
        sources=guarded.sources,
        pinned=job.pinned is not None,
        doubts=dict.fromkeys([*doubts, *guarded.doubted]),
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


def type_doubts(answer: Classification, catalogue: Catalogue, language: str) -> list[Issue]:
    if answer.runner_up not in catalogue or answer.runner_up in (None, answer.doc_type):
        return []
    other = catalogue[str(answer.runner_up)]
    suggestion = Suggestion(value=other.id, label=other.label_in(language), text=other.id)
    message = sentence(language, "uncertain_type", runner_up=type_label(other, language))
    return [Issue(code="uncertain_type", path=TYPE_PATH, message=message, suggestions=(suggestion,))]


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


def doubted_paths(answer: Extraction, guarded: Guarded, doc_type: DocType) -> dict[str, Doubt | None]:
    """The doubted fields that a model may fill, as they stand after the guards, with any reason."""
    given = answer.reasons if isinstance(answer.reasons, tuple | list) else ()
    doubts: dict[str, Doubt | None] = dict.fromkeys(texts_in(answer.doubts))
    doubts |= {one.path: one for one in given if isinstance(one, Doubt) and isinstance(one.path, str)}
    moved = {_after_guards(path, answer.payload, guarded.payload, doc_type): doubts[path] for path in doubts}
    cells = {path: cell_at(path, doc_type, guarded.payload) for path in moved}
    return {path: moved[path] for path, cell in cells.items() if cell and cell.field.draftable}


def objected_to(check: Check, guarded: Guarded) -> list[str]:
    """The figures, names and tables that a failed check is about, so that each gets an issue of its own."""
    flagged = {issue.path for issue in guarded.issues}
    paths = () if check.kept else (*check.unsupported, *check.lacking)
    cells = (
        cell_at(path, guarded.doc_type, guarded.payload)
        for path in dict.fromkeys(paths)
        if path not in flagged
    )
    return [
        cell.path
        for cell in cells
        if cell and cell.value is not None and cell.field.draftable and cell.field.kind in _WORTH_ASKING
    ]


def value_doubts(
    doubted: Mapping[str, Doubt | None], guarded: Guarded, doc_type: DocType, evidence: Evidence
) -> Iterator[Issue]:
    flagged, language = {issue.path for issue in guarded.issues}, evidence.language
    asked = {issue.path for issue in guarded.value_issues}
    for path, doubt in doubted.items():
        cell = cell_at(path, doc_type, guarded.payload)
        # A value that the guards have flagged needs no second, vaguer warning. A table's other rows do.
        if not cell or path in asked or (path in flagged and not isinstance(cell.value, list)):
            continue
        if doubt and doubt.reason in DOUBT_REASONS and (words := _as_typed(doubt.quote, evidence)):
            variant = f"doubt_{doubt.reason}"
            yield guard_issue(language, "uncertain_value", path, cell.field, (), variant, text=words)
        else:
            message = sentence(language, "uncertain_value", field=field_label(cell, language))
            yield Issue(code="uncertain_value", path=path, message=message)


def _as_typed(quote: object, evidence: Evidence) -> str | None:
    """The evidence's own words for a quote, with whole numbers, so that no model's text reaches a message."""
    for text in reversed(evidence.texts):
        if isinstance(quote, str) and (spans := text.quotes.find(quote)):
            return widened(text, *spans[0], text.mentions_in(*spans[0])).stated.text
    return None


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


def texts_in(given: object) -> list[str]:
    """The distinct strings in what should have been a tuple of them."""
    items = given if isinstance(given, tuple | list) else [given]
    return list(dict.fromkeys(item for item in items if isinstance(item, str)))
