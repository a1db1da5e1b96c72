"""Find a typed payload's figures, and write one as its field's kind asks."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from typewriter.catalogue.types import Field, Kind
from typewriter.guards.leaves import Record
from typewriter.pointers import pointer
from typewriter.values.currencies import is_iso_code
from typewriter.values.styles import Style


def inner_records(record: Record, name: str) -> Iterator[Record]:
    """The group of that name, or each row of the table."""
    member, value, path = record.fields[name], record.values.get(name), record.path + pointer(name)
    if member.kind is Kind.GROUP and isinstance(value, dict):
        yield Record(path, member.fields, value, record)
    elif member.kind is Kind.TABLE and isinstance(value, list):
        rows = ((at, row) for at, row in enumerate(value) if isinstance(row, dict))
        yield from (Record(f"{path}/{at}", member.fields, row, record, path) for at, row in rows)


def currency_in(record: Record | None) -> str | None:
    """The ISO code that a typed record's amounts are in: its own, or else that of what holds it."""
    while record:
        fields = record.of_kind(Kind.CURRENCY)
        if len(fields) > 1:
            return None
        if fields and (code := record.values.get(fields[0].name)) is not None:
            return code if isinstance(code, str) and is_iso_code(code) else None
        record = record.outer
    return None


def written(value: Decimal | int | date, member: Field, currency: str | None, style: Style) -> str:
    if isinstance(value, date):
        return style.day(value)
    if member.kind is Kind.MONEY:
        return style.money(value, currency)
    return style.number(value) + "%" * (member.kind is Kind.PERCENT)
