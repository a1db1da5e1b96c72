"""Find the facts in all that was pasted: each message by itself, and the newest word over the older."""

from itertools import pairwise

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.guards.own_company import side_of
from typewriter.models.builtin.e_invoices import e_invoice_facts
from typewriter.models.builtin.facts import Fact, Facts
from typewriter.models.builtin.grids import fact_in
from typewriter.models.builtin.parties import correspondent, has_both_sides, is_ours, writer_of
from typewriter.models.builtin.readings import PROSE_BUDGET, MessageFacts, read_message
from typewriter.models.builtin.replies import merge
from typewriter.models.builtin.row_changes import goods_of, keys_of
from typewriter.models.builtin.settled_sums import main_slot, one_of_several, settled_sum
from typewriter.models.builtin.slots import Slot, Slots, slots_of
from typewriter.text.asides import is_an_aside
from typewriter.text.evidence import Evidence
from typewriter.text.layout.labels import says
from typewriter.text.layout.parties import is_a_firm
from typewriter.text.text import Text
from typewriter.text.thread import thread_of


def read_thread(evidence: Evidence, doc_type: DocType) -> tuple[Facts, bool]:
    """The facts, and whether some of the text was too long to be read."""
    thread, slots, exact = thread_of(evidence), slots_of(doc_type), e_invoice_facts(evidence, doc_type)
    sizes = [0 if one.text in exact else len(one.prose.string) for one in thread]
    about = " ".join(
        [evidence.request.own_words.string, *(cue for slot in slots.all for cue in slot.field.cues)]
    )
    readings = [
        _what_counts(reading, slots, evidence)
        for one, budget in zip(thread, _budgets(sizes), strict=True)
        for reading in (
            [MessageFacts(one, exact[one.text], Text(""))]
            if one.text in exact
            else read_message(one, slots, evidence, about, budget)
        )
    ]
    is_cut = sum(sizes) > PROSE_BUDGET or any(one.is_cut for one in readings)
    readings = one_of_several(readings, slots, evidence)
    readings = [
        one for one, following in pairwise([*readings, None]) if one and not _is_turned_down(one, following)
    ]
    facts = _merged(readings, slots)
    if (slot := main_slot(slots)) and (fact := _sum_of(readings, slot, slots)):
        facts.header[slot.path] = [fact]
    for slot in slots.all:
        if not slot.table and (fact := _from_its_writers(slot, facts, readings, slots, evidence)):
            facts.header[slot.path] = [fact]
    names = (writer_of(one.message) for one in thread if one.message)
    facts.writers = {word for name in names if name for word in name.text.lower().split()}
    return facts, is_cut


def _merged(readings: list[MessageFacts], slots: Slots) -> Facts:
    """Each message's facts over those before it. Rows that a talk may have changed unseen are doubted."""
    facts, is_unclear = Facts(), False
    for one in readings:
        said = Text("") if one.medium == "notice" else one.words  # Each notice is of a payment of its own.
        before, facts = facts, merge(facts, one.facts, said, slots, is_request=one.pasted.message is None)
        if facts.tables and said.string and one.pasted.message:
            is_a_reply = bool(before.tables)
            is_unclear |= _has_a_loose_figure(one, facts, is_a_reply=is_a_reply)
            # A note under its own table is no sure word to drop a row.
            more = _size(facts) - _size(before)
            is_unclear |= is_a_reply and (more > 0 or (more < 0 and bool(one.pasted.message.grids)))
            is_unclear |= any(not goods_of(row) for rows in facts.tables.values() for row in rows)
    facts.unsettled.update(facts.tables if is_unclear else ())
    return facts


def _size(facts: Facts) -> int:
    return sum(map(len, facts.tables.values()))


def _has_a_loose_figure(reading: MessageFacts, facts: Facts, *, is_a_reply: bool) -> bool:
    """Whether a message has a number that is no aside, and that no fact holds. In the first, only a count."""
    held = [fact for rows in facts.tables.values() for row in rows for fact in row.values()]
    held += [fact for found in facts.header.values() for fact in found]
    known = {word for fact in held for word in fact.quote.text.split()}
    words = reading.words
    return any(
        words.words[at] in ("<money>", "<grouped>", "<scaled>", "<small>")
        and (is_a_reply or words.classes[at + 1 : at + 2] == ["UNIT"])
        and known.isdisjoint(token.text.split())
        and at not in words.corrections.withdrawn
        and not is_an_aside(words, at)
        for at, token in enumerate(words.tokens)
    )


