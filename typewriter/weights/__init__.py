"""Learned weights, kept as text: a line a feature, then each trait that it speaks for or against.

A weight is in hundredths of a log-odds.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

FOLDER = Path(__file__).parent
UNIT = 100
_LANE = "i"
_LANE_BITS = array(_LANE).itemsize * 8

# By feature, the rest of its line. That is parsed on first use, since a draft needs few.
Weights = dict[str, str]


@cache
def load_weights(name: str) -> Weights:
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as lines:
        return dict(map(str.split, lines, repeat("\t")))


@cache
def everyday_words() -> frozenset[str]:
    return frozenset((FOLDER / "words.txt").read_text("utf-8").split())


def odds_from(scores: Collection[float]) -> list[float]:
    """Each rival's chance, from its total weight: a softmax."""
    top = max(scores)
    shares = [exp((score - top) / UNIT) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]


class PackedWeights(dict[str, int]):
    """Weighs features for several candidates at once, each of which is a set of traits.

    Each candidate has a 32-bit lane in one long integer, so that a single addition serves them all.
    """

    def __init__(self, weights: Weights, candidates: Sequence[Iterable[str]]) -> None:
        self._weights = weights
        self._size = len(candidates) * _LANE_BITS // 8
        self._lanes: dict[str, int] = {}
        for number, traits in enumerate(candidates):
            for trait in traits:
                self._lanes[trait] = self._lanes.get(trait, 0) | 1 << number * _LANE_BITS
        self._signs = sum(1 << (number + 1) * _LANE_BITS - 1 for number in range(len(candidates)))

    def __missing__(self, feature: str) -> int:
        lanes, packed, cells = self._lanes, 0, iter(self._weights[feature].split(" "))
        for trait in cells:
            weight = next(cells)
            if trait in lanes:
                packed += int(weight) * lanes[trait]
        self[feature] = packed
        return packed

    def weigh(self, feature_lists: Iterable[Iterable[str]]) -> "array[int]":
        """Each candidate's total for the first list, then each one's for the second, and so on."""
        is_known, packed, signs = self._weights.__contains__, self.__getitem__, self._signs
        # Starting each lane halfway up keeps a negative total from borrowing from the next.
        totals = (sum(map(packed, filter(is_known, features)), signs) ^ signs for features in feature_lists)
        lanes = array(_LANE, b"".join([total.to_bytes(self._size, "little") for total in totals]))
        if sys.byteorder == "big":
            lanes.byteswap()
        return lanes
