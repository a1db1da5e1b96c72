"""What a clause means to do, beyond what its verb says."""

from collections.abc import Sequence
from itertools import pairwise

from typewriter.follow_ups.instructions import Instruction
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.pieces import VERBS
from typewriter.follow_ups.place_words import trimmed
from typewriter.follow_ups.references import NewFigure, figures_of, holders, rows_named


def enquires(text: str, instructions: Sequence[Instruction]) -> bool:
    """Whether it only asks how things stand, and not that they be changed."""
    said = [instruction for instruction in instructions if instruction.pieces]
    asking = [instruction for instruction in said if _asks(instruction)]
    others = [
        instruction
        for instruction in said
        if instruction not in asking and (instruction.figures or instruction.verb)
    ]
    return "?" in text and bool(asking) and not others


def _asks(instruction: Instruction) -> bool:
    opening = next(
        (one for one in instruction.pieces if not one.means("instead", "closer", "join")),
        instruction.pieces[0],
    )
    is_asked = opening.means("enquiry") or instruction.means("querying")
    return is_asked and not opening.means("polite", "set")


def is_about_the_contents(instruction: Instruction) -> bool:
    """Whether it is about a field or a row, as "delete the note" is and "delete the invoice" is not."""
    parts = [piece for piece in instruction.targets if not (piece.types or piece.means("paper"))]
    return bool(
        parts
        or instruction.figures
        or instruction.means("row")
        or (instruction.free and not instruction.means("paper"))
    )


def names_anothers_field(instruction: Instruction) -> bool:
    """Whether it gives a value to a field that only a person or the host fills."""
    cues = [piece for piece in instruction.head if piece.fields and not piece.matched_values]
    is_named = any(not any(member.draftable for member in cue.fields) for cue in cues[:1])
    return is_named and bool(instruction.free or instruction.figures)


def restricts(instruction: Instruction, *, is_alone: bool) -> bool:
    """Whether it keeps only the rows that it names: "just the chairs"."""
    is_only = (
        instruction.means("only") and instruction.verb is None and (is_alone or instruction.means("keep"))
    )
    says_more = (
        instruction.figures
        or instruction.free
        or any(one.fields and not one.matched_values and not one.senses for one in instruction.pieces)
    )
    return (
        is_only
        and not says_more
        and not instruction.means("is", "to")
        and rows_named(instruction.pieces) is not None
    )


def keeps(instruction: Instruction, outline: Outline) -> bool:
    is_kept = any(piece.means("keep") for piece in instruction.head)
    is_a_name = (
        bool(instruction.pieces) and instruction.pieces[0].is_free and not instruction.targets
    )  # "nguyen van an"
    return (
        is_kept and not is_a_name and instruction.verb != "add" and not gives_a_figure(instruction, outline)
    )


def forbids(instruction: Instruction) -> bool:
    """Whether it forbids a change: "don't take the hinges off"."""
    words = [piece for piece in instruction.head if piece.senses != {"filler"}]
    words = [piece for piece in words if not piece.means("to")]
    return any("unchanging" in piece.hints for piece in words) or any(
        ("forbidding" in one.hints and verb.means(*VERBS, "take"))
        or (one.means("no") and verb.means("drop"))
        or ("needless" in one.hints and verb.means("amend", "drop"))
        for one, verb in pairwise(words)
    )


def seeks_approval(instruction: Instruction) -> bool:
    is_a_value = (
        instruction.verb == "add" or instruction.figures or any(one.fields for one in instruction.pieces[:-1])
    )
    return not is_a_value and any("approving" in piece.hints for piece in trimmed(instruction.head)[-1:])


def asks_for_nothing(instructions: Sequence[Instruction], outline: Outline) -> bool:
    """Whether it is all courtesy, or only says that things should stay."""
    return any(piece.senses for instruction in instructions for piece in instruction.pieces) and all(
        (instruction.is_idle and not instruction.means("puzzled"))
        or forbids(instruction)
        or (keeps(instruction, outline) and not instruction.free)
        for instruction in instructions
    )


def gives_a_figure(instruction: Instruction, outline: Outline) -> bool:
    """Whether it gives a new figure, as "drop the price to 40" does and "drop the 10% discount" does not."""
    new = [figure for figure in figures_of(instruction, outline) if not holders(figure.piece, outline)]
    is_led = any(piece.means("to", "is") for figure in new for piece in figure.before[-1:])
    return bool(new) and (is_led or instruction.verb != "drop" or rows_named(instruction.pieces) is not None)


def is_relative(instruction: Instruction, outline: Outline) -> bool:
    """Whether it gives a difference, where a draft may hold only what was said."""
    is_more = (
        instruction.verb == "add" and bool(instruction.pieces) and instruction.pieces[-1].means("relative")
    )
    if not is_more and instruction.free and (not instruction.figures or instruction.verb in ("add", None)):
        return False
    if not instruction.figures:
        return any(piece.means("relative") and not piece.fields for piece in instruction.head)
    return any(_is_a_difference(figure, instruction) for figure in figures_of(instruction, outline))


def _is_a_difference(figure: NewFigure, instruction: Instruction) -> bool:
    lead = [piece for piece in figure.before if not piece.means("article")][-1:]
    if not figure.piece.is_number or any(piece.means("to") for piece in lead):
        return False
    is_by = (
        instruction.verb == "set"
        and any(piece.means("by") for piece in lead)
        and not instruction.means("replace")
    )
    is_a_rate = figure.piece.mention is not None and figure.piece.mention.is_percent
    # "Bớt 20 bao" takes twenty away.
    is_less = not is_a_rate and not instruction.means("to", "is") and instruction.means("less")
    is_more = any(
        one.means("relative") and not one.matched_values for one in (*figure.before, *figure.after[:2])
    )
    return is_by or is_less or is_more or instruction.verb == "drop"
