"""A draft as a follow-up may speak of it: its places, its rows, and the words of its values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from typewriter.catalogue.types import Choice, DocType, Field, Kind
from typewriter.guards.readers import Readers
from typewriter.languages import singular
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import Found, Phrases
from typewriter.payload.routes import Route, leaves_in, top_routes
from typewriter.results import Draft
from typewriter.text.text import Text
from typewriter.text.tokens import Token

_ALIKE = 8  # rows; more than a message lists

WORDED = (Kind.TEXT, Kind.NAME, Kind.UNIT, Kind.IDENTIFIER)
_LONGEST_VALUE = 300  # characters that a value is known by


class Slot(NamedTuple):
    """A place for one value, filled or not."""

    route: Route
    row: Route | None

    @property
    def field(self) -> Field:
        return self.route.field


class Slots:
    draft: Draft
    slots: list[Slot]
    values: dict[Route, Any]
    asked: set[Slot]
    recent: set[Slot]

    def value(self, slot: Slot) -> Any:
        return self.values.get(slot.route)

    def quote(self, slot: Slot) -> str:
        source = self.draft.sources.get(slot.route.path)
        return source.quote or "" if source else ""

    @cached_property
    def order(self) -> dict[Slot, int]:
        return {slot: at for at, slot in enumerate(self.slots)}

    @cached_property
    def by_value(self) -> dict[Field, dict[object, list[Slot]]]:
        found: dict[Field, dict[object, list[Slot]]] = {}
        for slot in self.slots:
            if (value := self.value(slot)) is not None:
                found.setdefault(slot.field, {}).setdefault(value, []).append(slot)
        return found

    @cached_property
    def by_words(self) -> dict[str, list[Slot]]:
        """Each filled place, under its value as written and under its quote."""
        found: dict[str, list[Slot]] = {}
        for slot in self.slots:
            if (value := self.value(slot)) is not None:
                for words in (str(value), self.quote(slot)):
                    found.setdefault(unaccented(words), []).append(slot)
        return found

    def sample(self, *groups: Iterable[Route | None]) -> list[Slot]:
        """The slots, less those of rows that only their figures and words tell from several earlier ones.

        Such a row is never singled out, so a long table costs no more than a short one. `groups` are rows
        that something else does tell apart.
        """
        marks: dict[Route | None, int] = {}
        for bit, rows in enumerate(groups):
            for row in rows:
                marks[row] = marks.get(row, 0) | 1 << bit
        seen: Counter[tuple[int, int]] = Counter()
        kept = set(self._sampled)
        for row, mark in marks.items():
            seen[likeness := (self._sorts.get(row, 0), mark)] += 1
            if seen[likeness] <= _ALIKE:
                kept.add(row)
        slots = (slot for row in kept for slot in self._by_row.get(row, ()))
        return sorted(slots, key=self.order.__getitem__)

    @cached_property
    def _by_row(self) -> dict[Route | None, list[Slot]]:
        found: dict[Route | None, list[Slot]] = {}
        for slot in self.slots:
            found.setdefault(slot.row, []).append(slot)
        return found

    @cached_property
    def _sorts(self) -> dict[Route | None, int]:
        """A number that rows share if they have the same unit, and the same cells empty, asked and recent."""

        def state(slot: Slot) -> object:
            value = self.value(slot) if slot.field.kind is Kind.UNIT else self.value(slot) is None
            return slot.field, value, slot in self.asked, slot in self.recent

        numbers: dict[object, int] = {}
        return {
            row: numbers.setdefault(tuple(map(state, slots)), len(numbers))
            for row, slots in self._by_row.items()
        }

    @cached_property
    def _sampled(self) -> list[Route | None]:
        alike: dict[int, list[Route | None]] = {}
        for row, sort in self._sorts.items():
            alike.setdefault(sort, []).append(row)
        return [row for rows in alike.values() for row in rows[:_ALIKE]]


class Outline(Slots):
    def __init__(self, draft: Draft, doc_type: DocType, readers: Readers) -> None:
        self.draft, self.doc_type, self.readers = draft, doc_type, readers
        self.language = readers.language
        self.is_waiting = any(issue.code == "unclear_follow_up" for issue in draft.issues)
        self.values = dict(leaves_in(draft.payload, doc_type))
        self.tables: dict[Route, list[Route]] = {}
        self.slots = [slot for route in top_routes(doc_type) for slot in self._slots(route)]
        self.cues, self.choices = _phrases(doc_type)
        flagged = {
            issue.path for issue in draft.issues if issue.code not in ("uncertain_value", "ungrounded")
        }
        flagged.update(draft.missing)
        self.asked = {slot for slot in self.slots if flagged and slot.route.path in flagged}
        given_last = {path for path, one in draft.sources.items() if one.index == len(draft.context)}
        # What the follow-up before this one gave.
        self.recent = (
            {slot for slot in self.slots if slot.route.path in given_last} if draft.turn > 1 else set()
        )
        self._words = {
            slot: _stems(value[:_LONGEST_VALUE])
            for slot in self.slots
            if slot.field.kind in WORDED and isinstance(value := self.value(slot), str)
        }
        self._places: dict[tuple[str, ...], list[tuple[Slot, int]]] = {}
        for slot, words in self._words.items():
            for at, word in enumerate(words):
                self._places.setdefault((word,), []).append((slot, at))

    @cached_property
    def rows(self) -> list[Route]:
        return [row for rows in self.tables.values() for row in rows]

    def unit_of(self, row: Route | None) -> Slot | None:
        columns = row.field.fields.values() if row else ()
        return next((Slot(row.to(one.name), row) for one in columns if row and one.kind is Kind.UNIT), None)

    def length_of(self, slot: Slot) -> int:
        return len(self._words.get(slot, ()))

    def matched_values(self, tokens: Sequence[Token]) -> Iterator[Found[list[Slot]]]:
        """From each token, the longest run of words that stands in a value, with every value that has it."""
        stems = tuple(singular(token.unaccented) for token in tokens)
        for start in range(len(stems)):
            end = start
            while end < len(stems) and self._places_of(stems[start : end + 1]):
                end += 1
            while end > start and not tokens[end - 1].text[-1].isalnum():
                end -= 1
            if end > start and tokens[start].text[0].isalnum():
                yield Found(start, end, [slot for slot, _ in self._places_of(stems[start:end])])

    def _places_of(self, run: tuple[str, ...]) -> list[tuple[Slot, int]]:
        """Where the run begins in each value that has it. The run less its last word is known by now."""
        if len(run) > 1 and run not in self._places:
            last = len(run) - 1
            self._places[run] = (
                [
                    (slot, at)
                    for slot, at in self._places[run[:-1]]
                    if self._words[slot][at + last : at + last + 1] == [run[-1]]
                ]
                if run[-1:] in self._places
                else []
            )
        return self._places.get(run, [])

    def _slots(self, route: Route) -> Iterator[Slot]:
        if not route.field.draftable:
            return
        if route.is_leaf:
            yield Slot(route, route.row)
            return
        keys: Sequence[str | int] = list(route.field.fields)
        if route.is_list:
            count = len(route.value_in(self.draft.payload) or ())
            keys = range(count + route.field.repeated)  # A list of single values has room for one more.
            if not route.field.repeated and route.row is None:
                self.tables[route] = [route.to(number) for number in range(count)]
        for key in keys:
            yield from self._slots(route.to(key))


def _stems(text: str) -> list[str]:
    return [singular(token.unaccented) for token in Text(text).tokens]


@lru_cache(maxsize=128)
def _phrases(doc_type: DocType) -> tuple[Phrases[Field], Phrases[tuple[Field, Choice]]]:
    members = [member for _, member in doc_type.leaves()]
    labels = {(label.lower(), member.kind): member for member in members for label in member.labels.values()}
    header = {member for parents, member in doc_type.leaves() if not parents}

    def is_anothers(cue: str, member: Field) -> bool:
        """A field's own label outranks the same word as a cue of its neighbour."""
        owner = labels.get((cue.lower(), member.kind), member)
        return (
            cue not in member.labels.values()
            and owner is not member
            and (owner in header) == (member in header)
        )

    cues = Phrases(
        (cue, member)
        for member in members
        for cue in sorted({*member.cues, member.name.replace("_", " ")})
        if not is_anothers(cue, member)
    )
    return cues, Phrases(
        (cue, (member, one)) for member in members for one in member.choices for cue in one.cues
    )
