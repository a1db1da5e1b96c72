"""Turn what a model finds in a clause that the parser could not place into changes."""

from collections.abc import Iterator, Sequence

from typewriter.catalogue.types import Kind
from typewriter.follow_ups.outcome import ParsedFollowUp, UnplacedClause
from typewriter.follow_ups.outline import Outline
from typewriter.guards.chain import guard
from typewriter.payload.cells import Cell
from typewriter.payload.quote import FieldChange, Quote


def changes_from(
    payload: object,
    doubted: Sequence[str],
    unplaced: UnplacedClause,
    outline: Outline,
    parsed: ParsedFollowUp,
) -> list[tuple[FieldChange, bool]]:
    """The changes in a model's answer for one clause, each with whether it is in doubt."""
    clause = outline.evidence.with_request(parsed.text.excerpt(*unplaced.span))
    stated = guard(payload, outline.doc_type, clause, changed=(), keep_rows=True).document.leaves()
    settled, found = {change.path for change in parsed.changes}, []
    for cell, place in _places(stated, unplaced, outline, parsed):
        is_doubted, source = cell.path in doubted, cell.source
        # The draft asked for a sum, or the words are a whole request.
        is_wanted = len(stated) > 2 or (place.path in outline.missing and place.field.kind is Kind.MONEY)
        is_sure = cell.row is not None or (
            not is_doubted and (is_wanted or _speaks_for_itself(cell, cell.value.text))
        )
        if source and is_sure and (place.value is None or unplaced.displaces) and place.path not in settled:
            quote = Quote(source.quote or "", cell.value.choice, unplaced.span[0] + (source.start or 0))
            found.append((FieldChange(place.path, quote), is_doubted))
    return found


def _speaks_for_itself(cell: Cell, words: str) -> bool:
    """Whether the words need no cue. A sum could be any sum, and a name in lower case a remark."""
    return cell.field.kind is not Kind.MONEY and not (cell.field.kind is Kind.NAME and words.islower())


def _places(
    cells: list[Cell], unplaced: UnplacedClause, outline: Outline, parsed: ParsedFollowUp
) -> Iterator[tuple[Cell, Cell]]:
    """Each cell of the answer with its place in the draft, where rows follow those that are there."""
    rows: dict[Cell, Cell] = {}
    for cell in cells:
        if (row := cell.row) is None:
            if not unplaced.adds_rows:
                yield cell, cell.within(outline.document.value)
            continue
        table = next((table for table in outline.tables if table == row.parent), None)
        if table and (unplaced.adds_rows or not outline.tables[table]):
            if row not in rows:
                rows[row] = parsed.next_row(table, len(outline.tables[table]))
            if place := rows[row].at(cell.path.removeprefix(row.path)):
                yield cell, place
