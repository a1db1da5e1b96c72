"""What every page needs: who is asking, what they posted, and a way to answer."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi import Path as InPath
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.datastructures import FormData

from typewriter import Issue, Typewriter

from . import host, words
from .forms import grouped, label_of, row_of
from .store import Step, Store

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(host=host, states=words.STATES)
MOST_BYTES = 25_000_001  # of one file: just enough for `read_file` to refuse it as too large


@dataclass(frozen=True)
class Visit:
    user: host.User
    store: Store
    plain_writer: Typewriter  # It has no master data.

    def writer(self, doc_type: str | None, one_offs: Sequence[str] = ()) -> Typewriter:
        return host.with_master_data(self.plain_writer, self.store, doc_type, one_offs)

    def writer_of(self, step: Step) -> Typewriter:
        return self.writer(step.draft.doc_type, step.one_offs)

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        helpers = {
            "_": self.say,
            "money": self.money,
            "type_label": self.type_label,
            "with_row": self.with_row,
        }
        html = TEMPLATES.get_template(template).render(helpers | values, user=self.user)
        # Back then asks again, and never offers to edit what has since been saved.
        return HTMLResponse(html, status, {"Cache-Control": "no-store"})

    def say(self, english: str, /, **blanks: object) -> str:
        return words.say(self.user.language, english, **blanks)

    def with_row(self, issue: Issue) -> str:
        """Its message, for a list that stands away from the field."""
        row = row_of(issue.path)
        return f"{self.say('Row {number}', number=row)}. {issue.message}" if row else issue.message

    def money(self, amount: Decimal | str, currency: str | None) -> str:
        return f"{grouped(Decimal(amount), self.user.locale)} {currency or ''}".strip()

    def type_label(self, doc_type: str) -> str:
        known = self.plain_writer.catalogue.get(doc_type)
        return label_of(known.json_schema, known.label, self.user.language) if known else doc_type


def visit_of(request: Request) -> Visit:
    # The stand-in for your log-in: it believes a cookie that anyone can set.
    user = host.USERS.get(request.cookies.get("builder_user", ""), host.USERS["mina"])
    return Visit(user, request.app.state.store, request.app.state.writer)


def user_named(user_id: str) -> host.User:
    if user_id not in host.USERS:
        raise HTTPException(422, "There is no such user.")
    return host.USERS[user_id]


def logged_in(user: host.User, response: Response) -> Response:
    response.set_cookie("builder_user", user.id, httponly=True, samesite="lax")
    return response


async def body_of(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=10, max_fields=60_000) as body:
        yield body


def form_of(body: Annotated[FormData, Depends(body_of)]) -> dict[str, str]:
    """The posted strings, as typed. Only the line breaks, which a browser sends as CRLF, are put back."""
    return {name: text.replace("\r\n", "\n") for name, text in body.items() if isinstance(text, str)}


def files_of(body: Annotated[FormData, Depends(body_of)]) -> list[BytesIO]:
    """The attached files. Each has its own name, by which `read_file` tells a format and names a fault."""
    files = []
    for upload in body.getlist("file"):
        if not isinstance(upload, str) and upload.filename:
            files.append(BytesIO(upload.file.read(MOST_BYTES)))
            files[-1].name = upload.filename
    return files


def go_to(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


Visiting = Annotated[Visit, Depends(visit_of)]
Posted = Annotated[dict[str, str], Depends(form_of)]
Attached = Annotated[list[BytesIO], Depends(files_of)]
RowId = Annotated[int, InPath(ge=1, lt=2**63)]  # what SQLite can hold
