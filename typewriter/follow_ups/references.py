"""Find the rows and old values that a follow-up points at, and tell its new figures from those."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.follow_ups.instructions import Instruction
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.pieces import Piece
from typewriter.kinds import NUMBER_KINDS
from typewriter.kinds.date import parse_date
from typewriter.languages.folding import unaccented
from typewriter.payload.cells import Cell

_Thing = TypeVar("_Thing")


def narrowed(things: list[_Thing], holds: Callable[[_Thing], object]) -> list[_Thing]:
    """Those that pass, unless none does."""
    return [thing for thing in things if holds(thing)] or things


def rows_named(pieces: Sequence[Piece]) -> list[Cell] | None:
    """By number, or else those whose words are repeated most. None where no row is spoken of."""
    if numbered := [piece.rows for piece in pieces if piece.rows is not None]:
        return [row for rows in numbered for row in rows]
    naming = [piece for piece in pieces if piece.matched_rows]
    if len(naming) == 1:
        return naming[0].matched_rows
    shared: Counter[Cell] = Counter()
    for piece in naming:
        shared.update(dict.fromkeys(piece.matched_rows, len(piece.tokens)))
    best = max(shared.values(), default=0)
    return (
        sorted((row for row in shared if shared[row] == best), key=lambda row: (row.table, row.key)) or None
    )


def rows_measured(pieces: Sequence[Piece]) -> list[Cell]:
    """Those whose unit is named, as in "the boxes"."""
    units = (slot for piece in pieces for slot in piece.matched_values if slot.field.kind is Kind.UNIT)
    return list(dict.fromkeys(slot.row for slot in units if slot.row))


def is_another_item(pieces: Sequence[Piece], outline: Outline) -> bool:
    """Whether a row's words are only a part of another thing's name: "office desks", for "office chairs"."""
    for at, piece in enumerate(pieces):
        is_partial = piece.matched_values and all(
            outline.length_of(slot) > len(piece.tokens) for slot in piece.matched_values
        )
        beside = [*pieces[max(at - 1, 0) : at], *pieces[at + 1 : at + 2]]
        is_qualified = any(one.is_free and "remark" not in one.hints for one in beside)
        if is_partial and is_qualified and any(slot.row for slot in piece.matched_values):
            return True
    return False


def holders(piece: Piece, outline: Outline) -> list[Cell]:
    """The places that hold this figure now."""
    found = set(outline.by_words.get(unaccented(piece.text), ()) if piece.mention else ())
    for member, slots in outline.by_value.items():
        found.update(slot for value in _values_for(member, piece, outline) for slot in slots.get(value, ()))
    return sorted(found, key=outline.order.__getitem__)


def _values_for(member: Field, piece: Piece, outline: Outline) -> list[object]:
    mention = piece.mention
    if mention is None:
        chosen: list[object] = [choice.value for owner, choice in piece.choices if owner is member]
        return [*chosen, piece.currency] if member.kind is Kind.CURRENCY else chosen
    if member.kind is Kind.DATE:
        return [parse_date(mention.wording, member, outline.evidence).value]
    if member.kind not in NUMERIC or not piece.is_number:
        return []
    kind = NUMBER_KINDS[member.kind]
    reading = kind.parse(mention.wording, outline.evidence)
    if reading.mark and not kind.takes_mark(reading.mark):
        return []
    return [reading.value, *(suggestion.value for suggestion in reading.suggestions[:1])]


@dataclass(slots=True, repr=False)
class NewFigure:
    """A new value, with the words on each side of it as far as the next."""

    piece: Piece
    before: list[Piece]
    after: list[Piece] = field(default_factory=list)
    olds: list[Piece] = field(default_factory=list)  # the figures that it is said to replace

    @property
    def unit(self) -> Piece | None:
        return self.after[0] if self.after and self.after[0].means("unit") else None


def figures_of(instruction: Instruction, outline: Outline) -> list[NewFigure]:
    figures: list[NewFigure] = []
    words: list[Piece] = []
    olds = [piece for piece in instruction.rejected if piece.is_figure]
    for at, piece in enumerate(instruction.pieces):
        if not piece.is_figure or _names_a_row(piece, instruction):
            words.append(piece)
        elif _is_old(instruction, at, outline):
            olds.append(piece)
        else:
            if figures:
                figures[-1].after = words
            figures.append(NewFigure(piece, words, olds=olds))
            words, olds = [], []
    if figures:
        figures[-1].after = words
    return figures


def _names_a_row(piece: Piece, instruction: Instruction) -> bool:
    """Whether a figure names a row, as "A4" does in "make the A4 30"."""
    return len(instruction.figures) > 1 and any(
        slot.row and slot.field.kind is Kind.TEXT for slot in piece.matched_values
    )


def _is_old(instruction: Instruction, at: int, outline: Outline) -> bool:
    piece, rest = instruction.pieces[at], instruction.pieces[at + 1 :]
    following = next((n for n, one in enumerate(rest) if one.is_figure), None)
    if following is None or not any(
        one.means("to", "is", "with", "set", "instead") for one in rest[:following]
    ):
        return False
    held = holders(piece, outline)
    if any("start" in slot.field.roles for slot in held) and _is_a_span(
        instruction, rest[:following], outline
    ):
        return False
    is_led = any(one.means("from") for one in instruction.pieces[max(at - 1, 0) : at])
    is_alike = (
        piece.is_number
        and rest[following].is_number
        and any(one.means("to") for one in rest[:following][-1:])
    )
    is_direct = all(not one.fields or one.means("unit") for one in rest[:following])
    return (bool(held) and (is_direct or is_led)) or (is_alike and (is_led or is_direct))


def _is_a_span(instruction: Instruction, between: Sequence[Piece], outline: Outline) -> bool:
    """Whether "from 3 May to 7 May" gives both ends, though the first is the start as it stands."""
    names_start = any("start" in one.roles and not one.means("from") for one in instruction.pieces)
    has_end = any("end" in slot.field.roles for slot in outline.sample())
    is_moved = any(one.means("to") and "end" not in one.roles and not one.text.isascii() for one in between)
    opens = next(
        one for one in instruction.pieces if one.is_figure or one.means("from", "is") or len(one.tokens) > 1
    )
    return has_end and not (names_start or is_moved) and (instruction.verb != "set" or not opens.is_figure)
