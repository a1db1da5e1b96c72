"""Give each new number, date, code, currency and choice of a clause its place."""

from typewriter.answers import Unclear
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.figures import Figure, figures_of
from typewriter.conversation.reading.narrowing import REACH, Narrowing
from typewriter.conversation.reading.outcome import Reading, which
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.references import is_another_item, rows_named
from typewriter.conversation.reading.slots import Slot
from typewriter.conversation.routes import Route
from typewriter.guards.units import same_unit


def place_figures(clause: Clause, outline: Outline, reading: Reading) -> Unclear | bool:
    """Set them all, or none. False where the draft has no place for one."""
    placed: list[tuple[Figure, list[Slot]]] = []
    rows = None
    for figure in figures_of(clause, outline):
        rows = _rows_of(figure, clause, rows)
        narrowing = Narrowing(figure, clause, outline, {slot for _, slots in placed for slot in slots})
        if not (slots := narrowing.slots(rows, reading.rows)):
            return False
        if rows and is_another_item([*figure.before, *figure.after], outline):
            return Unclear("no_row")
        reading.is_labelled |= narrowing.is_named
        if len(slots) > 1 and not (clause.means("all") and len({slot.field for slot in slots}) == 1):
            return which([slot.route for slot in slots])
        placed.append((figure, slots))
        rows = rows or [slot.row for slot in slots if slot.row] or None
    for figure, slots in placed:
        for slot in slots:
            _set(figure, slot, outline, reading)
        reading.rows = [slot.row for slot in slots if slot.row]
    return bool(placed)


def _rows_of(figure: Figure, clause: Clause, earlier: list[Route] | None) -> list[Route] | None:
    # "30 hinges" is about the hinges, whatever came before it.
    counted = [piece for piece in figure.after[:REACH] if piece.echoes or piece.rows is not None]
    around = (figure.before, figure.after, clause.rejected) if earlier is None else (counted, figure.before)
    return next(filter(None, map(rows_named, around)), earlier)


def _set(figure: Figure, slot: Slot, outline: Outline, reading: Reading) -> None:
    chosen = [choice for member, choice in figure.piece.choices if member is slot.field]
    reading.set(slot.route, [figure.piece], chosen[0] if chosen else None)
    column = outline.unit_of(slot.row)
    if column and figure.unit and slot.field.kind is Kind.QUANTITY:
        is_in_the_name = any(one.row == slot.row and one != column for one in figure.unit.echoes)
        old = outline.value(column)
        if not (same_unit(old, figure.unit.text) if old else is_in_the_name):
            reading.set(column.route, [figure.unit])
