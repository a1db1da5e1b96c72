"""Read a follow-up clause by clause. Where the place is not clear, nothing is changed."""

from collections.abc import Sequence

from typewriter.answers import Unclear
from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.clauses import Clause, clauses_of, prose_start
from typewriter.conversation.reading.dropping import drop, keep_only
from typewriter.conversation.reading.figures import UNKNOWN, figures_of, place_figures
from typewriter.conversation.reading.naming import asks_for_a_type, type_meant
from typewriter.conversation.reading.outcome import Fresh, Reading, span_of
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import VERBS, Piece, pieces_of
from typewriter.conversation.reading.prose import place_bare, place_labelled
from typewriter.conversation.reading.references import holders, is_another_item, narrowed, rows_named
from typewriter.conversation.reading.rows import Cells, cells_of
from typewriter.conversation.reading.sorts import may_hold
from typewriter.conversation.routes import Route
from typewriter.mentions.scan import scan

_LONGEST = 300  # tokens; more is a pasted text, and no instruction


def read(text: str, outline: Outline, catalogue: Catalogue) -> Reading:
    reading = Reading(text)
    if len(scan(text).tokens) > _LONGEST:
        reading.fresh.append(Fresh((0, len(text)), UNKNOWN))
        return reading
    clauses = clauses_of(pieces_of(text, outline.readers.language, outline, catalogue))
    said = [clause for clause in clauses if not clause.is_idle]
    for clause in said:
        if unclear := _ClauseReader(clause, outline, reading, is_alone=len(said) == 1).read(catalogue):
            reading.unclear.append(unclear)
    return reading


