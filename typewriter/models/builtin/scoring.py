"""Score every candidate span for every slot. A score is log-odds against the words meaning nothing."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from operator import itemgetter

from typewriter.models.builtin.candidates import LONGEST, Candidates, candidates
from typewriter.models.builtin.cue_features import cue_features
from typewriter.models.builtin.features import features
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot, Slots
from typewriter.weights import UNIT, PackedWeights, load_weights

_HOPELESS = -5 * UNIT
_DENSEST = 12  # hopeful spans for each token; a request usually has 2
_PLENTY = 2_000  # spans, which take no time to search
REPEAT = "follows itself"


Scored = tuple[int, int, int, int]  # a span's start and end, its slot, and its score


def length_feature(length: int) -> str:
    return f"length {length if length < 6 else length // 3 * 3}"


def order_feature(previous: Slot | None) -> str:
    return f"follows {previous.sort if previous else 'nothing'}"


class Scorer:
    """The weights as they apply to one type's slots."""

    def __init__(self, slots: Slots) -> None:
        self._weights = PackedWeights(load_weights("fields"), [slot.traits for slot in slots.all])
        self._width = len(slots.all)
        self._own_weights = cache(self._weights_of)  # The features that speak to one slot are few.
        lengths = [[length_feature(length)] for length in range(LONGEST + 1)]
        self._lengths = [list(column) for column in self._by_slot(lengths)]
        self._best_lengths = [max(column[1:]) for column in self._lengths]
        # order[b][a]: slot b coming next after slot a. The last of each is for coming first.
        self.order = [
            list(column) for column in self._by_slot([order_feature(slot)] for slot in (*slots.all, None))
        ]
        for slot, after in enumerate(self.order):
            after[slot] += self._own_weights(REPEAT)[slot]

    def score(self, sentence: Sentence) -> list[Scored]:
        """The spans that are not hopeless, each with its score for its slot."""
        possible, count = candidates(sentence), len(sentence.tokens)
        places, cues = features(sentence, possible), cue_features(sentence)
        for place, at, slot, feature in cues:
            if slot is None and places[place][at]:
                places[place][at].append(feature)
        totals = self._by_slot(chain.from_iterable(places))
        for place, at, slot, feature in cues:
            if slot is not None:
                totals[slot][place * count + at] += self._own_weights(feature)[slot]
        scored: list[Scored] = []
        for slot, spans in enumerate(possible):
            if spans.ends:
                scored += self._hopeful(slot, spans, totals[slot], count)
        # So many readings mean that it is no language, and to search them all would take long.
        if len(scored) > max(_DENSEST * count, _PLENTY):
            return list({span[0]: span for span in sorted(scored, key=itemgetter(3))}.values())
        return scored

    def _hopeful(self, slot: int, spans: Candidates, totals: Sequence[int], count: int) -> list[Scored]:
        """A span scores its opening, each later token's going on, its closing and its length."""
        starts, lengths = spans.starts, self._lengths[slot]
        running = list(accumulate(totals[count : 2 * count]))
        before = [totals[start] - running[start] for start in starts]
        floor, closing, found = _HOPELESS - self._best_lengths[slot], 2 * count - 1, []
        for end, first, stop in spans.ends:
            after = totals[closing + end] + running[end - 1]
            if max(before[first:stop]) + after > floor:
                for at in range(first, stop):
                    if (score := before[at] + after + lengths[end - starts[at]]) > _HOPELESS:
                        found.append((starts[at], end, slot, score))
        return found

    def _by_slot(self, feature_lists: Iterable[Iterable[str]]) -> list["array[int]"]:
        totals = self._weights.weigh(feature_lists)
        return [totals[slot :: self._width] for slot in range(self._width)]

    def _weights_of(self, feature: str) -> "array[int]":
        return self._weights.weigh([[feature]])


@lru_cache(maxsize=512)
def scorer_of(slots: Slots) -> Scorer:
    return Scorer(slots)
