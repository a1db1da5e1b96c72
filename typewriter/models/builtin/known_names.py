"""Mend the tagger's names with the host's records: where one starts and ends, and one that it missed.

A name is never cut down to the part that some record has, since "Hoà Bình Phát" may be a new firm.
"""

from collections.abc import Iterator, Mapping, Sequence

from typewriter.catalogue.types import Kind
from typewriter.formats.pointers import steps
from typewriter.languages.punctuation import Break
from typewriter.master_data.alignment import SPARE
from typewriter.master_data.index import RecordIndex
from typewriter.master_data.lookup import Lookup, names_a_party
from typewriter.master_data.terms import Role, item_terms, party_terms
from typewriter.models.builtin.beam import UNSURE, Assignment, Tag, assign
from typewriter.models.builtin.scoring import Scored
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slots
from typewriter.text.token_features import GRAMMAR
from typewriter.values.mention import Span
from typewriter.weights import UNIT

_SETTLED = 40 * UNIT  # No reading of the other words outweighs it.
_REACH, _LONGEST = 8, 14  # tokens
_BETWEEN_NAMES = GRAMMAR | {"COURTESY", "DRAFTING", "CAUSE", "NEGATION", "TIMES", "EACH"}
_NO_SIZES = frozenset({"<money>", "<date>", "<time>", "<phone>"})


class KnownNames:
    """The records for each of a type's slots."""

    def __init__(self, slots: Slots, lookups: Sequence[Lookup]) -> None:
        self._indexes: dict[int, list[RecordIndex]] = {}
        for lookup in filter(lambda one: one.is_in_memory, lookups):
            paths = {tuple(step for step in steps(path) if step != "*") for path in lookup.fields}
            for number, slot in enumerate(slots.all):
                if slot.path in paths and slot.field.kind in (Kind.NAME, Kind.TEXT):
                    index = lookup.index("", is_a_party=names_a_party(slot.field))
                    self._indexes.setdefault(number, []).append(index)

    def assign(self, scored: list[Scored], sentence: Sentence, order: Sequence[Sequence[int]]) -> Assignment:
        """The best assignment, once the names that the records bear out are settled."""
        first = assign(scored, sentence, order)
        settled = _Mender(sentence, first.chosen, self._indexes).names(scored)
        if not settled:
            return first
        taken = {at for tag in settled for at in range(tag.start, tag.end)}
        filled = {tag.slot for tag in settled if sentence.slots.all[tag.slot].once}
        free = [one for one in scored if one[2] not in filled and taken.isdisjoint(range(one[0], one[1]))]
        second = assign([*free, *((*tag[:3], _SETTLED) for tag in settled)], sentence, order)
        odds = {tag[:3]: tag.odds for tag in settled}
        return second._replace(
            chosen=[one._replace(odds=odds.get(one[:3], one.odds)) for one in second.chosen]
        )


