"""Hold a revision to the guards, and make what survives of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from typewriter.catalogue.types import Kind
from typewriter.conversation.editor import DraftEditor
from typewriter.drafting.messages import field_label, sentence
from typewriter.errors import InputTooLarge
from typewriter.formats.pointers import is_within
from typewriter.guards.ledger.account import FollowUp
from typewriter.kinds.date import in_the_month_of
from typewriter.models.answers import Revision, texts_in
from typewriter.payload.cells import Cell, cell_at
from typewriter.payload.quote import FieldChange, Quote, Unclear
from typewriter.results import Issue
from typewriter.support.limits import TABLE_ROWS
from typewriter.text.text import Text


@dataclass(slots=True)
class Applied:
    unclear: list[Unclear] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def apply(revision: Revision, editor: DraftEditor, *, is_an_answer: bool) -> Applied:
    """Make the changes that pass the guards. An answer to an unclear turn may take values from that turn."""
    applied, request = Applied(list(revision.unclear)), editor.evidence.request.quotes
    quotes: dict[Cell, object] = {}
    cleared = []
    for change in revision.changes:
        cell = _cell_for(change, editor, len(revision.changes))
        if isinstance(cell, Unclear):
            applied.unclear.append(cell)
        elif not change.clears:
            quotes[cell] = change.quote
        elif change.quote.text.strip() and request.find(change.quote.text.strip()):
            cleared.append(cell)
        else:
            applied.unclear.append(Unclear("unknown"))
    for cell in cleared:
        editor.clear(cell)
    quotes = {cell: quote for cell, quote in quotes.items() if not _is_in_a_dropped_row(cell, cleared)}
    doubted = _write(
        quotes, editor, applied, len(editor.evidence.context) - 1 if is_an_answer else None
    ) + texts_in(revision.doubts)
    _follow_the_mark(editor)
    about = [path for one in applied.unclear for path in one.paths]
    editor.settle(
        FollowUp(editor.before, is_understood=not applied.unclear and bool(revision.changes), about=about)
    )
    applied.doubts = [editor.moves.of(path) for path in dict.fromkeys(doubted) if path in editor.written]
    editor.issues += _doubts(applied.doubts, editor)
    return applied


def _cell_for(change: FieldChange, editor: DraftEditor, most_new_rows: int) -> Cell | Unclear:
    cell = editor.before.at(change.path)
    if cell is None or not (cell.is_leaf or change.clears):
        return Unclear("unknown")
    if not cell.is_draftable:
        return Unclear("not_ours")
    for holder, item in pairwise(cell.lineage):
        if not isinstance(item.key, int):
            continue
        if item.key >= len(holder.value or ()) + (0 if change.clears else most_new_rows):
            return Unclear("no_row")
        if item.key >= TABLE_ROWS:
            raise InputTooLarge(
                f"A table may have {TABLE_ROWS:,} rows, and {change.path!a:.80} would be past that."
            )
    return cell


def _is_in_a_dropped_row(cell: Cell, cleared: list[Cell]) -> bool:
    return any(isinstance(one.key, int) and is_within(cell.path, one.path) for one in cleared)


def _write(
    quotes: dict[Cell, object], editor: DraftEditor, applied: Applied, answered: int | None
) -> list[str]:
    """Write the quotes that are grounded. Gives the paths of those that only an earlier text bears out."""
    grounded, doubted = editor.grounded(quotes), []
    for cell, (stated, source) in grounded.items():
        old = cell.value_in(editor.before.value)
        if source.index in (None, answered) or old is None:
            editor.write(cell, in_the_month_of(old, stated, cell.field, editor.evidence), source)
        elif stated.text != old and source != editor.sources.get(cell.path):
            editor.write(cell, stated, source)
            doubted.append(cell.path)
    if lost := [cell.path for cell in quotes if cell not in grounded]:
        applied.unclear.append(Unclear("no_value", tuple(lost)))
    return doubted


def _follow_the_mark(editor: DraftEditor) -> None:
    """Set the currency by a new amount's mark ("make it €600"), unless other amounts are in another."""
    currencies = [editor.before.to(member.name) for member in editor.before.of_kind(Kind.CURRENCY)]
    if len(currencies) != 1 or not currencies[0].field.draftable or currencies[0].path in editor.written:
        return
    (currency,) = currencies
    amounts = [cell for cell in editor.written.values() if cell.field.kind is Kind.MONEY]
    marked = {cell: mark for cell in amounts if (mark := editor.mark_of(cell))}
    old = currency.value_in(editor.payload)
    if len(set(marked.values())) != 1 or old in marked.values():
        return
    if old is not None and len(editor.amounts()) > len(amounts):
        return
    source = editor.sources[next(iter(marked)).path]
    for mention in Text(source.quote or "").mentions[:1]:
        quote = Quote(mention.mark or "", start=source.start, index=source.index)
        for cell, (stated, found) in editor.grounded({currency: quote}).items():
            editor.write(cell, stated, found)


def _doubts(paths: list[str], editor: DraftEditor) -> Iterator[Issue]:
    language, flagged = editor.evidence.language, {issue.path for issue in editor.issues}
    for path in paths:
        if path not in flagged and (place := cell_at(path, editor.doc_type, editor.payload)):
            message = sentence(language, "uncertain_value", field=field_label(place, language))
            yield Issue(code="uncertain_value", path=path, message=message)
