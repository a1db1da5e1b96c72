"""Tell the new figures of a clause from the old ones that it points with."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.references import holders


@dataclass(slots=True, repr=False)
class Figure:
    """A new value, with the words on each side of it as far as the next."""

    piece: Piece
    before: list[Piece]
    after: list[Piece] = field(default_factory=list)
    olds: list[Piece] = field(default_factory=list)  # the figures that it is said to replace

    @property
    def unit(self) -> Piece | None:
        return self.after[0] if self.after and self.after[0].means("unit") else None


def figures_of(clause: Clause, outline: Outline) -> list[Figure]:
    figures: list[Figure] = []
    words: list[Piece] = []
    olds = [piece for piece in clause.rejected if piece.is_figure]
    for at, piece in enumerate(clause.pieces):
        if not piece.is_figure or _names_a_row(piece, clause):
            words.append(piece)
        elif _is_old(clause, at, outline):
            olds.append(piece)
        else:
            if figures:
                figures[-1].after = words
            figures.append(Figure(piece, words, olds=olds))
            words, olds = [], []
    if figures:
        figures[-1].after = words
    return figures


def _names_a_row(piece: Piece, clause: Clause) -> bool:
    """As "A4" does in "make the A4 30"."""
    return len(clause.figures) > 1 and any(slot.row and slot.field.kind is Kind.TEXT for slot in piece.echoes)


def _is_old(clause: Clause, at: int, outline: Outline) -> bool:
    piece, rest = clause.pieces[at], clause.pieces[at + 1 :]
    following = next((n for n, one in enumerate(rest) if one.is_figure), None)
    if following is None or not any(
        one.means("to", "is", "with", "set", "instead") for one in rest[:following]
    ):
        return False
    held = holders(piece, outline)
    if any("start" in slot.field.roles for slot in held) and _is_a_span(clause, rest[:following], outline):
        return False
    is_led = any(one.means("from") for one in clause.pieces[max(at - 1, 0) : at])
    is_alike = (
        piece.is_number
        and rest[following].is_number
        and any(one.means("to") for one in rest[:following][-1:])
    )
    is_direct = all(not one.fields or one.means("unit") for one in rest[:following])
    return (bool(held) and (is_direct or is_led)) or (is_alike and (is_led or is_direct))


def _is_a_span(clause: Clause, between: Sequence[Piece], outline: Outline) -> bool:
    """Whether "from 3 May to 7 May" gives both ends, though the first is the start as it stands."""
    names_start = any("start" in one.roles and not one.means("from") for one in clause.pieces)
    has_end = any("end" in slot.field.roles for slot in outline.sample())
    is_moved = any(one.means("to") and "end" not in one.roles and not one.text.isascii() for one in between)
    opens = next(
        one for one in clause.pieces if one.is_figure or one.means("from", "is") or len(one.tokens) > 1
    )
    return has_end and not (names_start or is_moved) and (clause.verb != "set" or not opens.is_figure)
