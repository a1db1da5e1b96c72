"""An amount of money. A document's amounts are read together, since a currency or a unit can contradict one.

A price per another unit gets its issue here, and the ledger then keeps it as typed.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from typewriter.catalogue.types import Field, Kind
from typewriter.kinds.currency import currency_cells, currency_of
from typewriter.kinds.located import LocatedValue
from typewriter.kinds.money_words import with_money_words
from typewriter.kinds.number import NumberKind, refuse_mark, suggest
from typewriter.languages import GUARD_WORDS, NUMBER_WORDS
from typewriter.languages.folding import words_of
from typewriter.payload.cells import Cell
from typewriter.payload.issues import flag
from typewriter.payload.quote import GroundedText
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.currencies import currency_code
from typewriter.values.mention import UNMARKED, Mention
from typewriter.values.numbers.money import as_money, read_money
from typewriter.values.numbers.price_basis import basis_of, is_lot
from typewriter.values.numbers.scales import power_of_scale
from typewriter.values.readings import NumberReading
from typewriter.values.styles import Style
from typewriter.values.units import measure_named, price_fits

if TYPE_CHECKING:
    from babel import Locale
_PRICE_PER = re.compile(r"([^/]{1,80})/ ?([^\W\d_][\w\u0300-\u036f ]{0,20})")


class MoneyKind(NumberKind):
    sorts = UNMARKED | {"<money>"}
    may_be_a_word = False

    def takes_mark(self, mark: str) -> bool:
        return mark != "%"

    def currency(self, cell: Cell, evidence: Evidence) -> str | None:
        return currency_of(cell.record, evidence.locale)

    def _parse(self, words: str, locale: "Locale | None", currency: str | None) -> NumberReading:
        return read_money(words, locale, currency)

    def _mentions(self, text: Text, start: int, end: int, cell: Cell) -> list[Mention]:
        """With "R450" as an amount, where its letters are quoted too or are the document's currency."""
        mentions = text.mentions_in(start, end)
        money = as_money(mentions[0]) if len(mentions) == 1 else None
        if money and (start <= money.start or currency_code(money.mark or "") == currency_of(cell.record)):
            return [money]
        return mentions

    def _with_its_words(self, found: LocatedValue, cell: Cell | None, evidence: Evidence) -> LocatedValue:
        found = with_money_words(found, self.currency(cell, evidence) if cell else None)
        if cell is None or "price" not in cell.field.roles:
            return found
        basis = (
            basis_of(found.text.string, found.start, found.end) or found.stated.per or found.text.price_basis
        )
        return found._replace(stated=replace(found.stated, per=basis)) if basis else found

    def _may_follow(self, words: str, member: Field) -> bool:
        name = " ".join(words_of(words))
        is_a_currency = name.removesuffix("s") in NUMBER_WORDS.listed("shared_names")
        return is_a_currency or name in GUARD_WORDS.listed("any_unit") or super()._may_follow(words, member)

    def read_all(self, cells: Sequence[Cell], evidence: Evidence) -> None:
        amounts = []
        for cell in cells:
            if cell.stated is None:
                cell.put(self.read_typed(cell, evidence))
                continue
            cell.stated, currency = _with_its_basis(cell, cell.stated), self.currency(cell, evidence)
            cell.reading = self.parse(cell.stated.wording or cell.stated.text, evidence, currency)
            amounts.append(_Amount(cell, cell.stated, cell.reading, currency))
        loose = {
            one.cell: mark
            for one in amounts
            if not one.currency
            and (mark := currency_mark(one.cell))
            and not _may_mix_currencies(one.cell.record)
        }
        are_mixed = len(set(loose.values())) > 1
        for amount in amounts:
            amount.cell.put(self._amount(amount, evidence, is_at_odds=are_mixed and amount.cell in loose))

    def _amount(self, amount: "_Amount", evidence: Evidence, *, is_at_odds: bool) -> Decimal | int | str:
        cell, stated, reading, currency = amount
        if reading.mark == "%":
            return refuse_mark(cell, stated, "wrong_mark", currency, evidence)
        if reading.mark and currency not in (None, reading.mark):
            return refuse_mark(cell, stated, "other_currency", currency, evidence)
        if is_at_odds:
            return refuse_mark(cell, stated, "mixed_currencies", currency, evidence)
        if stated.scale and reading.reason != "magnitude":
            return _under_scale(amount, stated.scale, evidence)
        is_per_another_unit = bool(stated.per and _flag_another_unit(cell, stated.per, evidence.language))
        value = self._value(cell, stated, reading, evidence)
        if is_per_another_unit and not isinstance(value, str):
            if isinstance(cell.value, str):  # A form has no draft to carry the issue, so its text must.
                cell.is_two_way = False
                return stated.text
            cell.is_unread = False
        return value

    def _format(self, number: Decimal | int, currency: str | None, style: Style) -> str:
        return style.money(number, currency)


