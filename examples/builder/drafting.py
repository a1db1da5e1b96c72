"""The draft's page: a chat pane, a form and the preview, and the save path through the gate."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from typewriter import Issue, SaveRefused, TypewriterError

from . import host, listing, turns
from .forms import Control, Texts
from .store import Step
from .visits import Attached, Posted, RowId, Visit, Visiting, go_to, logged_in, user_named

router = APIRouter(prefix="/drafts/{step_id}")


@router.get("")
def show(visit: Visiting, step_id: RowId, new_row: str = "", at: str = "", confirm: bool = False) -> Response:
    return draft_page(visit, step_id, step_at(visit, step_id), new_row=new_row, focus=at, confirm=confirm)


@router.get("/print")
def show_for_print(visit: Visiting, step_id: RowId) -> Response:
    step = step_at(visit, step_id)
    return HTMLResponse(visit.writer_of(step).preview(step.draft).html)


@router.post("")
def change(visit: Visiting, step_id: RowId, form: Posted, files: Attached) -> Response:
    """Every button posts the whole page, and what was typed is kept before anything else is done."""
    shown = step_at(visit, step_id)
    try:
        step = with_posted(visit, shown, form, files)
    except TypewriterError as error:
        return draft_page(visit, step_id, shown, typed=form, problem=str(error))
    if step != shown:
        step_id = visit.store.add_step(step)
    if "user" in form:
        return logged_in(user_named(form["user"]), go_to("/"))
    if "save" in form and step.chat != shown.chat:  # Its reply has not been seen yet.
        return go_to(f"/drafts/{step_id}?confirm=1")
    if "save" in form:
        return save(visit, step_id, step, form.get("digest"), is_edited=step != shown)
    return go_to(f"/drafts/{step_id}{where_to_look(visit, shown, form)}")


@router.post("/copy")
def reopen(visit: Visiting, step_id: RowId) -> Response:
    """A new draft that goes on from this one, to correct a saved document. It keeps every value."""
    step = replace(step_at(visit, step_id), thread=visit.store.start_thread(visit.user.id))
    return go_to(f"/drafts/{visit.store.add_step(step)}")


@router.post("/deletion")
def delete(visit: Visiting, step_id: RowId) -> Response:
    thread = step_at(visit, step_id).thread
    if visit.store.record_of(thread):
        raise HTTPException(409, "This draft has been saved, so it is kept with its document.")
    visit.store.delete_thread(thread)
    return go_to("/")


def with_posted(visit: Visit, shown: Step, form: Texts, files: Attached) -> Step:
    step, said = shown, form.get("message", "").strip()
    if "confirm" in form:  # It comes first, since the form's changes may renumber the rows.
        issues = turns.confirmable(visit, step, visit.writer_of(step).preview(step.draft).issues)
        if doubts := [one for one in issues if f"{one.code}:{one.path}" == form["confirm"]]:
            step = turns.confirmed(visit, step, doubts)
    step = turns.edited(visit, step, turns.changed_in(visit, shown.draft, form))
    if "retype" in form:
        step = turns.retyped(visit, step, form["retype"])
    if "user" in form:  # Half a message waits for its author to come back.
        return replace(step, unsent=said)
    return replace(turns.answered(visit, step, said, files) if said or files else step, unsent="")


def save(visit: Visit, step_id: int, step: Step, digest: str | None, *, is_edited: bool) -> Response:
    """`digest` comes from the page that the author saw. One made here would always match."""
    try:
        document = visit.writer_of(step).validate_for_save(step.draft, digest=digest)
    except SaveRefused as refused:
        # An edit since the preview is no fault. The author has only to see it.
        if reasons := [one for one in refused.issues if not (is_edited and one.code == "changed")]:
            return draft_page(visit, step_id, step, problem=visit.say("Not saved."), refusals=reasons)
        return go_to(f"/drafts/{step_id}?confirm=1")
    record = visit.store.save(step_id, step, document, listing.summary(visit.plain_writer, document, step))
    if record.verified().digest != document.digest:
        problem = visit.say(
            "Not saved: this draft is already document {id}, with other values.", id=record.id
        )
        return draft_page(visit, step_id, step, problem=problem)
    return go_to(f"/documents/{record.id}")


def draft_page(
    visit: Visit,
    step_id: int,
    step: Step,
    *,
    typed: Texts | None = None,
    problem: str = "",
    refusals: Sequence[Issue] = (),
    new_row: str = "",
    focus: str = "",
    confirm: bool = False,
) -> Response:
    shown = visit.writer_of(step).preview(step.draft)
    form = turns.controls(visit, step.draft, typed, new_row)
    return visit.page(
        "draft.html",
        422 if problem else 200,
        step_id=step_id,
        step=step,
        saved_as=visit.store.record_of(step.thread),
        shown=shown,
        form=form,
        paths={control.path for control in form.walk() if control.path},
        suppliers=visit.store.master_data("suppliers"),
        issues=[*refusals, *(issue for issue in shown.issues if issue not in refusals)],
        confirmable=turns.confirmable(visit, step, shown.issues),
        refusals=refusals,
        problem=problem,
        confirm=confirm,
        unsent=(typed or {}).get("message", step.unsent),
        focus=last_row(form, new_row) or focus,
    )


def step_at(visit: Visit, step_id: int) -> Step:
    step = visit.store.step(step_id)
    if step is None:
        raise HTTPException(404, "There is no such draft.")
    if step.author != visit.user.id:
        name = host.name_of(step.author)
        raise HTTPException(403, visit.say("This draft is open only to its author, {name}.", name=name))
    return step


def where_to_look(visit: Visit, shown: Step, form: Texts) -> str:
    """It is the focus that brings the person back to where they were."""
    if "add" in form:
        return "?" + urlencode({"new_row": form["add"]})
    places = [
        form.get("at"),
        *turns.accepted_in(form),
        form.get("confirm", "").partition(":")[2],
        form.get("remove", "").rpartition("/")[0],
        "message" if form.get("message") else "",
        *reversed([name for name in turns.changed_in(visit, shown.draft, form) if name.startswith("/")]),
    ]
    return next(("?" + urlencode({"at": at}) for at in places if at), "")


def last_row(form: Control, array: str) -> str:
    """The path of the first input to fill in that array's last row: a required one, if it has any."""
    rows = [
        control.members[-1] for control in form.walk() if control.shape == "array" and control.path == array
    ]
    inputs = [part for row in rows for part in row.walk() if part.shape == "input"]
    return next((part.path for part in sorted(inputs, key=lambda part: not part.required)), "")
