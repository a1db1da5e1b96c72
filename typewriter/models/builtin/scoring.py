"""Score every candidate span for every slot. A score is log-odds against the words meaning nothing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from typewriter.models.builtin.candidates import LONGEST, candidates
from typewriter.models.builtin.cues import cue_features
from typewriter.models.builtin.features import features
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot, Slots
from typewriter.models.builtin.weights import Weights, learned

_HOPELESS = -6.0
REPEAT = "follows itself"


class Scored(NamedTuple):
    start: int
    end: int
    slot: int
    score: float


def length_feature(length: int) -> str:
    return f"length {length if length < 6 else length // 3 * 3}"


def order_feature(previous: Slot | None) -> str:
    return f"follows {previous.sort if previous else 'nothing'}"


class Scorer:
    """The weights as they apply to one type: each feature becomes a row with a number for each slot."""

    def __init__(self, slots: Slots, weights: Weights) -> None:
        self._slots = slots.all
        self._weights = weights
        self._rows: dict[str, Sequence[float]] = {}
        self._zeros = (0.0,) * len(slots.all)
        lengths = (self._row(length_feature(length)) for length in range(LONGEST + 1))
        self._lengths = list(zip(*lengths, strict=True))
        # order[a][b]: slot b coming next after slot a. The last row is for coming first.
        self.order = [list(self._row(order_feature(slot))) for slot in (*slots.all, None)]
        for number, weight in enumerate(self._row(REPEAT)):
            self.order[number][number] += weight

    def score(self, sentence: Sentence) -> list[Scored]:
        places = features(sentence)
        own_cues = []
        for cue in cue_features(sentence):
            if cue.slot is None:
                places[cue.place][cue.at].append(cue.feature)
            else:
                own_cues.append((cue.place, cue.at, cue.slot, self._row(cue.feature)[cue.slot]))
        totals = [[self._total(seen) for seen in place] for place in places]
        for place, at, slot, weight in own_cues:
            totals[place][at][slot] += weight

        scored = []
        by_slot = zip(candidates(sentence), *(zip(*place, strict=True) for place in totals), strict=True)
        for slot, (spans, opening, continuing, closing) in enumerate(by_slot):
            running, lengths = list(accumulate(continuing)), self._lengths[slot]
            for start, end in spans:
                inside = running[end - 1] - running[start]
                score = opening[start] + inside + closing[end - 1] + lengths[end - start]
                if score > _HOPELESS:
                    scored.append(Scored(start, end, slot, score))
        return scored

    def _total(self, seen: Iterable[str]) -> list[float]:
        rows, weights = self._rows, self._weights
        known = [rows.get(feature) or self._row(feature) for feature in seen if feature in weights]
        return list(map(sum, zip(self._zeros, *known, strict=True)))

    def _row(self, feature: str) -> Sequence[float]:
        if feature not in self._rows:
            weight = self._weights[feature].get
            self._rows[feature] = [sum(filter(None, map(weight, slot.traits))) for slot in self._slots]
        return self._rows[feature]


@lru_cache(maxsize=512)
def scorer_of(slots: Slots) -> Scorer:
    return Scorer(slots, learned("fields"))
