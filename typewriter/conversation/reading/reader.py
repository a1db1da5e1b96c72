"""Read a follow-up clause by clause. Where the place is not clear, nothing is changed."""

from collections.abc import Sequence

from typewriter.answers import Unclear
from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading import intents
from typewriter.conversation.reading.adding import add_row, replace_row
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.cutting import pieces_of
from typewriter.conversation.reading.dropping import drop, keep_only
from typewriter.conversation.reading.naming import asks_for_a_type, pass_over_own_type, type_meant
from typewriter.conversation.reading.outcome import UNKNOWN, Fresh, Reading, span_of
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.placing import place_figures
from typewriter.conversation.reading.prose import place_bare, place_labelled
from typewriter.conversation.reading.references import rows_named
from typewriter.conversation.reading.splitting import clauses_of
from typewriter.mentions.scan import scan

LONGEST = 300  # tokens; more is a pasted text, and no instruction


def read(text: str, outline: Outline, catalogue: Catalogue) -> Reading:
    if len(scan(text).tokens) > LONGEST:
        return Reading(text, fresh=[Fresh((0, len(text)), UNKNOWN)])
    return read_clauses(
        text, clauses_of(pieces_of(text, outline.language, outline, catalogue)), outline, catalogue
    )


def read_clauses(text: str, clauses: Sequence[Clause], outline: Outline, catalogue: Catalogue) -> Reading:
    reading = Reading(text, enquires=intents.enquires(text, clauses))
    is_alone = sum(bool(clause.verb) or not clause.is_idle for clause in clauses) <= 1
    for clause in clauses:
        if name := asks_for_a_type(clause, outline):
            reading.verbs += [(piece.start, piece.end) for piece in clause.pieces if piece.means("amend")]
            meant = type_meant(name, outline, catalogue)
            if isinstance(meant, str):
                reading.doc_type = meant
            else:
                reading.unclear.append(meant)
        elif (
            not pass_over_own_type(clause, outline) or clause.figures or clause.free or clause.verb == "drop"
        ):
            changes, fresh = len(reading.changes), len(reading.fresh)
            if unclear := _read_clause(clause, outline, reading, is_alone=is_alone):
                reading.unclear.append(unclear)
            elif len(reading.changes) == changes and clause.free:
                is_told = any(one.otherwise for one in reading.fresh[fresh:])
                reading.remarks += [] if is_told else [span_of(clause.pieces)]
    reading.seeks_approval = any(map(intents.seeks_approval, clauses))
    reading.asks_for_nothing = intents.asks_for_nothing(clauses, outline)
    return reading


def _read_clause(clause: Clause, outline: Outline, reading: Reading, *, is_alone: bool) -> Unclear | None:
    drops = clause.verb == "drop" and not intents.gives_a_figure(clause, outline)
    if clause.is_idle and not (drops and clause.means("row")):
        reading.verbs += [(piece.start, piece.end) for piece in clause.pieces if piece.means("amend")]
        is_lost = drops or clause.means("undo") or (clause.verb and is_alone and not reading.changes)
        return UNKNOWN if is_lost else None
    if intents.is_about_the_contents(clause):
        edits = (piece for piece in clause.head if piece.means("drop", "amend") or (drops and piece.fields))
        reading.verbs += [(piece.start, piece.end) for piece in edits]
    if intents.forbids(clause):
        return None
    if intents.names_anothers_field(clause):
        return Unclear("not_ours")
    if clause.verb != "add" and any(piece.rows == [] for piece in clause.head):
        return Unclear("no_row")
    if intents.restricts(clause, is_alone=is_alone):
        return keep_only(clause, outline, reading)
    if intents.keeps(clause, outline):
        reading.rows = rows_named(clause.pieces) or []
        return None
    if drops:
        return drop(clause, outline, reading)
    if intents.is_relative(clause, outline):
        return Unclear("relative")
    return _state(clause, outline, reading, is_alone=is_alone)


def _state(clause: Clause, outline: Outline, reading: Reading, *, is_alone: bool) -> Unclear | None:
    """Each way to place a value is tried in turn. It gives True, what is unclear, or False to pass it on."""
    placed = (
        replace_row(clause, outline, reading)
        or _place_yes_or_no(clause, outline, reading)
        or place_labelled(clause, outline, reading)
        or add_row(clause, outline, reading)
        or place_figures(clause, outline, reading)
        or place_bare(clause, outline, reading, is_alone=is_alone)
    )
    if placed:
        return None if placed is True else placed
    reading.rows = rows_named(clause.pieces) or reading.rows
    reading.is_about_the_draft |= any(not piece.types for piece in clause.targets)
    if clause.free or clause.figures:
        is_chatter = not (is_alone or clause.figures or clause.verb)
        if is_chatter and not any(
            piece.is_capitalised for piece in clause.free if piece is not clause.pieces[0]
        ):
            return None
        displaces = clause.corrects and not clause.figures
        reading.fresh.append(
            Fresh(span_of(clause.pieces), None if is_chatter else UNKNOWN, displaces=displaces)
        )
        return None
    cued = {member for piece in clause.targets for member in piece.fields}
    named = tuple(slot.route.path for slot in outline.sample() if slot.field in cued)
    is_a_remark = not clause.verb or clause.pieces[0] in clause.targets
    return Unclear("no_value", named) if is_alone or not is_a_remark else None


def _place_yes_or_no(clause: Clause, outline: Outline, reading: Reading) -> bool:
    for piece in () if clause.figures else (*clause.pieces, *clause.rejected):
        slots = [slot for slot in outline.sample() if slot.field in piece.fields and slot.row is None]
        if len(slots) == 1 and slots[0].field.kind is Kind.BOOLEAN:
            is_denied = piece in clause.rejected or clause.means("no")
            words = clause.rejected if piece in clause.rejected else clause.pieces
            reading.set(slots[0].route, words if is_denied else [piece], not is_denied)
            reading.is_labelled = True
            return True
    return False
