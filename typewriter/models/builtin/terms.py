"""Give each tax rate, discount and exemption to the rows that the text gives it to, or else to the document.

The tagger only finds these terms. A row has one that names it ("8% on the chairs"), or that stands with it
where the rows after it cannot be meant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.languages import singular, vocabulary
from typewriter.languages.phrases import Phrases
from typewriter.languages.punctuation import Break
from typewriter.models.builtin.beam import UNSURE, Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.text.token_features import GRAMMAR

_CHARGES = -1  # stands for the charges among the rows' numbers
_NO_ITEMS = GRAMMAR | {"NEGATION", "COURTESY", "EACH"}
_REMARKS = ("xx", "x?", "CAUSE")

Rows = Sequence[Sequence[Tag]]


@dataclass(slots=True)
class _Term:
    start: int
    end: int
    is_a_tax: bool  # or else a discount
    tag: Tag | None  # None where the words say that there is none: "no discount"
    named: set[int] = field(default_factory=set)  # rows
    excepted: set[int] = field(default_factory=set)
    is_sure: bool = True  # of the rows that it names


def take_terms(tags: Sequence[Tag], sentence: Sentence) -> tuple[list[Tag], list[Tag]]:
    """The terms, and the other tags less any cell that only names a row again beside a term."""
    slots = sentence.slots
    terms = [tag for tag in tags if tag.slot in slots.terms]
    on_charges = [tag for tag in tags if slots.all[tag.slot].field is slots.pricing.charges_tax]
    taken = {at for tag in (*terms, *on_charges) for at in range(tag.start, tag.end)}
    for slot, start, end in sentence.choices:
        if slot in slots.terms and start not in taken and not sentence.text.is_negated(start, gap=1):
            terms.append(Tag(start, end, slot, 1.0))
            taken.update(range(start, end))
    if not terms:
        return terms, list(tags)
    others = [tag for tag in tags if tag.slot not in slots.terms]
    terms = sorted(_by_their_labels(terms, others, sentence))
    cells = [tag for tag in others if slots.all[tag.slot].table]
    echoes = set(_echoes(cells, terms, sentence)) if len(cells) > 1 else set()
    return terms, [tag for tag in others if tag not in echoes]


def _by_their_labels(terms: list[Tag], others: Sequence[Tag], sentence: Sentence) -> Iterator[Tag]:
    """The terms, each sure where its own word calls it a tax, or a bare rate follows such a one."""
    slots, text = sentence.slots, sentence.text
    tax = slots.numbers.get(slots.pricing.tax) if slots.pricing.tax else None
    found = {tag.start: tag for tag in terms}
    held = {at for tag in others for at in range(tag.start, tag.end)} | text.corrections.rejected
    leader = None
    for at in (at for at in sentence.figures if sentence.sorts[at] == "<percent>" and at not in held):
        labels = text.amount_labels.get(at)
        is_near = leader and max(text.breaks[leader.start : at]) < Break.SENTENCE
        if labels == {("percent", "tax")} and tax is not None and at in found:
            found[at] = Tag(at, at + 1, tax, 1.0)
        elif not labels and leader and is_near and _is_about_an_item(at, others, sentence):
            found[at] = Tag(at, at + 1, leader.slot, leader.odds)
        leader = found.get(at)
    return iter(found.values())


def _is_about_an_item(at: int, tags: Sequence[Tag], sentence: Sentence) -> bool:
    """Whether a row's word is said again near a figure."""
    cells = [tag for tag in tags if sentence.slots.all[tag.slot].table and tag.end <= at]
    near = range(max(at - 4, 0), min(at + 5, len(sentence.words)))
    words = {_word(sentence, place): place for tag in reversed(cells) for place in range(tag.start, tag.end)}
    return any(
        words.get(_word(sentence, place), place) < place and _may_name(sentence, place)
        for place in near
        if place in sentence.text.clause_at(at)
    )


def _echoes(cells: Sequence[Tag], terms: Sequence[Tag], sentence: Sentence) -> Iterator[Tag]:
    """The cells that repeat an earlier one's words, in a clause that has a term and no row's figure."""
    clause_at, slots = sentence.text.clause_at, sentence.slots.all
    with_figures = {clause_at(tag.start) for tag in cells if slots[tag.slot].field.kind in NUMERIC}
    clauses = {clause_at(tag.start) for tag in terms} - with_figures
    said: set[str] = set()
    for tag in cells:
        words = {_word(sentence, at) for at in range(tag.start, tag.end) if _may_name(sentence, at)}
        if clause_at(tag.start) in clauses and words & said:
            yield tag
        said |= words


