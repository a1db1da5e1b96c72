"""Find the facts of one document type in one text."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, filterfalse, groupby, islice

from typewriter.catalogue.types import Kind
from typewriter.languages.punctuation import ends_a_title
from typewriter.models.builtin.beam import UNSURE, Assigner, Assignment, Tag, assign
from typewriter.models.builtin.facts import Fact, Facts, Keys, Row
from typewriter.models.builtin.implied_choices import implied
from typewriter.models.builtin.inclusive_prices import tax_included
from typewriter.models.builtin.label_rules import (
    find_note,
    placeholders_in,
    stated_outright,
    without_hotlines,
    without_other_papers,
)
from typewriter.models.builtin.lists import with_whole_lists
from typewriter.models.builtin.risks import Risk, passed_over, risk_of, taken
from typewriter.models.builtin.rows import split_rows, with_items, with_shared_rates, without_strays
from typewriter.models.builtin.scoring import scorer_of
from typewriter.models.builtin.sections import in_their_sections
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Option, Slot, Slots
from typewriter.models.builtin.terms import Rows, place_terms, take_terms
from typewriter.models.builtin.untaxed_charges import with_untaxed_charges
from typewriter.payload.quote import Quote
from typewriter.text.text import Text
from typewriter.text.tokens import Token

_WORTH_MENTIONING = 0.3
_SIZE = re.compile(r"\d{1,3}\*\d{1,3}")
_EVEN = 0.5
_SURE = 0.79
_BEYOND_DOUBT = 0.999
# Enough for 2,000 rows, or the longest request in words. Past it the rest is unread, and all is in doubt.
_MOST_TOKENS = 16_000
_MOST_FIGURES_IN_A_ROW = 24
_PART = 600  # tokens


@dataclass(frozen=True, slots=True)
class Tagger:
    text: Text
    slots: Slots
    assigner: Assigner = assign
    pasted: bool = False  # it is no request, and "from" and "dear" mean other things in it

    def read(self) -> Facts:
        facts = Facts()
        prose = list(self.text.tokens)
        if self.slots.note and not self.pasted and (note := find_note(prose, self.slots)):
            facts.header[self.slots.note] = [Fact(self._quote(note))]
        if len(readable := _readable(prose)) < len(prose):
            prose = readable
            facts.nearly.update(slot.table or slot.path for slot in self.slots.all)
        if prose and self.slots.all:
            prose = for_tagging(self.text.with_tokens(prose))
            for part in _parts(prose):
                self._read_prose(
                    Sentence(self.text.with_tokens(part), self.slots, pasted=self.pasted),
                    facts,
                )
        return facts

    def _read_prose(self, sentence: Sentence, facts: Facts) -> None:
        slots, blanks = self.slots.all, placeholders_in(sentence)
        filled = {at for at, slot in enumerate(slots) if slot.once and slot.path in facts.header}
        found = tags_in(sentence, self.assigner, filled)
        fact = partial(self._tagged, found=found, sentence=sentence)
        stated = [
            tag
            for tag in found.chosen
            if slots[tag.slot].field.choices or not blanks.issuperset(range(tag.start, tag.end))
        ]
        for tag in self._read_tables(stated, sentence, facts, fact):
            facts.header.setdefault(slots[tag.slot].path, []).append(fact(tag))
        for tag in stated_outright(sentence, found.chosen, blanks):
            facts.header.setdefault(slots[tag.slot].path, [fact(tag)])
        filled = {at for at, slot in enumerate(slots) if slot.path in facts.header}
        for tag, value in () if self.pasted else implied(sentence.text, self.slots, filled):
            quote = self._quote(sentence.tokens[tag.start : tag.end], value)
            facts.header[slots[tag.slot].path] = [
                Fact(quote, risk=Risk("misplaced", quote.text, 1 - tag.odds))
            ]
        for suspect in passed_over(found, sentence):
            self._note_a_gap(slots[suspect.tag.slot], risk_of(suspect, sentence, is_taken=False), facts)

    def _note_a_gap(self, slot: Slot, risk: Risk, facts: Facts) -> None:
        path = slot.table or slot.path
        # The ledger asks about a sum that is left over, and any other field that needs a cue may stay empty.
        if slot.field.needs_cue or (path in facts.gaps and facts.gaps[path].chance >= risk.chance):
            return
        if not self.pasted:
            facts.gaps[path] = risk
        elif risk.chance >= _WORTH_MENTIONING:
            facts.nearly.add(path)

    def _read_tables(
        self, tags: Sequence[Tag], sentence: Sentence, facts: Facts, fact: Callable[[Tag], Fact]
    ) -> list[Tag]:
        """Add the rows to the facts, each with the terms that are its own. Gives the header's tags."""
        slots, pricing = self.slots.all, self.slots.pricing
        terms, tags = take_terms(with_untaxed_charges(tags, sentence), sentence)
        header = [tag for tag in tags if not slots[tag.slot].table]
        if pricing.tax_included:
            flag = self.slots.numbers[pricing.tax_included]
            tags, header = ([tag for tag in some if tag.slot != flag] for some in (tags, header))
            header += filter(None, [tax_included(flag, tags, sentence)])
        tables: dict[Keys, Rows] = {}
        for table in dict.fromkeys(filter(None, (slots[tag.slot].table for tag in tags))):
            cells = [tag for tag in tags if slots[tag.slot].table == table]
            rows = with_items(split_rows(cells, sentence), sentence)
            tables[table] = with_shared_rates(without_strays(rows, sentence), sentence)
            kept = {tag.start for row in tables[table] for tag in row}
            dropped = (tag.start for tag in cells if tag.start not in kept)
            # A stray's words are only a remark, but its figure may change a row.
            if len(tables[table]) < len(rows) and (self.pasted or any(sentence.sorts[at] for at in dropped)):
                facts.nearly.add(table)
        if terms and pricing.table:
            priced = (pricing.table.name,)
            general, tables[priced] = place_terms(terms, tables.get(priced, ()), tags, sentence)
            header += general
        for table, own in tables.items():
            if own:
                facts.tables.setdefault(table, []).extend(self._row(row, fact) for row in own)
        return header

    def _row(self, cells: Sequence[Tag], fact_of: Callable[[Tag], Fact]) -> Row:
        row: Row = {}
        for cell in cells:
            slot, fact = self.slots.all[cell.slot], fact_of(cell)
            if (first := row.setdefault(slot.path, fact)) is not fact and slot.field.repeated:
                row[slot.path] = first._replace(more=(*first.more, fact.quote), sure=first.sure and fact.sure)
        return row

    def _tagged(self, tag: Tag, found: Assignment, sentence: Sentence) -> Fact:
        start, value = tag.start, sentence.choices.get((tag.slot, tag.start, tag.end))
        is_yes_or_no = self.slots.all[tag.slot].field.kind is Kind.BOOLEAN
        if is_yes_or_no and (negation := sentence.text.negation_of(sentence.tokens[start].start)):
            start, value = min(sentence.text.tokens_in(*negation).start, start), False
        elif is_yes_or_no:
            value = True
        if self.slots.all[tag.slot].field.kind is Kind.NAME:
            start -= 2 * _follows_a_hyphen(sentence.tokens, start)
        end = tag.end + _ends_in_an_abbreviation(sentence, tag.end)
        if self.slots.all[tag.slot].field.kind is Kind.TEXT:
            end += 2 * _goes_on_in_a_size(sentence.tokens[end - 1 : end + 2])
        fact = self._fact(sentence.tokens[start:end], tag.slot, value, sure=tag.odds >= _SURE)
        # The chances were learned on requests, and on the tagger's own odds, which a rule has replaced.
        if self.pasted or tag.odds == UNSURE or tag.odds >= _BEYOND_DOUBT:
            return fact
        return fact._replace(risk=risk_of(taken(tag, found, sentence), sentence, is_taken=True))

    def _fact(
        self, tokens: Sequence[Token], slot: int, value: Option | None = None, *, sure: bool = True
    ) -> Fact:
        kind, mention = self.slots.all[slot].field.kind, tokens[0].mention
        mark = mention.currency_mark if mention and kind is Kind.MONEY else None
        return Fact(self._quote(tokens, value), sure, mark, names_item=kind in (Kind.TEXT, Kind.NAME))

    def _quote(self, tokens: Sequence[Token], value: Option | None = None) -> Quote:
        # A correction may have moved a token here from further on; a quote is one unbroken stretch.
        moved = next(
            (at for at in range(1, len(tokens)) if tokens[at].start < tokens[at - 1].end), len(tokens)
        )
        start, end = tokens[0].start, tokens[moved - 1].end
        return Quote(self.text.string[start:end], value, self.text.offset + start, self.text.index)


