"""Read a document's numbers together, since a currency or a unit elsewhere can contradict one.

Whatever is refused here is kept in a form that is refused again, so that no later reading makes it clean.
The one exception is a draft's price per another unit. Its number is sure, so it is kept, with the issue.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.guards.findings import Findings
from typewriter.guards.price_basis import is_lot
from typewriter.guards.readers import Readers
from typewriter.guards.scales import power_of
from typewriter.guards.units import measure_named, period_of, price_fits
from typewriter.payload.cells import GroundedText, Leaf, Record, as_decimal
from typewriter.values.readings import NumberReading

_PRICE_PER = re.compile(r"([^/]{1,80})/ ?([^\W\d_][\w\u0300-\u036f ]{0,20})")


def currency_of(record: Record | None, readers: Readers) -> str | None:
    """The currency that a record's amounts are in: its own, or else that of what holds it."""
    while record:
        fields = record.of_kind(Kind.CURRENCY)
        if len(fields) > 1:
            return None
        value = record.values.get(fields[0].name) if fields else None
        text = value.wording or value.text if isinstance(value, GroundedText) else value
        if isinstance(text, str) and (code := readers.currency(text)):
            return code
        record = record.outer
    return None


def _is_a_rate(leaf: Leaf) -> bool:
    """Whether "500/kg" may be typed for it. For a plain sum, dropping the "/kg" would change what it says."""
    member = leaf.field
    return member.kind is Kind.MONEY and bool(
        "price" in member.roles or period_of(member) or leaf.record.of_kind(Kind.UNIT)
    )


def _may_mix_currencies(record: Record | None) -> bool:
    """Whether the type has room for several: a currency to each row, or one to sell and one to buy."""
    if record is None:
        return False
    return len(record.of_kind(Kind.CURRENCY)) > (record.outer is None) or _may_mix_currencies(record.outer)


class _Amount(NamedTuple):
    leaf: Leaf
    stated: GroundedText
    currency: str | None
    reading: NumberReading

    @property
    def mark(self) -> str | None:
        """The currency that a sum of money is marked with."""
        return self.reading.mark if self.leaf.field.kind is Kind.MONEY and self.reading.mark != "%" else None


