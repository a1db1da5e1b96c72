"""A saved document's own page, where someone other than its author approves it."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from typewriter import Preview

from . import host
from .store import Cell
from .visits import Posted, RowId, Visit, Visiting, go_to

router = APIRouter(prefix="/documents/{record_id}")


@router.get("")
def show(visit: Visiting, record_id: RowId) -> Response:
    record = record_at(visit, record_id)
    return visit.page("document.html", record=record, document=record.verified(), shown=signed(visit, record))


@router.get("/print")
def show_for_print(visit: Visiting, record_id: RowId) -> Response:
    return HTMLResponse(signed(visit, record_at(visit, record_id)).html)


@router.post("/approval")
def approve(visit: Visiting, record_id: RowId, form: Posted) -> Response:
    record = record_at(visit, record_id)
    if record.author == visit.user.id:
        raise HTTPException(403, "You wrote this document, so someone else has to approve it.")
    if form.get("digest") != record.verified().digest:
        raise HTTPException(409, "Not approved: what you were shown is not what is stored.")
    visit.store.approve(record_id, visit.user.id)
    return go_to(f"/documents/{record_id}")


def record_at(visit: Visit, record_id: int) -> Cell:
    if record := visit.store.record(record_id):
        return record
    raise HTTPException(404, "There is no such document.")


def signed(visit: Visit, record: Cell) -> Preview:
    """The approver comes from our own column, never from the payload."""
    signatures = {"approved_by": host.name_of(record.approver)} if record.approver else {}
    return visit.writer.preview(record.verified(), signed=signatures, locale=visit.user.locale)