class _Amount(NamedTuple):
    cell: Cell
    stated: GroundedText
    reading: NumberReading
    currency: str | None


def currency_mark(cell: Cell) -> str | None:
    """The code of the currency that an amount was marked with, once the guards have read it."""
    mark = cell.reading.mark if cell.reading and cell.field.kind is Kind.MONEY else None
    return None if mark == "%" else mark


def _with_its_basis(cell: Cell, stated: GroundedText) -> GroundedText:
    """A typed "500/kg" as a price and its unit. A plain sum keeps its "/kg", which changes what it says."""
    price = _PRICE_PER.fullmatch(cell.value.strip()) if isinstance(cell.value, str) else None
    if price and ("price" in cell.field.roles or period_of(cell.field) or cell.beside(Kind.UNIT)):
        return GroundedText(cell.value, wording=price[1], per=price[2])
    return stated


def _may_mix_currencies(record: Cell) -> bool:
    """Whether the type has room for several: a currency to each row, or one to sell and one to buy."""
    return any(len(cells) > 1 or cells[0].record.parent for cells in currency_cells(record))


def _flag_another_unit(cell: Cell, per: str, language: str) -> bool:
    """Whether the price is per another unit than its row's or its field's. If so, it is flagged."""
    if period := period_of(cell.field):
        if is_another := measure_named(per) not in (None, period):
            flag(cell, language, "per_unit", (), "per_period", per=per)
        return is_another
    unit = unit_of(cell)
    if unit is None and is_lot(per) and cell.beside(Kind.QUANTITY):
        flag(cell, language, "per_unit", (), "per_lot", per=per)
        return True
    if unit is None or price_fits(per, unit):
        return False
    flag(cell, language, "per_unit", per=per, unit=unit)
    return True


def unit_of(price: Cell) -> str | None:
    """The unit beside a price, or else the measure that stands after its quantity in the text."""
    columns = price.beside(Kind.UNIT)
    counts = (count.value for count in reversed(price.beside(Kind.QUANTITY)))
    measures = (count.measure for count in counts if isinstance(count, GroundedText) and count.measure)
    unit = (columns[0].value if len(columns) == 1 else None) or next(measures, None)
    return unit if isinstance(unit, str) else None


def _under_scale(amount: _Amount, scale: str, evidence: Evidence) -> str:
    """The amount with its scale beside it, since the figure alone would be read as it stands."""
    cell, stated, reading, _ = amount
    figures = [reading.value] if reading.value is not None else [one.value for one in reading.suggestions]
    numbers = [figure for figure in figures if isinstance(figure, Decimal)]
    scaled = [Decimal(f"{number:f}e{power_of_scale(scale)}") for number in numbers]
    suggestions = [suggest(Decimal(f"{number:f}"), evidence) for number in scaled + numbers]
    flag(cell, evidence.language, "magnitude", suggestions, "scale", text=stated.text, scale=scale)
    return f"{stated.verbatim or stated.text} {scale}"


@lru_cache(maxsize=512)
def period_of(member: Field) -> str | None:
    """The length of time that a field's label says its amount is for: "Monthly rent"."""
    label = f" {' '.join(words_of(member.label))} "
    return next((key for _, key, cue in GUARD_WORDS.entries("periods") if f" {cue} " in label), None)