@dataclass(slots=True)
class Amounts:
    readers: Readers
    findings: Findings
    two_way: dict[str, tuple[str, NumberReading]] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    doubted: set[str] = field(default_factory=set)  # paths that were read, and have an issue all the same
    _measures: dict[str, str] = field(default_factory=dict)  # by row: its quantity's unit in the text

    def coerce(self, leaves: list[Leaf]) -> None:
        amounts = []
        for leaf in leaves:
            if isinstance(leaf.value, GroundedText) and leaf.value.measure:
                self._measures[leaf.record.path] = leaf.value.measure
            if isinstance(leaf.value, str | GroundedText):
                amounts.append(self._read(leaf))
            else:
                leaf.put(self._typed(leaf))
        loose = [one for one in amounts if not one.currency and not _may_mix_currencies(one.leaf.record)]
        marks = {amount.mark for amount in loose if amount.mark}
        at_odds = {amount.leaf.path for amount in loose if amount.mark and len(marks) > 1}
        for amount in amounts:
            if amount.mark:
                self.marks[amount.leaf.path] = amount.mark
            amount.leaf.put(self._value(amount, at_odds=amount.leaf.path in at_odds))

    def _read(self, leaf: Leaf) -> _Amount:
        stated, kind = leaf.value, leaf.field.kind
        if isinstance(stated, str):
            price = _PRICE_PER.fullmatch(stated.strip()) if _is_a_rate(leaf) else None
            stated = GroundedText(stated, wording=price[1], per=price[2]) if price else GroundedText(stated)
        currency = currency_of(leaf.record, self.readers) if kind is Kind.MONEY else None
        return _Amount(
            leaf, stated, currency, self.readers.number(stated.wording or stated.text, kind, currency)
        )

    def _typed(self, leaf: Leaf) -> object:
        number = as_decimal(leaf.value)
        if number is None:
            self.findings.add("wrong_shape", leaf.path, leaf.field)
        elif not leaf.field.integer:
            return number
        elif number == int(number):
            return int(number)
        else:
            self.findings.add("not_an_integer", leaf.path, leaf.field, text=f"{number:f}")
            return number
        return leaf.value

    def _value(self, amount: _Amount, *, at_odds: bool) -> Decimal | int | str:
        leaf, stated, reading = amount.leaf, amount.stated, amount.reading
        if self._is_mismarked(amount, at_odds=at_odds):
            return stated.text
        if stated.scale and reading.reason != "magnitude":
            return self._under_scale(amount, stated.scale)
        is_per_another_unit = self._is_per_another_unit(amount)
        if reading.value is None:
            return self._unread(amount)
        if leaf.field.integer and reading.value != int(reading.value):
            self.findings.add("not_an_integer", leaf.path, leaf.field, reading.suggestions, text=stated.text)
            return stated.text
        if is_per_another_unit:
            if isinstance(leaf.value, str):  # A form has no draft to carry the issue, so its text must.
                return stated.text
            self.doubted.add(leaf.path)
        if reading.suggestions:  # It was read, so this is its separator taken the other way.
            self.two_way[leaf.path] = stated.text, reading
        return int(reading.value) if leaf.field.integer else reading.value

    def _is_mismarked(self, amount: _Amount, *, at_odds: bool) -> bool:
        leaf, mark = amount.leaf, amount.reading.mark
        if mark is None:
            return False
        if leaf.field.kind is not (Kind.PERCENT if mark == "%" else Kind.MONEY):
            variant = "wrong_mark"
        elif amount.currency not in (None, mark):
            variant = "other_currency"
        elif at_odds:
            variant = "mixed_currencies"
        else:
            return False
        blanks = {"text": amount.stated.text, "mark": mark, "currency": amount.currency or ""}
        self.findings.add("wrong_mark", leaf.path, leaf.field, (), variant, **blanks)
        return True

    def _is_per_another_unit(self, amount: _Amount) -> bool:
        leaf, per = amount.leaf, amount.stated.per
        columns = leaf.record.of_kind(Kind.UNIT)
        unit = leaf.record.values.get(columns[0].name) if len(columns) == 1 else None
        unit = unit or self._measures.get(leaf.record.path)
        if not per or leaf.field.kind is not Kind.MONEY:
            return False
        if period := period_of(leaf.field):
            is_another = measure_named(per) not in (None, period)
            if is_another:
                self.findings.add("per_unit", leaf.path, leaf.field, (), "per_period", per=per)
            return is_another
        if not isinstance(unit, str) and is_lot(per) and leaf.record.of_kind(Kind.QUANTITY):
            self.findings.add("per_unit", leaf.path, leaf.field, (), "per_lot", per=per)
            return True
        if not isinstance(unit, str) or price_fits(per, unit):
            return False
        self.findings.add("per_unit", leaf.path, leaf.field, per=per, unit=unit)
        return True

    def _under_scale(self, amount: _Amount, scale: str) -> str:
        """The amount with its scale beside it, since the figure alone would be read as it stands."""
        leaf, stated, reading = amount.leaf, amount.stated, amount.reading
        figures = [reading.value] if reading.value is not None else [one.value for one in reading.suggestions]
        numbers = [figure for figure in figures if isinstance(figure, Decimal)]
        scaled = [Decimal(f"{number:f}e{power_of(scale)}") for number in numbers]
        suggestions = [self.readers.suggest(Decimal(f"{number:f}")) for number in scaled + numbers]
        self.findings.add(
            "magnitude", leaf.path, leaf.field, suggestions, "scale", text=stated.text, scale=scale
        )
        return f"{stated.verbatim or stated.text} {scale}"

    def _unread(self, amount: _Amount) -> str:
        leaf, stated, reading = amount.leaf, amount.stated, amount.reading
        # "1,500 KWD" is ambiguous and "1,500" is not, so a currency word goes only where nothing hangs on it.
        shortened = (text for text in (stated.verbatim, stated.text) if text)
        reasons = (
            (text, self.readers.number(text, leaf.field.kind, amount.currency).reason) for text in shortened
        )
        kept = next((text for text, reason in reasons if reason == reading.reason), None)
        if kept is None:
            kept = stated.text if isinstance(leaf.value, str) else stated.wording or stated.text
        self.findings.add(
            reading.reason or "not_a_number", leaf.path, leaf.field, reading.suggestions, text=kept
        )
        return kept