def _what_counts(reading: MessageFacts, slots: Slots, evidence: Evidence) -> MessageFacts:
    """A message's facts, less our own name as the other party, and less its doubts about remarks."""
    found, is_a_notice = reading.facts, reading.medium == "notice"
    for slot in (slot for slot in slots.all if slot.path in found.header):
        is_of_another = slot.field in slots.other_parties or (is_a_notice and "purpose" in slot.field.roles)
        if is_of_another and is_ours(found.header[slot.path][0].quote.text, evidence):
            del found.header[slot.path]
        elif not (slot.field.kind in (*NUMERIC, Kind.DATE) or slot.field.required):
            found.header[slot.path] = [one._replace(sure=True) for one in found.header[slot.path]]
    found.nearly &= {
        slot.table or slot.path for slot in slots.all if slot.field.required and slot.field.kind in NUMERIC
    }
    return reading


def _sum_of(readings: list[MessageFacts], slot: Slot, slots: Slots) -> Fact | None:
    """The sum that mails or a chat settle on, where no page or notice gives it."""
    spoken = [one for one in readings if one.words.string and one.medium in ("mail", "chat")]
    is_on_paper = any(slot.path in one.facts.header and one not in spoken for one in readings)
    return None if is_on_paper else settled_sum(spoken, slot, slots)


def _is_turned_down(reading: MessageFacts, following: MessageFacts | None) -> bool:
    """Whether a message only asks for other figures, and the next says no."""
    is_a_question = reading.words.string.rstrip().endswith("?") or says(reading.words.string[-80:], "asking")
    is_short = len(reading.words.mentions) <= 2
    return bool(
        following
        and is_a_question
        and is_short
        and reading.words.mentions
        and says(following.words.string, "refusals")
    )


def _budgets(sizes: list[int]) -> list[int]:
    """Each text's share. Short ones come first, so that what they leave goes to the long ones."""
    budgets, left = [0] * len(sizes), PROSE_BUDGET
    for waiting, at in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        budgets[at] = min(sizes[at], left // (len(sizes) - waiting))
        left -= budgets[at]
    return budgets


def _from_its_writers(
    slot: Slot, facts: Facts, readings: list[MessageFacts], slots: Slots, evidence: Evidence
) -> Fact | None:
    """The party that a thread is with, or the person whose request it is, where its words name none."""
    field, said = slot.field, next(iter(facts.header.get(slot.path, ())), None)
    if "subject" in field.roles and field.required and "company" not in field.roles:
        return _requester(slot, said, readings, evidence)
    if (
        not side_of(field)
        or (has_both_sides(slots) and not field.required)
        or (said and said.sure and is_a_firm(said.quote.text))
    ):
        return None
    money = slots.paths_of(Kind.MONEY)
    pricers = [
        one
        for one, found, *_ in readings
        if not money.isdisjoint(
            [*found.header, *(path for rows in found.tables.values() for row in rows for path in row)]
        )
    ]
    if not (
        found := correspondent(list(dict.fromkeys(one.pasted for one in readings)), field, evidence, pricers)
    ):
        return None
    one, name, is_firm = found
    is_better = (
        said is None
        or said.quote.text in name.text
        or (one.message is not None and one.message.medium == "notice")
        or (is_firm and (not said.sure or one.message is None or one.message.medium == "mail"))
    )
    return fact_in(name, one.text, field) if is_better else None


def _requester(
    slot: Slot, said: Fact | None, readings: list[MessageFacts], evidence: Evidence
) -> Fact | None:
    """The writer whom the request or the thread names, or else the one who speaks for themselves."""
    writers = [
        (one, fact_in(name, one.pasted.text, slot.field))
        for one in readings
        if one.pasted.message
        and one.medium in ("mail", "chat", "plain")
        and (name := writer_of(one.pasted.message))
    ]
    asked = {
        word
        for token in evidence.request.own_words.tokens
        if len(token.text) > 1
        for word in keys_of(token.text)
    }
    for words in (asked, keys_of(said.quote.text) if said else set()):
        if named := next((fact for _, fact in writers if _is_named(fact, words)), None):
            return named
    telling = [
        (one, fact) for one, fact in writers if one.facts.header.keys() - {slot.path} or one.facts.tables
    ]
    is_for_another = (
        said
        and said.sure
        and any(said in one.facts.header.get(slot.path, ()) and len(one.facts.header) > 2 for one in readings)
    )
    own = (fact for one, fact in telling if slot.path not in one.facts.header)
    return None if is_for_another else next(own, None)


def _is_named(writer: Fact, words: set[str]) -> bool:
    """Whether the words have the name that a writer goes by: the first, or in Vietnamese the last."""
    names = writer.quote.text.split()
    return not words.isdisjoint(keys_of(names[0 if writer.quote.text.isascii() else -1]))
