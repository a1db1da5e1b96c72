"""Give a draft another type, or its first. What the new type declares carries over as it is."""

from collections.abc import Mapping
from dataclasses import replace

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.conversation.carry_over import (
    are_alike,
    carried_into,
    doubts_on_arrival,
    payload_of,
    same_place,
)
from typewriter.conversation.editor import DraftEditor
from typewriter.conversation.host_values import fill_defaults
from typewriter.conversation.turn_check import check_without
from typewriter.conversation.turns import in_context, turn_indexes
from typewriter.drafting.assessment import examine, workings_of
from typewriter.drafting.calls import Steps, name_of
from typewriter.drafting.job import Job
from typewriter.drafting.several_documents import named_requests
from typewriter.follow_ups.field_compatibility import is_plainly
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.pieces import Piece
from typewriter.follow_ups.repeats import without_repeat
from typewriter.formats.pointers import TYPE_PATH
from typewriter.guards.chain import guard
from typewriter.models.protocol import Model
from typewriter.payload.cells import Cell
from typewriter.results import Draft, Issue, Source


def with_type(job: Job, draft: Draft, new: DocType, model: Model) -> Steps[Draft]:
    """The draft as another type. The job's evidence is the draft's own, or that and one more turn."""
    carried = _carried(draft, new, job)
    if draft.doc_type == new.id:
        return carried
    job = _without_repeat(job, draft)
    first = yield from _read_as(new, job, model, turn_indexes(draft))
    editor = DraftEditor(carried if draft.doc_type else first, new, job.evidence)
    if draft.doc_type:
        yield from _take_up(first, draft, editor, job, model)
    fill_defaults(editor, draft.defaults)
    editor.settle()
    editor.link(job.setup.lookups, afresh=True)
    check = (carried.check if draft.doc_type else None) or first.check
    outcome = {"check": check, "model": draft.model or first.model, "candidates": (), "decline": None}
    return draft.model_copy(update=editor.outcome() | outcome)


def _carried(draft: Draft, new: DocType, job: Job) -> Draft:
    old = job.setup.catalogue[draft.doc_type] if draft.doc_type else new
    was, blank = Cell.document(old, draft.payload, draft.sources), Cell.document(new, {})
    places = {cell: place for cell in was.leaves() if (place := same_place(cell, blank))}
    doubts: list[Issue] = []
    if old is not new and any(map(_is_carried, was.leaves())):
        # What came from a saved document moves as it would have, had this type been asked for at first.
        stated = {cell: place for cell, place in places.items() if not _is_carried(cell)}
        places = carried_into(new, was) | stated
        doubts = list(doubts_on_arrival(was, places, job.evidence.language))
    orphans = _filled_in_vain(draft, old, new, job)
    places = {cell: place for cell, place in places.items() if cell.path not in orphans}
    payload = payload_of(places)
    document = Cell.document(new, payload)
    kept = {cell.path: place.path for cell, place in places.items()}
    moved = [
        issue.model_copy(update={"path": kept[issue.path]}) if issue.path in kept else issue
        for issue in draft.issues
        if issue.path in kept or issue.path not in draft.sources
    ]

    def is_gone(path: str) -> bool:
        return bool(path) and (path == TYPE_PATH or (old is not new and not document.at(path)))

    return draft.model_copy(
        update={
            "payload": payload,
            "sources": {kept[path]: source for path, source in draft.sources.items() if path in kept},
            "issues": tuple(
                issue
                for issue in (*moved, *doubts)
                # To name the type that it has is to confirm that this is the one document wanted.
                if not (is_gone(issue.path) or (old is new and issue.code == "several_documents"))
            ),
            "check": check_without(draft.check, is_gone, job.setup.cutoff),
        }
    )


def _without_repeat(job: Job, draft: Draft) -> Job:
    """The job without the first turn's "as last month", which would be read as the new type's period."""
    if draft.doc_type is None:
        return job
    catalogue, given, at = job.setup.catalogue, job.evidence, turn_indexes(draft).start
    old = catalogue[draft.doc_type]
    outline = Outline(Cell.document(old, draft.payload, draft.sources), old, given)
    *context, request = (
        without_repeat(text, outline, catalogue) if index == at else text
        for index, text in enumerate(given.texts)
    )
    return replace(job, evidence=replace(given, request=request, context=tuple(context)))


def _is_carried(cell: Cell) -> bool:
    return cell.source is not None and cell.source.origin == "carried"


def _filled_in_vain(draft: Draft, old: DocType, new: DocType, job: Job) -> set[str]:
    """The paths that were filled from a record whose name the new type has no place for."""
    if not job.setup.lookups:
        return set()
    from typewriter.master_data.places import left_behind

    was, now = (Cell.document(one, draft.payload, draft.sources) for one in (old, new))
    return left_behind(was, now, job.setup.lookups)


