"""The first page: start a draft, open an earlier one, or switch user."""

from fastapi import APIRouter, HTTPException, Response

from typewriter import TypewriterError

from . import host
from .store import Step
from .visits import Posted, Visit, Visiting, go_to

router = APIRouter()


@router.get("/")
def show(visit: Visiting) -> Response:
    return home_page(visit)


@router.post("/drafts")
def start(visit: Visiting, form: Posted) -> Response:
    user, said, doc_type = visit.user, form.get("message", ""), form.get("doc_type", "")
    if not said.strip() and not doc_type:
        return home_page(visit, problem="Describe a document, or choose a type to start from a blank one.")
    try:
        draft = visit.writer.draft(
            said, doc_type=doc_type or None, locale=user.locale, defaults=host.defaults_for(user)
        )
    except TypewriterError as error:
        return home_page(visit, said, doc_type, problem=str(error))
    chat = [(said, draft.message)] if said.strip() else []
    step = Step(visit.store.start_thread(user.id), user.id, host.with_supplier_id(visit.writer, draft), chat)
    return go_to(f"/drafts/{visit.store.add_step(step)}")


@router.post("/user")
def switch_user(form: Posted) -> Response:
    """The stand-in for your log-in."""
    if form.get("user") not in host.USERS:
        raise HTTPException(422, "There is no such user.")
    document = form.get("document", "")
    response = go_to(f"/documents/{document}" if document.isdecimal() else "/")
    response.set_cookie("builder_user", form["user"], httponly=True, samesite="lax")
    return response


def home_page(visit: Visit, said: str = "", doc_type: str = "", problem: str = "") -> Response:
    return visit.page(
        "home.html",
        422 if problem else 200,
        said=said,
        chosen=doc_type,
        problem=problem,
        types={type_id: visit.type_label(type_id) for type_id in visit.writer.catalogue},
        unsaved=visit.store.unsaved(visit.user.id),
        saved=visit.store.saved(),
    )
