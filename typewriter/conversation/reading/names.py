"""Where a name or a text begins and ends, and whether some words look like a name."""

from collections.abc import Sequence

from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.slots import Slot

ROLES_BY_CLASS = {
    "FIRM": "company",
    "SURNAME": "person",
    "HONORIFIC": "person",
    "TEAM": "department",
    "PLACE": "place",
}
_OPENERS = (
    "filler",
    "article",
    "instead",
    "closer",
    "is",
    "to",
    "set",
    "add",
    "with",
    "from",
    "at",
    "no",
    "also",
    "only",
    "join",
)


def trimmed(value: Sequence[Piece]) -> list[Piece]:
    """Without the courtesies and the punctuation around it."""
    kept = list(value)
    while kept and (kept[-1].means("closer") or (kept[-1].is_mark and kept[-1].text not in ")%")):
        kept.pop()
    while kept and kept[0].is_mark and not kept[0].is_figure:
        kept.pop(0)
    return kept


def past_openers(pieces: Sequence[Piece]) -> list[Piece]:
    for at, piece in enumerate(pieces):
        following = pieces[at + 1 : at + 2]
        opens_a_name = (
            piece.is_capitalised and len(piece.tokens) == 1 and any(one.is_capitalised for one in following)
        )
        if not (piece.means(*_OPENERS) or piece.is_mark) or (
            opens_a_name and not piece.means("is", "set", "instead", "from", "at", "to")
        ):
            return list(pieces[at:])
    return []


def is_a_name(value: Sequence[Piece]) -> bool:
    words = [piece for piece in value if not piece.is_mark and not piece.is_number]
    if not words or not any(piece.is_free or piece.echoes for piece in words):
        return False
    capitals = [at for at, piece in enumerate(words) if piece.is_capitalised]
    if not capitals or (capitals == [0] and len(words) > 1):
        return False
    # "Cửa hàng vật liệu Hoà Phát" is one, and "check with Maria" is not.
    lead = words[: capitals[0] or (capitals[1] if len(capitals) > 1 else 0)]
    is_led = words[0].word_class in ROLES_BY_CLASS or words[0].means("article") or bool(words[0].fields)
    return is_led or not any(piece.senses - {"join", "of"} for piece in lead if not piece.is_capitalised)


def without_label(value: list[Piece], slot: Slot) -> list[Piece]:
    """ "The Northgate warehouse" is Northgate, as a first draft would have it."""
    while len(value) > 1 and value[0].text.islower():
        is_a_title = (
            slot.field.kind is Kind.NAME and value[0].word_class == "HONORIFIC" and value[1].is_capitalised
        )
        is_a_lead = value[0].means("instead", "is") or (
            value[0].means("article", "at") and value[0].text.isascii()
        )
        if not (
            is_a_title
            or is_a_lead
            or (slot.field in value[0].fields and value[1].is_capitalised and len(value[1].text) > 1)
        ):
            break
        value = value[1:]
    has_label = len(value) > 1 and slot.field in value[-1].fields and not value[-1].is_capitalised
    return trimmed(value[:-1] if has_label and slot.field.kind is Kind.NAME else value) or value
