"""A draft while it is being changed. New values go through the guards, and the rest stay as they were."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.formats.pointers import parent
from typewriter.guards import coverage
from typewriter.guards.coercion import coerce
from typewriter.guards.grounding import ground
from typewriter.guards.readers import Readers
from typewriter.payload.cells import GroundedText
from typewriter.payload.drop_empty import Moves, drop_empty
from typewriter.payload.quote import Quote
from typewriter.payload.routes import Route, is_within, leaves_in, leaves_under, paths_to, route_to
from typewriter.results import Draft, Issue, Source
from typewriter.text.evidence import Evidence

# These tell of one turn, and not of the document.
PASSING = ("unclear_follow_up", "model_failed", "context_cut")


class DraftEditor:
    """Paths mean what they did in the draft as given, until `settle` closes the gaps."""

    def __init__(self, draft: Draft, doc_type: DocType, evidence: Evidence) -> None:
        self.doc_type, self.evidence = doc_type, evidence
        self.before = draft.payload
        self.payload = deepcopy(draft.payload)
        self.sources = dict(draft.sources)
        self.issues = [issue for issue in draft.issues if issue.code not in PASSING]
        self.written: dict[str, Route] = {}
        self.cleared: dict[str, Route] = {}
        self.moves = Moves({})
        self.readers = Readers(evidence.locale, evidence.today, evidence.language)

    def clear(self, route: Route) -> None:
        gone = list(leaves_under(route, route.value_in(self.payload)))
        if route.value_in(self.payload) is not None:
            route.put(self.payload, None)
        self.cleared[route.path] = route
        for place, _ in gone:
            self.sources.pop(place.path, None)
            self.written.pop(place.path, None)

    def write(self, route: Route, value: object, source: Source) -> None:
        route.put(self.payload, value)
        self.written[route.path], self.sources[route.path] = route, source

    def grounded(self, quotes: dict[Route, object]) -> dict[Route, tuple[GroundedText, Source]]:
        """What the evidence states for those of the quotes that stand in it."""
        claimed: dict[str, Any] = {}
        for route, quote in quotes.items():
            route.put(claimed, quote)
        stated, sources, _ = ground(claimed, self.doc_type, self.evidence)
        return {route: (value, sources[route.path]) for route, value in leaves_in(stated, self.doc_type)}

    def mark_of(self, route: Route) -> str | None:
        """The currency that an amount was marked with, when it was given."""
        value, source = route.value_in(self.payload), self.sources.get(route.path)
        if isinstance(value, GroundedText):
            value = value.wording or value.text
        text = value if isinstance(value, str) else source.quote if source else None
        mark = self.readers.number(text, Kind.MONEY).mark if text else None
        return None if mark == "%" else mark

    def amounts(self) -> list[Route]:
        leaves = leaves_in(self.payload, self.doc_type)
        return [route for route, _ in leaves if route.field.kind is Kind.MONEY]

    def settle(self) -> None:
        """Close the gaps, and read what is new."""
        fresh = self.written | {route.path: route for route in self._read_again()}
        self.issues = [issue for issue in self.issues if not self._is_settled(issue, fresh)]
        self.payload, self.moves = drop_empty(self.payload)
        self.sources = {self.moves.of(path): source for path, source in self.sources.items()}
        self.issues = [one.model_copy(update={"path": self.moves.of(one.path)}) for one in self.issues]
        given, paths = self.evidence, set(map(self.moves.of, fresh))
        coerced = coerce(self.payload, self.doc_type, given.locale, given.today, given.language)
        leaves, self.payload = leaves_in(self.payload, self.doc_type), {}
        for route, value in leaves:  # Built anew, so that its keys are in the schema's order.
            route.put(self.payload, route.value_in(coerced.payload) if route.path in paths else value)
        self.issues += [issue for issue in coerced.issues if issue.path in paths]
        self.issues.sort(key=lambda issue: issue.code == "uncertain_value")  # last, as in a first draft
        for path, (text, _) in coerced.two_way.items():
            if path in paths and self.sources[path].quote is None:  # so that a preview says how it was read
                self.sources[path] = self.sources[path].model_copy(update={"quote": text})

    def value_now(self, route: Route) -> Any:
        """What a place holds once the gaps are closed."""
        moved = route_to(self.moves.of(route.path), self.doc_type, self.payload)
        return moved and moved.value_in(self.payload)

    def has_settled(self, path: str) -> bool:
        """Whether the change dealt with a place, or with something in it."""
        touched = (*self.written, *self.cleared)
        return any(is_within(path, one) or is_within(one, path) for one in touched)

    def outcome(self) -> dict[str, Any]:
        """The attributes of the draft that it has become."""
        hosts = {path for path, source in self.sources.items() if source.origin == "host"}
        leaves = leaves_in(self.payload, self.doc_type)
        flagged = {issue.path for issue in self.issues if issue.code != "uncertain_value"}
        unread = {
            route.path
            for route, value in leaves
            if flagged
            and route.path in flagged
            and (isinstance(value, str) or route.field.kind not in NUMERIC)
        }
        return {
            "status": "drafted" if len(leaves) > len(hosts) else "empty",
            "doc_type": self.doc_type.id,
            "payload": self.payload,
            "confidence": coverage.confidence(self.payload, self.doc_type, hosts | unread),
            "missing": coverage.missing(self.payload, self.doc_type),
            "issues": tuple(self.issues),
            "sources": self.sources,
        }

    def _is_settled(self, issue: Issue, fresh: dict[str, Route]) -> bool:
        if not self.cleared.keys().isdisjoint(paths_to(issue.path)):
            return True
        if issue.code != "uncertain_value":
            return issue.path in fresh
        # A default does not say that the request was read aright.
        return issue.path in self.written and self.sources[issue.path].origin != "host"

    def _read_again(self) -> Iterator[Route]:
        """The old amounts that a new currency or unit bears on. Each is put back as it was stated."""
        quotes: dict[Route, object] = {}
        bearing = {(parent(path), route.field.kind): route for path, route in self.written.items()}
        is_borne_on = any(kind in (Kind.CURRENCY, Kind.UNIT) for _, kind in bearing)
        for route in self.amounts() if is_borne_on else ():
            if route.path in self.written or not self._is_affected(route, bearing):
                continue
            source = self.sources.get(route.path)
            if source and source.quote and source.start is not None:
                quotes[route] = Quote(source.quote, start=source.start, index=source.index)
            elif isinstance(route.value_in(self.payload), str):
                yield route
        for route, (stated, source) in self.grounded(quotes).items():
            if source == self.sources[route.path]:
                route.put(self.payload, stated)
                yield route

    def _is_affected(self, amount: Route, bearing: dict[tuple[str, Kind], Route]) -> bool:
        is_unread = isinstance(amount.value_in(self.payload), str)
        currencies = [bearing.get((parent(path), Kind.CURRENCY)) for path in paths_to(amount.path)]
        # A number that was read stays that number when one currency is put for another.
        if any(one and (is_unread or one.value_in(self.before) is None) for one in currencies):
            return True
        held = (
            None,
            *(
                value
                for name, value in self.payload.items()
                if self.doc_type.fields[name].kind is Kind.CURRENCY
            ),
        )
        return (parent(amount.path), Kind.UNIT) in bearing and self.mark_of(amount) in held
