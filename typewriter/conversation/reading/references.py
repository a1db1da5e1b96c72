"""Find the rows and the old values that some words point at."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.slots import Slot
from typewriter.conversation.routes import Route
from typewriter.values.folding import bare

_Thing = TypeVar("_Thing")


def narrowed(things: list[_Thing], holds: Callable[[_Thing], object]) -> list[_Thing]:
    """Those that pass, unless none does."""
    return [thing for thing in things if holds(thing)] or things


def rows_named(pieces: Sequence[Piece]) -> list[Route] | None:
    """By number, or else those whose words are repeated most. None where no row is spoken of."""
    if numbered := [piece.rows for piece in pieces if piece.rows is not None]:
        return [row for rows in numbered for row in rows]
    naming = [piece for piece in pieces if piece.rows_echoed]
    if len(naming) == 1:
        return naming[0].rows_echoed
    shared: Counter[Route] = Counter()
    for piece in naming:
        shared.update(dict.fromkeys(piece.rows_echoed, len(piece.tokens)))
    best = max(shared.values(), default=0)
    return sorted((row for row in shared if shared[row] == best), key=lambda row: row.keys) or None


def rows_measured(pieces: Sequence[Piece]) -> list[Route]:
    """Those whose unit is named, as in "the boxes"."""
    units = (slot for piece in pieces for slot in piece.echoes if slot.field.kind is Kind.UNIT)
    return list(dict.fromkeys(slot.row for slot in units if slot.row))


def is_another_item(pieces: Sequence[Piece], outline: Outline) -> bool:
    """Whether a row's words are only a part of another thing's name: "office desks", for "office chairs"."""
    for at, piece in enumerate(pieces):
        is_partial = piece.echoes and all(
            outline.length_of(slot) > len(piece.tokens) for slot in piece.echoes
        )
        beside = [*pieces[max(at - 1, 0) : at], *pieces[at + 1 : at + 2]]
        is_qualified = any(one.is_free and "remark" not in one.hints for one in beside)
        if is_partial and is_qualified and any(slot.row for slot in piece.echoes):
            return True
    return False


def holders(piece: Piece, outline: Outline) -> list[Slot]:
    """The places that hold this figure now."""
    found = set(outline.by_words.get(bare(piece.text), ()) if piece.mention else ())
    for member, slots in outline.by_value.items():
        found.update(slot for value in _values_for(member, piece, outline) for slot in slots.get(value, ()))
    return sorted(found, key=outline.order.__getitem__)


def _values_for(member: Field, piece: Piece, outline: Outline) -> list[object]:
    mention = piece.mention
    if mention is None:
        chosen: list[object] = [choice.value for owner, choice in piece.choices if owner is member]
        return [*chosen, piece.currency] if member.kind is Kind.CURRENCY else chosen
    if member.kind is Kind.DATE:
        return [outline.readers.date(mention.wording, member).value]
    if member.kind not in NUMERIC or not piece.is_number:
        return []
    reading = outline.readers.number(mention.wording, member.kind)
    if reading.mark and member.kind is not (Kind.PERCENT if reading.mark == "%" else Kind.MONEY):
        return []
    return [reading.value, *(suggestion.value for suggestion in reading.suggestions[:1])]
