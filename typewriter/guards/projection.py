"""Keep the fields that a type declares and a model may fill, and say what was dropped."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.errors import InputTooLarge
from typewriter.formats.pointers import pointer
from typewriter.payload.cells import as_decimal, is_blank
from typewriter.payload.issues import guard_issue
from typewriter.payload.quote import GroundedText, Quote
from typewriter.results import Issue
from typewriter.support.limits import TABLE_ROWS


def project(
    payload: object, doc_type: DocType, language: str, *, is_trusted: bool = False
) -> tuple[dict[str, Any], list[Issue]]:
    """A copy with declared fields only, and the issues. A trusted payload may fill host fields.

    A dropped row or list item leaves None in its place, so that paths still match the payload as given.
    """
    projection = _Projection(language, is_trusted, [])
    if isinstance(payload, Mapping):
        return projection.members(payload, doc_type.fields, ""), projection.issues
    if payload is not None:
        projection.drop("wrong_shape", "", variant="not_a_document")
    return {}, projection.issues


class _Projection(NamedTuple):
    language: str
    is_trusted: bool
    issues: list[Issue]

    def drop(
        self, code: str, path: str, member: Field | None = None, variant: str | None = None, **blanks: str
    ) -> None:
        self.issues.append(guard_issue(self.language, code, path, member, (), variant, **blanks))

    def members(self, given: Mapping[Any, object], fields: Mapping[str, Field], path: str) -> dict[str, Any]:
        kept = {}
        for name, value in given.items():
            if not isinstance(name, str):
                self.drop("undeclared", path, variant="not_a_name")
            elif name not in fields:
                # A pointer must survive being written as UTF-8, which a lone surrogate does not.
                shown = name.encode(errors="replace").decode()
                self.drop("undeclared", path + pointer(shown), name=shown)
            elif not _is_empty(value):
                kept[name] = self._member(value, fields[name], path + pointer(name))
        return {name: kept[name] for name in fields if kept.get(name) is not None}

    def _member(self, value: object, member: Field, path: str) -> object:
        if member.human_only:
            self.drop("human_only", path, member)
        elif member.host_only and not self.is_trusted:
            self.drop("host_only", path, member)
        elif not member.is_list:
            return self._item(value, member, path)
        elif not isinstance(value, list | tuple):
            self.drop("wrong_shape", path, member)
        elif len(value) > TABLE_ROWS:
            raise InputTooLarge(f"The table at {path} has {len(value):,} rows; the limit is {TABLE_ROWS:,}.")
        else:
            return [self._item(item, member, f"{path}/{at}") for at, item in enumerate(value)]
        return None

    def _item(self, value: object, member: Field, path: str) -> object:
        if _is_empty(value):
            return None
        if member.fields and isinstance(value, Mapping):
            return self.members(value, member.fields, path)
        if not member.fields and _suits(value, member):
            return value
        self.drop("wrong_shape", path, member)
        return None


def _is_empty(value: object) -> bool:
    """Whether it is a model's way to say "not stated"."""
    return is_blank(value.text if isinstance(value, Quote) and value.value is None else value)


def _suits(value: object, member: Field) -> bool:
    if isinstance(value, Quote):
        return isinstance(value.text, str)
    if isinstance(value, bool):
        return member.kind is Kind.BOOLEAN or any(choice.value is value for choice in member.choices)
    if isinstance(value, date):
        return member.kind is Kind.DATE
    return isinstance(value, str | GroundedText) or as_decimal(value) is not None
