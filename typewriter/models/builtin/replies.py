"""Lay a later text's facts over an earlier one's: a reply's over its thread, and the request's over all."""

from dataclasses import replace

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.models.builtin.facts import Fact, Facts, Keys, Row
from typewriter.models.builtin.grids import tables_of
from typewriter.models.builtin.row_changes import RowChanges, goods_of, keys_of
from typewriter.models.builtin.slots import Slots
from typewriter.text.layout.labels import says
from typewriter.text.layout.parties import is_a_firm
from typewriter.text.text import Text

_SUMS = frozenset({"total", "pretax", "tax"})
_TERMS = frozenset({"tax", "discount", "charge"})


def merge(earlier: Facts, later: Facts, text: Text, slots: Slots, *, is_request: bool) -> Facts:
    """The facts of both. A request outranks all; a reply changes figures and choices, and leaves words."""
    header, kinds = earlier.header | later.header, {slot.path: slot.field.kind for slot in slots.all}
    for path in earlier.header.keys() & later.header.keys():
        old, new = earlier.header[path], header[path]
        # "PO for Gareth" is for the firm that he writes from.
        is_its_writer = is_a_firm(old[0].quote.text) and new[0].quote.text.lower() in earlier.writers
        header[path] = old if is_its_writer else _newer(old, new, kinds.get(path), is_request=is_request)
    tables, has_changed = earlier.tables | later.tables, _changes_the_terms(earlier, later, slots)
    taken = {
        (fact.quote.start or 0) + at
        for path, found in later.header.items()
        for fact in (found if found[0].quote == header[path][0].quote or kinds[path] in NUMERIC else ())
        for at in range(len(fact.quote.text))
    }
    unclear: set[Keys] = set()
    for table in (table for table in tables_of(slots) if table.table in earlier.tables):
        rows = earlier.tables[table.table]
        changes = RowChanges(rows, table, text, is_request=is_request)
        tables[table.table] = changes.applied(later.tables.get(table.table, []), taken)
        unclear |= {table.table} if changes.asks_for_more(taken, tables[table.table]) else set()
        has_changed |= _figures(tables[table.table]) != _figures(rows)
    if has_changed and earlier.tables:  # A stated sum was that of the rows and the rates as they were.
        sums = (
            one for one in slots.all if one.field.kind is Kind.MONEY and _SUMS.intersection(one.field.roles)
        )
        for path in {slot.path for slot in sums} - later.header.keys():
            header.pop(path, None)
    settled = earlier.header.keys() | earlier.tables.keys()
    nearly = (earlier.nearly - later.header.keys() - later.tables.keys()) | (later.nearly - settled)
    gaps = {path: risk for path, risk in later.gaps.items() if path not in settled}
    return Facts(header, tables, nearly | unclear, gaps, unsettled=earlier.unsettled)


def _newer(old: list[Fact], new: list[Fact], kind: Kind | None, *, is_request: bool) -> list[Fact]:
    if kind not in (Kind.TEXT, Kind.NAME):
        if old[0].quote.text == new[0].quote.text:
            return [new[0]._replace(sure=True, risk=None), *new[1:]]
        if (
            kind is Kind.IDENTIFIER and not is_request
        ):  # A reply names other papers, and seldom renumbers this.
            return [old[0]._replace(sure=old[0].sure and not new[0].sure), *old[1:]]
        is_vaguer = kind is Kind.DATE and _has_digits(old[0]) and not _has_digits(new[0])
        if is_vaguer and not is_request:  # "This morning" is seldom about the document's date.
            return [old[0]._replace(sure=False)]
        # A doubtful word in a request that only points at an email does not beat what the email says plainly.
        return (
            [fact._replace(sure=False) for fact in old]
            if is_request and old[0].sure and not new[0].sure
            else new
        )
    if says(new[0].quote.text, "pointers") and new[0].quote.text.islower():  # "for this transfer"
        return old
    if keys_of(new[0].quote.text) < keys_of(old[0].quote.text):  # "for Marcus" is short for his name.
        return [old[0]._replace(sure=True)]
    is_plainer = new[0].sure and (is_request or not old[0].sure)
    return new if is_plainer or (is_request and not old[0].sure) else old


def _changes_the_terms(earlier: Facts, later: Facts, slots: Slots) -> bool:
    """Whether a later text gives another rate of tax, discount or charge."""
    general = slots.pricing.general.values()
    terms = (
        slot.path for slot in slots.all if _TERMS.intersection(slot.field.roles) or slot.field in general
    )
    return any(
        path not in earlier.header or earlier.header[path][0].quote.text != later.header[path][0].quote.text
        for path in terms
        if path in later.header
    )


def _figures(rows: list[Row]) -> list[set[str]]:
    return [{fact.quote.text for fact in row.values() if _has_digits(fact)} for row in rows]


def _has_digits(fact: Fact) -> bool:
    return any(map(str.isdigit, fact.quote.text))


def without_idle_rows(facts: Facts, slots: Slots) -> Facts:
    """The facts without the rows that a thread only talked about: those with no figure of their own."""
    figures = slots.paths_of(*NUMERIC)
    counts = {table.quantity.path for table in tables_of(slots) if table.quantity}
    tables = {}
    for path, rows in facts.tables.items():
        whole = [row for row in rows if not figures.isdisjoint(row) and (goods_of(row) or len(row) > 1)]
        # Beside goods that are counted, those that are only priced were on offer.
        tables[path] = [row for row in whole if not counts.isdisjoint(row)] or whole or rows
    return replace(facts, tables=tables)
