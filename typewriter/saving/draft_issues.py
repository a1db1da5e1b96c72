"""What a draft knows that its payload does not say."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from decimal import Decimal

from typewriter.catalogue.types import DocType
from typewriter.guards.chain import Guarded, guard
from typewriter.payload.cells import Cell, cell_at
from typewriter.results import Draft, Issue
from typewriter.saving.messages import issue
from typewriter.saving.subjects import Subject

_DOUBTS = frozenset({"uncertain_type", "uncertain_value", "per_unit"})


def doubts_of(draft: Draft, doc_type: DocType, guarded: Guarded, language: str) -> Iterator[Issue]:
    """What a person has to see before the draft may be saved."""
    for found in draft.issues:
        if found.code in _DOUBTS or _is_read_now(found.path, draft, doc_type, guarded):
            yield found
    if draft.check and not draft.check.kept and draft.status == "drafted":
        yield issue("check_failed", "", language, f"short_of_{draft.check.shortfall or 'facts'}")


def omissions_of(draft: Draft, doc_type: DocType, told: Collection[tuple[str, str]]) -> Iterator[Issue]:
    """What drafting left out. None of it is in the payload, so none of it stops a save."""
    for found in draft.issues:
        place = cell_at(found.path, doc_type, draft.payload)
        has_value = place is not None and place.value is not None and not place.field.fields
        if found.code not in _DOUBTS and not has_value and (found.path, found.code) not in told:
            yield found


def quotes_read_two_ways(subject: Subject, draft: Draft, guarded: Guarded) -> dict[str, str]:
    """By path: the words that a number was read from, where they could have meant another."""
    quoted, numbers = Cell.document(guarded.doc_type, deepcopy(guarded.payload), draft.sources), {}
    for cell in quoted.leaves():
        if cell.source and cell.source.quote and isinstance(cell.value, int | Decimal):
            numbers[cell.path] = cell.value
            cell.put(cell.source.quote)
    again = guard(
        quoted.value, guarded.doc_type, subject.evidence, sources={}, changed=numbers, keep_rows=True
    )
    return {
        cell.path: cell.stated.text
        for cell in again.cells
        if cell.is_two_way and cell.stated and cell.value == numbers.get(cell.path)
    }


def _is_read_now(path: str, draft: Draft, doc_type: DocType, guarded: Guarded) -> bool:
    """Whether drafting refused a text that reads cleanly away from its sentence, or in another locale."""
    then, now = cell_at(path, doc_type, draft.payload), cell_at(path, doc_type, guarded.payload)
    return bool(then and now and isinstance(then.value, str) and now.value not in (None, then.value))
