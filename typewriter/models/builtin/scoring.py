"""Score every candidate span for every slot. A score is log-odds against the words meaning nothing."""

from functools import lru_cache
from itertools import accumulate
from operator import add, itemgetter, sub
from typing import NamedTuple

from typewriter.models.builtin.candidates import LONGEST, candidates
from typewriter.models.builtin.cue_features import cue_features
from typewriter.models.builtin.features import features
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot, Slots
from typewriter.weights import UNIT, PackedWeights, Weights, load_weights

_HOPELESS = -5 * UNIT
_DENSEST = 12  # hopeful spans for each token; a request usually has 2
_PLENTY = 2_000  # spans, which take no time to search
REPEAT = "follows itself"


class Scored(NamedTuple):
    start: int
    end: int
    slot: int
    score: int


def length_feature(length: int) -> str:
    return f"length {length if length < 6 else length // 3 * 3}"


def order_feature(previous: Slot | None) -> str:
    return f"follows {previous.sort if previous else 'nothing'}"


class Scorer:
    """The weights as they apply to one type's slots."""

    def __init__(self, slots: Slots, weights: Weights) -> None:
        self._count = count = len(slots.all)
        self._scales = scales = PackedWeights(weights, [slot.traits for slot in slots.all])
        self._weights_of = lru_cache(maxsize=None)(lambda feature: scales.weigh([[feature]]))
        lengths = scales.weigh([length_feature(length)] for length in range(LONGEST + 1))
        self._lengths = [lengths[slot::count] for slot in range(count)]
        # order[a][b]: slot b coming next after slot a. The last row is for coming first.
        self.order = [list(scales.weigh([[order_feature(slot)]])) for slot in (*slots.all, None)]
        for number, weight in enumerate(self._weights_of(REPEAT)):
            self.order[number][number] += weight

    def score(self, sentence: Sentence) -> list[Scored]:
        places, cues, count = features(sentence), cue_features(sentence), self._count
        for place, at, slot, feature in cues:
            if slot is None:
                places[place][at].append(feature)
        for at, token in enumerate(sentence.tokens):
            if not (token.mention or token.text[0].isalnum() or token.text in ')"') and not sentence.choices:
                places.opening[at] = places.closing[at] = []  # No value opens or closes on punctuation.
        totals = [self._scales.weigh(place) for place in places]
        for place, at, slot, feature in cues:
            if slot is not None:
                totals[place][at * count + slot] += self._weights_of(feature)[slot]

        scored = []
        for slot, spans in enumerate(candidates(sentence)):
            opening, continuing, closing = (place[slot::count] for place in totals)
            running, lengths = list(accumulate(continuing)), self._lengths[slot]
            before, after = list(map(sub, opening, running)), [0, *map(add, closing, running)]
            scored += [
                (start, end, slot, score)
                for start, end in spans
                if (score := before[start] + after[end] + lengths[end - start]) > _HOPELESS
            ]
        # So many readings mean that it is no language, and to search them all would take long.
        if len(scored) > max(_DENSEST * len(sentence.tokens), _PLENTY):
            best_by_start = {span[0]: span for span in sorted(scored, key=itemgetter(3))}
            scored = list(best_by_start.values())
        return list(map(Scored._make, scored))


@lru_cache(maxsize=512)
def scorer_of(slots: Slots) -> Scorer:
    return Scorer(slots, load_weights("fields"))
