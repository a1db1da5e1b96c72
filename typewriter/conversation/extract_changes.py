"""Find what a follow-up asks for: from a model that can tell, or by reading it, with any model's help."""

from collections.abc import Iterator
from dataclasses import replace

from typewriter.catalogue.types import Kind
from typewriter.conversation.parser.outcome import ParsedFollowUp, UnplacedClause
from typewriter.conversation.parser.outline import Outline
from typewriter.drafting.assessment import texts_in
from typewriter.drafting.calls import Steps
from typewriter.drafting.job import Job
from typewriter.guards.chain import guard
from typewriter.models.answers import Change, Revision, Unclear
from typewriter.models.protocol import Model, Reviser
from typewriter.payload.cells import Cell
from typewriter.payload.quote import Quote
from typewriter.text.text import Text

_MOST_CALLS = 8  # for one follow-up


def revision_by(model: Model, job: Job, outline: Outline, parsed: ParsedFollowUp) -> Steps[Revision]:
    if isinstance(model, Reviser):
        asked = (*outline.missing, *(slot.path for slot in outline.slots if slot in outline.asked))
        return (
            yield from job.revise(
                model, outline.doc_type, outline.document.value, tuple(dict.fromkeys(asked))
            )
        )
    parsed = replace(parsed, changes=list(parsed.changes), added=dict(parsed.added))
    unclear, doubted = list(parsed.unclear), []
    for unplaced in parsed.unplaced[:_MOST_CALLS] if parsed.doc_type is None else ():
        found = yield from _extracted(unplaced, model, job, outline, parsed)
        parsed.changes += [change for change, _ in found]
        doubted += [change.path for change, is_doubted in found if is_doubted]
        unclear += [unplaced.otherwise] if unplaced.otherwise and not found else []
    unclear += [Unclear("unknown")] if len(parsed.unplaced) > _MOST_CALLS else []
    return Revision(
        changes=tuple(parsed.changes),
        doc_type=parsed.doc_type,
        unclear=tuple(unclear),
        doubts=tuple(doubted),
    )


def _extracted(
    unplaced: UnplacedClause, model: Model, job: Job, outline: Outline, parsed: ParsedFollowUp
) -> Steps[list[tuple[Change, bool]]]:
    """The changes that a model finds in one clause, each with whether it is in doubt.

    The model is shown the clause alone, so that it cannot bring back what an earlier turn said.
    """
    (start, end), doc_type = unplaced.span, outline.doc_type
    clause = job.evidence.with_request(Text(parsed.text.string[start:end]))
    answer = yield from replace(job, evidence=clause, cited=()).extract(model, doc_type)
    stated = guard(answer.payload, doc_type, clause, changed=(), keep_rows=True).document.leaves()
    doubted, settled = texts_in(answer.doubts), {change.path for change in parsed.changes}
    found = []

    def is_wanted(place: Cell) -> bool:
        """Whether the draft asked for a sum, or the words are a whole request."""
        return len(stated) > 2 or (place.path in outline.missing and place.field.kind is Kind.MONEY)

    for cell, place in _places(stated, unplaced, outline, parsed):
        is_doubted, source, value = cell.path in doubted, cell.source, cell.value
        is_open = place.value is None or unplaced.displaces
        is_sure = cell.row is not None or (
            not is_doubted and (is_wanted(place) or _speaks_for_itself(cell, value.text))
        )
        if source and is_open and is_sure and place.path not in settled:
            quote = Quote(source.quote or "", value.choice, start + (source.start or 0))
            found.append((Change(place.path, quote), is_doubted))
    return found


def _speaks_for_itself(cell: Cell, words: str) -> bool:
    """With no cue, a sum could be any sum, and words in lower case are likelier a remark than a name."""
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
