"""Keep a value only where it stands in the request or its context, as it is typed there."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from typewriter.catalogue.types import DocType, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.findings import Findings
from typewriter.guards.fits import LocatedValue, MatchQuality, as_it_stands
from typewriter.guards.money_fitting import implied_currency
from typewriter.guards.placing import Layout, nearest_first, onwards
from typewriter.guards.readers import Readers
from typewriter.guards.scales import stated_scale
from typewriter.guards.searching import Places, Searches
from typewriter.guards.units import measure_named, same_unit
from typewriter.payload.cells import GroundedText, Leaf, Record, records
from typewriter.payload.quote import Quote
from typewriter.results import Issue, Source
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text

# How many occurrences of one quote are tried in one text. The limits keep the work linear.
_TRIES_FOR_A_CELL, _TRIES_FOR_A_FIELD = 24, 400
_TEXTS_FOR_A_CELL = 4
_FARTHEST_CELL = 2_000  # characters from the cell that pins its row
_ANCHORS = (Kind.TEXT, Kind.NAME, Kind.IDENTIFIER)
_SHARED = (Kind.CURRENCY, Kind.CHOICE, Kind.BOOLEAN)  # these rest on words that another value may have too


def ground(
    projected: dict[str, Any], doc_type: DocType, evidence: Evidence
) -> tuple[dict[str, Any], dict[str, Source], list[Issue]]:
    """Replace each value of a projected payload, in place, with what the evidence states, or with None."""
    grounding = _Grounding(evidence)
    everything = records(doc_type.fields, projected)
    grounding.place_all(everything)
    findings, sources = Findings(evidence.language), {}
    for leaf in (leaf for record in everything for leaf in record.leaves()):
        if found := grounding.placed.get(leaf.path):
            leaf.put(grounding.with_scale(found, leaf))
            sources[leaf.path] = _source(found)
        elif leaf.value is not None:
            leaf.put(None)
            findings.add("ungrounded", leaf.path, leaf.field)
    return projected, sources, findings.issues


def _source(found: LocatedValue) -> Source:
    index = found.passage.index
    return Source(
        origin="request" if index is None else "context",
        quote=found.passage.string[found.start : found.end],
        start=found.start,
        end=found.end,
        index=index,
    )


class _Grounding:
    def __init__(self, evidence: Evidence) -> None:
        self.request = evidence.request
        self.context = evidence.context
        self.passages = [self.request, *reversed(self.context)]  # by rank
        self.searches = Searches(Readers(evidence.locale, evidence.today, evidence.language))
        self.layout = Layout()
        self.placed: dict[str, LocatedValue] = {}
        self._scales: dict[Text, str | None] = {}

    def place_all(self, everything: list[Record]) -> None:
        """Currencies first, as numbers are read by them. Then hints, rows, and the rest in what is left."""
        leaves = {r.path: [leaf for leaf in r.leaves() if leaf.value is not None] for r in everything}
        flat = [leaf for own in leaves.values() for leaf in own]
        for leaf in flat:
            if leaf.field.kind is Kind.CURRENCY and not leaf.record.table:
                self._keep(leaf, self._hinted(leaf) or self._anywhere(leaf))
        for leaf in flat:
            if leaf.path not in self.placed:
                self._keep(leaf, self._hinted(leaf))
        for rows in _tables(leaves.values()):
            self._place_rows(rows)
        for leaf in flat:
            if leaf.path not in self.placed and not leaf.record.table:
                self._keep(leaf, self._anywhere(leaf))
        for leaf in flat:
            self._split_unit(leaf)
            if (found := self.placed.get(leaf.path)) and found.mark:
                self.placed |= implied_currency(found, leaf, self.placed)

    def with_scale(self, found: LocatedValue, leaf: Leaf) -> GroundedText:
        """An amount is under the scale of its own text or the request's; a bare one, under any text's."""
        if leaf.field.kind is not Kind.MONEY:
            return found.stated
        for passage in (found.passage, self.request, *(() if found.mark else self.passages)):
            if passage not in self._scales:
                self._scales[passage] = stated_scale(passage.string)
            if scale := self._scales[passage]:
                return replace(found.stated, scale=scale)
        return found.stated

    def _keep(self, leaf: Leaf, found: LocatedValue | None) -> None:
        if found is None:
            return
        self.placed[leaf.path] = found
        if leaf.field.kind is Kind.CURRENCY:
            leaf.put(found.stated)
        if leaf.field.kind not in _SHARED and "note" not in leaf.field.roles:
            self.layout.take(found)

    def _place_rows(self, rows: list[list[Leaf]]) -> None:
        """Pin each row by one cell, in order, and then find its other cells beside that one."""
        anchors: list[LocatedValue | None] = []
        cursor: dict[Text, int] = {}
        for cells in rows:
            cells.sort(key=lambda cell: (cell.field.kind not in _ANCHORS, cell.path not in self.placed))
            anchors.append(anchor := self._anchor(cells, cursor))
            if anchor:
                cursor[anchor.passage] = anchor.end
                self.layout.begin_row(anchor)
        for cells, anchor in zip(rows, anchors, strict=True):
            # Longer quotes first, so that "1,500" is taken before "500" looks for a place.
            for cell in sorted(cells, key=lambda cell: -len(str(_words(cell.value)))):
                if anchor and cell.path not in self.placed:
                    self._keep(cell, self._beside(anchor, cell) or self._onwards(cell, {}))

    def _anchor(self, cells: list[Leaf], cursor: dict[Text, int]) -> LocatedValue | None:
        for cell in cells:
            if cell.path not in self.placed:
                self._keep(cell, self._onwards(cell, cursor))
            if cell.path in self.placed:
                return self.placed[cell.path]
        return None

    def _hinted(self, leaf: Leaf) -> LocatedValue | None:
        """The place that the model named, if its quote does stand there."""
        quote = leaf.value
        if (
            not isinstance(quote, Quote)
            or type(quote.start) is not int
            or not (passage := self._named(quote))
        ):
            return None
        if not passage.quotes.holds_at(quote.text, quote.start):
            return None
        return self.searches.of(leaf).at(passage, (quote.start, quote.start + len(quote.text)))

    def _named(self, quote: Quote) -> Text | None:
        if quote.index is None:
            return self.request
        return (
            self.context[quote.index]
            if type(quote.index) is int and 0 <= quote.index < len(self.context)
            else None
        )

    def _anywhere(self, leaf: Leaf) -> LocatedValue | None:
        def choose(places: Places) -> LocatedValue | None:
            in_full = places.passage.is_short and not leaf.field.repeated
            tries = max(_TRIES_FOR_A_FIELD // len(self.passages), _TRIES_FOR_A_CELL)
            fits = places.fits(places.spans if in_full else places.spans[:tries])
            if leaf.field.repeated or leaf.field.kind is Kind.CURRENCY:
                return self.layout.first_free(fits)
            return self.layout.by_cues(fits, leaf.field)

        return self._best(leaf, map(choose, self.searches.of(leaf).through(self._ranked(leaf))))

    def _onwards(self, leaf: Leaf, cursor: dict[Text, int]) -> LocatedValue | None:
        def choose(places: Places) -> LocatedValue | None:
            ahead = onwards(places.spans, cursor.get(places.passage, 0), _TRIES_FOR_A_CELL)
            return self.layout.first_free(places.fits(ahead))

        return self._best(leaf, map(choose, self.searches.of(leaf).through(self._ranked(leaf))))

    def _beside(self, anchor: LocatedValue, leaf: Leaf) -> LocatedValue | None:
        middle = (anchor.start + anchor.end) // 2
        for places in self.searches.of(leaf).through([anchor.passage]):
            near = islice(nearest_first(places.spans, middle), _TRIES_FOR_A_CELL)
            within_reach = takewhile(lambda span: abs(span[0] - middle) <= _FARTHEST_CELL, near)
            found = self.layout.beside(anchor, places.fits(within_reach), leaf.field)
            if found and (found.match < MatchQuality.MISMARKED or not self.layout.is_taken(found)):
                return found
        return None

    def _best(self, leaf: Leaf, chosen: Iterable[LocatedValue | None]) -> LocatedValue | None:
        """The first that is no part of something else; a later text is searched only for want of one."""
        fallback = None
        is_one_of_many = bool(leaf.record.table or leaf.field.repeated)
        for found in filter(None, islice(chosen, _TEXTS_FOR_A_CELL if is_one_of_many else None)):
            is_spent = is_one_of_many and self.layout.is_taken(found)
            if found.match < MatchQuality.MISMARKED and not is_spent:
                return found
            if fallback is None or found.match < fallback.match:
                fallback = found
        return fallback

    def _ranked(self, leaf: Leaf) -> list[Text]:
        named = self._named(leaf.value) if isinstance(leaf.value, Quote) else None
        if named is None or named is self.request:
            return self.passages
        return [self.request, named, *self.passages[1:]]

    def _split_unit(self, leaf: Leaf) -> None:
        """Move the "metres" of a quoted "500 metres" to the row's unit, unless that says otherwise."""
        found = self.placed.get(leaf.path)
        if found is None or not (found.unit or found.stated.measure):
            return
        column, passage = leaf.record.of_kind(Kind.UNIT)[0], found.passage
        path = leaf.record.path + pointer(column.name)
        unit, measure = self.placed.get(path), found.stated.measure
        if found.unit:
            own = as_it_stands(passage, *found.unit)
            if unit is None and column.draftable:
                self.placed[path], leaf.record.values[column.name] = own, own.stated.text
            elif unit is None or not (
                same_unit(unit.stated.text, own.stated.text) or unit.start == own.start
            ):
                self.placed[leaf.path] = as_it_stands(passage, found.start, own.end)
        elif unit and measure and measure_named(unit.stated.text) not in (None, measure_named(measure)):
            end = passage.string.index(measure, found.end) + len(measure)
            self.placed[leaf.path] = as_it_stands(passage, found.start, end)


def _tables(records: Iterable[list[Leaf]]) -> Iterable[list[list[Leaf]]]:
    """The cells of each table, row by row."""
    tables = defaultdict(list)
    for cells in records:
        if cells and cells[0].record.table:
            tables[cells[0].record.table].append(cells)
    return tables.values()


def _words(value: object) -> object:
    return value.text if isinstance(value, Quote) else value
