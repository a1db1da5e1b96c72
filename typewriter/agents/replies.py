"""What the tools answer with, and how that is written without rounding a number."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, Self

from mcp.types import CallToolResult, TextContent
from pydantic import Field

from typewriter.catalogue.types import DocType
from typewriter.catalogue.types import Field as DocField
from typewriter.formats.exact_json import dumps_plain
from typewriter.formats.pointers import pointer
from typewriter.formats.result_base import Result
from typewriter.results import Check, Decline, Issue, Source, Status, Totals


class Reply(Result):
    def as_tool_result(self) -> CallToolResult:
        """The reply as JSON text, digit for digit, and as structured content."""
        text = dumps_plain(self.model_dump())
        structured = json.loads(text, parse_int=_exact, parse_float=_exact)
        return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=structured)


class TypeSummary(Result):
    id: str
    labels: dict[str, str] = Field(description="By language.")
    description: str

    @classmethod
    def of(cls, doc_type: DocType, **more: object) -> Self:
        return cls(id=doc_type.id, labels=dict(doc_type.labels), description=doc_type.description, **more)


class TypesReply(Reply):
    types: list[TypeSummary]


class FieldSummary(Result):
    path: str = Field(description="A JSON Pointer, with * for a row's number.")
    kind: str
    labels: dict[str, str]
    required: bool
    human_only: bool = Field(description="Only the person who signs fills it in.")
    choices: list[Any]


class TypeReply(Reply, TypeSummary):
    fields: list[FieldSummary]
    examples: list[str]


class DraftReply(Reply):
    draft_id: str = Field(description="Names this state of the draft to revise, edit and preview.")
    message: str = Field(description="One line for the user, in their language.")
    status: Status
    doc_type: str | None
    payload: dict[str, Any] = Field(description="A value that could not be read for sure is as it was typed.")
    missing: list[str] = Field(description="The paths of required fields that are still empty.")
    issues: list[Issue] = Field(description="What a person should look at, with answers to offer them.")
    sources: dict[str, Source] = Field(description="Where each value came from, by path.")
    unplaced: list[Source] = Field(description="The request's figures that no field holds.")
    candidates: list[str] = Field(description="The nearest types, where the status is unclassified.")
    decline: Decline | None
    confidence: float = Field(description="The share of the type's fields that are filled.")
    check: Check | None


class PreviewReply(Reply):
    text: str = Field(description="The page, to show to the user as it is.")
    payload: dict[str, Any]
    issues: list[Issue]
    totals: Totals | None
    digest: str = Field(description="Stands for exactly these values.")
    html: str | None


def field_summaries(fields: Mapping[str, DocField], parent: str = "") -> Iterator[FieldSummary]:
    """Each field, and then those inside it."""
    for name, field in fields.items():
        path = parent + pointer(name)
        yield FieldSummary(
            path=path,
            kind=field.kind,
            labels=dict(field.labels),
            required=field.required,
            human_only=field.human_only,
            choices=[choice.value for choice in field.choices],
        )
        yield from field_summaries(field.fields, f"{path}/*" if field.is_list else path)


def _exact(digits: str) -> int | float | str:
    """A JSON number, or its digits as a string where a client's double would change it."""
    if Decimal(repr(float(digits))) != Decimal(digits):
        return digits
    return int(digits) if digits.lstrip("-").isdigit() else float(digits)
