"""What a clause means to do, beyond what its verb says."""

from collections.abc import Sequence
from itertools import pairwise

from typewriter.follow_ups.instructions import Instruction
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.pieces import VERBS
from typewriter.follow_ups.place_words import trimmed
from typewriter.follow_ups.references import NewFigure, figures_of, holders, rows_named


def enquires(text: str, clauses: Sequence[Instruction]) -> bool:
    """Whether it only asks how things stand, and not that they be changed."""
    said = [clause for clause in clauses if clause.pieces]
    asking = [clause for clause in said if _asks(clause)]
    others = [clause for clause in said if clause not in asking and (clause.figures or clause.verb)]
    return "?" in text and bool(asking) and not others


def _asks(clause: Instruction) -> bool:
    opening = next(
        (one for one in clause.pieces if not one.means("instead", "closer", "join")), clause.pieces[0]
    )
    is_asked = opening.means("enquiry") or clause.means("querying")
    return is_asked and not opening.means("polite", "set")


def is_about_the_contents(clause: Instruction) -> bool:
    """As "delete the note" is, and "delete the invoice" is not."""
    parts = [piece for piece in clause.targets if not (piece.types or piece.means("paper"))]
    return bool(parts or clause.figures or clause.means("row") or (clause.free and not clause.means("paper")))


def names_anothers_field(clause: Instruction) -> bool:
    """Whether it gives a value to a field that only a person or the host fills."""
    cues = [piece for piece in clause.head if piece.fields and not piece.matched_values]
    is_named = any(not any(member.draftable for member in cue.fields) for cue in cues[:1])
    return is_named and bool(clause.free or clause.figures)


def restricts(clause: Instruction, *, is_alone: bool) -> bool:
    """As "just the chairs" does."""
    is_only = clause.means("only") and clause.verb is None and (is_alone or clause.means("keep"))
    says_more = (
        clause.figures
        or clause.free
        or any(one.fields and not one.matched_values and not one.senses for one in clause.pieces)
    )
    return (
        is_only and not says_more and not clause.means("is", "to") and rows_named(clause.pieces) is not None
    )


def keeps(clause: Instruction, outline: Outline) -> bool:
    is_kept = any(piece.means("keep") for piece in clause.head)
    is_a_name = bool(clause.pieces) and clause.pieces[0].is_free and not clause.targets  # "nguyen van an"
    return is_kept and not is_a_name and clause.verb != "add" and not gives_a_figure(clause, outline)


def forbids(clause: Instruction) -> bool:
    """As "don't take the hinges off" does."""
    words = [piece for piece in clause.head if piece.senses != {"filler"}]
    return any("forbidding" in one.hints and verb.means(*VERBS, "take") for one, verb in pairwise(words))


def seeks_approval(clause: Instruction) -> bool:
    is_a_value = clause.verb == "add" or clause.figures or any(one.fields for one in clause.pieces[:-1])
    return not is_a_value and any("approving" in piece.hints for piece in trimmed(clause.head)[-1:])


def asks_for_nothing(clauses: Sequence[Instruction], outline: Outline) -> bool:
    """Whether it is all courtesy, or only says that things should stay."""
    return any(piece.senses for clause in clauses for piece in clause.pieces) and all(
        (clause.is_idle and not clause.means("puzzled"))
        or forbids(clause)
        or (keeps(clause, outline) and not clause.free)
        for clause in clauses
    )


def gives_a_figure(clause: Instruction, outline: Outline) -> bool:
    """As "drop the price to 40" does, and "drop the 10% discount" does not."""
    new = [figure for figure in figures_of(clause, outline) if not holders(figure.piece, outline)]
    is_led = any(piece.means("to", "is") for figure in new for piece in figure.before[-1:])
    return bool(new) and (is_led or clause.verb != "drop" or rows_named(clause.pieces) is not None)


def is_relative(clause: Instruction, outline: Outline) -> bool:
    """Whether it gives a difference, where a draft may hold only what was said."""
    if clause.free and (not clause.figures or clause.verb in ("add", None)):
        return False
    if not clause.figures:
        return any(piece.means("relative") and not piece.fields for piece in clause.head)
    return any(_is_a_difference(figure, clause) for figure in figures_of(clause, outline))


def _is_a_difference(figure: NewFigure, clause: Instruction) -> bool:
    lead = [piece for piece in figure.before if not piece.means("article")][-1:]
    if not figure.piece.is_number or any(piece.means("to") for piece in lead):
        return False
    is_by = clause.verb == "set" and any(piece.means("by") for piece in lead) and not clause.means("replace")
    is_a_rate = figure.piece.mention is not None and figure.piece.mention.is_percent
    # "Bớt 20 bao" takes twenty away.
    is_less = not is_a_rate and not clause.means("to", "is") and clause.means("less")
    is_more = any(
        one.means("relative") and not one.matched_values for one in (*figure.before, *figure.after[:2])
    )
    return is_by or is_less or is_more or clause.verb == "drop"
