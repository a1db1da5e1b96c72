"""Quote the words for each field, from the request and its context."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from typewriter.models.answers import Extraction
from typewriter.models.builtin.facts import Fact, Facts, doubts_in, merge, payload_of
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
    """The quotes for a task's type. An afterthought in the request is read as a follow-up is."""
    slots, evidence = slots_of(task.doc_type), task.evidence
    background = Facts()
    for tagger in _context_taggers(evidence, slots):
        background = merge(background, tagger.read(), tagger.text)
    extraction = None
    if evidence.request.corrections.afterthoughts:
        from typewriter.models.builtin.afterthoughts import with_afterthoughts  # Most requests have none.

        extraction = with_afterthoughts(
            evidence,
            task.doc_type,
            partial(_extraction, slots, background),
            partial(_extraction, slots, Facts()),
        )
    extraction = extraction or _extraction(slots, background, evidence.request)
    return (
        replace(extraction, context_cut=True) if sum(map(len, task.context)) > _CONTEXT_BUDGET else extraction
    )


def _extraction(slots: Slots, background: Facts, request: Text) -> Extraction:
    facts = merge(background, Tagger(request, slots).read(), request)
    if slots.currency and (currency := _currency(facts, request)):
        facts.header[slots.currency] = [Fact(currency)]
    return Extraction(payload=payload_of(facts, slots), doubts=tuple(dict.fromkeys(doubts_in(facts))))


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
        mark, amount = first.mark or "", first.quote
        return Quote(mark, start=(amount.start or 0) + max(amount.text.rfind(mark), 0), index=amount.index)
    for start, end in find_currencies(request.string):
        return Quote(request.string[start:end], start=start)
    for mention in request.mentions:
        if mention.currency_mark:
            return Quote(mention.currency_mark, start=mention.start)
    return None
