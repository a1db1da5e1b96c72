"""Read a follow-up clause by clause. Where the place is not clear, nothing is changed."""

from collections.abc import Sequence
from dataclasses import replace

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.conversation.parser import intents
from typewriter.conversation.parser.add_rows import add_row, replace_row
from typewriter.conversation.parser.instructions import Instruction, instructions_in
from typewriter.conversation.parser.outcome import UNKNOWN, ParsedFollowUp, UnplacedClause, span_of
from typewriter.conversation.parser.outline import Outline
from typewriter.conversation.parser.pieces import Piece
from typewriter.conversation.parser.place_figures import place_figures
from typewriter.conversation.parser.place_words import place_bare, place_labelled
from typewriter.conversation.parser.references import rows_named
from typewriter.conversation.parser.remove import drop, keep_only
from typewriter.conversation.parser.requested_type import asks_for_a_type, pass_over_own_type, type_meant
from typewriter.conversation.parser.tag_phrases import pieces_of
from typewriter.models.answers import Change, Unclear
from typewriter.payload.quote import Quote
from typewriter.text.text import Text

LONGEST = 300  # tokens; more is a pasted text, and no instruction


def read(text: Text, outline: Outline, catalogue: Catalogue) -> ParsedFollowUp:
    if len(text.tokens) > LONGEST:
        return ParsedFollowUp(text, unplaced=[UnplacedClause((0, len(text.string)), UNKNOWN)])
    return read_clauses(
        text, instructions_in(pieces_of(text, outline.language, outline, catalogue)), outline, catalogue
    )


def read_clauses(
    text: Text, clauses: Sequence[Instruction], outline: Outline, catalogue: Catalogue
) -> ParsedFollowUp:
    parsed = ParsedFollowUp(text, enquires=intents.enquires(text.string, clauses))
    is_alone = sum(bool(clause.verb) or not clause.is_idle for clause in clauses) <= 1
    for clause in clauses:
        if name := asks_for_a_type(clause, outline):
            parsed.verbs += [(piece.start, piece.end) for piece in clause.pieces if piece.means("amend")]
            meant = type_meant(name, outline, catalogue)
            if isinstance(meant, str):
                parsed.doc_type = meant
            else:
                parsed.unclear.append(meant)
        elif (
            not pass_over_own_type(clause, outline) or clause.figures or clause.free or clause.verb == "drop"
        ):
            changes, unplaced = len(parsed.changes), len(parsed.unplaced)
            if unclear := _read_clause(clause, outline, parsed, is_alone=is_alone):
                parsed.unclear.append(unclear)
            elif len(parsed.changes) == changes and clause.free:
                is_told = any(one.otherwise for one in parsed.unplaced[unplaced:])
                parsed.remarks += [] if is_told else [span_of(clause.pieces)]
    parsed.seeks_approval = any(map(intents.seeks_approval, clauses))
    parsed.asks_for_nothing = intents.asks_for_nothing(clauses, outline)
    return parsed


def _read_clause(
    clause: Instruction, outline: Outline, parsed: ParsedFollowUp, *, is_alone: bool
) -> Unclear | None:
    drops = clause.verb == "drop" and not intents.gives_a_figure(clause, outline)
    if clause.is_idle and not (drops and clause.means("row")):
        parsed.verbs += [(piece.start, piece.end) for piece in clause.pieces if piece.means("amend")]
        is_lost = drops or clause.means("undo") or (clause.verb and is_alone and not parsed.changes)
        return UNKNOWN if is_lost else None
    if intents.is_about_the_contents(clause):
        edits = (piece for piece in clause.head if piece.means("drop", "amend") or (drops and piece.fields))
        parsed.verbs += [(piece.start, piece.end) for piece in edits]
    if intents.forbids(clause):
        return None
    if intents.names_anothers_field(clause):
        return Unclear("not_ours")
    if clause.verb != "add" and any(piece.rows == [] for piece in clause.head):
        return Unclear("no_row")
    if intents.restricts(clause, is_alone=is_alone):
        return keep_only(clause, outline, parsed)
    if intents.keeps(clause, outline):
        parsed.rows = rows_named(clause.pieces) or []
        return None
    if drops:
        return drop(clause, outline, parsed)
    if intents.is_relative(clause, outline):
        return Unclear("relative")
    return _state(clause, outline, parsed, is_alone=is_alone)


