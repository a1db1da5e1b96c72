"""Add the row that a clause gives, or put it in the place of another."""

from typewriter.answers import Unclear
from typewriter.catalogue.types import Field, Kind
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.outcome import UNKNOWN, Fresh, Reading, span_of
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.references import is_another_item, narrowed, rows_measured, rows_named
from typewriter.conversation.reading.rows import Cells, cells_of
from typewriter.conversation.reading.sorts import is_plainly, may_hold
from typewriter.conversation.routes import Route


def add_row(clause: Clause, outline: Outline, reading: Reading) -> Unclear | bool:
    tables = narrowed(list(outline.tables), lambda table: table.field.required)
    if not tables or not _gives_a_row(clause, tables[0].field, outline):
        return Unclear("relative") if clause.verb == "add" and _adds_to_a_number(clause, outline) else False
    if len(tables) == 1 and (cells := cells_of(clause.pieces, tables[0].field)):
        _write(reading.next_row(tables[0], len(outline.tables[tables[0]])), cells, reading)
    else:
        reading.fresh.append(Fresh(span_of(clause.pieces), UNKNOWN, adds_rows=True))
    return True


def replace_row(clause: Clause, outline: Outline, reading: Reading) -> bool:
    """As in "replace the hinges with 30 brackets at 2,000", and "30 brackets instead of the hinges"."""
    old, new = _sides(clause)
    rows = rows_named(old) or []
    if len(rows) != 1 or not any(piece.is_free for piece in new):
        return False
    cells = cells_of(new, rows[0].field) or {}
    # In "change the paint to 30 canisters", the last word is likelier a unit than another item.
    is_explicit = clause.means("replace") or bool(clause.rejected)
    if len(cells) < 2 or not (is_explicit or sum(map(len, cells.values())) > 2):
        return False
    unit = outline.unit_of(rows[0])
    if unit and unit.field not in cells and any(column.kind is Kind.QUANTITY for column in cells):
        reading.clear(unit.route, old)  # It was the old item's.
    _write(rows[0], cells, reading)
    return True


def _sides(clause: Clause) -> tuple[list[Piece], list[Piece]]:
    if rows_named(clause.rejected) is not None:
        return clause.rejected, clause.pieces
    links = ("to", "with") if clause.means("replace") else ("to",)
    for at, piece in enumerate(clause.pieces):
        if piece.fields and not piece.echoes and not piece.senses:
            break
        if piece.means(*links):
            return clause.pieces[:at], clause.pieces[at + 1 :]
    return [], []


def _gives_a_row(clause: Clause, table: Field, outline: Outline) -> bool:
    header = {slot.field for slot in outline.sample() if slot.row is None}
    cued = [
        member for piece in clause.pieces if not piece.senses for member in piece.fields if member in header
    ]
    numbers = sum(piece.is_number for piece in clause.figures)
    is_cued = any(may_hold(member, figure) for member in cued for figure in clause.figures)
    if is_cued and not (clause.free and numbers > 1):
        return False
    is_listed = rows_named(clause.pieces) is not None and not is_another_item(clause.pieces, outline)
    if clause.verb == "add":
        # "Add delivery, $50" names no date.
        is_named = bool(clause.free or (cued and numbers))
        is_more = is_listed and numbers < 2 and not any(piece.rows for piece in clause.pieces)
        return (is_named and not is_more) or numbers > 1
    if not clause.free or is_listed or not numbers:
        return False
    if not outline.rows or clause.means("also"):
        return True
    if (
        clause.corrects
        or clause.means("is", "to", "only")
        or (numbers == 1 and rows_measured(clause.pieces) and not clause.link)
    ):
        return False
    cells = cells_of(clause.pieces, table) or {}
    return bool(cells) and all(column in cells for column in table.fields.values() if column.required)


def _adds_to_a_number(clause: Clause, outline: Outline) -> bool:
    """As "add 50 metres" does, where there are 500."""
    numbers = [one for one in clause.figures if one.is_number and one.mention and one.mention.mark != "%"]
    cued = {member for piece in clause.pieces for member in piece.fields}
    open_ = [slot for slot in outline.sample() if outline.value(slot) is None]
    fitting = [
        slot
        for slot in open_
        if slot.field in cued
        or (slot in outline.asked and any(is_plainly(slot.field, one) for one in numbers))
    ]
    return bool(numbers) and not fitting


def _write(row: Route, cells: Cells, reading: Reading) -> None:
    for column in (column for column in row.field.fields.values() if column in cells):
        chosen = [choice for member, choice in cells[column][0].choices if member is column]
        reading.set(row.to(column.name), cells[column], chosen[0] if chosen else None)
    reading.is_labelled, reading.rows = True, [row]
