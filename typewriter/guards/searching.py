"""Look for a model's value in the evidence. A table repeats its values, so each is looked for only once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.guards.amounts import currency_of
from typewriter.guards.claims import Claim, claims_for
from typewriter.guards.fits import LocatedValue
from typewriter.guards.fitting import widen_to_mention
from typewriter.guards.readers import Readers
from typewriter.payload.cells import Leaf
from typewriter.payload.quote import Quote
from typewriter.text.text import Text
from typewriter.values.mention import Span


class Places(NamedTuple):
    """Where one text may bear out one way of taking a value."""

    passage: Text
    spans: list[Span]
    fit_at: Callable[[Span], LocatedValue | None]
    tried: dict[Span, LocatedValue | None]

    def fits(self, spans: Iterable[Span]) -> Iterator[LocatedValue]:
        for span in spans:
            if span not in self.tried:
                self.tried[span] = self.fit_at(span)
            if found := self.tried[span]:
                yield found


class Search:
    """For one value of one field."""

    def __init__(self, leaf: Leaf, currency: str | None, readers: Readers) -> None:
        self._leaf, self._readers = leaf, readers
        self._claims = claims_for(leaf.value, leaf.field, currency, readers)
        self._places: dict[tuple[Text, int], Places | None] = {}

    def at(self, passage: Text, span: Span) -> LocatedValue | None:
        """What the model's own quote states, if it stands just there."""
        claim = self._claims[0]
        return self._fit(claim, passage, span) if claim.quote else None

    def through(self, passages: Iterable[Text]) -> Iterator[Places]:
        for passage in passages:
            for way, claim in enumerate(self._claims):
                if (passage, way) not in self._places:
                    spans = claim.places(passage)
                    places = Places(passage, spans, partial(self._fit, claim, passage), {}) if spans else None
                    self._places[passage, way] = places
                if places := self._places[passage, way]:
                    yield places

    def _fit(self, claim: Claim, passage: Text, span: Span) -> LocatedValue | None:
        found = widen_to_mention(passage, *span, self._leaf, self._readers)
        return found and claim.verify(found)


class Searches:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._known: dict[tuple[object, ...], Search] = {}

    def of(self, leaf: Leaf) -> Search:
        value = leaf.value
        currency = currency_of(leaf.record, self._readers) if leaf.field.kind is Kind.MONEY else None
        # By repr, since True == 1 and a Quote's value may be anything.
        said = (value.text, repr(value.value)) if isinstance(value, Quote) else repr(value)
        key = leaf.field, currency, said
        if key not in self._known:
            self._known[key] = Search(leaf, currency, self._readers)
        return self._known[key]
