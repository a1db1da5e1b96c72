"""Match every shape against pieces in one pass, with a position automaton (Glushkov, 1961).

It takes a tenth of the time to build that `re` takes to compile the shapes, and it gives every length at
which a shape fits, not only the first.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from typewriter.values.dates.pieces import DatePiece
from typewriter.values.dates.shapes import FRAGMENTS, SHAPES

_SYNTAX = re.compile(r"<[a-z_:]+>|\w+|\S")


class ShapeMatch(NamedTuple):
    """Pieces `start` to `end`, which have a shape."""

    shape: str
    start: int
    end: int
    values: Mapping[str, int]
    pieces: Mapping[str, DatePiece]  # the piece that each value came from


class _Position:
    """One word of a shape."""

    __slots__ = ("completes", "kind", "name", "successors")

    def __init__(self, word: str) -> None:
        name, _, self.kind = word.strip("<>").rpartition(":")
        self.name = (name or self.kind) if word[0] == "<" else None
        self.successors: list[_Position] = []
        self.completes: str | None = None  # the shape that may end here


class _Part(NamedTuple):
    first: list[_Position]
    last: list[_Position]
    optional: bool


_Path = tuple[_Position, ...]


def matches(pieces: list[DatePiece], start: int) -> Iterator[ShapeMatch]:
    """Each shape at each length that it has from `start`: the longest first, then in the table's order."""
    paths: list[_Path] = [(position,) for position in _openings(tuple(pieces[start].senses))]
    complete: list[_Path] = []
    end = start + 1
    while paths:
        complete[:0] = [path for path in paths if path[-1].completes]
        senses = pieces[end].senses if end < len(pieces) else {}
        paths = [(*path, step) for path in paths for step in path[-1].successors if step.kind in senses]
        end += 1
    last = None
    for path in complete:
        if last != (last := (path[-1].completes, len(path))):  # Of two ways to fit, the first is meant.
            yield _match(path, pieces, start)


def _match(path: _Path, pieces: list[DatePiece], start: int) -> ShapeMatch:
    values, kept = {}, {}
    for index, position in enumerate(path, start):
        if position.name:
            kept[position.name] = pieces[index]
            values[position.name] = pieces[index].senses[position.kind]
    return ShapeMatch(path[-1].completes or "", start, start + len(path), values, kept)


@cache
def _openings(kinds: tuple[str, ...]) -> list[_Position]:
    return [position for position in _first_positions() if position.kind in kinds]


@cache
def _first_positions() -> list[_Position]:
    first = []
    for shape, written in SHAPES.items():
        whole = _choice(_words_of(written))
        first += whole.first
        for position in whole.last:
            position.completes = shape
    return first


def _words_of(written: str) -> list[str]:
    """A shape's words in reverse, so that the next one can be popped."""
    return _SYNTAX.findall(written + ")")[::-1]


def _choice(words: list[str]) -> _Part:
    first, last, optional = _sequence(words)
    while words.pop() == "|":
        other = _sequence(words)
        first, last, optional = first + other.first, last + other.last, optional or other.optional
    return _Part(first, last, optional)


def _sequence(words: list[str]) -> _Part:
    first: list[_Position] = []
    last: list[_Position] = []
    optional = True
    while words[-1] not in "|)":
        part = _item(words)
        for position in last:
            position.successors += part.first
        first = first + part.first if optional else first
        last = last + part.last if part.optional else part.last
        optional = optional and part.optional
    return _Part(first, last, optional)


def _item(words: list[str]) -> _Part:
    word = words.pop()
    if word == "(" or word in FRAGMENTS:
        part = _choice(words if word == "(" else _words_of(FRAGMENTS[word]))
    else:
        position = _Position(word)
        part = _Part([position], [position], False)
    if words[-1] != "?":
        return part
    words.pop()
    return _Part(part.first, part.last, True)
