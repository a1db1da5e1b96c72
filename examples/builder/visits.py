"""What every page needs: who is asking, what they posted, and a way to answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi import Path as InPath
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from typewriter import Typewriter

from . import host
from .forms import label_of
from .store import Store

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Visit:
    user: host.User
    store: Store
    writer: Typewriter

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        shared = {"user": self.user, "host": host, "type_label": self.type_label}
        return HTMLResponse(TEMPLATES.get_template(template).render(shared | values), status)

    def type_label(self, doc_type: str) -> str:
        known = self.writer.catalogue.get(doc_type)
        return label_of(known.json_schema, known.label, self.user.language) if known else doc_type


def visit_of(request: Request) -> Visit:
    # The stand-in for your log-in: it believes a cookie that anyone can set.
    user = host.USERS.get(request.cookies.get("builder_user", ""), host.USERS["mina"])
    return Visit(user, request.app.state.store, request.app.state.writer)


async def form_of(request: Request) -> dict[str, str]:
    """The posted strings, as typed. Only the line breaks, which a browser sends as CRLF, are put back."""
    async with request.form(max_files=0, max_fields=60_000) as form:
        return {name: str(text).replace("\r\n", "\n") for name, text in form.items()}


def go_to(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


Visiting = Annotated[Visit, Depends(visit_of)]
Posted = Annotated[dict[str, str], Depends(form_of)]
RowId = Annotated[int, InPath(ge=1, lt=2**63)]  # what SQLite can hold
