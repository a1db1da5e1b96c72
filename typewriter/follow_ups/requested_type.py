"""Find the document type that a follow-up asks for."""

from collections.abc import Sequence

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.follow_ups.instructions import Instruction, names_prose
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.pieces import Piece
from typewriter.follow_ups.references import narrowed
from typewriter.languages import singular
from typewriter.languages.folding import unaccented
from typewriter.payload.quote import Unclear
from typewriter.values.mention import Form

_OPENERS = ("set", "is", "to", "instead", "filler", "article", "no", "closer", "only", "with")


def asks_for_a_type(instruction: Instruction, outline: Outline) -> Piece | None:
    """The piece that names it. A document that is cited, or that is also a field's cue, is not asked for."""
    pieces = instruction.pieces
    refuses_one = any(piece.types or piece.means("paper") for piece in instruction.rejected)
    for at, piece in reversed(list(enumerate(pieces))):
        if not (piece.types or piece.means("paper")) or outline.doc_type.id in piece.types:
            continue
        if not piece.types and _called(piece, [outline.doc_type]):
            continue
        before, after = pieces[:at], [one for one in pieces[at + 1 :] if not one.means("filler", "is")]
        is_cited = (
            bool(after) and (after[0].is_figure or after[0].kinds or after[0].fields) and not after[0].senses
        )
        lead = [one for one in before if not one.means("article", "filler")][-1:]
        is_plain = (
            all(one.means(*_OPENERS, "paper") or one.types or one.is_mark for one in before)
            or (
                any(one.means("set", "to", "is") for one in lead) and not any(map(names_prose, before[-3:-1]))
            )
            or (bool(piece.types) and any(one.means("set") for one in before[-2:]))
        )
        is_indefinite = any(one.means("indefinite", "to") for one in before[-1:])
        if refuses_one and not is_cited:
            return piece
        if not is_plain or is_cited or instruction.verb in ("add", "drop"):
            continue
        is_pointed_at = any(one.means("article") for one in before[-1:]) and not is_indefinite
        has_another_use = piece.fields or piece.matched_values or piece.choices or not piece.types
        if not is_pointed_at and (not has_another_use or (is_indefinite and not piece.choices)):
            return piece
    return None


def pass_over_own_type(instruction: Instruction, outline: Outline) -> bool:
    """Whether it names the draft's own type. If so, the name is made a filler, since it says nothing new."""
    is_named = False
    for at, piece in enumerate(instruction.head):
        is_indefinite = any(one.means("indefinite", "to") for one in instruction.pieces[:at][-1:])
        is_own = outline.doc_type.id in piece.types or (piece.means("paper") and is_indefinite)
        if is_own and not piece.choices and (not piece.fields or is_indefinite):
            instruction.pieces[at], is_named = Piece(piece.tokens, {"filler", "closer"}), True
    if any(piece.types or piece.means("paper") for piece in instruction.rejected[:4]) and is_named:
        instruction.rejected = []
    return is_named


def type_meant(piece: Piece, outline: Outline, catalogue: Catalogue) -> str | Unclear:
    """The type most like the draft's own, of those that go by the name."""
    named = list(dict.fromkeys(piece.types)) or _called(piece, list(catalogue.values()))
    own, filled = set(outline.doc_type.fields), set(outline.document.value)

    def likeness(type_id: str) -> tuple[int, float]:
        fields = {name for name, member in catalogue[type_id].fields.items() if member.draftable}
        return len(fields & filled), len(fields & own) / len(fields | own)

    ranked = sorted((one for one in named if one != outline.doc_type.id), key=likeness, reverse=True)
    if len(ranked) == 1 or (ranked and likeness(ranked[0]) > likeness(ranked[1])):
        return ranked[0]
    return Unclear("which_type")


def type_picked(pieces: Sequence[Piece], candidates: Sequence[str], catalogue: Catalogue) -> str | None:
    """The answer to "which document?": a name, a place in the list, or a word that only one of them has."""
    offered = [type_id for type_id in candidates if type_id in catalogue]
    refused = next((at for at, piece in enumerate(pieces) if piece.means("not")), len(pieces))
    pauses = [at for at, piece in enumerate(pieces) if piece.is_pause and at > refused]
    said = [*pieces[:refused], *(pieces[pauses[0] :] if pauses else ())]
    if named := [type_id for piece in said for type_id in piece.types][:1]:
        first = next(piece for piece in said if piece.types)
        named = narrowed(list(dict.fromkeys(first.types)), offered.__contains__)
        return named[0] if len(named) == 1 else None
    words = [piece for piece in said if not piece.is_mark and (not piece.senses or piece.means("paper"))]
    if len(words) == 1 and (number := words[0].ordinal or _number(words[0])):
        return (
            offered[min(number, len(offered)) - (number > 0)] if offered and number <= len(offered) else None
        )
    matches = [set(_called(word, [catalogue[type_id] for type_id in offered])) for word in words]
    shared = set.intersection(*matches) if matches else set()
    return shared.pop() if len(shared) == 1 else None


def _number(piece: Piece) -> int | None:
    is_small = piece.mention is not None and piece.mention.form is Form.NUMBER and len(piece.text) == 1
    return int(piece.text) if is_small and piece.text.isdecimal() else None


def _called(piece: Piece, doc_types: Sequence[DocType]) -> list[str]:
    def stems(text: str) -> str:
        return f" {' '.join(map(singular, unaccented(text).split()))} "

    return [one.id for one in doc_types if any(stems(piece.text) in stems(name) for name in one.names)]