def _fullest(job: Job, turns: range) -> int:
    texts = job.evidence.texts
    return max(turns, key=lambda index: (len(texts[index].mentions), len(texts[index].string)))


def _read_as(new: DocType, job: Job, model: Model, turns: range) -> Steps[Draft]:
    """The fullest turn, drafted as the new type, with its sources pointing into the job's evidence."""
    texts = job.evidence.texts
    at = _fullest(job, turns)
    then = replace(job, evidence=job.evidence.with_request(texts[at], at), pinned=new)
    then = then.without(named_requests(then.evidence.request, job.setup.catalogue))
    answer = yield from then.extract(model, new)
    guarded = guard(answer.payload, new, then.evidence, turn="first", workings=workings_of(answer))
    check, questions = yield from examine(then, answer, guarded)
    is_request = at == len(job.evidence.context)
    return job.draft(
        status="drafted",
        payload=guarded.payload,
        issues=(*guarded.issues, *questions),
        sources={path: one if is_request else in_context(one, at) for path, one in guarded.sources.items()},
        check=check,
        model=name_of(model),
    )


def _take_up(first: Draft, draft: Draft, editor: DraftEditor, job: Job, model: Model) -> Steps[None]:
    """Fill the fields that only the new type has. Words that had another role move only to a required one."""
    old, turns = job.setup.catalogue[str(draft.doc_type)], turn_indexes(draft)
    offered = {
        cell: first.sources[cell.path]
        for cell in Cell.document(editor.doc_type, first.payload).leaves()
        if cell.lineage[0].key not in old.fields
        and cell.path not in editor.sources
        and not _paths_from(first.sources[cell.path], editor.sources)
    }
    # Words that back no value now may have backed one that was changed since.
    were: Mapping[str, Source] = {}
    if not all(_paths_from(source, draft.sources) for source in offered.values()):
        earlier = yield from _read_as(old, job, model, turns)
        # A reason that happens to hold a figure gave that figure no role.
        leaves = Cell.document(old, earlier.payload, earlier.sources).leaves()
        were = {
            cell.path: cell.source for cell in leaves if cell.source and not _is_prose_with_a_figure(cell)
        }
    doubted = {issue.path for issue in first.issues if issue.code == "uncertain_value"}
    stale = overruled(first, draft, editor, range(_fullest(job, turns) + 1, turns.stop))
    held = {cell.path: cell for cell in Cell.document(old, draft.payload).leaves()}
    for cell, source in offered.items():
        is_required = cell.lineage[0].field.required
        if _paths_from(source, draft.sources):
            if is_required:
                _copy(first, cell, cell, editor)
        elif roles := _paths_from(source, were):
            now = held.get(roles[0])
            # Rows may have moved up since, so only a field outside them is known by its path.
            if (
                is_required
                and now
                and not now.row
                and now.path not in editor.sources
                and are_alike(now, cell)
            ):
                _copy(draft, now, cell, editor)
        elif cell.field not in stale and (is_required or cell.path not in doubted):
            _copy(first, cell, cell, editor)


def _is_prose_with_a_figure(cell: Cell) -> bool:
    return cell.field.kind is Kind.TEXT and cell.row is None and any(map(str.isdigit, cell.value))


def _copy(giver: Draft, given: Cell, cell: Cell, editor: DraftEditor) -> None:
    cell.within(editor.payload).put(given.value_in(giver.payload))
    editor.sources[cell.path] = giver.sources[given.path]
    editor.issues += [
        issue.model_copy(update={"path": cell.path}) for issue in giver.issues if issue.path == given.path
    ]


def _paths_from(words: Source, sources: Mapping[str, Source]) -> list[str]:
    return [path for path, source in sources.items() if _overlap(words, source)]


def _overlap(one: Source, other: Source) -> bool:
    if one.start is None or one.end is None or other.start is None or other.end is None:
        return False
    return one.index == other.index and one.start < other.end and other.start < one.end


def overruled(early: Draft, draft: Draft, editor: DraftEditor, later: range) -> set[Field]:
    """The fields that a later turn names, or that a figure of one could be for and backs nothing now."""
    texts = editor.evidence.texts
    outline = Outline(Cell.document(editor.doc_type, early.payload), editor.doc_type, editor.evidence)
    filled = {cell.field for cell in outline.document.leaves()}
    fields: set[Field] = set()
    for at in later:
        tokens, index = texts[at].tokens, texts[at].index
        fields.update(found.meaning for found in outline.cues.find(tokens))
        starts = {source.start for source in draft.sources.values() if source.index == index}
        for token in (token for token in tokens if token.mention and token.start not in starts):
            fields.update(one for one in filled if is_plainly(one, Piece([token], mention=token.mention)))
    return fields