class _Mender:
    def __init__(
        self, sentence: Sentence, chosen: list[Tag], indexes: Mapping[int, list[RecordIndex]]
    ) -> None:
        self._sentence, self._chosen, self._indexes = sentence, chosen, indexes
        self._holders = {at: tag for tag in chosen for at in range(tag.start, tag.end)}
        self._cues = {at for start, end, _ in sentence.cues for at in range(start, end)}
        self._taken: set[int] = set()

    def names(self, scored: list[Scored]) -> list[Tag]:
        """The names that are to be read otherwise than the tagger did."""
        mended, slots = [], self._sentence.slots.all
        for tag in self._chosen:
            if tag.slot in self._indexes and self._taken.isdisjoint(range(tag.start, tag.end)):
                start, end = self._mended(tag)
                self._taken.update(range(start, end))
                if (start, end) != tag[:2]:
                    mended.append(
                        Tag(start, end, tag.slot, 1 if self._is_named(tag.slot, start, end) else tag.odds)
                    )
        for slot in self._indexes.keys() - {tag.slot for tag in self._chosen}:
            if slots[slot].once and (found := self._missed(slot, scored)):
                self._taken.update(range(found.start, found.end))
                mended.append(found)
        return mended

    def _mended(self, tag: Tag) -> Span:
        if self._fits(tag.slot, tag.start, tag.end):
            start, end = self._grown(tag, tag.start, tag.end)
        else:
            others = (self._grown(tag, *span) for span in self._trimmed(tag) if self._fits(tag.slot, *span))
            start, end = next(
                (span for span in others if self._is_named(tag.slot, *span)), (tag.start, tag.end)
            )
        return start, self._with_its_trade(end) if self._is_a_party(tag) else self._with_its_size(
            tag, start, end
        )

    def _trimmed(self, tag: Tag) -> Iterator[Span]:
        """The name without words at its edges that plainly belong to the sentence."""
        inner = range(tag.start + 1, tag.end)
        if self._is_a_party(tag):
            starts = [tag.start, *(at for at in inner if self._is_a_stop(at - 1))]
            ends = [tag.end, *(at for at in reversed(inner) if self._is_a_stop(at))]
            yield from ((start, end) for end in ends for start in starts if start < end)
        elif not self._has_a_count(tag.start, tag.end):  # Its last figure is then its row's count.
            figures = [at for at in inner if self._sentence.tokens[at].mention]
            if figures and figures[-1] >= tag.end - 2 and (figures[1:] or self._has_no_size(tag, figures[0])):
                yield tag.start, figures[-1]

    def _has_no_size(self, tag: Tag, end: int) -> bool:
        """Whether the records that a name's start fits have no figure for its own to disagree with."""
        matches = (index.match(self._words(tag.start, end)) for index in self._indexes[tag.slot])
        return not any(
            letter.isdigit() for one in matches for record in one.records for letter in record.name
        )

    def _grown(self, tag: Tag, start: int, end: int) -> Span:
        """The longest stretch around a name that some record still has."""
        start = self._earliest_start(tag, start, end)
        return start, self._latest_end(tag, start, end)

    def _earliest_start(self, tag: Tag, start: int, end: int) -> int:
        for at in range(start - 1, max(start - _REACH, 0) - 1, -1):
            # The 12 of "2,000 12 oz cups" is no count, and the 30 of "30 brass knobs" is no size.
            is_a_size = self._is_a_size(at, start) and self._is_counted_before(at)
            if not self._may_join(tag, at) or (self._is_a_count(at) and not is_a_size):
                break
            if self._adds_to(tag, at):
                if self._fits(tag.slot, at, end):
                    start = at
                elif not (at and self._is_a_size(at - 1, at + 1)):
                    break
        return start

    def _latest_end(self, tag: Tag, start: int, end: int) -> int:
        tokens = self._sentence.tokens
        for at in range(end, min(end + _REACH, len(tokens))):
            if not self._may_join(tag, at):
                break
            if self._adds_to(tag, at) and self._fits(tag.slot, start, at + 1):
                if self._keeps_its_count(start, end, at + 1):
                    end = at + 1
            elif not (
                tokens[at].mention or self._sentence.classes[at] == "TIMES" or self._is_known(tag.slot, at)
            ):
                break
        return end

    def _with_its_trade(self, end: int) -> int:
        """Where a firm's name ends, even if no record has its last word: "Orla plastics" is not "Orla"."""
        tokens = self._sentence.tokens
        if end == len(tokens) or end in self._holders or self._is_a_stop(end):
            return end
        is_a_trade = any(term.role is Role.COMMON for term in party_terms(tokens[end].text).terms)
        return end + (is_a_trade and (end + 1 == len(tokens) or self._is_a_stop(end + 1)))

    def _with_its_size(self, tag: Tag, start: int, end: int) -> int:
        """Where an item ends, with a size that follows it even if no record has that size."""
        tokens = self._sentence.tokens
        if end == len(tokens) or not (tokens[end].mention and self._may_join(tag, end)):
            return end
        for stop in range(end + 1, min(end + 2, len(tokens)) + 1):
            if self._is_a_size(end, stop) and self._is_counted_before(start):
                return stop
        return end

    def _missed(self, slot: int, scored: list[Scored]) -> Tag | None:
        """The one party of the records that stands among words that no field took."""
        found = [span for run in self._runs(slot) for span in self._names_in(slot, run)]
        if len(found) != 1 or not self._indexes[slot][0].is_a_party:
            return None
        ((start, end),) = found
        is_likely = any(one[2] == slot and one[0] < end and start < one[1] for one in scored)
        is_clear = end == len(self._sentence.tokens) or self._is_a_stop(end)
        return Tag(start, end, slot, 1 if is_likely and is_clear else UNSURE)

    def _runs(self, slot: int) -> Iterator[range]:
        start, tokens = 0, self._sentence.tokens
        for at in range(len(tokens) + 1):
            is_free = at < len(tokens) and at not in self._holders and at not in self._taken
            if not (is_free and tokens[at].text.isalpha() and self._is_known(slot, at)):
                if 0 < at - start <= _LONGEST:
                    yield range(start, at)
                start = at + 1

    def _names_in(self, slot: int, run: range) -> Iterator[Span]:
        starts = [at for at in run if at == run.start or self._is_a_stop(at - 1)]
        ends = [at + 1 for at in reversed(run) if at + 1 == run.stop or self._is_a_stop(at + 1)]
        for start, end in ((start, end) for start in starts for end in ends if start < end):
            is_words = not all(map(self._is_a_stop, range(start, end)))
            if is_words and self._is_named(slot, start, end) and not self._sentence.text.is_negated(start):
                yield start, end
                return

    def _may_join(self, tag: Tag, at: int) -> bool:
        sentence, holder = self._sentence, self._holders.get(at)
        if at in self._taken or sentence.text.breaks[at] >= Break.COMMA:
            return False
        if sentence.tokens[at].mention and self._is_a_party(tag) and sentence.tokens[at].text.isalpha():
            # The "Mai" of "Đồi Mai" is no day, where the name needs it.
            return not any(
                index.match(self._words(tag.start, tag.end)).is_sure for index in self._indexes[tag.slot]
            )
        if sentence.words[at] in _NO_SIZES:
            return False
        if holder is None or holder is tag:
            return sentence.classes[at] != "CONJUNCTION" or self._is_a_party(tag)
        field, is_in_a_row = sentence.slots.all[holder.slot].field, sentence.slots.all[holder.slot].table
        if self._is_a_party(tag):
            return field.kind in (Kind.TEXT, Kind.UNIT) and not is_in_a_row
        return (
            bool(is_in_a_row)
            and field.kind is not Kind.MONEY
            and not (field.kind is Kind.PERCENT and at - 1 in self._cues)
        )

    def _adds_to(self, tag: Tag, at: int) -> bool:
        """Whether a name could have this token at its edge."""
        token = self._sentence.tokens[at]
        if self._is_a_party(tag):
            return any(term.role not in SPARE for term in party_terms(token.text).terms)
        is_a_unit = at > 0 and self._is_a_size(at - 1, at + 1)
        return is_a_unit or any(term.role not in SPARE for term in item_terms(token.text).terms)

    def _is_a_size(self, start: int, end: int) -> bool:
        """Whether some tokens are one figure with its unit."""
        terms = item_terms(self._words(start, end)).terms if self._sentence.tokens[start].mention else ()
        return len(terms) == 1 and terms[0].size is not None

    def _keeps_its_count(self, start: int, end: int, stop: int) -> bool:
        """Whether a row still has a count if its item goes on: "brass knob 25 pcs" is no 25mm knob."""
        return not any(map(self._is_a_count, range(end, stop))) or self._has_a_count(start, stop)

    def _has_a_count(self, start: int, end: int) -> bool:
        return self._is_counted_before(start) or any(map(self._is_a_count, range(end, end + 4)))

    def _is_counted_before(self, start: int) -> bool:
        for at in range(start - 1, max(start - 5, -1), -1):
            if self._sentence.text.breaks[at] >= Break.COMMA:
                break
            if self._is_a_count(at):
                return True
        return False

    def _is_a_count(self, at: int) -> bool:
        holder = self._holders.get(at)
        return holder is not None and self._sentence.slots.all[holder.slot].field.kind is Kind.QUANTITY

    def _is_a_stop(self, at: int) -> bool:
        """Whether a token is plainly no part of a name."""
        is_a_word = self._sentence.tokens[at].text.isalpha()
        return not is_a_word or at in self._cues or self._sentence.classes[at] in _BETWEEN_NAMES

    def _is_a_party(self, tag: Tag) -> bool:
        return self._indexes[tag.slot][0].is_a_party

    def _is_known(self, slot: int, at: int) -> bool:
        return any(index.knows(self._sentence.tokens[at].text) for index in self._indexes[slot])

    def _fits(self, slot: int, start: int, end: int) -> bool:
        return any(index.match(self._words(start, end)).records for index in self._indexes[slot])

    def _is_named(self, slot: int, start: int, end: int) -> bool:
        return any(index.match(self._words(start, end)).is_enough for index in self._indexes[slot])

    def _words(self, start: int, end: int) -> str:
        tokens = self._sentence.tokens
        return self._sentence.text.string[tokens[start].start : tokens[end - 1].end]