def _word(sentence: Sentence, at: int) -> str:
    return singular(sentence.tokens[at].normalised)


def _may_name(sentence: Sentence, at: int) -> bool:
    is_a_word = sentence.words[at].isalpha() or sentence.sorts[at] == "<code>"
    return is_a_word and sentence.classes[at] not in _NO_ITEMS


def place_terms(
    terms: Sequence[Tag], rows: Rows, others: Sequence[Tag], sentence: Sentence
) -> tuple[list[Tag], Rows]:
    """The document's own terms, and the rows with theirs. A second term for one place is left out."""
    placing = _Placing(terms, rows, others, sentence)
    placing.place()
    return list(placing.header.values()), [
        [*row, *own.values()] for row, own in zip(rows, placing.cells, strict=True)
    ]


class _Placing:
    def __init__(self, tags: Sequence[Tag], rows: Rows, others: Sequence[Tag], sentence: Sentence) -> None:
        self._rows, self._sentence, self._text, self._slots = rows, sentence, sentence.text, sentence.slots
        pricing, fields = self._slots.pricing, [slot.field for slot in self._slots.all]
        self._charges = [tag for tag in others if fields[tag.slot] in pricing.charges]
        self._charge_rates = [tag for tag in others if fields[tag.slot] is pricing.charges_tax]
        self._held = {at for tag in (*others, *tags) for at in range(tag.start, tag.end)}
        self._senses = {
            at: sense for start, end, sense in self._text.find_cues(_senses()) for at in range(start, end)
        }
        taxes = (pricing.tax, pricing.exemption)
        stated = [_Term(tag.start, tag.end, fields[tag.slot] in taxes, tag) for tag in tags]
        self._terms = sorted([*stated, *self._denials()], key=lambda term: term.start)
        self.header: dict[int, Tag] = {}  # by slot
        self.cells: list[dict[int, Tag]] = [{} for _ in rows]

    def place(self) -> None:
        if len(self._rows) > 1 or self._charges:
            self._find_names()
        for is_a_tax in (True, False):
            terms = [term for term in self._terms if term.is_a_tax == is_a_tax]
            spoken_for: set[int] = set()
            general = []
            for term in terms:
                rows, is_sure = self._own_rows(term, terms)
                spoken_for |= (rows | term.excepted) - {_CHARGES}
                if term.tag and rows:
                    self._give(term.tag if is_sure else term.tag._replace(odds=UNSURE), rows)
                elif term.tag:
                    general.append((term, term.tag))
            general.sort(key=lambda one: (bool(self._slots.all[one[1].slot].table), -one[1].odds))
            for term, tag in general:
                self._give_to_the_rest(term, tag, spoken_for)

    def _denials(self) -> Iterator[_Term]:
        for at, sense in self._senses.items():
            is_a_rate = sense == "untaxed" and any(tag.start == at for tag in self._charge_rates)
            if sense in ("untaxed", "undiscounted") and self._senses.get(at - 1) != sense and not is_a_rate:
                yield _Term(at, at + 1, sense == "untaxed", None)
        for start, end, slot in self._sentence.every_cue if self._text.negations else ():
            member = self._slots.all[slot].field
            is_a_rate = slot in self._slots.terms and member.kind is Kind.PERCENT
            if is_a_rate and start not in self._held and self._text.is_negated(start, gap=0):
                has_a_figure = "<percent>" in self._sentence.words[end : end + 1]  # "chưa VAT 8%"
                if not has_a_figure:
                    yield _Term(start, end, member is self._slots.pricing.tax, None)

    def _find_names(self) -> None:
        """Pair each mention of a row with the term that it goes with."""
        names = [*self._row_names(), *self._charge_names()]
        for at, rows in names:
            clause = self._text.clause_at(at)
            earlier = [term for term in self._terms if term.start < at]
            later = [term for term in self._terms if term.start > at]
            before = earlier[-1] if earlier and earlier[-1].start in clause else None
            after = later[0] if later and later[0].start in clause else None
            if self._is_excepted(at) and earlier:
                earlier[-1].excepted |= rows
                if later and self._says_what_of(at, later[0], earlier[-1]):
                    later[0].named |= rows
            elif before and after:
                first = next(term for term in self._terms if term.start in clause)
                names_come_first = any(clause.start <= place < first.start for place, _ in names)
                self._name(after if names_come_first or self._is_turned(before, at) else before, at, rows)
            elif term := before or after or self._next_in_the_list(at, later):
                self._name(term, at, rows)

    def _name(self, term: _Term, at: int, rows: set[int]) -> None:
        """Give a term its rows. Other words before the name may only say why: "as the kegs were late"."""
        sentence = self._sentence
        cued = {place for start, end, _ in sentence.every_cue for place in range(start, end)}
        between = (place for place in range(term.end, at) if place not in cued and place not in self._senses)
        if not term.named and any(sentence.classes[place] in _REMARKS for place in between):
            term.is_sure = False
        term.named |= rows

    def _rows_by_word(self) -> dict[str, set[int]]:
        """The rows that have each word. An item's word outranks a unit."""
        rows_of: dict[str, set[int]] = {}
        for kinds in ((Kind.UNIT,), (Kind.TEXT, Kind.NAME, Kind.IDENTIFIER)):
            found: dict[str, set[int]] = {}
            for number, row in enumerate(self._rows):
                for cell in (cell for cell in row if self._slots.all[cell.slot].field.kind in kinds):
                    for at in range(cell.start, cell.end):
                        found.setdefault(_word(self._sentence, at), set()).add(number)
            rows_of |= found
        return rows_of

    def _row_names(self) -> Iterator[tuple[int, set[int]]]:
        """Where a row is spoken of outside its own cells, with the rows that fit best."""
        sentence, rows_of = self._sentence, self._rows_by_word()
        taken = self._held.union(*(range(start, end) for start, end, _ in sentence.every_cue))
        in_rows = {at for row in self._rows for at in range(row[0].start, row[-1].end + 2)}

        def is_a_name(at: int) -> bool:
            is_a_prices_unit = at in in_rows and sentence.classes[at] in ("UNIT", "DURATION")  # "$9 a box"
            is_free = at not in taken and not is_a_prices_unit
            return is_free and _may_name(sentence, at) and _word(sentence, at) in rows_of

        runs = groupby(range(len(sentence.words) if len(self._rows) > 1 else 0), key=is_a_name)
        for run in (list(run) for is_named, run in runs if is_named):
            fitting = [rows_of[_word(sentence, at)] for at in run]
            yield run[0], set.intersection(*fitting) or set.union(*fitting)

    def _charge_names(self) -> Iterator[tuple[int, set[int]]]:
        """Where a charge is spoken of apart from its amount: "8% on the shipping"."""
        pricing = self._slots.pricing
        for start, end, slot in self._sentence.every_cue if self._charges and pricing.charges_tax else ():
            is_a_label = any(0 <= tag.start - end < 3 or 0 <= start - tag.end < 2 for tag in self._charges)
            if self._slots.all[slot].field in pricing.charges and not is_a_label:
                yield start, {_CHARGES}

    def _is_excepted(self, at: int) -> bool:
        lead = range(self._text.clause_at(at).start, at)
        word = max((place for place in lead if self._senses.get(place) == "exceptions"), default=None)
        return word is not None and not any(word < term.start < at for term in self._terms)

    def _says_what_of(self, at: int, term: _Term, general: _Term) -> bool:
        """Whether a term is about an excepted row: "except the rice, which is exempt"."""
        ends = [found for found in self._text.breaks[at : term.start] if found.ends_a_clause]
        return term.is_a_tax == general.is_a_tax and ends in ([], [Break.COMMA])

    def _is_turned(self, term: _Term, at: int) -> bool:
        """Whether a new statement starts between a term and a name: "VAT 8% but the kegs 10%"."""
        is_joined = "CONJUNCTION" in self._sentence.classes[term.end : at]
        return is_joined and not term.named

    def _next_in_the_list(self, at: int, later: Sequence[_Term]) -> _Term | None:
        """The term that a list of names leads up to: "chairs, desks and lamps 8%"."""
        between = range(at + 1, later[0].start) if later else range(0)
        is_a_list = len(self._text.clause_at(at)) <= 3 and self._held.isdisjoint(between)
        return (
            later[0]
            if later and is_a_list and max(self._text.breaks[at : later[0].start]) <= Break.COMMA
            else None
        )

    def _own_rows(self, term: _Term, alike: Sequence[_Term]) -> tuple[set[int], bool]:
        """The rows that a term is for, or none where it is general; and whether that is sure."""
        if named := term.named if term.is_a_tax else term.named - {_CHARGES}:
            return named, term.is_sure
        if term.excepted or self._says(term, "everything", "rest"):
            return set(), True
        has_rivals = any(other is not term for other in alike)
        if term.is_a_tax and has_rivals and self._follows_a_charge(term) and self._slots.pricing.charges_tax:
            return {_CHARGES}, True
        row = self._row_at(term)
        if row is None or len(self._rows) < 2:
            return set(), True
        is_tight = self._gap(term, row) < Break.COMMA
        before = [other for other in alike if other.start < term.start and not other.named]
        hosts = [self._row_at(other) for other in before]
        if row < len(self._rows) - 1:
            # After a comma it may close a group of rows, or be the document's and only stand early.
            is_in_step = has_rivals and (row == 0 or row - 1 in hosts)
            return {row}, is_tight or is_in_step
        if row in hosts:
            return set(), True
        if earlier := [(one, host) for one, host in zip(before, hosts, strict=True) if host is not None]:
            is_alike = any(self._gap(one, host) >= Break.COMMA for one, host in earlier)
            return {row}, is_tight or is_alike
        is_on_its_line = Break.LINE in self._text.breaks[self._rows[-2][-1].end : self._rows[-1][0].start]
        is_of_one = term.tag is None or self._slots.all[term.tag.slot].table or (has_rivals and term.is_a_tax)
        return ({row}, True) if is_tight and (is_on_its_line or is_of_one) else (set(), True)

    def _says(self, term: _Term, *senses: str) -> bool:
        """Whether one of these senses stands with a term, between its neighbours in its clause."""
        clause = self._text.clause_at(term.start)
        start = max((at for at in self._held if clause.start <= at < term.start), default=clause.start)
        stop = min((at for at in self._held if term.end <= at < clause.stop), default=clause.stop)
        return any(self._senses.get(at) in senses for at in range(start, stop))

    def _follows_a_charge(self, term: _Term) -> bool:
        clause = self._text.clause_at(term.start)
        last = max((at for at in self._held if clause.start <= at < term.start), default=None)
        return any(tag.start == last for tag in self._charges)

    def _row_at(self, term: _Term) -> int | None:
        """The row that a term stands in or straight after."""
        started = [number for number, row in enumerate(self._rows) if row[0].start < term.start]
        if not started:
            return None
        terms = {at for one in self._terms for at in range(one.start, one.end)}
        between = range(self._rows[started[-1]][-1].end, term.start)
        is_apart = any(at in self._held and at not in terms for at in between)
        return None if is_apart or self._gap(term, started[-1]) > Break.COMMA else started[-1]

    def _gap(self, term: _Term, row: int) -> Break:
        return max(self._text.breaks[self._rows[row][-1].end : term.start], default=Break.NONE)

    def _give(self, tag: Tag, rows: set[int]) -> None:
        numbers, pricing = self._slots.numbers, self._slots.pricing
        member = self._slots.all[tag.slot].field
        column = member if member is pricing.exemption else pricing.column_for(member)
        for row in rows:
            if row == _CHARGES and member is pricing.tax and pricing.charges_tax:
                self.header.setdefault(slot := numbers[pricing.charges_tax], tag._replace(slot=slot))
            elif row != _CHARGES and column:
                self.cells[row].setdefault(numbers[column], tag._replace(slot=numbers[column]))

    def _give_to_the_rest(self, term: _Term, tag: Tag, spoken_for: set[int]) -> None:
        """Make a term the document's, unless that would lay it on a row which is said not to have it."""
        slot, everyone = self._slots.all[tag.slot], set(range(len(self._rows)))
        if slot.table:  # Only a row can be exempt.
            is_for_all = len(self._rows) == 1 or self._says(term, "everything", "rest")
            is_sure = is_for_all and self._slots.taxes.isdisjoint(self.header)
            self._give(tag if is_sure else tag._replace(odds=UNSURE), everyone - spoken_for)
            return
        if term.is_a_tax:  # A row's own rate displaces the document's, but its own discount adds to it.
            is_shared = not all(map(self._has_a_tax, spoken_for))
        else:
            spares_some = bool(term.excepted) or not all(self.cells[row] for row in spoken_for)
            is_shared = spares_some or (bool(spoken_for) and self._says(term, "rest"))
        if is_shared and slot.field.kind is Kind.PERCENT and len(self._rows) > 1:
            self._give(tag, everyone - spoken_for)
        else:  # A fixed sum for only some rows cannot be split among them.
            self.header.setdefault(
                tag.slot, tag._replace(odds=UNSURE) if is_shared and term.excepted else tag
            )

    def _has_a_tax(self, row: int) -> bool:
        return any(self._slots.tagged_as.get(slot, slot) in self._slots.taxes for slot in self.cells[row])


@cache
def _senses() -> Phrases[str]:
    words = vocabulary("terms")
    own = (
        (phrase, key)
        for key in ("rest", "exceptions", "untaxed", "undiscounted")
        for phrase in words.words(key)
    )
    return Phrases(
        [*own, *((phrase, "everything") for phrase in vocabulary("ledger").words("senses.everything"))]
    )
