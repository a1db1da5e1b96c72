"""Quote the words for each field, from the request and its context."""

from collections.abc import Iterator
from typing import Any

from typewriter.formats.pointers import pointer
from typewriter.models.answers import Extraction
from typewriter.models.builtin.facts import Fact, Facts, Path, merge
from typewriter.models.builtin.slots import Slots, slots_of
from typewriter.models.builtin.tagger import Tagger
from typewriter.models.protocol import ExtractTask
from typewriter.payload.quote import Quote
from typewriter.text.evidence import Evidence
from typewriter.text.excerpts import excerpts
from typewriter.text.text import Text
from typewriter.values.currencies import find_currencies

_CONTEXT_BUDGET = 16_000  # characters, shared among the context texts


def extract(task: ExtractTask) -> Extraction:
    slots, evidence = slots_of(task.doc_type), task.evidence
    facts = Facts()
    for tagger in (*_context_taggers(evidence, slots), Tagger(evidence.request, slots)):
        facts = merge(facts, tagger.read(), tagger.text)
    if slots.currency and (currency := _currency(facts, evidence.request)):
        facts.header[slots.currency] = [Fact(currency)]
    return Extraction(
        payload=_payload(facts, slots),
        doubts=tuple(dict.fromkeys(_doubts(facts))),
        context_cut=sum(map(len, task.context)) > _CONTEXT_BUDGET,
    )


def _context_taggers(evidence: Evidence, slots: Slots) -> Iterator[Tagger]:
    if not (context := evidence.context):
        return
    about = " ".join([evidence.request.string, *(cue for slot in slots.all for cue in slot.field.cues)])
    budgets, left = {}, _CONTEXT_BUDGET
    # Short texts first, so that what they leave of their share goes to the long ones.
    for waiting, index in enumerate(sorted(range(len(context)), key=lambda at: len(context[at].string))):
        budgets[index] = min(len(context[index].string), left // (len(context) - waiting))
        left -= budgets[index]
    for index, text in enumerate(context):
        for start, end in excerpts(text.string, budgets[index], about):
            yield Tagger(text.excerpt(start, end), slots)


def _currency(facts: Facts, request: Text) -> Quote | None:
    """The mark on an amount that was taken; else a currency named alone; else any other mark."""
    cells = [fact for rows in facts.tables.values() for row in rows for fact in row.values()]
    taken = [*cells, *(fact for found in facts.header.values() for fact in found)]
    if marked := [fact for fact in taken if fact.mark]:
        first = min(marked, key=lambda fact: fact.quote.index is not None)
        return Quote(first.mark or "", start=first.quote.start, index=first.quote.index)
    for start, end in find_currencies(request.string):
        return Quote(request.string[start:end], start=start)
    for mention in request.mentions:
        if mention.mark and mention.mark != "%":
            return Quote(mention.mark, start=mention.start)
    return None


def _payload(facts: Facts, slots: Slots) -> dict[str, Any]:
    lists = {slot.path for slot in slots.all if slot.field.repeated}
    payload: dict[str, Any] = {}
    for path, found in facts.header.items():
        _put(payload, path, [fact.quote for fact in found] if path in lists else found[0].quote)
    for table, rows in facts.tables.items():
        filled: list[dict[str, Any]] = [{} for _ in rows]
        for target, row in zip(filled, rows, strict=True):
            for path, fact in row.items():
                _put(target, path[len(table) :], [fact.quote] if path in lists else fact.quote)
        _put(payload, table, filled)
    return payload


def _put(target: dict[str, Any], path: Path, value: object) -> None:
    for name in path[:-1]:
        target = target.setdefault(name, {})
    target[path[-1]] = value


def _doubts(facts: Facts) -> Iterator[str]:
    doubted: set[Path] = set()
    for path, found in facts.header.items():
        if not all(fact.sure for fact in found):
            yield pointer(*path)
    for table, rows in facts.tables.items():
        for number, row in enumerate(rows):
            for path, fact in row.items():
                if not fact.sure:
                    doubted.add(table)
                    yield pointer(*table, number, *path[len(table) :])
    yield from (pointer(*path) for path in sorted(facts.nearly - doubted))