class _ClauseReader:
    def __init__(self, clause: Clause, outline: Outline, reading: Reading, *, is_alone: bool) -> None:
        self.clause, self.outline, self.reading, self.is_alone = clause, outline, reading, is_alone

    def read(self, catalogue: Catalogue) -> Unclear | None:
        clause, outline, reading = self.clause, self.outline, self.reading
        if name := asks_for_a_type(clause, outline):
            meant = type_meant(name, outline, catalogue)
            reading.doc_type = meant if isinstance(meant, str) else None
            return None if isinstance(meant, str) else meant
        self._skip_own_type()
        head = clause.pieces[: prose_start(clause.pieces)]
        if (
            any(not (piece.is_figure or piece.means("row", "paper")) for piece in clause.targets)
            or clause.figures
            or clause.means("row")
        ):
            reading.verbs += [(piece.start, piece.end) for piece in head if piece.senses & VERBS]
        if any(
            piece.fields and not any(member.draftable for member in piece.fields) and not piece.echoes
            for piece in head
        ) and (clause.free or clause.figures):
            return Unclear("not_ours")
        if any(piece.rows == [] for piece in head) and clause.verb != "add":
            return Unclear("no_row")
        if self._restricts():
            return keep_only(clause, outline, reading)
        if any(piece.means("keep") for piece in head) and not self._gives_a_figure():
            return None
        if clause.verb == "drop" and not self._gives_a_figure():
            return drop(clause, outline, reading) if clause.targets or not clause.means("rest") else None
        return Unclear("relative") if self._is_relative(head) else self._state()

    def _skip_own_type(self) -> None:
        """ "It's a quotation for Orla" has said nothing new until "for"."""
        for piece in self.clause.pieces:
            if self.outline.doc_type.id in piece.types and not (piece.fields or piece.choices):
                piece.types, piece.echoes, piece.senses = [], [], {"filler", "closer"}
        if any(piece.types or piece.means("paper") for piece in self.clause.rejected) and not any(
            piece.is_figure for piece in self.clause.rejected
        ):
            self.clause.rejected = []

    def _restricts(self) -> bool:
        clause = self.clause
        is_only = clause.means("only") and clause.verb is None and not clause.means("is", "to")
        return is_only and not clause.figures and not clause.free and rows_named(clause.pieces) is not None

    def _gives_a_figure(self) -> bool:
        """As "drop the price to 40" does, and "drop the 10% discount" does not."""
        clause = self.clause
        figures = figures_of(clause, self.outline)
        is_led = any(piece.means("to", "is") for figure in figures for piece in figure.before[-1:])
        is_new = any(not holders(figure.piece, self.outline) for figure in figures)
        return is_new and (is_led or clause.verb != "drop" or rows_named(clause.pieces) is not None)

    def _is_relative(self, head: Sequence[Piece]) -> bool:
        """Whether it gives a difference, where a draft may hold only what was said."""
        clause = self.clause
        if not clause.figures or (clause.free and clause.verb == "add"):
            return not clause.free and any(piece.means("relative") and not piece.fields for piece in head)
        for figure in figures_of(clause, self.outline):
            lead = [piece for piece in figure.before if not piece.means("article")][-1:]
            if not figure.piece.is_number or any(piece.means("to") for piece in lead):
                continue
            is_by = (
                clause.verb == "set"
                and any(piece.means("by") for piece in lead)
                and not clause.means("replace")
            )
            is_taken = clause.verb == "drop"
            if (
                is_by
                or is_taken
                or any(
                    piece.means("relative") and not piece.echoes
                    for piece in (*figure.before, *figure.after[:2])
                )
            ):
                return True
        return False

    def _state(self) -> Unclear | None:
        clause, outline, reading = self.clause, self.outline, self.reading
        if self._replaces_a_row() or self._says_yes():
            return None
        if placed := place_labelled(clause, outline, reading):
            return None if placed is True else placed
        if (table := self._table_for_a_row()) is not None:
            self._add_row(table)
            return None
        unclear = UNKNOWN
        if clause.figures:
            if clause.verb == "add" and self._adds_to_a_number():
                return Unclear("relative")
            if (found := place_figures(clause, outline, reading)) is not UNKNOWN:
                return found
        if placed := place_bare(clause, outline, reading, is_alone=self.is_alone):
            return None if placed is True else placed
        if clause.free or clause.figures:
            is_chatter = not (self.is_alone or clause.figures or clause.verb)
            reading.fresh.append(
                Fresh(
                    span_of(clause.pieces),
                    None if is_chatter else unclear,
                    displaces=clause.corrects and not clause.figures,
                )
            )
            return None
        named = [
            slot.route.path
            for slot in outline.slots
            if any(slot.field in one.fields for one in clause.targets)
        ]
        return (
            Unclear("no_value", tuple(named)) if clause.verb or (self.is_alone and clause.targets) else None
        )

    def _says_yes(self) -> bool:
        """A yes-or-no field that is named, or denied, with no value."""
        clause = self.clause
        for piece in (*clause.pieces, *clause.rejected):
            slots = [slot for slot in self.outline.slots if slot.field in piece.fields and slot.row is None]
            if len(slots) == 1 and slots[0].field.kind is Kind.BOOLEAN and not clause.figures:
                is_denied = piece in clause.rejected or clause.means("no")
                self.reading.set(
                    slots[0].route,
                    clause.rejected or (clause.pieces if is_denied else [piece]),
                    not is_denied,
                )
                return True
        return False

    def _adds_to_a_number(self) -> bool:
        """ "Add 50 metres", where there are 500."""
        figures = [figure for figure in figures_of(self.clause, self.outline) if figure.piece.is_number]
        open_ = [slot for slot in self.outline.slots if self.outline.value(slot) is None]
        cued = {member for piece in self.clause.pieces for member in piece.fields}
        fills = any(
            slot.field in cued and may_hold(slot.field, one.piece) for slot in open_ for one in figures
        )
        is_a_rate = any(one.piece.mention and one.piece.mention.mark == "%" for one in figures)
        return bool(figures) and not fills and not is_a_rate

    def _replaces_a_row(self) -> bool:
        """ "Replace the hinges with 30 brackets at 2,000", and "30 brackets instead of the hinges"."""
        clause = self.clause
        links = ("to", "with") if clause.means("replace") else ("to",)
        cut = next((at for at, piece in enumerate(clause.pieces) if piece.means(*links)), None)
        old, new = clause.rejected, clause.pieces
        if rows_named(old) is None and cut is not None:
            old, new = new[:cut], new[cut + 1 :]
        rows = (
            rows_named(old)
            if old is clause.rejected or not any(piece.fields and not piece.echoes for piece in old)
            else None
        )
        if (
            not rows
            or len(rows) > 1
            or not any(piece.is_free for piece in new)
            or not any(piece.is_figure for piece in new)
        ):
            return False
        cells = cells_of(new, rows[0].field)
        # In "change the paint to 30 canisters", the last word is likelier a unit than another item.
        if (
            not cells
            or len(cells) < 2
            or (
                len(cells) == 2
                and not (clause.means("replace") or clause.rejected)
                and sum(map(len, cells.values())) == 2
            )
        ):
            return False
        self._write(rows[0], cells)
        return True

    def _table_for_a_row(self) -> Route | None:
        clause, outline = self.clause, self.outline
        tables = narrowed(list(outline.tables), lambda table: table.field.required)
        header = [slot.field for slot in outline.slots if slot.row is None]
        names_a_field = any(
            member in header and may_hold(member, figure)
            for piece in clause.pieces
            for member in piece.fields
            for figure in clause.figures
        )
        is_new = bool(clause.free) or any(
            piece.types
            or (
                piece.fields
                and not names_a_field
                and not piece.senses
                and all(one in header for one in piece.fields)
            )
            for piece in clause.pieces
        )
        is_priced = sum(piece.is_number for piece in clause.figures) > 1
        if not tables or (names_a_field and not (clause.free and is_priced)):
            return None
        if clause.verb == "add":
            return tables[0] if is_new or is_priced else None
        is_listed = rows_named(clause.pieces) is not None and not is_another_item(clause.pieces, outline)
        if not clause.free or is_listed or not any(piece.is_number for piece in clause.figures):
            return None
        if not outline.rows or clause.means("also"):
            return tables[0]
        cells = (
            None if clause.corrects or clause.means("is", "to") else cells_of(clause.pieces, tables[0].field)
        )
        is_whole = cells and all(
            column in cells for column in tables[0].field.fields.values() if column.required
        )
        return tables[0] if is_whole else None

    def _add_row(self, table: Route) -> None:
        clause, reading = self.clause, self.reading
        if cells := cells_of(clause.pieces, table.field):
            self._write(reading.next_row(table, len(self.outline.tables[table])), cells)
        else:
            reading.fresh.append(Fresh(span_of(clause.pieces), UNKNOWN, adds_rows=True))

    def _write(self, row: Route, cells: Cells) -> None:
        for column, pieces in cells.items():
            chosen = [choice for member, choice in pieces[0].choices if member is column]
            self.reading.set(row.to(column.name), pieces, chosen[0] if chosen else None)
        self.reading.is_labelled, self.reading.rows = True, [row]