def _goes_on_in_a_size(tokens: Sequence[Token]) -> bool:
    """Whether three tokens are one size, such as "4*25"."""
    words = "".join(token.text for token in tokens)
    is_unspaced = len(tokens) == 3 and tokens[2].end - tokens[0].start == len(words)
    return is_unspaced and _SIZE.fullmatch(words) is not None


def _follows_a_hyphen(tokens: Sequence[Token], at: int) -> bool:
    """Whether a token is the second half of a name such as "Carol-Ann"."""
    if at < 2 or tokens[at - 1].text != "-":
        return False
    first, second = tokens[at - 2], tokens[at]
    return first.end + 1 == second.start and first.text.istitle() and second.text.istitle()


def tags_in(sentence: Sentence, assigner: Assigner = assign, filled: Container[int] = ()) -> Assignment:
    """The spans that are likely enough to fill their slots, and all the others. `filled` slots get none."""
    scorer, slots = scorer_of(sentence.slots), sentence.slots.all
    scored = scorer.score(sentence)
    scored = [span for span in scored if span[2] not in filled] if filled else scored
    scored = in_their_sections(without_hotlines(without_other_papers(scored, sentence), sentence), sentence)
    chosen, others = assigner(scored, sentence, scorer.order)
    chosen, others = with_whole_lists(chosen, others, sentence)

    def is_likely(tag: Tag) -> bool:
        slot = slots[tag.slot]
        is_chatter = sentence.pasted and not (slot.table or slot.field.required)  # or may well be
        return tag.odds >= _EVEN or not (slot.field.needs_cue or is_chatter)

    return Assignment(list(filter(is_likely, chosen)), sorted([*others, *filterfalse(is_likely, chosen)]))


def _readable(tokens: list[Token]) -> list[Token]:
    runs = groupby(tokens, key=lambda token: token.mention is not None)
    kept = (islice(run, _MOST_FIGURES_IN_A_ROW) if is_figures else run for is_figures, run in runs)
    return list(islice(chain.from_iterable(kept), _MOST_TOKENS))


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """The tokens, some lines at a time where they are very many, which keeps the memory in use small."""
    start = 0
    for at in range(len(tokens) - _PART if len(tokens) > 2 * _PART else 0):
        if tokens[at].text == "\n" and at - start >= _PART:
            yield tokens[start : at + 1]
            start = at
    yield tokens[start:]


def _ends_in_an_abbreviation(sentence: Sentence, end: int) -> bool:
    """Whether the next stop belongs to the name, as in "Orla Timber Co., due Friday"."""
    following = sentence.shapes[end : end + 2]
    return sentence.classes[end - 1] == "FIRM" and following in ([".", ","], [".", "xx"], [".", ":"])


def for_tagging(text: Text) -> list[Token]:
    """The tokens with their repairs made, and without the stop of a title such as "Mr."."""
    return [
        one
        for one in text.corrections.applied()
        if one.text != "." or not ends_a_title(text.string, one.start)
    ]
