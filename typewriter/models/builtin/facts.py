"""What was found in a text, and the payload that it makes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from typewriter.formats.pointers import pointer
from typewriter.models.builtin.risks import Risk
from typewriter.models.builtin.slots import OnlyRow, Slots
from typewriter.payload.quote import Doubt, Quote

Keys = tuple[str, ...]

_SLIGHT = 0.04
_MOST_DOUBTED = 6  # rows; past that, the doubt about the table says it


class Fact(NamedTuple):
    quote: Quote
    sure: bool = True
    mark: str | None = None  # an amount's currency mark, as typed
    names_item: bool = False  # it is what tells its row from the others
    more: tuple[Quote, ...] = ()  # the further items, where a row's cell is a list
    risk: Risk | None = None  # Where it is known, it says how doubtful the fact is, and `sure` does not.


Row = dict[Keys, Fact]


@dataclass(slots=True)
class Facts:
    header: dict[Keys, list[Fact]] = field(default_factory=dict)  # several only where the field is a list
    tables: dict[Keys, list[Row]] = field(default_factory=dict)
    nearly: set[Keys] = field(default_factory=set)  # fields and tables that were almost given another value
    gaps: dict[Keys, Risk] = field(default_factory=dict)  # the same, where the chance is known
    writers: set[str] = field(default_factory=set)  # the words of the names of a thread's writers
    unsettled: set[Keys] = field(
        default_factory=set
    )  # tables that may have other rows, or other figures in any


def payload_of(facts: Facts, slots: Slots) -> dict[str, Any]:
    """The facts, shaped like the document."""
    lists = {slot.path for slot in slots.all if slot.field.repeated}
    payload: dict[str, Any] = {}
    for path, found in facts.header.items():
        _put(payload, path, [fact.quote for fact in found] if path in lists else found[0].quote)
    for table, rows in facts.tables.items():
        filled: list[dict[str, Any]] = [{} for _ in rows]
        for target, row in zip(filled, rows, strict=True):
            for path, fact in row.items():
                _put(target, path[len(table) :], [fact.quote, *fact.more] if path in lists else fact.quote)
        _put(payload, table, filled)
    return payload


def _put(target: Any, path: Keys, value: object) -> None:
    for step, following in pairwise(path):
        is_a_list = isinstance(following, OnlyRow)
        target = (
            target[0] if isinstance(step, OnlyRow) else target.setdefault(step, [{}] if is_a_list else {})
        )
    target[path[-1]] = value


def doubts_in(facts: Facts) -> Iterator[str]:
    """The paths that a rule is unsure of, or nearly filled."""
    doubted: set[Keys | None] = set()
    for table, path, fact in _every_fact(facts):
        if not fact.sure and fact.risk is None:
            doubted.add(table)
            yield path
    for table in sorted(facts.unsettled.intersection(facts.tables)):
        yield pointer(*table)
        yield from (pointer(*table, number) for number in range(len(facts.tables[table][:_MOST_DOUBTED])))
    yield from (pointer(*path) for path in sorted(facts.nearly) if path not in doubted)


def risks_in(facts: Facts) -> Iterator[Doubt]:
    """The doubts whose chance is known, and is not slight."""
    filled = ((path, fact.risk) for _, path, fact in _every_fact(facts) if fact.risk)
    empty = ((pointer(*path), risk) for path, risk in facts.gaps.items() if path not in facts.header)
    return (Doubt(path, *risk) for path, risk in (*filled, *empty) if risk.chance >= _SLIGHT)


def _every_fact(facts: Facts) -> Iterator[tuple[Keys | None, str, Fact]]:
    """Each fact, after its table and its path."""
    yield from ((None, pointer(*path), fact) for path, found in facts.header.items() for fact in found)
    for table, rows in facts.tables.items():
        for number, row in enumerate(rows):
            for path, fact in row.items():
                yield table, pointer(*table, number, *path[len(table) :]), fact
