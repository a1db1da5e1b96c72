"""A saved document's page: someone else approves or rejects it, its author withdraws it, anyone copies it."""

from contextlib import suppress
from datetime import date

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from typewriter import Preview, SaveRefused, TypewriterError

from . import host, turns, words
from .store import Record, Step
from .visits import Posted, RowId, Visit, Visiting, go_to

router = APIRouter(prefix="/documents/{record_id}")

# Typewriter's own page, with the state at its foot. One that will never be approved says so at its head too.
ISSUED = """{%% extends "issued.html" %%}{%% block state %%}%(state)s{%% endblock %%}"""
VOID = """{%% block style %%}h1::after { content: " · %(state)s"; color: #a3261b }{%% endblock %%}"""


@router.get("")
def show(visit: Visiting, record_id: RowId, reason: str = "") -> Response:
    return document_page(visit, record_at(visit, record_id), reason)


@router.get("/print")
def show_for_print(visit: Visiting, record_id: RowId) -> Response:
    return HTMLResponse(issued(visit, record_at(visit, record_id)).html)


@router.get("/sources")
def show_sources(visit: Visiting, record_id: RowId) -> Response:
    """The draft that it was saved from, with each value marked in the text that gave it."""
    return HTMLResponse(visit.plain_writer.preview(step_of(visit, record_at(visit, record_id)).draft).html)


@router.post("/approval")
def approve(visit: Visiting, record_id: RowId, form: Posted) -> Response:
    record = record_at(visit, record_id)
    if record.author == visit.user.id:
        raise HTTPException(403, "You wrote this document, so someone else has to approve it.")
    if form.get("digest") != record.verified().digest:
        raise HTTPException(409, "Not approved: what you were shown is not what is stored.")
    visit.store.approve(record_id, visit.user.id)
    return outcome(visit, record_id, "approved")


@router.post("/rejection")
def reject(visit: Visiting, record_id: RowId, form: Posted) -> Response:
    record, reason = record_at(visit, record_id), form.get("reason", "").strip()
    if record.author == visit.user.id:
        raise HTTPException(403, "You wrote this document, so withdraw it instead.")
    if not reason:
        return document_page(
            visit, record, problem=visit.say("Say why, so that its author can put it right.")
        )
    visit.store.close(record_id, visit.user.id, reason)
    return outcome(visit, record_id, "rejected", reason)


@router.post("/withdrawal")
def withdraw(visit: Visiting, record_id: RowId, form: Posted) -> Response:
    if record_at(visit, record_id).author != visit.user.id:
        raise HTTPException(403, "Only its author can withdraw a document.")
    visit.store.close(record_id, visit.user.id, form.get("reason", "").strip())
    return outcome(visit, record_id, "withdrawn")


@router.post("/copy")
def copy_as_new(visit: Visiting, record_id: RowId) -> Response:
    """The next document of its kind. Typewriter leaves the number, the dates and the signatures behind."""
    draft = turns.started(visit, "", based_on=record_at(visit, record_id).verified())
    chat = [(visit.say("Copy of document {id}", id=record_id), draft.message)]
    step = Step(visit.store.start_thread(visit.user.id), visit.user.id, draft, chat)
    return go_to(f"/drafts/{visit.store.add_step(step)}")


def outcome(visit: Visit, record_id: int, wanted: str, reason: str = "") -> Response:
    record = record_at(visit, record_id)
    if record.state == wanted:
        return go_to(f"/documents/{record_id}")
    return document_page(visit, record, reason, visit.say("Not done: it had been decided already."), 409)


def document_page(
    visit: Visit, record: Record, reason: str = "", problem: str = "", status: int = 422
) -> Response:
    try:
        document, step, shown = record.verified(), step_of(visit, record), issued(visit, record)
    except TypewriterError as error:  # It cannot be shown or approved, but it can still be put away.
        return visit.page(
            "document.html", 422, record=record, document=None, reason=reason, problem=str(error)
        )
    # The draft knows of more than the caveats: a failed answer check, and values that were left out.
    warnings = [*document.caveats, *visit.plain_writer.preview(step.draft).issues]
    return visit.page(
        "document.html",
        status if problem else 200,
        record=record,
        document=document,
        step=step,
        shown=shown,
        warnings={(one.code, one.path, one.message): one for one in warnings}.values(),
        reason=reason,
        problem=problem,
    )


def issued(visit: Visit, record: Record) -> Preview:
    """The page to sign and send, in the language that its author previewed, whoever is looking."""
    document = record.verified()
    if document.language is None:  # The first release did not record it. The gate takes it from the draft.
        with suppress(SaveRefused):
            again = visit.plain_writer.validate_for_save(
                document.payload,
                draft=step_of(visit, record).draft,
                doc_type=document.doc_type,
                digest=document.digest,
            )
            document = document.model_copy(update={"language": again.language, "locale": again.locale})
    template = ISSUED + VOID if record.state in ("rejected", "withdrawn") else ISSUED
    approver = record.decided_by if record.state == "approved" else None  # ours, and never the payload's
    return visit.writer(document.doc_type).preview(
        document,
        number=record.id,
        dated=date.fromisoformat(record.saved_at[:10]),
        signed={"approved_by": host.name_of(approver)} if approver else {},
        template=template % {"state": words.say(document.language or "en", words.STATES[record.state])},
    )


def record_at(visit: Visit, record_id: int) -> Record:
    if record := visit.store.record(record_id):
        return record
    raise HTTPException(404, "There is no such document.")


def step_of(visit: Visit, record: Record) -> Step:
    if step := visit.store.step(record.step or visit.store.step_ids(record.thread)[0]):
        return step
    raise HTTPException(404, "There is no such draft.")
