"""The stages of drafting, in order. Nothing here does I/O: see `calls` for how the models are reached."""

from typewriter.catalogue.types import DocType
from typewriter.drafting.assessment import examine, nearest_types, workings_of
from typewriter.drafting.calls import Steps, name_of
from typewriter.drafting.fallback import better, reason_to_redo
from typewriter.drafting.job import Job
from typewriter.drafting.questions import type_doubts
from typewriter.drafting.several_documents import named_requests, quoted_requests, requests_by_party
from typewriter.errors import TypewriterError
from typewriter.guards.chain import guard
from typewriter.models.answers import texts_in
from typewriter.models.protocol import Model
from typewriter.results import Draft, Issue
from typewriter.scope.gate import decline_of
from typewriter.support.tracing import span


def draft_steps(job: Job) -> Steps[Draft]:
    setup = job.setup
    with span("scope"):
        decline = decline_of(job.evidence.request.own_words, setup.catalogue, pinned=job.pinned is not None)
    if decline:
        return job.finish(job.draft(status="declined", decline=decline))
    job = job.without(named_requests(job.evidence.request.own_words, setup.catalogue))
    best = yield from _attempt(setup.model, job)
    if setup.fallback is None or not (redo := reason_to_redo(best)):
        return job.finish(job.linked(best))
    try:
        best = better(best, (yield from _attempt(setup.fallback, job.again(redo, best))))
    except TypewriterError as error:
        job.note_failure("fallback", error)
    return job.finish(job.linked(best), redone=True)


def _attempt(model: Model, job: Job) -> Steps[Draft]:
    if job.pinned:
        return (yield from fill(model, job, job.pinned, []))
    catalogue = job.setup.catalogue
    answer = yield from job.classify(model)
    if answer.doc_type in catalogue and answer.doc_type:
        type_issues = type_doubts(answer, catalogue, job.evidence.language)
        return (yield from fill(model, job, catalogue[answer.doc_type], type_issues))
    return job.draft(status="unclassified", candidates=nearest_types(answer, catalogue), model=name_of(model))


def fill(model: Model, job: Job, doc_type: DocType, type_issues: list[Issue]) -> Steps[Draft]:
    """One model's draft of a known type, guarded and checked."""
    job = job.without(requests_by_party(job.evidence.request.own_words, doc_type))
    answer = yield from job.extract(model, doc_type)
    job = job.without(quoted_requests(job.evidence.request.own_words, texts_in(answer.other_requests)))
    with span("guard"):
        guarded = guard(answer.payload, doc_type, job.evidence, turn="first", workings=workings_of(answer))
    check, questions = yield from examine(job, answer, guarded, type_issues)
    return job.draft(
        status="drafted" if guarded.payload else "empty",
        doc_type=doc_type.id,
        payload=guarded.payload,
        confidence=guarded.confidence,
        missing=guarded.missing,
        issues=(*type_issues, *guarded.issues, *questions),
        sources=guarded.sources,
        unplaced=tuple(guarded.unplaced),
        check=check,
        model=name_of(model),
    )
