"""A draft's places, and ways to find some without going through a long table for each clause."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from typewriter.catalogue.types import Field, Kind
from typewriter.conversation.routes import Route
from typewriter.results import Draft
from typewriter.values.folding import bare

_ALIKE = 8  # rows; more than a message lists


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
                    found.setdefault(bare(words), []).append(slot)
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
