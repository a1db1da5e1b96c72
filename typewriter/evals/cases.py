"""Read case files. Whatever could let a case pass ungraded is an error that names its line."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from typewriter.catalogue import Catalogue
from typewriter.errors import TypewriterError
from typewriter.evals.expectations import checked_expectation, flatten, misspelt
from typewriter.formats.exact_json import dumps_plain
from typewriter.results import Decline
from typewriter.support.text_files import read_lines
from typewriter.values.locales import parse_locale

Scorer = Literal[
    "status_correct",
    "doc_type_correct",
    "field_accuracy",
    "must_not_invent_fields",
    "numeric_fields_are_numbers",
    "numeric_fields_are_numbers_in_rows",
    "payload_declares_only_schema_fields",
    "min_filled_fields",
    "max_confidence",
    "no_model_call",
]
Expectations = dict[str, Annotated[Any, AfterValidator(checked_expectation)]]
Share = Annotated[float, Field(ge=0, le=1)]


class CaseFileError(TypewriterError):
    """A case file, manifest or baseline that cannot be used."""


def _listed(value: object) -> object:
    return [value] if isinstance(value, dict | str) else value


class _Strict(BaseModel):
    # A misspelt key would silently grade nothing.
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class KnownGap(_Strict):
    scorer: Scorer
    why: str = Field(pattern=r"\S")
    intermittent: bool = False


class Case(_Strict):
    id: str = Field(min_length=1)
    text: str = Field(repr=False)
    tags: tuple[str, ...] = ()
    today: date = date(2026, 7, 15)
    locale: str | None = None
    context: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field(default=(), repr=False)
    follow_ups: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field(default=(), repr=False)

    status: Literal["drafted", "declined", "unclassified", "empty"]
    decline: Decline | None = None
    doc_type: str | None = None
    fields: Expectations | None = Field(default=None, repr=False)
    lines: list[Expectations] | None = Field(default=None, repr=False)
    optional: tuple[str, ...] = ()

    min_accuracy: Share = 1
    min_filled_fields: int | None = Field(default=None, ge=0)
    max_confidence: Share | None = None
    known_gap: Annotated[tuple[KnownGap, ...], BeforeValidator(_listed)] = ()
    intermittent: bool = False  # holds for each of its gaps

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        typed = self.status in ("drafted", "empty")
        keeps_its_draft = self.status == "declined" and bool(self.follow_ups and self.doc_type)
        if not (typed or keeps_its_draft) and (self.fields or self.lines):
            raise ValueError(f"a case that is {self.status} has no fields to expect")
        if typed and self.doc_type is None and not self.only_lets_through:
            raise ValueError("a case with a draft to grade needs a doc_type")
        if self.status == "unclassified" and self.doc_type:
            raise ValueError("a case that is unclassified has no doc_type")
        if self.intermittent and not self.known_gap:
            raise ValueError("intermittent goes with a known_gap")
        if self.decline and self.status != "declined":
            raise ValueError("decline goes with the status declined")
        return self

    @property
    def only_lets_through(self) -> bool:
        """A scope case: all that it asks is not to be declined."""
        return self.status == "drafted" and self.fields is None and self.lines is None

    @property
    def expected(self) -> dict[str, Any]:
        return (self.fields or {}) | ({"lines": self.lines} if self.lines else {})


def read_cases(paths: Iterable[Path], catalogue: Catalogue) -> list[Case]:
    cases: dict[str, Case] = {}
    for path in paths:
        before = len(cases)
        for number, line in _lines(path):
            try:
                case = Case.model_validate(
                    json.loads(line, parse_float=Decimal, object_pairs_hook=_unique_keys)
                )
                _check_against(catalogue, case)
                if cases.setdefault(case.id, case) is not case:
                    raise ValueError(f"the id {case.id!r} is already taken")
            except (ValueError, TypewriterError, RecursionError) as error:
                raise CaseFileError(f"{path}, line {number}: {_cause(error)}") from None
        if len(cases) == before:
            raise CaseFileError(f"{path} holds no case.")
    if not cases:
        raise CaseFileError("No case file was given.")
    return list(cases.values())


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        yield from read_lines(path)
    except TypewriterError as error:
        raise CaseFileError(str(error)) from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"the key {max(keys, key=keys.count)!r} is there twice")
    return members


def _check_against(catalogue: Catalogue, case: Case) -> None:
    parse_locale(case.locale)
    if case.doc_type is not None:
        declared = {
            (*(parent.name for parent in parents), leaf.name)
            for parents, leaf in catalogue[case.doc_type].leaves()
        }
        for path, (field, expected) in flatten(case.expected, catalogue[case.doc_type].fields).items():
            name = "/".join(map(str, path))
            if tuple(step for step in path if isinstance(step, str)) not in declared:
                raise ValueError(f"{case.doc_type} has no field {name!r}")
            if spelling := misspelt(expected, field):
                raise ValueError(f"write {name}, {dumps_plain(expected):.40}, {spelling}")


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where, what = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        return f"{where}: {what}" if where else what
    if isinstance(error, json.JSONDecodeError):
        return f"not JSON: {error.msg} at column {error.colno}"
    return "nested too deeply" if isinstance(error, RecursionError) else str(error)
