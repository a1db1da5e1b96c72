"""Read a table that was pasted as a grid, by its header line: `item | qty | price`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typewriter.languages import stem
from typewriter.languages.phrases import longest
from typewriter.models.builtin.slots import Slots
from typewriter.text.text import Text
from typewriter.text.tokens import Token

_DIVIDERS = ("|", "\t", ";", "/", ",", "-")


class Grid(NamedTuple):
    start: int  # the tokens that it takes up, its header included
    end: int
    rows: list[dict[int, Sequence[Token]]]  # each cell by its slot


def find_grids(text: Text, slots: Slots) -> Iterator[Grid]:
    lines = [(line.start, text.tokens[line.start : line.stop]) for line in text.lines]
    number = 0
    while number < len(lines) - 1:
        start, header = lines[number]
        number += 1
        divider = next((mark for mark in _DIVIDERS if any(token.text == mark for token in header)), None)
        if divider is None or any(token.mention for token in header):
            continue
        columns = _columns([cell for _, cell in _split(header, divider)], slots)
        rows = []
        while columns and number < len(lines):
            cells = [cell for _, cell in _split(lines[number][1], divider)]
            if len(cells) != len(columns):
                break
            row = {
                slot: cell
                for slot, cell in zip(columns, cells, strict=True)
                if slot is not None and _says(cell)
            }
            rows += [row] if row else []
            number += 1
        if rows:
            last_start, last_line = lines[number - 1]
            yield Grid(start, last_start + len(last_line), rows)


def _columns(headings: list[Sequence[Token]], slots: Slots) -> list[int | None]:
    """The slot under each heading, or nothing at all unless two headings name columns of one table."""
    best: list[int | None] = []
    for table in dict.fromkeys(slot.table for slot in slots.all if slot.table):
        free = [number for number, slot in enumerate(slots.all) if slot.table == table]
        columns: list[int | None] = [None] * len(headings)
        fits = [
            (_fit(heading, slot, slots), -at, slot) for at, heading in enumerate(headings) for slot in free
        ]
        for fit, at, slot in sorted(fits, reverse=True):
            if fit and columns[-at] is None and slot not in columns:
                columns[-at] = slot
        if len({*columns} - {None}) >= max(2, len({*best} - {None})):
            best = columns
    return best


def _fit(heading: Sequence[Token], slot: int, slots: Slots) -> float:
    cues = longest([found for found in slots.index.fields.find(heading) if found.meaning in slots.numbers])
    cued = sum(end - start for start, end, field in cues if field is slots.all[slot].field)
    hinted = [slot in slots.hints.get(stem(token.unaccented), ()) for token in heading]
    return cued / len(heading) if cued else 0.1 * (len(hinted) == 1 and hinted[0])


def _says(cell: Sequence[Token]) -> bool:
    return any(token.mention or token.text[0].isalnum() for token in cell)


def _split(tokens: Sequence[Token], divider: str) -> Iterator[tuple[int, Sequence[Token]]]:
    start = 0
    for at, token in enumerate(tokens):
        if token.text == divider:
            yield start, tokens[start:at]
            start = at + 1
    yield start, tokens[start:]
