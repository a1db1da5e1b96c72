"""Where a payload has room for one more fact."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.pointers import pointer


class Vacancy(NamedTuple):
    path: str
    field: Field
    in_row: bool = False  # an empty cell in a row that is there
    is_next_row: bool = False  # the figure that one more row would have


def vacancies(values: Mapping[str, Any], fields: Mapping[str, Field], path: str = "") -> Iterator[Vacancy]:
    for name, member in fields.items():
        value, here = values.get(name), path + pointer(name)
        if not member.draftable or "note" in member.roles:
            continue
        if member.kind is Kind.GROUP:
            yield from vacancies(value if isinstance(value, Mapping) else {}, member.fields, here)
        elif member.kind is Kind.TABLE:
            yield from _in_table(value if isinstance(value, list) else [], member, here)
        elif value is None:
            yield Vacancy(here, member)


def _in_table(rows: list[Any], table: Field, path: str) -> Iterator[Vacancy]:
    """One vacancy a column is enough to object with."""
    columns = [column for column in table.fields.values() if column.draftable and not column.fields]
    for column in columns:
        lacking = (at for at, row in enumerate(rows) if isinstance(row, Mapping) and column.name not in row)
        if (at := next(lacking, None)) is not None:
            yield Vacancy(path + pointer(at, column.name), column, in_row=True)
    figures = [column for column in columns if column.kind in NUMERIC]
    figures.sort(key=lambda column: (not column.required, column.kind is not Kind.QUANTITY))
    yield from (Vacancy(path, column, is_next_row=True) for column in figures[: 1 if rows else 2])
