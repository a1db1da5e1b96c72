"""Percentages and totals, with the span that honest rounding allows.

Accounts round at different steps: each row, the subtotal, or only at the end. All are right, and a total
that needs no rounding must be exact.

>>> total, _ = total_of([Decimal("0.335")] * 3, Decimal(0), Decimal(0), (2,))
>>> print(total.value, total.low, total.high)
1.02 0.99 1.02
"""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import product
from typing import NamedTuple

_ZERO, _HALF = Decimal(0), Decimal("0.5")
_TIES = (ROUND_HALF_UP, ROUND_HALF_DOWN)  # Half-even falls between the two.


class RoundedAmount(NamedTuple):
    """A number, and the least and the most that rounding could make of it."""

    value: Decimal
    low: Decimal
    high: Decimal


class Breakdown(NamedTuple):
    """The steps from a table's rows to their total."""

    subtotal: Decimal
    discount: Decimal
    tax: Decimal


def rounded(number: Decimal, decimals: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), rounding)


def share_of(base: RoundedAmount, share: Decimal, precisions: Sequence[int]) -> RoundedAmount:
    """A share of an amount, at any of these numbers of decimals. The first is the one to show."""
    least, most = sorted((base.low * share, base.high * share))
    ends = []
    for decimals in precisions:
        # A base worked back from a price with tax was itself rounded, which moves the tax a little.
        slack = (_HALF * (1 + min(abs(share), _HALF))).scaleb(-decimals)
        ends += [
            rounded(least - slack, decimals, ROUND_CEILING),
            rounded(most + slack, decimals, ROUND_FLOOR),
        ]
    return RoundedAmount(rounded(base.value * share, precisions[0]), min(ends), max(ends))


def total_of(
    amounts: Sequence[Decimal], discount: Decimal, tax: Decimal, precisions: Sequence[int]
) -> tuple[RoundedAmount, Breakdown]:
    """The rows' total less a discount and plus a tax. The value shown is what the steps shown add up to."""
    shown = _steps(_sum_rounded(amounts, precisions[0], ROUND_HALF_UP), discount, tax, precisions[0])
    totals = list(_totals(amounts, discount, tax, precisions))
    return RoundedAmount(_total(shown), min(totals), max(totals)), shown


def _totals(
    amounts: Sequence[Decimal], discount: Decimal, tax: Decimal, precisions: Sequence[int]
) -> Iterator[Decimal]:
    exact = sum(amounts, _ZERO)
    for decimals, ties in product(precisions, _TIES):
        for subtotal in (exact, rounded(exact, decimals, ties), _sum_rounded(amounts, decimals, ties)):
            yield rounded(subtotal * (1 - discount) * (1 + tax), decimals, ties)
            yield rounded(_total(_steps(subtotal, discount, tax, decimals, ties)), decimals, ties)
        rows = (_steps(rounded(amount, decimals, ties), discount, tax, decimals, ties) for amount in amounts)
        yield sum(map(_total, rows), _ZERO)


def _sum_rounded(amounts: Sequence[Decimal], decimals: int, ties: str) -> Decimal:
    return sum((rounded(amount, decimals, ties) for amount in amounts), _ZERO)


def _steps(
    subtotal: Decimal, discount: Decimal, tax: Decimal, decimals: int, ties: str = ROUND_HALF_UP
) -> Breakdown:
    taken_off = rounded(subtotal * discount, decimals, ties)
    return Breakdown(subtotal, taken_off, rounded((subtotal - taken_off) * tax, decimals, ties))


def _total(steps: Breakdown) -> Decimal:
    return steps.subtotal - steps.discount + steps.tax
