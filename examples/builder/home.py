"""The first page: start a draft, find an earlier one or a saved document, or switch user."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response

from typewriter import TypewriterError

from . import listing, turns
from .forms import Texts
from .store import Step
from .visits import Attached, Posted, Visit, Visiting, go_to, logged_in, user_named

router = APIRouter()
PAGE_SIZE = 20


@router.get("/")
def show(visit: Visiting, q: str = "", page: Annotated[int, Query(ge=1, lt=2**32)] = 1) -> Response:
    return home_page(visit, {}, search=q, page=page)


@router.post("/drafts")
def start(visit: Visiting, form: Posted, files: Attached) -> Response:
    user, said, doc_type = visit.user.id, form.get("message", ""), form.get("doc_type", "")
    is_blank = not said.strip() and not files
    if is_blank and not doc_type:
        return home_page(visit, form, visit.say("Describe a document, or choose a type to start from."))
    try:
        draft = turns.started(visit, said, files, doc_type)
    except TypewriterError as error:
        return home_page(visit, form, str(error))
    step = Step(
        visit.store.start_thread(user), user, draft, [] if is_blank else [turns.turn(said, files, draft)]
    )
    return go_to(f"/drafts/{visit.store.add_step(step)}")


@router.post("/user")
def switch_user(visit: Visiting, form: Posted) -> Response:
    """The stand-in for your log-in. It comes back to the same page, with what was typed there."""
    user, document = user_named(form.get("user", "")), form.get("document", "")
    if document.isdecimal():
        reason = "?" + urlencode({"reason": form["reason"]}) if form.get("reason") else ""
        return logged_in(user, go_to(f"/documents/{document}{reason}"))
    if form.get("message") or form.get("doc_type"):
        return logged_in(user, home_page(replace(visit, user=user), form))
    return logged_in(user, go_to("/"))


def home_page(visit: Visit, typed: Texts, problem: str = "", search: str = "", page: int = 1) -> Response:
    # One more than a page holds, to know whether there is a next.
    saved = visit.store.saved(listing.folded(search).split(), PAGE_SIZE + 1, (page - 1) * PAGE_SIZE)
    return visit.page(
        "home.html",
        422 if problem else 200,
        typed=typed,
        problem=problem,
        types={type_id: visit.type_label(type_id) for type_id in visit.plain_writer.catalogue},
        unsaved=visit.store.unsaved(visit.user.id),
        saved=saved[:PAGE_SIZE],
        search=search,
        page=page,
        has_next=len(saved) > PAGE_SIZE,
    )
