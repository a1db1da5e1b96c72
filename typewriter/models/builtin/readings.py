"""`MessageFacts`: the facts of one pasted message, read by itself."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.guards.own_company import side_of
from typewriter.models.builtin.facts import Fact, Facts, Row
from typewriter.models.builtin.grids import Columns, tables_of
from typewriter.models.builtin.pages import PageReader
from typewriter.models.builtin.parties import is_ours
from typewriter.models.builtin.slots import Slots
from typewriter.models.builtin.tagger import Tagger
from typewriter.text.asides import is_an_aside
from typewriter.text.evidence import Evidence
from typewriter.text.excerpts import excerpts
from typewriter.text.layout.page import Page
from typewriter.text.layout.parties import is_a_firm
from typewriter.text.text import Text
from typewriter.text.thread import Pasted

PROSE_BUDGET = 16_000  # characters, shared among the messages
_SHORT_PAGE = 25  # lines


class MessageFacts(NamedTuple):
    pasted: Pasted
    facts: Facts
    words: Text  # the sentences that they were found in; empty for a page
    is_cut: bool = False  # whether the end of a page went unread

    @property
    def medium(self) -> str:
        return self.pasted.message.medium if self.pasted.message else "plain"

    def token_of(self, fact: Fact) -> int:
        start = (fact.quote.start or 0) - self.words.offset
        return self.words.tokens_in(start, start + 1).start


def read_message(
    one: Pasted, slots: Slots, evidence: Evidence, about: str, budget: int
) -> Iterator[MessageFacts]:
    """The facts of its subject, of what it lays out, and of its sentences."""
    text, message = one
    if message and message.subject:
        subject = text.excerpt(message.subject.start, message.subject.end)
        yield MessageFacts(one, _references(subject, slots), subject)
    if message and message.form:
        facts, is_cut = _read_page(text.page_of(message), text, slots, evidence)
        yield MessageFacts(one, facts, Text(""), is_cut)
    if message is None or not (text.layout and message is text.layout.own):
        for start, end in excerpts(one.prose.string, budget, about) if one.prose.string else ():
            words = one.prose.excerpt(start, end)
            found = _one_row_a_line(Tagger(words, slots, pasted=True).read(), words, slots)
            yield _without_asides(MessageFacts(one, found, words), slots)


def _references(subject: Text, slots: Slots) -> Facts:
    codes = {
        slot.path
        for slot in slots.all
        if slot.field.kind is Kind.IDENTIFIER and "reference" in slot.field.roles
    }
    found = Tagger(subject, slots, pasted=True).read()
    return Facts({path: own for path, own in found.header.items() if path in codes and own[0].sure})


def _read_page(page: Page, text: Text, slots: Slots, evidence: Evidence) -> tuple[Facts, bool]:
    """A page's facts by its labels, and whether its end went unread.

    A short one may say the rest in sentences, and a long one its rows.
    """
    found = PageReader(page, text, slots, evidence).read()
    lacks_rows = bool(tables_of(slots)) and not found.tables
    is_short = len(page.lines) <= _SHORT_PAGE and not page.in_rows
    if not (lacks_rows or is_short):
        return found, False
    words = page.text.excerpt(0, min(len(page.text.string), PROSE_BUDGET))
    tagged = Tagger(words, slots, pasted=True).read()
    if lacks_rows:
        found.tables = _one_row_a_line(tagged, words, slots).tables
    taken = {fact.quote.start for own in found.header.values() for fact in own}
    for slot in (slot for slot in slots.all if is_short and slot.path in tagged.header):
        fact, known = tagged.header[slot.path][0], found.header.get(slot.path)
        is_in_words = slot.field.kind in (Kind.TEXT, Kind.NAME) and not slot.field.needs_cue
        is_wanted = slot.field.required or "purpose" in slot.field.roles or "period" in slot.field.roles
        is_a_guess = (
            known
            and side_of(slot.field)
            and not known[0].sure
            and (fact.sure or not is_a_firm(known[0].quote.text))
        )
        is_free = fact.quote.start not in taken and not is_ours(fact.quote.text, evidence)
        if is_in_words and is_wanted and is_free and (known is None or is_a_guess):
            found.header[slot.path] = [fact]
    return found, len(page.text.string) > PROSE_BUDGET


def _one_row_a_line(facts: Facts, words: Text, slots: Slots) -> Facts:
    """The facts, where a line of a list with one price is one row, whatever numbers its goods have."""
    money = slots.paths_of(Kind.MONEY)

    def line_of(row: Row) -> int:
        start = min(fact.quote.start or 0 for fact in row.values()) - words.offset
        return words.string.count("\n", 0, start)

    for table in (one for one in tables_of(slots) if one.table in facts.tables):
        lines = [list(run) for _, run in groupby(facts.tables[table.table], key=line_of)]
        priced = [[not money.isdisjoint(row) for row in rows] for rows in lines]
        if sum(map(any, priced)) > 1:
            facts.tables[table.table] = [
                row
                for rows, prices in zip(lines, priced, strict=True)
                for row in ([rows[1] | rows[0]] if prices == [False, True] else rows)
            ]
    return facts


def _without_asides(reading: MessageFacts, slots: Slots) -> MessageFacts:
    """The facts without the figures that the message only mentions."""
    facts = reading.facts
    figures = slots.paths_of(*NUMERIC, Kind.DATE)
    money = slots.paths_of(Kind.MONEY)

    def is_mentioned(fact: Fact) -> bool:
        return is_an_aside(reading.words, reading.token_of(fact))

    for path in [path for path in figures.intersection(facts.header) if is_mentioned(facts.header[path][0])]:
        del facts.header[path]
    for columns in tables_of(slots):
        for row in facts.tables.get(columns.table, ()):
            _drop_a_pack_size(row, columns, reading)
    for table, rows in list(facts.tables.items()):
        facts.tables[table] = [
            row for row in rows if not any(is_mentioned(row[path]) for path in money.intersection(row))
        ]
        if not facts.tables[table]:
            del facts.tables[table]
    return reading


def _drop_a_pack_size(row: Row, table: Columns, reading: MessageFacts) -> None:
    """Leave out a quantity that stands in brackets with its unit: "Urea (50 kg): $30 a bag"."""
    count, unit = table.quantity, table.of(Kind.UNIT)
    at = reading.token_of(row[count.path]) if count and count.path in row else 0
    if count and unit and at and reading.words.words[at - 1 : at + 3 : 3] == ["(", ")"]:
        del row[count.path]
        row.pop(unit.path, None)
