"""Arrange a payload as a business document: parties, details, tables, totals, remarks.

It follows the type's fields and never the payload's keys, so nothing undeclared can be drawn.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.cross_checks import Rule
from typewriter.kinds.currency import currency_of
from typewriter.languages import say
from typewriter.payload.cells import Cell
from typewriter.rendering.sheet import Column, LabelledValue, Section, ShownValue, Table
from typewriter.rendering.shown_values import ValueWriter
from typewriter.results import Source
from typewriter.saving.review import Review

_LONGEST_DETAIL = 80


def sections_of(found: Review, sources: Mapping[str, Source]) -> list[Section]:
    if found.doc_type is None:
        return []
    document = Cell.document(found.doc_type, found.payload)
    sections = _Layout(found, ValueWriter(found, sources)).sections(document, found.doc_type.checks, "")
    return [section for section in sections if section.entries or section.tables]


@dataclass(frozen=True, slots=True)
class _Layout:
    found: Review
    cells: ValueWriter

    def sections(self, record: Cell, rules: Sequence[Rule], title: str) -> Iterator[Section]:
        section, groups = Section(title), list[Section]()
        amounts = _amounts(record, rules)
        for name, member in record.field.fields.items():
            label = self._label(member)
            if member.kind is Kind.TABLE and record.get(name) is not None:
                section.tables.extend(self._tables(record, name, rules, label))
            if name not in amounts and (cells := self.cells.of(record, name)):
                _place_in(section, member, cells).append(LabelledValue(label, cells))
            if member.kind is Kind.GROUP and not member.human_only:
                groups += self.sections(record.to(name), member.checks, _joined(title, label))
        section.totals.extend(self._totals(record, amounts, rules))
        yield section
        yield from groups

    def _totals(self, record: Cell, names: list[str], rules: Sequence[Rule]) -> Iterator[LabelledValue]:
        stressed = _bottom_line(record, names, rules)
        for name in names:
            for rule in rules:
                if rule["rule"] == "rows_total" and rule["total"] == name:
                    yield from self._steps(record, rule)
            if cells := self.cells.of(record, name):
                yield LabelledValue(self._label(record.field.fields[name]), cells, name == stressed)

    def _steps(self, record: Cell, rule: Rule) -> Iterator[LabelledValue]:
        """The lines between a table and its total, where a discount or a tax comes between them."""
        steps = self.found.cross_checks.breakdowns.get(record.path + pointer(rule["total"]))
        rates = {
            key: rule[key] for key in ("discount", "tax") if key in rule and record.get(rule[key]) is not None
        }
        if not steps or not rates:
            return
        lines = [(self._word("subtotal"), steps.subtotal)]
        for key, name in rates.items():
            rate = self.cells.figure(record.get(name), record, record.field.fields[name])
            lines.append((self._word(key, rate=rate), getattr(steps, key)))
        for label, amount in lines:
            figure = self.cells.figure(amount, record, record.field.fields[rule["total"]])
            yield LabelledValue(label, [ShownValue(figure, ("worked_out",))])

    def _tables(self, record: Cell, name: str, rules: Sequence[Rule], title: str) -> Iterator[Table]:
        """The table, and then those inside its rows."""
        rows = record.to(name).records()
        flat = [list(self._flattened(row, "")) for row in rows]
        columns = [self._column(places) for places in zip(*flat, strict=True)]
        kept = [(column, cells) for column, cells in columns if any(cells)] + self._row_amounts(
            record, name, rows, rules
        )
        yield Table(
            title,
            [column for column, _ in kept],
            [[cells[at] for _, cells in kept] for at in range(len(rows))],
        )
        for number, places in enumerate(flat, 1):
            for holder, member, label in places:
                if member.kind is Kind.TABLE and holder.get(member.name) is not None:
                    inner_title = _joined(self._word("in_row", table=title, row=number), label)
                    yield from self._tables(
                        holder, member.name, record.field.fields[name].checks, inner_title
                    )

    def _flattened(self, record: Cell, prefix: str) -> Iterator[tuple[Cell, Field, str]]:
        """A row's fields, with those of its groups among them."""
        for name, member in record.field.fields.items():
            label = _joined(prefix, self._label(member))
            if member.kind is not Kind.GROUP:
                yield record, member, label
            elif not member.human_only:
                yield from self._flattened(record.to(name), label)

    def _column(self, places: Sequence[tuple[Cell, Field, str]]) -> tuple[Column, list[list[ShownValue]]]:
        _, member, label = places[0]
        currencies = {currency_of(holder) for holder, _, _ in places} if member.kind is Kind.MONEY else {None}
        shared = next(iter(currencies)) if len(currencies) == 1 else None
        cells = [self.cells.of(holder, member.name, with_currency=not shared) for holder, _, _ in places]
        return Column(f"{label} ({shared})" if shared else label, member.kind in NUMERIC), cells

    def _row_amounts(
        self, record: Cell, name: str, rows: list[Cell], rules: Sequence[Rule]
    ) -> list[tuple[Column, list[list[ShownValue]]]]:
        """The column of quantity times price, where a rule multiplies them."""
        amounts = [self.found.cross_checks.row_amounts.get(row.path) for row in rows]
        totals = [rule["total"] for rule in rules if rule.get("table") == name and len(rule["factors"]) > 1]
        if not totals or all(amount is None for amount in amounts):
            return []
        total, label = record.field.fields[totals[-1]], self._word("row_amount")
        if total.kind is Kind.MONEY and (currency := currency_of(record)):
            label = f"{label} ({currency})"
        cells = [
            [] if one is None else [ShownValue(self.cells.figure(one, record, total, False))]
            for one in amounts
        ]
        return [(Column(label, numeric=True, worked_out=True), cells)]

    def _label(self, member: Field) -> str:
        return member.label_in(self.found.style.language)

    def _word(self, key: str, **blanks: object) -> str:
        return say(self.found.style.language, "preview", key, **blanks)


def _joined(outer: str, inner: str) -> str:
    return f"{outer} · {inner}" if outer else inner


def _amounts(record: Cell, rules: Sequence[Rule]) -> list[str]:
    """The fields that stand under the tables: money, the rates among it, and what a table adds up to."""
    in_sums = {rule.get("total" if rule["rule"] == "rows_total" else "rate") for rule in rules}
    return [
        name for name, member in record.field.fields.items() if member.kind is Kind.MONEY or name in in_sums
    ]


def _bottom_line(record: Cell, names: list[str], rules: Sequence[Rule]) -> str | None:
    """The figure that the document comes to, where that is plain."""
    results = {rule.get("total") for rule in rules}
    if names and (len(names) == 1 or names[-1] in results):
        return names[-1]
    return next(
        (name for role in ("total", "main") for name in names if role in record.field.fields[name].roles),
        None,
    )


def _place_in(section: Section, member: Field, cells: list[ShownValue]) -> list[LabelledValue]:
    if (
        member.name == "note"
        or "note" in member.roles
        or sum(len(cell.text) for cell in cells) > _LONGEST_DETAIL
    ):
        return section.remarks
    return section.parties if member.kind is Kind.NAME else section.details
