"""Turn any payload into the declared, typed values that it holds, and say what was wrong with the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from typewriter.catalogue.types import NUMERIC, DocType, Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.coercion import Coerced, coerce
from typewriter.guards.projection import project
from typewriter.payload.places import place_at
from typewriter.results import Issue
from typewriter.saving.messages import issue
from typewriter.saving.snapshots import snapshot
from typewriter.saving.subjects import Subject


@dataclass(frozen=True, slots=True, repr=False)
class Contents:
    coerced: Coerced
    dropped: list[Issue]  # about what is not in the typed payload, by the paths as given
    given_paths: dict[str, str]  # of list items that moved up as blank ones were dropped


def contents_of(subject: Subject, doc_type: DocType) -> Contents:
    language = subject.style.language
    plain, too_large = snapshot(subject.payload, language)
    declared, dropped = project(False if plain is None else plain, doc_type, language, host_fields=True)
    oversized = {one.path for one in too_large}
    dropped = [one for one in dropped if one.code != "wrong_shape" or one.path not in oversized]
    tidier = _Tidier(language, {one.path for one in dropped} | oversized)
    tidy = tidier.members(declared, doc_type.fields, "")
    coerced = coerce(tidy, doc_type, subject.style.locale, subject.today, language)
    coerced = replace(coerced, issues=tuple(_by_kind(one, doc_type, declared) for one in coerced.issues))
    by_kind = [_by_kind(one, doc_type, declared) for one in dropped]
    return Contents(coerced, [*too_large, *by_kind, *tidier.issues], tidier.given_paths)


def _by_kind(found: Issue, doc_type: DocType, declared: Mapping[str, object]) -> Issue:
    """NaN or `true` for an amount has the code that the text "NaN" has."""
    place = place_at(found.path, doc_type, declared) if found.code == "wrong_shape" else None
    if place is None or place.field.as_typed or place.field.repeated:
        return found
    codes = {Kind.DATE: "not_a_date", Kind.CHOICE: "not_a_choice"} | dict.fromkeys(NUMERIC, "not_a_number")
    return found.model_copy(update={"code": codes.get(place.field.kind, found.code)})


def _with_its_time(value: object, member: Field) -> object:
    """Coercion keeps only the day of a `datetime`, which is too little for a field that holds text."""
    return value.isoformat() if isinstance(value, datetime) and member.as_typed else value


@dataclass(slots=True)
class _Tidier:
    """Drops empty groups, tables and list items. A row keeps its place, so that its number stays true."""

    language: str
    told: set[str]
    issues: list[Issue] = field(default_factory=list)
    given_paths: dict[str, str] = field(default_factory=dict)

    def members(self, values: Mapping[str, Any], fields: Mapping[str, Field], path: str) -> dict[str, Any]:
        tidy = {
            name: self._member(value, fields[name], path + pointer(name)) for name, value in values.items()
        }
        return {name: value for name, value in tidy.items() if value not in ([], {})}

    def _member(self, value: Any, member: Field, path: str) -> object:
        if member.kind is Kind.GROUP:
            return self.members(value, member.fields, path)
        if member.kind is Kind.TABLE:
            return [self._row(row, member, f"{path}/{at}") for at, row in enumerate(value)]
        if not member.repeated:
            return _with_its_time(value, member)
        kept = [at for at, item in enumerate(value) if item is not None]
        self.given_paths |= {f"{path}/{now}": f"{path}/{was}" for now, was in enumerate(kept) if now != was}
        return [_with_its_time(value[at], member) for at in kept]

    def _row(self, row: Mapping[str, Any] | None, table: Field, here: str) -> dict[str, Any]:
        cells = self.members(row or {}, table.fields, here)
        # An empty row with required cells is refused for each of them.
        excused = row is not None and any(
            one.required and not one.human_only for one in table.fields.values()
        )
        if not cells and not excused and here not in self.told:
            code, label = "wrong_shape" if row is None else "missing", table.label_in(self.language)
            self.issues.append(issue(code, here, self.language, "empty_row", field=label))
        return cells