def _state(
    clause: Instruction, outline: Outline, parsed: ParsedFollowUp, *, is_alone: bool
) -> Unclear | None:
    """Each way to place a value is tried in turn. It gives True, what is unclear, or False to pass it on."""
    placed = (
        replace_row(clause, outline, parsed)
        or _place_yes_or_no(clause, outline, parsed)
        or place_labelled(clause, outline, parsed)
        or add_row(clause, outline, parsed)
        or place_figures(clause, outline, parsed)
        or place_bare(clause, outline, parsed, is_alone=is_alone)
    )
    if placed:
        return None if placed is True else placed
    parsed.rows = rows_named(clause.pieces) or parsed.rows
    parsed.is_about_the_draft |= any(not piece.types for piece in clause.targets)
    if clause.free or clause.figures:
        is_chatter = not (is_alone or clause.figures or clause.verb)
        if is_chatter and not any(
            piece.is_capitalised for piece in clause.free if piece is not clause.pieces[0]
        ):
            return None
        displaces = clause.corrects and not clause.figures
        parsed.unplaced.append(
            UnplacedClause(span_of(clause.pieces), None if is_chatter else UNKNOWN, displaces=displaces)
        )
        return None
    cued = {member for piece in clause.targets for member in piece.fields}
    named = tuple(slot.path for slot in outline.sample() if slot.field in cued)
    is_a_remark = not clause.verb or clause.pieces[0] in clause.targets
    return Unclear("no_value", named) if is_alone or not is_a_remark else None


def _place_yes_or_no(clause: Instruction, outline: Outline, parsed: ParsedFollowUp) -> bool:
    for piece in () if clause.figures else (*clause.pieces, *clause.rejected):
        slots = [slot for slot in outline.sample() if slot.field in piece.fields and slot.row is None]
        if len(slots) == 1 and slots[0].field.kind is Kind.BOOLEAN:
            is_denied = piece in clause.rejected or clause.means("no")
            words = clause.rejected if piece in clause.rejected else clause.pieces
            parsed.set(slots[0], words if is_denied else [piece], not is_denied)
            parsed.is_labelled = True
            return True
    return False


def read_as_an_answer(text: Text, outline: Outline, catalogue: Catalogue) -> ParsedFollowUp | None:
    """After "make it 30", "the hinges" says where. After "change the hinges", "30" says to what."""
    if not outline.is_waiting:
        return None
    earlier = outline.evidence.context[-1]
    both, cut = Text(f"{earlier.string}\n{text.string}"), len(earlier.string) + 1
    if len(both.tokens) > LONGEST:
        return None
    pieces = pieces_of(both, outline.language, outline, catalogue)
    asked = _only_clause([piece for piece in pieces if piece.end < cut])
    answer = _only_clause([piece for piece in pieces if piece.start >= cut])
    if asked is None or answer is None or answer.verb is not None:
        return None
    if not (answer.figures or answer.free):
        joined = Instruction([*answer.pieces, *asked.pieces], asked.rejected)
    elif not (asked.figures or asked.free or answer.targets) and asked.verb != "drop":
        label = [piece for piece in asked.pieces if piece in asked.targets or piece.means("set")]
        joined = Instruction([*label, Piece(answer.pieces[0].tokens, {"is"}), *answer.pieces])
    else:
        return None
    parsed = read_clauses(both, [joined], outline, catalogue)
    if parsed.unclear or parsed.unplaced or not parsed.changes:
        return None
    changes = [
        _in_its_own_turn(change, text.string, cut, len(outline.evidence.context) - 1)
        for change in parsed.changes
    ]
    return ParsedFollowUp(text, changes, is_labelled=True)


def _only_clause(pieces: list[Piece]) -> Instruction | None:
    clauses = [clause for clause in instructions_in(pieces) if not clause.is_idle or clause.verb]
    return clauses[0] if len(clauses) == 1 else None


def _in_its_own_turn(change: Change, text: str, cut: int, earlier: int) -> Change:
    start = change.quote.start or 0
    if change.clears:
        return replace(change, quote=Quote(text))
    quote = replace(change.quote, start=start - cut) if start >= cut else replace(change.quote, index=earlier)
    return replace(change, quote=quote)
