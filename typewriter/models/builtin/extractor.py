"""Quote the words for each field, from the request and its context."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.kinds.currency import parse_currency
from typewriter.models.answers import Extraction
from typewriter.models.builtin.beam import Assigner, assign
from typewriter.models.builtin.facts import Fact, Facts, doubts_in, payload_of, risks_in
from typewriter.models.builtin.slots import Slots, slots_of
from typewriter.models.builtin.tagger import Tagger
from typewriter.models.protocol import ExtractTask
from typewriter.payload.cells import Cell
from typewriter.payload.quote import Quote
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.currencies import find_currencies, is_wordlike
from typewriter.values.mention import Span

_LAST_CLAUSES = 2
_IN_A_HEADING = re.compile(r"(?:\(|: |\t *)([^\s\d()]{1,4})(?=[)/\t\n]| *$)", re.MULTILINE)
_HEAD = 20_000  # characters of a pasted text in which its currency is looked for


def extract(task: ExtractTask, assigner: Assigner = assign) -> Extraction:
    """The quotes for a task's type. An afterthought in the request is read as a follow-up is."""
    slots, whole = slots_of(task.doc_type), task.evidence
    background, is_cut = Facts(), False
    if whole.has_pasted_text:
        from typewriter.models.builtin.threads import read_thread  # A sentence alone does without it.

        background, is_cut = read_thread(whole, task.doc_type)
    evidence = replace(whole, request=whole.request.own_words)
    tag = partial(_extraction, slots, assigner, whole, background)
    extraction = tag(
        evidence.request if whole.request.layout is None or whole.request.layout.own else Text("")
    )
    loose_ends = _loose_ends(extraction, task.doc_type, evidence.request)
    if (loose_ends or evidence.request.corrections.afterthoughts) and evidence.request.layout is None:
        from typewriter.models.builtin.afterthoughts import with_afterthoughts  # Most requests have none.

        tag_alone = partial(_extraction, slots, assigner, whole, Facts())
        extraction = with_afterthoughts(extraction, loose_ends, evidence, task.doc_type, tag, tag_alone)
    return replace(extraction, context_cut=True) if is_cut else extraction


def _loose_ends(extraction: Extraction, doc_type: DocType, request: Text) -> list[int]:
    """Where the last clauses start, if a figure in the very last found no field, or only a broken row.

    That is how a correction looks when no word announces it: "…, parking was $28".
    """
    clauses = [clause for clause in request.clauses[1:][-_LAST_CLAUSES - 1 :] if clause]
    figures = {
        request.tokens[at].start for at in (clauses[-1] if clauses else ()) if request.tokens[at].mention
    }
    if not figures:
        return []
    for cell in Cell.document(doc_type, extraction.payload).leaves():
        row, quote = cell.row, cell.value
        is_broken = row and row.parent and len(row.value) < len(row.parent.get(0)) and _figures_in(row) < 2
        if quote.index is None and quote.start is not None and not is_broken:
            figures.difference_update(range(quote.start, quote.start + len(quote.text)))
    return [clause.start for clause in clauses[-_LAST_CLAUSES:]] if figures else []


def _figures_in(row: Cell) -> int:
    return sum(cell.field.kind in NUMERIC for cell in row.leaves())


def _extraction(
    slots: Slots, assigner: Assigner, evidence: Evidence, background: Facts, request: Text
) -> Extraction:
    facts = Tagger(request, slots, assigner).read()
    if evidence.company and (ours := list(_our_names(facts, evidence, slots))):
        facts = Tagger(
            request.blanked((start - request.offset, end - request.offset) for start, end in ours),
            slots,
            assigner,
        ).read()
    if background.header or background.tables or background.nearly:
        from typewriter.models.builtin.replies import merge, without_idle_rows

        facts = without_idle_rows(merge(background, facts, request, slots, is_request=True), slots)
    if slots.currency and (currency := _currency(facts, request, evidence, slots)):
        facts.header[slots.currency] = [Fact(currency)]
    doubts = tuple(dict.fromkeys(doubts_in(facts)))
    return Extraction(payload=payload_of(facts, slots), doubts=doubts, reasons=tuple(risks_in(facts)))


def _our_names(facts: Facts, evidence: Evidence, slots: Slots) -> Iterator[Span]:
    """Where our own name was taken for the other party's."""
    for slot in slots.all:
        quote = facts.header[slot.path][0].quote if slot.path in facts.header else None
        if (
            quote
            and quote.start is not None
            and slot.field in slots.other_parties
            and evidence.is_ours(quote.text)
        ):
            yield quote.start, quote.start + len(quote.text)


def _currency(facts: Facts, request: Text, evidence: Evidence, slots: Slots) -> Quote | None:
    """The mark on an amount that was taken; else a currency named alone; else any other mark."""
    cells = [one for rows in facts.tables.values() for row in rows for one in row.items()]
    taken = [*cells, *((path, fact) for path, found in facts.header.items() for fact in found)]
    if marked := [fact for _, fact in taken if fact.mark]:
        first = min(marked, key=lambda fact: fact.quote.index is not None)
        mark, amount = first.mark or "", first.quote
        return Quote(mark, start=(amount.start or 0) + max(amount.text.rfind(mark), 0), index=amount.index)
    money = slots.paths_of(Kind.MONEY)
    indexes = dict.fromkeys(fact.quote.index for path, fact in taken if path in money)
    pasted = (evidence.text_at(index) for index in indexes)
    for text in (request, *(one.excerpt(0, min(len(one.string), _HEAD)) for one in pasted if one.layout)):
        # A sign that several currencies share says less than a code.
        if found := sorted(
            islice(_currencies_in(text), 8), key=lambda one: text is not request and one.text == "$"
        ):
            return found[0]
    return None


def _currencies_in(text: Text) -> Iterator[Quote]:
    for start, end in find_currencies(text.string):
        yield Quote(text.string[start:end], start=start, index=text.index)
    for found in _IN_A_HEADING.finditer(text.string) if text.layout else ():
        if parse_currency(found[1].rstrip("."), None) and (found[0][0] == "(" or not is_wordlike(found[1])):
            yield Quote(found[1].rstrip("."), start=found.start(1), index=text.index)
    for mention in text.mentions:
        if mention.currency_mark:
            yield Quote(mention.currency_mark, start=mention.start, index=text.index)
