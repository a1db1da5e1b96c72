"""Write a typed figure as its field's kind and its currency ask."""

from datetime import date
from decimal import Decimal

from typewriter.catalogue.types import Field, Kind
from typewriter.payload.cells import Record
from typewriter.values.currencies import is_iso_code
from typewriter.values.styles import Style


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
