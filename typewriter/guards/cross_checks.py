"""Hold a document's figures against each other, by the rules under its schema's `x-checks`.

    sum         total = add… - subtract…; where one of `either` is stated, the others count as nothing
    rate        amount = rate % of base
    rows_total  total = each row's factors multiplied, summed, less discount %, plus tax %
    order       first is no later, or no larger, than then

A figure that is not stated is worked out where a rule can, and stands in for it in the other rules. A rule
that still lacks a figure, or meets an unread one, is skipped.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal, localcontext
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.rounding import Breakdown, RoundedAmount, rounded, share_of, total_of
from typewriter.kinds import format_value
from typewriter.kinds.currency import currency_of
from typewriter.languages import DEFAULT_LANGUAGE, say
from typewriter.payload.cells import Cell, as_decimal
from typewriter.results import Issue
from typewriter.values.currencies import minor_digits
from typewriter.values.readings import Suggestion
from typewriter.values.styles import EXACT, Style

Rule = Mapping[str, Any]

_ZERO = Decimal(0)


@dataclass(slots=True, repr=False)
class CrossCheckResult:
    """What the rules make of a payload. Each mapping is by path."""

    style: Style
    unsure: Collection[str]
    mismatches: list[Issue] = field(default_factory=list)
    worked_out: dict[str, RoundedAmount] = field(default_factory=dict)  # fields that are not stated
    row_amounts: dict[str, Decimal] = field(default_factory=dict)  # by row
    breakdowns: dict[str, Breakdown] = field(default_factory=dict)  # by total


def mismatches(
    payload: Mapping[str, Any], doc_type: DocType, language: str = DEFAULT_LANGUAGE, locale: str | None = None
) -> list[Issue]:
    """A `mismatch` issue, with both figures, for each rule that a typed payload breaks."""
    return (
        cross_check(payload, doc_type, Style(language, locale)).mismatches
        if _has_rules(doc_type.root)
        else []
    )


def cross_check(
    payload: Mapping[str, Any], doc_type: DocType, style: Style, unsure: Collection[str] = ()
) -> CrossCheckResult:
    """Apply every rule. Nothing is built on a value whose path is in `unsure`."""
    result = CrossCheckResult(style, unsure)
    with localcontext(EXACT):
        _settle(Cell.document(doc_type, payload), doc_type.checks, result)
    return result


def _settle(record: Cell, rules: Collection[Rule], result: CrossCheckResult) -> None:
    for child in record.children():
        for inner in child.records():
            _settle(inner, child.field.checks, result)
    sums = _Sums(record, result)
    waiting = [rule for rule in rules if rule["rule"] != "order"]
    # One rule's result may be the next one's operand, in whatever order they are listed.
    while len(left := [rule for rule in waiting if not sums.apply(rule)]) < len(waiting):
        waiting = left
    for rule in rules:
        if rule["rule"] == "order":
            sums.order(rule["first"], rule["then"])


class _Sums(NamedTuple):
    record: Cell
    result: CrossCheckResult

    def apply(self, rule: Rule) -> bool:
        """Check or work out the rule's result. False where an operand is lacking."""
        name = rule["amount" if rule["rule"] == "rate" else "total"]
        work_out = {"sum": self._sum, "rate": self._rate, "rows_total": self._rows_total}[rule["rule"]]
        if (figure := work_out(rule, name)) is None:
            return False
        if self.record.get(name) is None:
            self.result.worked_out.setdefault(self._path(name), figure)
        elif (stated := self._figure(name)) and not figure.low <= stated.value <= figure.high:
            self._disagree(rule["rule"], name, figure.value, self._terms(rule))
        return True

    def order(self, first: str, then: str) -> None:
        earlier, later = self._comparable(first), self._comparable(then)
        if earlier is not None and type(earlier) is type(later) and earlier > later:
            key = "earlier" if isinstance(later, date) else "smaller"
            self._mismatch(key, then, other=self._label(first), expected=self._written(first, earlier))

    def _sum(self, rule: Rule, _: str) -> RoundedAmount | None:
        either = rule.get("either", ())
        unstated = [name for name in either if self.record.get(name) is None]
        left_out = unstated if len(unstated) < len(either) else []
        value = low = high = _ZERO
        for sign, key in ((1, "add"), (-1, "subtract")):
            for name in (name for name in rule.get(key, ()) if name not in left_out):
                if (term := self._figure(name)) is None:
                    return None
                ends = sign * term.low, sign * term.high
                value, low, high = value + sign * term.value, low + min(ends), high + max(ends)
        return RoundedAmount(value, low, high)

    def _rate(self, rule: Rule, name: str) -> RoundedAmount | None:
        base, rate = self._figure(rule["base"]), self._figure(rule["rate"])
        if base is None or rate is None:
            return None
        return share_of(base, rate.value.scaleb(-2), self._precisions(name))

    def _rows_total(self, rule: Rule, name: str) -> RoundedAmount | None:
        precisions = self._precisions(name)
        amounts = self._row_amounts(rule, precisions[0])
        discount, tax = self._share(rule.get("discount")), self._share(rule.get("tax"))
        if amounts is None or discount is None or tax is None:
            return None
        total, self.result.breakdowns[self._path(name)] = total_of(amounts, discount, tax, precisions)
        return total

    def _row_amounts(self, rule: Rule, decimals: int) -> list[Decimal] | None:
        """Each row's amount, or None unless every row has one in the total's currency."""
        amounts, currency = [], currency_of(self.record)
        for row in self.record.to(rule["table"]).records():
            cells = [_Sums(row, self.result)._figure(name) for name in rule["factors"]]
            if all(cells) and currency_of(row) == currency:
                amounts.append(prod((cell.value for cell in cells if cell), start=Decimal(1)))
                if len(cells) > 1:
                    self.result.row_amounts[row.path] = rounded(amounts[-1], decimals)
        return amounts if amounts and len(amounts) == len(self.record.value[rule["table"]]) else None

    def _share(self, name: str | None) -> Decimal | None:
        """A discount or a tax, as a share of one. Where none is stated there is none."""
        if name is None or (self.record.get(name) is None and self._is_sure(name)):
            return _ZERO
        return figure.value.scaleb(-2) if (figure := self._figure(name)) else None

    def _figure(self, name: str) -> RoundedAmount | None:
        if not self._is_sure(name):
            return None
        number = as_decimal(self.record.get(name))
        return (
            self.result.worked_out.get(self._path(name)) if number is None else RoundedAmount(*[number] * 3)
        )

    def _comparable(self, name: str) -> Any:
        value = self.record.get(name) if self._is_sure(name) else None
        return value if isinstance(value, date) else as_decimal(value)

    def _is_sure(self, name: str) -> bool:
        return self._path(name) not in self.result.unsure

    def _precisions(self, name: str) -> tuple[int, ...]:
        """The decimals that the field may have been rounded to. The first is the one to show."""
        member = self.record.field.fields[name]
        if member.integer:
            return (0,)
        if member.kind is not Kind.MONEY:
            return (6, 2)
        return (minor_digits(currency),) if (currency := currency_of(self.record)) else (2, 0, 3)

    def _terms(self, rule: Rule) -> str:
        if rule["rule"] == "rate":
            return f"{self._label(rule['base'])} × {self._label(rule['rate'])}"
        added = " + ".join(map(self._label, rule.get("add", ())))
        return " − ".join([added, *map(self._label, rule.get("subtract", ()))])

    def _disagree(self, key: str, name: str, expected: Decimal, terms: str) -> None:
        suggestion = self.result.style.suggestion(expected)
        self._mismatch(key, name, suggestion, other=terms, expected=self._written(name, expected))

    def _mismatch(self, key: str, name: str, *suggestions: Suggestion, **blanks: str) -> None:
        stated = self._written(name, self._comparable(name))
        language = self.result.style.language
        message = say(language, "saving", key, field=self._label(name), stated=stated, **blanks)
        issue = Issue(code="mismatch", path=self._path(name), message=message, suggestions=suggestions)
        self.result.mismatches.append(issue)

    def _written(self, name: str, value: Decimal | date) -> str:
        return format_value(
            value, self.record.field.fields[name], currency_of(self.record), self.result.style
        )

    def _label(self, name: str) -> str:
        return self.record.field.fields[name].label_in(self.result.style.language)

    def _path(self, name: str) -> str:
        return self.record.path + pointer(name)


@lru_cache(maxsize=512)
def _has_rules(record: Field) -> bool:
    return bool(record.checks) or any(map(_has_rules, record.fields.values()))
