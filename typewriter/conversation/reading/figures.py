"""Give each new number, date, code, currency and choice of a clause its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from typewriter.answers import Unclear
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.outcome import Reading, which
from typewriter.conversation.reading.outline import Outline, Slot
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.references import holders, is_another_item, narrowed, rows_named
from typewriter.conversation.reading.sorts import is_plainly, may_hold, nearest_in_size
from typewriter.conversation.routes import Route
from typewriter.guards.units import measure_named, measure_of, same_unit

UNKNOWN = Unclear("unknown")
_LINKS = ("is", "to", "with", "filler", "article", "instead", "at", "only", "closer", "from")
_REACH = 3  # pieces after a figure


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


def place_figures(clause: Clause, outline: Outline, reading: Reading) -> Unclear | None:
    """Set them all, or none."""
    placed: list[tuple[Figure, list[Slot]]] = []
    rows = None
    for figure in figures_of(clause, outline):
        rows = _rows_of(figure, clause, rows)
        taken = [slot for _, slots in placed for slot in slots]
        found = _Placing(figure, clause, outline, reading).slots(rows, taken)
        if isinstance(found, Unclear):
            return found
        placed.append((figure, found))
        rows = rows or [slot.row for slot in found if slot.row] or None
    for figure, slots in placed:
        for slot in slots:
            _set(figure, slot, outline, reading)
        reading.rows = [slot.row for slot in slots if slot.row]
    return None if placed else UNKNOWN


def _set(figure: Figure, slot: Slot, outline: Outline, reading: Reading) -> None:
    chosen = [choice for member, choice in figure.piece.choices if member is slot.field]
    reading.set(slot.route, [figure.piece], chosen[0] if chosen else None)
    column = outline.unit_of(slot.row)
    if column and figure.unit and slot.field.kind is Kind.QUANTITY:
        is_in_the_name = any(one.row == slot.row and one != column for one in figure.unit.echoes)
        old = outline.value(column)
        if not (same_unit(old, figure.unit.text) if old else is_in_the_name):
            reading.set(column.route, [figure.unit])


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
    has_end = any("end" in slot.field.roles for slot in outline.slots)
    is_moved = any(one.means("to") and "end" not in one.roles and not one.text.isascii() for one in between)
    opens = next(
        one for one in clause.pieces if one.is_figure or one.means("from", "is") or len(one.tokens) > 1
    )
    return has_end and not (names_start or is_moved) and (clause.verb != "set" or not opens.is_figure)


def _rows_of(figure: Figure, clause: Clause, earlier: list[Route] | None) -> list[Route] | None:
    # "30 hinges" is about the hinges, whatever came before it.
    beside = [piece for piece in figure.after[:_REACH] if piece.echoes or piece.rows is not None]
    for words in (
        figure.before if earlier is None else [],
        beside,
        figure.before,
        figure.after,
        clause.rejected,
    ):
        if (rows := rows_named(words)) is not None and (words is not figure.after or earlier is None):
            return rows
    return earlier


class _Placing:
    """Narrows the places that could hold a figure, by the surest signs first."""

    def __init__(self, figure: Figure, clause: Clause, outline: Outline, reading: Reading) -> None:
        self.figure, self.clause, self.outline, self.reading = figure, clause, outline, reading
        self.is_named = False

    def slots(self, rows: list[Route] | None, taken: list[Slot]) -> list[Slot] | Unclear:
        figure, outline = self.figure, self.outline
        if rows == []:
            return Unclear("no_row")
        slots = [slot for slot in outline.slots if may_hold(slot.field, figure.piece) and slot not in taken]
        slots = self._by_old_value(self._by_row(self._by_unit(self._by_cue(slots)), rows))
        if not self.is_named:
            slots = [slot for slot in slots if is_plainly(slot.field, figure.piece) or slot in outline.asked]
        if not slots or (not self.is_named and self._is_about_something_else()):
            return UNKNOWN
        if rows and is_another_item([*figure.before, *figure.after], outline):
            return Unclear("no_row")
        self.reading.is_labelled |= self.is_named
        slots = self._by_circumstance(self._by_hint(slots), taken)
        is_for_all = self.clause.means("all") and len({slot.field for slot in slots}) == 1
        return slots if len(slots) == 1 or is_for_all else which([slot.route for slot in slots])

    def _by_cue(self, slots: list[Slot]) -> list[Slot]:
        fitting = {slot.field for slot in slots}
        figure = self.figure
        leading = [piece for piece in reversed(figure.before) if fitting.intersection(piece.fields)]
        trailing = [piece for piece in figure.after[:_REACH] if fitting.intersection(piece.fields)][:1]
        for cue in leading or trailing:
            slots = narrowed(slots, lambda slot: slot.field in cue.fields)  # noqa: B023
            self.is_named = True
        if trailing and not leading:  # It is spent, and says nothing of the next figure.
            figure.after[figure.after.index(trailing[0])] = Piece(
                trailing[0].tokens, trailing[0].senses | {"filler"}
            )
        return slots

    def _by_unit(self, slots: list[Slot]) -> list[Slot]:
        mention, unit = self.figure.piece.mention, self.figure.unit
        if mention and mention.per:
            slots = narrowed(slots, lambda slot: "price" in slot.field.roles)
            return narrowed(slots, lambda slot: self._is_in(mention.per or "", slot))
        if unit is None:
            return slots
        slots = [slot for slot in slots if slot.field.kind is Kind.QUANTITY]
        measured = [slot for slot in slots if self._is_in(unit.text, slot)]
        # A row that is named may be given another unit.
        if measured and rows_named(self.clause.pieces) is None:
            self.is_named = True
            return measured
        is_a_time = unit.word_class == "DURATION"
        return measured if is_a_time else [slot for slot in slots if slot.row or not measure_of(slot.field)]

    def _is_in(self, unit: str, slot: Slot) -> bool:
        column = self.outline.unit_of(slot.row)
        own = self.outline.value(column) if column else None
        if isinstance(own, str):
            return same_unit(own, unit)
        measure = measure_of(slot.field)
        return (measure is not None and measure == measure_named(unit)) or any(
            same_unit(unit, cue) for cue in slot.field.cues
        )

    def _by_row(self, slots: list[Slot], rows: list[Route] | None) -> list[Slot]:
        if rows is None:
            return slots
        cells = [slot for slot in slots if slot.row in rows]
        if not cells and self.is_named and len(self.outline.rows) == 1:
            return slots
        cells = (
            cells
            if self.is_named
            else narrowed(cells, lambda slot: is_plainly(slot.field, self.figure.piece))
        )
        self.is_named = True
        return cells

    def _by_old_value(self, slots: list[Slot]) -> list[Slot]:
        for old in self.figure.olds:
            held = holders(old, self.outline)
            same = [slot for slot in slots if slot in held]
            beside = [slot for slot in slots if slot.row and any(slot.row == one.row for one in held)]
            if same or beside:
                slots, self.is_named = same or beside, True
            elif not self.is_named:
                return []
        return slots

    def _is_about_something_else(self) -> bool:
        """Whether the words next to it name a thing that has no place for it: "shipping is 50"."""
        figure = self.figure
        said = [piece for piece in figure.before if not piece.means(*_LINKS) and not piece.is_mark]
        names = [piece for piece in said[-2:] if piece.is_free or (piece.fields and not piece.senses)]
        if figure.piece.is_number:
            counted = figure.after[bool(figure.unit) :][:2]
            return (
                bool(names and said[-1] in names)
                or any(piece.is_free for piece in counted)
                or bool(names and said[-1].kinds)
            )
        is_labelled = bool(names and said[-1].kinds) or any(piece.means("is") for piece in figure.before[-1:])
        return (
            is_labelled
            and any(piece in said[-2:] and (piece is said[-1] or said[-1].kinds) for piece in names)
            and not said[-1].roles
        )

    def _by_hint(self, slots: list[Slot]) -> list[Slot]:
        figure = self.figure
        for piece in (*reversed(figure.before), *figure.after[:1]):
            roles = piece.roles if piece in figure.before else set()
            slots = narrowed(slots, lambda slot: roles.intersection(slot.field.roles))  # noqa: B023
            slots = narrowed(slots, lambda slot: slot.field.kind in piece.kinds)  # noqa: B023
        if any(piece.means("at") for piece in figure.before[-1:]) and figure.piece.is_number:
            slots = narrowed(slots, lambda slot: "price" in slot.field.roles)
        is_a_count = any(piece.means("times") for piece in figure.before[-1:]) or any(
            slot.row for piece in figure.after[:1] for slot in piece.echoes
        )
        return narrowed(slots, lambda slot: slot.field.kind is Kind.QUANTITY) if is_a_count else slots

    def _by_circumstance(self, slots: list[Slot], taken: list[Slot]) -> list[Slot]:
        outline, piece = self.outline, self.figure.piece
        if len(self.clause.figures) > 1 and not self.figure.olds:
            role = "end" if any("start" in slot.field.roles for slot in taken) else "start"
            slots = narrowed(slots, lambda slot: role in slot.field.roles)
        slots = narrowed(slots, lambda slot: slot.row in self.reading.rows)
        if self.clause.means("all"):
            columns = self._by_size([slot for slot in slots if slot.row == slots[0].row])
            return [slot for slot in slots if any(slot.field is column.field for column in columns)]
        slots = narrowed(slots, lambda slot: slot in outline.asked and self._answers(slot))
        if self.clause.verb != "add":
            slots = narrowed(slots, lambda slot: outline.value(slot) is not None)
        if not self.clause.corrects and not self.is_named:
            slots = narrowed(slots, lambda slot: outline.value(slot) is None)
        recent = [slot for slot in outline.slots if outline.is_recent(slot)]
        slots = narrowed(slots, lambda slot: slot.row and any(slot.row == one.row for one in recent))
        slots = self._by_size(slots) if piece.is_number else slots
        return narrowed(slots, outline.is_recent)

    def _answers(self, slot: Slot) -> bool:
        """ "Make it 600" is no answer to a missing price, where there is a 500 to change."""
        return self.outline.value(slot) is not None or not self.clause.corrects

    def _by_size(self, slots: list[Slot]) -> list[Slot]:
        """Between a row's own figures only. Which row is meant is never judged by size."""
        if len({slot.row for slot in slots}) > 1 or slots[0].row is None or not self.figure.piece.mention:
            return slots
        return nearest_in_size(self.figure.piece.mention, slots, self.outline)
