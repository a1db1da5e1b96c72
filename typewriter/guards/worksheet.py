"""What the cross-checks know of a payload: its figures, stated or worked out, and what is wrong with them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.guards.rounding import RoundedAmount
from typewriter.kinds import format_value
from typewriter.kinds.currency import currency_of
from typewriter.languages import say
from typewriter.payload.cells import Cell, as_decimal
from typewriter.payload.issues import readable
from typewriter.results import Issue, Totals
from typewriter.values.currencies import minor_digits, usual_digits
from typewriter.values.styles import Style

Rule = Mapping[str, Any]


class Breakdown(NamedTuple):
    """The steps from a table's rows to their total. What rests on an unread value is None, or is left out."""

    totals: Totals
    rows: Decimal | None  # their sum as priced, so with tax where the prices include it
    adjustments: dict[str, Decimal]  # the same for each discount and charge, by path
    pretax: Decimal | None
    bases: dict[Decimal, Decimal]  # what each rate is charged on
    includes_tax: bool

    @property
    def figures(self) -> list[Decimal]:
        """Each amount in it, once."""
        totals = self.totals
        sums = self.rows, totals.subtotal, totals.discount, totals.charges, totals.tax, self.pretax
        parts = *self.adjustments.values(), *self.bases.values(), *(totals.tax_by_rate or {}).values()
        with_tax = (base + (totals.tax_by_rate or {})[rate] for rate, base in self.bases.items())
        return [amount for amount in dict.fromkeys((*sums, *parts, *with_tax)) if amount is not None]


@dataclass(slots=True, repr=False)
class Worksheet:
    """What the rules make of a payload. Each mapping is by path."""

    style: Style
    unsure: Collection[str]  # Nothing is built on the values at these paths.
    issues: list[Issue] = field(default_factory=list)
    worked_out: dict[str, RoundedAmount] = field(default_factory=dict)  # fields that are not stated
    row_amounts: dict[str, Decimal] = field(default_factory=dict)  # by row
    breakdowns: dict[str, Breakdown] = field(default_factory=dict)  # by total
    row_steps: set[Decimal] = field(default_factory=set)  # discounted rows' gross amounts and discounts
    corrections: dict[str, Decimal] = field(default_factory=dict)  # what a mismatched figure should be

    def figure(self, cell: Cell) -> RoundedAmount | None:
        """A field's number, as stated or else as worked out."""
        if cell.path in self.unsure:
            return None
        number = as_decimal(cell.value)
        return self.worked_out.get(cell.path) if number is None else RoundedAmount.exactly(number)

    def number(self, cell: Cell) -> Decimal | None:
        return figure.value if (figure := self.figure(cell)) else None

    def stated(self, cell: Cell) -> Decimal | None:
        return None if cell.path in self.unsure else as_decimal(cell.value)

    def is_unread(self, cell: Cell) -> bool:
        """Whether something was said of a number that cannot be used. A dropped VAT rate is not "no VAT"."""
        return cell.path in self.unsure or (cell.value is not None and as_decimal(cell.value) is None)

    def settle(self, cell: Cell, figure: RoundedAmount, key: str, other: str = "") -> Decimal:
        """Check a field against its figure, or work it out. Gives the stated number where that is right."""
        if cell.value is None:
            self.worked_out.setdefault(cell.path, figure)
        elif (stated := self.stated(cell)) is not None:
            if figure.allows(stated):
                return stated
            self.corrections[cell.path] = figure.value
            expected = self.written(cell, figure.value)
            self.report("mismatch", key, cell, figure.value, other=other, expected=expected)
        return figure.value

    def report(self, code: str, key: str, cell: Cell, *answers: Decimal, **blanks: str) -> None:
        stated = "" if cell.value is None else self.written(cell, cell.value)
        message = say(self.style.language, "saving", key, field=self.label(cell), stated=stated, **blanks)
        suggestions = readable(map(self.style.suggestion, answers))
        issue = Issue(code=code, path=cell.path, message=message, suggestions=suggestions)
        self.issues.append(issue)

    def written(self, cell: Cell, value: Decimal | date) -> str:
        number = as_decimal(value)
        return format_value(
            value if number is None else number, cell.field, currency_of(cell.record), self.style
        )

    def label(self, cell: Cell) -> str:
        return cell.field.label_in(self.style.language)


def precisions_of(cell: Cell) -> tuple[int, ...]:
    """The decimals that a field may have been rounded to. The first is the one to show."""
    if cell.field.integer:
        return (0,)
    if cell.field.kind is not Kind.MONEY:
        return (6, 2)
    if currency := currency_of(cell.record):
        return tuple(dict.fromkeys((minor_digits(currency), usual_digits(currency))))
    return (2, 0, 3)
