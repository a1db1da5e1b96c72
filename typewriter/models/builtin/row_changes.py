"""What a later text does to the rows that are known: new figures for their goods, new rows, and rows dropped.

The tagger reads a message alone, and so cannot know that "the black" is an ink. The rows tell that.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.languages import DEFAULT_LANGUAGE, singular, vocabulary
from typewriter.languages.folding import normalised, unaccented
from typewriter.languages.phrases import WORD, Phrases
from typewriter.languages.punctuation import Break
from typewriter.models.builtin.facts import Fact, Row
from typewriter.models.builtin.grids import Columns
from typewriter.models.builtin.slots import Slot
from typewriter.payload.quote import Quote
from typewriter.support.lazy import cached
from typewriter.text.asides import is_an_aside
from typewriter.text.layout.labels import says_anywhere
from typewriter.text.layout.sums import readings_of
from typewriter.text.text import Text
from typewriter.text.token_features import GRAMMAR
from typewriter.text.tokens import Token
from typewriter.values.mention import Form

_NOT_GOODS = GRAMMAR | {"UNIT", "COURTESY", "HONORIFIC", "NEGATION", "EACH", "TIMES", "DRAFTING", "CAUSE"}
# A new figure is seldom more than this many times the old, or less than that share of it.
_ALIKE = Decimal(3)
_COUNTS = ("<small>", "<grouped>")
_REACH = 5  # tokens from a verb to its goods
_MOST_ROWS = 200  # A longer table is changed only by whole rows.


def _key(word: str) -> str:
    return singular(word)[:6]


def keys_of(words: str) -> set[str]:
    """What is left of each word when its ending and its diacritics are set aside."""
    return {_key(word) for word in WORD.findall(unaccented(words)) if word[0].isalnum()}


def goods_of(row: Row) -> set[str]:
    """The words that say what a row is."""
    return {word for fact in row.values() if fact.names_item for word in keys_of(fact.quote.text)}


@dataclass
class RowChanges:
    earlier: list[Row]
    table: Columns
    text: Text
    is_request: bool
    _touched: list[int] = field(default_factory=list)
    _last: tuple[int, int, bool] | None = None  # the latest figure: its token, its row, and if that was named

    def applied(self, later: list[Row], taken: Collection[int | None]) -> list[Row]:
        """The rows after the text. `later` are its own, and `taken` is where its other values start."""
        rows = [dict(row) for row in self.earlier]
        if not self.text.string or len(rows) > _MOST_ROWS:
            return self._by_whole_rows(rows, later)
        if sum(map(self._is_whole, later)) > 1 and not any(map(_is_named_surely, rows[:1])):
            return later  # What came before the list was only talk.
        new = [row for row in later if self._is_new(row)]
        spent = {*taken, *(fact.quote.start for row in new for fact in row.values())}
        tagged = {fact.quote.start: (path, fact) for row in later for path, fact in row.items()}
        for at in self._figures(spent):
            self._change(rows, at, tagged.get(self.text.offset + self.text.tokens[at].start))
        for row in (row for row in later if row not in new):
            self._complete(rows, row)
        return self._kept(rows, new)

    def asks_for_more(self, taken: Collection[int | None], rows: list[Row]) -> bool:
        """Whether a request speaks of rows in a way that was not followed: "the hinges", "double it"."""
        if not (self.is_request and self.text.string and len(self.earlier) <= _MOST_ROWS):
            return False
        text, count = self.text, self.table.quantity
        named = [own for at, own in self._named.items() if text.offset + text.tokens[at].start not in taken]
        if rows == self.earlier:
            return (len(rows) > 1 and bool(named)) or says_anywhere(text.string.strip(), "multiples")
        # Goods that were asked for from a price list, and got no count, would be left out.
        idle = [self.earlier[min(own)] for own in named if len(own) == 1]
        return count is not None and any(count.path not in row and row in rows for row in idle)

    def _by_whole_rows(self, rows: list[Row], later: list[Row]) -> list[Row]:
        """The rows with those of another page: a later price list, a delivery note, or one more receipt."""
        if not self.table.quantity:
            return [*rows, *later]
        places = {frozenset(goods): at for at, goods in enumerate(self._goods)}
        for row in later:
            twin = places.get(frozenset(goods_of(row)))
            twin = self._twin(row) if twin is None and len(rows) <= _MOST_ROWS else twin
            if twin is None:
                rows.append(row)
            else:
                for path, fact in row.items():
                    self._put(rows[twin], path, fact)
        return rows

    @cached
    def _goods(self) -> list[set[str]]:
        return list(map(goods_of, self.earlier))

    @cached
    def _heads(self) -> list[str]:
        """The first word of each row's goods, which in Vietnamese says what they are."""
        items = (next((one.quote.text for one in row.values() if one.names_item), "") for row in self.earlier)
        return ["" if item.isascii() else _key(unaccented(item.partition(" ")[0])) for item in items]

    @cached
    def _units(self) -> set[str]:
        unit = self.table.of(Kind.UNIT)
        cells = (row[unit.path] for row in self.earlier if unit and unit.path in row)
        return {word for cell in cells for word in keys_of(cell.quote.text)}

    @cached
    def _named(self) -> dict[int, set[int]]:
        """By token: the rows whose goods have that word, if not all do."""
        named = {}
        for at, token in enumerate(self.text.tokens):
            word, kind = _key(token.unaccented), self.text.classes[at]
            # Goods may be called as a unit is: sheets, buckets.
            is_telling = kind not in _NOT_GOODS or (kind == "UNIT" and word not in self._units)
            is_a_word = is_telling and not (token.text.isdigit() or self.text.words[at] in _COUNTS)
            rows = {number for number, goods in enumerate(self._goods) if is_a_word and word in goods}
            rows = {number for number in rows if self._is_spelt_as_in(number, token)}
            if rows and (len(rows) < len(self._goods) or len(rows) == 1) and len(token.text) > 1:
                named[at] = rows
        return named

    def _is_spelt_as_in(self, number: int, token: Token) -> bool:
        """Whether a word has the diacritics that a row gives it, where both have any: "bán" is not "bàn"."""
        goods = " ".join(fact.quote.text for fact in self.earlier[number].values() if fact.names_item)
        is_bare = self.text.string.isascii() or goods.isascii() or self.text.language == DEFAULT_LANGUAGE
        return is_bare or token.normalised in WORD.findall(normalised(goods))

    def _row_named(self, among: range) -> int | None:
        """The one row that these tokens name best."""
        said = [(_key(self.text.tokens[at].unaccented), self._named[at]) for at in among if at in self._named]
        votes = [
            sum(1 + (word == head) / 2 for word, rows in said if number in rows)
            for number, head in enumerate(self._heads)
        ]
        return votes.index(max(votes)) if max(votes) and votes.count(max(votes)) == 1 else None

    def _twin(self, row: Row) -> int | None:
        goods = goods_of(row)
        shared = [len(goods & other) for other in self._goods]
        at = shared.index(max(shared))
        is_one = shared.count(shared[at]) == 1 and shared[at] * 2 >= min(len(goods), len(self._goods[at]))
        return at if shared[at] and is_one else None

    def _is_whole(self, row: Row) -> bool:
        return all(slot.path in row for slot in self.table.slots if slot.field.required)

    def _is_new(self, row: Row) -> bool:
        """Whether a tagged row is of other goods, and plainly one."""
        item = next((fact for fact in row.values() if fact.names_item), None)
        figures = [
            fact for slot in self.table.slots if slot.field.kind in NUMERIC and (fact := row.get(slot.path))
        ]
        if item is None or not figures or not all(self._goods):
            return False
        start = (item.quote.start or 0) - self.text.offset
        tokens = self.text.tokens_in(start, start + len(item.quote.text))
        day = self.table.of(Kind.DATE)
        twin = self._twin(row)
        if (
            twin is not None and day and day.path in row and day.path in self.earlier[twin]
        ):  # Two fares are two rows.
            return row[day.path].quote.text != self.earlier[twin][day.path].quote.text
        is_whole = len(figures) > 1 and len(tokens) > 2 and item.sure
        is_known = any(at in self._named for at in tokens) and not (is_whole or "additions" in self._signals)
        is_a_word = any(self.text.classes[at] not in _NOT_GOODS for at in tokens) or len(tokens) > 1
        if twin is not None or is_known or not is_a_word or is_an_aside(self.text, tokens.start):
            return False
        is_counted = self.table.quantity is None or self.table.quantity.path in row
        return (item.sure and figures[0].sure and (is_counted or len(row) > 2)) or (
            is_counted and len(row) > 2 and (self.is_request or item.sure)
        )

    def _figures(self, spent: Collection[int | None]) -> Iterator[int]:
        """The numbers that may be new values: no size in a name, no row's number, none taken back."""
        text = self.text
        for at, token in enumerate(text.tokens):
            mention = token.mention
            if not mention or mention.form not in (Form.NUMBER, Form.COUNT_WORD) or mention.is_percent:
                continue
            is_a_size = (
                not mention.mark
                and at - 1 in self._named
                and any(_key(token.unaccented) in self._goods[row] for row in self._named[at - 1])
            )
            is_gone = at in text.corrections.withdrawn or at in self._row_numbers or is_an_aside(text, at)
            if not (is_a_size or is_gone or text.offset + token.start in spent):
                yield at

    def _change(self, rows: list[Row], at: int, tagged: tuple[tuple[str, ...], Fact] | None) -> None:
        token = self.text.tokens[at]
        slot = next(
            (
                one
                for one in self.table.slots
                if tagged and one.path == tagged[0] and one.field.kind in NUMERIC
            ),
            None,
        )
        if slot is None and (
            tagged or self.text.words[at] not in ("<money>", "<grouped>", "<decimal>", "<small>")
        ):
            return
        own = self._by_form(at) or slot
        number, is_named = self._row_for(rows, at, own)
        own = own or (None if number is None else self._by_size(rows[number], at))
        if number is None or own is None:
            _doubt(rows if slot else [], own)  # It changes one of them.
            return
        is_alike = own.path not in rows[number] or self._is_alike(rows[number][own.path], at)
        is_its_row = is_named or len(rows) == 1 or self.is_request
        is_a_number = token.mention is not None and token.mention.form is Form.NUMBER
        if not ((slot and (is_alike or is_its_row)) or (is_named and is_alike and is_a_number)):
            return
        is_plain = bool(slot) or own.path not in rows[number] or bool(self._by_form(at))
        is_sure = (is_alike or bool(tagged and tagged[1].sure)) and is_plain
        mark = token.mention and token.mention.currency_mark
        self._put(rows[number], own.path, Fact(quote_of(self.text, at), is_sure, mark))
        if not is_its_row:
            _doubt([row for row in rows if own.path in row and self._is_alike(row[own.path], at)], own)
            _doubt([rows[number]], own)
        self._touched.append(number)
        self._last = at, number, is_named

    def _by_form(self, at: int) -> Slot | None:
        """The column that a figure's own mark or unit gives it."""
        mention = self.text.tokens[at].mention
        if mention and (mention.mark or mention.per):
            return self.table.price or (None if self.table.quantity else self.table.amount)
        is_counted = self.text.classes[at + 1 : at + 2] == ["UNIT"] or at + 1 in self._named
        return self.table.quantity if is_counted and not self.table.of(Kind.QUANTITY, "expected") else None

    def _by_size(self, row: Row, at: int) -> Slot | None:
        """The column whose figure is of the same size, or else the one that the row lacks."""
        slots = [slot for slot in (self.table.quantity, self.table.price or self.table.amount) if slot]
        alike = [slot for slot in slots if slot.path in row and self._is_alike(row[slot.path], at)]
        found = alike or [slot for slot in slots if slot.path not in row and slot.field.required]
        return found[0] if len(found) == 1 else None

    def _is_alike(self, old: Fact, at: int) -> bool:
        before, after = (readings_of(words)[:1] for words in (old.quote.text, self.text.tokens[at].text))
        return not (before and after) or after[0] / _ALIKE <= before[0] <= after[0] * _ALIKE

    def _row_for(self, rows: list[Row], at: int, slot: Slot | None) -> tuple[int | None, bool]:
        """The row that a figure is about, and whether its own clause names that row."""
        text, clause = self.text, self.text.clause_at(at)
        stop = next((place for place in range(at + 1, clause.stop) if self._parts(place)), clause.stop)
        start = next(
            (place + 1 for place in range(at - 1, clause.start - 1, -1) if self._parts(place)), clause.start
        )
        follows = slot is self.table.quantity and any(
            place in self._named for place in range(at + 1, min(at + 4, stop))
        )
        stop = next(
            (place for place in range(at + 3, stop) if follows and text.words[place] in _COUNTS), stop
        )
        after, before = range(at + 1, stop), range(start, at)
        for among in (after, before) if follows else (before, after):
            if (number := self._row_named(among)) is not None:
                return number, True
        if len(rows) == 1:
            return 0, False
        opening = self._opening(at)
        if self._last and self._last[0] >= start:  # "For 10 we can do $640."
            return self._last[1:]
        named = [place for place in range(opening, at) if len(self._named.get(place, ())) == 1]
        for fits in (
            self._by_unit(at),
            [next(iter(self._named[named[-1]]))] if named else [],
            self._by_likeness(rows, at, slot),
        ):
            if len(fits) == 1:
                return fits[0], False
        return self._row_named(range(len(text.tokens))), False

    def _opening(self, at: int) -> int:
        """Where a token's sentence starts."""
        return next((place for place in range(at, 0, -1) if self.text.breaks[place] >= Break.SENTENCE), 0)

    def _parts(self, at: int) -> bool:
        """Whether a token parts two rows' words in one clause."""
        return self.text.classes[at] == "CONJUNCTION" and self.text.words[at] not in vocabulary(
            "layout"
        ).listed("leads_to_a_figure")

    def _by_unit(self, at: int) -> list[int]:
        """The rows whose unit a figure's clause has."""
        unit, clause = self.table.of(Kind.UNIT), self.text.clause_at(at)
        said = {_key(token.unaccented) for token in self.text.tokens[clause.start : clause.stop]}
        return [
            number
            for number, row in enumerate(self.earlier)
            if unit and unit.path in row and keys_of(row[unit.path].quote.text) & said
        ]

    def _by_likeness(self, rows: list[Row], at: int, slot: Slot | None) -> list[int]:
        """The row that lacks such a figure, or else the one whose own is far the nearest to it."""
        value = readings_of(self.text.tokens[at].text)[:1]
        if slot is None or not (value and value[0]):
            return []
        if lacking := [number for number, row in enumerate(rows) if slot.path not in row]:
            return lacking
        olds = [readings_of(row[slot.path].quote.text)[:1] for row in rows]
        ratios = [max(old[0] / value[0], value[0] / old[0]) if old and old[0] else _ALIKE for old in olds]
        return [
            number
            for number, ratio in enumerate(ratios)
            if ratio < min(2 * min(ratios) - 1 + Decimal("0.2"), _ALIKE)
        ]

    def _put(self, row: Row, path: tuple[str, ...], fact: Fact) -> None:
        """Set a cell. The row keeps the fuller name of its goods, and loses an outdated amount."""
        old, amount = row.get(path), self.table.amount
        if old and fact.names_item and len(keys_of(old.quote.text)) >= len(keys_of(fact.quote.text)):
            return
        is_changed = (
            old and not fact.names_item and readings_of(old.quote.text) != readings_of(fact.quote.text)
        )
        if is_changed and amount and amount.path != path and self.table.quantity:
            row.pop(amount.path, None)
        row[path] = fact._replace(sure=True, risk=None) if old and not is_changed and old.sure else fact

    def _complete(self, rows: list[Row], tagged: Row) -> None:
        """Give a row the words that it lacked: its unit, its day, or its very goods."""
        starts = {fact.quote.start for fact in tagged.values()}
        own = next(
            (
                row
                for row in rows
                if any(
                    fact.quote.start in starts and fact.quote.index == self.text.index
                    for fact in row.values()
                )
            ),
            None,
        )
        twin = self._twin(tagged)
        self._touched += [] if twin is None else [twin]
        if own is None:
            return
        for slot in self.table.slots:
            is_wanted = slot.path not in own or slot.field.kind is Kind.DATE
            if is_wanted and slot.path in tagged and slot.field.kind not in NUMERIC:
                own[slot.path] = tagged[slot.path]

    @cached
    def _signals(self) -> set[str]:
        """Whether the text adds, restricts and so on. "Only 55 bags came" keeps the other rows."""
        return {
            meaning
            for start, end, meaning in self.text.corrections.signals
            if meaning != "restrictions"
            or not any(token.mention for token in self.text.tokens[max(start - 2, 0) : end + 2])
        }

    def _kept(self, rows: list[Row], new: list[Row]) -> list[Row]:
        said = self._signals
        fresh = {at: set(rows[at].values()) - set(self.earlier[at].values()) for at in self._touched}
        changed = {at for at, facts in fresh.items() if any(fact.sure for fact in facts)}
        dropped = self._dropped() - changed
        wanted = {*self._touched, *(min(own) for own in self._named.values() if len(own) == 1)} - dropped
        if self.is_request and "restrictions" in said and wanted:
            dropped = set(range(len(rows))) - wanted
        is_more = self._touched or dropped or "additions" in said or not self.table.quantity
        is_instead = self.is_request and new and not is_more
        return new if is_instead else [row for at, row in enumerate(rows) if at not in dropped] + new

    def _dropped(self) -> set[int]:
        """The rows that the text takes off: "drop the hinges", "bỏ mục 3", "lines 1 and 3 only"."""
        text, found, numbered = self.text, set[int](), dict(self._row_numbers)
        for start, end, _ in text.find_cues(_dropping()) if len(self.earlier) > 1 else ():
            clause = text.clause_at(start)
            stop = next(
                (at for at in range(end, clause.stop) if text.classes[at] == "CONJUNCTION"), clause.stop
            )
            numbers = {numbered.pop(at) for at in range(clause.start, clause.stop + 4) if at in numbered}
            # "No glue" drops it, and "no problem with the glue" does not.
            is_a_denial = text.classes[start] == "NEGATION" and end - start == 1
            named = self._row_named(range(end, min(stop, end + (2 if is_a_denial else _REACH))))
            if named is None and not is_a_denial:
                near, far = (
                    range(max(clause.start, start - _REACH), start),
                    range(self._opening(start), start),
                )
                named = next((one for one in map(self._row_named, (near, far)) if one is not None), None)
            if not text.is_negated(start, gap=0):
                found.update(numbers or ([] if named is None else [named]))
        is_restricted = numbered and any(one.meaning == "restrictions" for one in text.corrections.signals)
        return found.union(
            set(range(len(self.earlier))).difference(numbered.values()) if is_restricted else ()
        )

    @cached
    def _row_numbers(self) -> dict[int, int]:
        """By token: the row that a figure numbers, as in "lines 1 and 3"."""
        text, found, words = self.text, dict[int, int](), vocabulary("layout")
        for at, word in enumerate(text.words):
            goes_on = at - 2 in found and text.classes[at - 1] in (",", "CONJUNCTION")
            if word == "<small>" and at and (goes_on or text.words[at - 1] in words.listed("row_words")):
                found[at] = int(text.tokens[at].text) - 1
            is_of_a_row = not words.listed("row_words").isdisjoint(text.words[max(at - 1, 0) : at + 2])
            for name, number in (("first_rows", 0), ("last_rows", len(self.earlier) - 1)):
                if is_of_a_row and word in words.listed(name):
                    found[at] = number
        return found


def quote_of(text: Text, at: int) -> Quote:
    token = text.tokens[at]
    return Quote(text.string[token.start : token.end], start=text.offset + token.start, index=text.index)


def _doubt(rows: list[Row], slot: Slot | None) -> None:
    for row in rows:
        if slot and slot.path in row:
            row[slot.path] = row[slot.path]._replace(sure=False, risk=None)


def _is_named_surely(row: Row) -> bool:
    return any(fact.names_item and fact.sure for fact in row.values())


@cache
def _dropping() -> Phrases[None]:
    return Phrases((phrase, None) for phrase in vocabulary("layout").words("dropping"))
