"""The values at the ends of a payload: which shapes they may have, and how to visit them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.values.numbers.separators import MOST_DIGITS


@dataclass(frozen=True, slots=True, repr=False)
class GroundedText:
    """A value found in the evidence, with what coercion cannot see in the words alone."""

    text: str  # the whole mention, as typed
    wording: str | None = None  # what to read it from, where that is not `text`
    verbatim: str | None = None  # `text` less a currency word that stands apart
    per: str | None = None  # the unit that a price is for
    measure: str | None = None  # the "kg" after a row's quantity, whether or not a model quoted it
    scale: str | None = None  # the "thousands" of "amounts in thousands", stated elsewhere
    choice: str | int | bool | Decimal | None = None


@dataclass(slots=True)
class Record:
    """The document, a group or a row, with the values that it holds directly."""

    path: str
    fields: Mapping[str, Field]
    values: dict[str, Any] = field(repr=False)
    outer: "Record | None" = None
    table: str | None = None  # the path of the table that it is a row of

    def of_kind(self, kind: Kind) -> list[Field]:
        return [member for member in self.fields.values() if member.kind is kind and not member.repeated]

    def leaves(self) -> Iterator["Leaf"]:
        for name, member in self.fields.items():
            if name not in self.values or member.fields:
                continue
            path, value = self.path + pointer(name), self.values[name]
            if not member.repeated:
                yield Leaf(path, member, self, self.values, name)
            elif isinstance(value, list):
                yield from (Leaf(f"{path}/{at}", member, self, value, at) for at in range(len(value)))


class Leaf(NamedTuple):
    path: str
    field: Field
    record: Record
    holder: Any  # the dict or list that it is in
    key: str | int

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    def put(self, value: object) -> None:
        self.holder[self.key] = value


def records(fields: Mapping[str, Field], payload: dict[str, Any]) -> list[Record]:
    """The document and every group and row in it, each before those inside it."""
    return list(_records(Record("", fields, payload)))


def leaves_of(payload: dict[str, Any], doc_type: DocType) -> list[Leaf]:
    return [leaf for record in records(doc_type.fields, payload) for leaf in record.leaves()]


def inner_records(record: Record, name: str) -> Iterator[Record]:
    """The group of that name, or each row of the table."""
    member, value, path = record.fields[name], record.values.get(name), record.path + pointer(name)
    if member.kind is Kind.GROUP and isinstance(value, dict):
        yield Record(path, member.fields, value, record)
    elif member.kind is Kind.TABLE and isinstance(value, list):
        rows = ((at, row) for at, row in enumerate(value) if isinstance(row, dict))
        yield from (Record(f"{path}/{at}", member.fields, row, record, path) for at, row in rows)


def _records(record: Record) -> Iterator[Record]:
    yield record
    for name, member in record.fields.items():
        if member.fields:
            for inner in inner_records(record, name):
                yield from _records(inner)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def as_decimal(value: object) -> Decimal | None:
    """A typed number as it is, a float by its shortest repr. None for anything else, NaN and 1e999 too."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        return None
    number = Decimal(float.__repr__(value)) if isinstance(value, float) else Decimal(value)
    return number if number.is_finite() and abs(number.adjusted()) < MOST_DIGITS else None
