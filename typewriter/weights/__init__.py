"""The learned weights, and the arithmetic that adds them up.

A table is text. Its first line lists its traits, the commonest first. Each other line is a feature, a tab,
and pairs of a trait and a weight in hundredths of a log-odds. `provenance.json` says what each was trained
from.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import exp
from pathlib import Path

FOLDER = Path(__file__).parent
UNIT = 100
_LANE = array("i").itemsize  # bytes
_LONG_LINE = 12  # weights
_MOST_PACKED = 8_000  # features, which bounds the memory that a long batch takes


class Weights:
    """A table as it is stored. A line is parsed only when it is needed, since a draft needs few."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = iter(lines)
        self.traits = next(lines).split()
        self.lines: dict[str, str] = dict(map(str.split, lines, repeat("\t")))
        self._parsed: dict[str, dict[str, int]] = {}

    def of(self, feature: str) -> dict[str, int]:
        """A feature's weight for each trait that has one."""
        if (found := self._parsed.get(feature)) is None:
            cells = self.lines.get(feature, "").split()
            found = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
            if len(found) > _LONG_LINE:  # Such features are few, and every type meets them.
                self._parsed[feature] = found
        return found


class PackedWeights(dict[str, int]):
    """By feature: its weight for each candidate, packed into one integer so that one addition sums them all.

    A candidate is some traits, and has the sum of their weights.

    >>> table = Weights(["any name\\n", "capital\\tany -5 name 40\\n", "first\\tany 7\\n"])
    >>> packed = PackedWeights(table, [["any", "name"], ["name"]])
    >>> list(packed.weigh([["capital", "first", "unknown"], ["first"]]))
    [42, 40, 7, 0]
    """

    def __init__(self, table: Weights, candidates: Sequence[Iterable[str]]) -> None:
        self._table, self._size = table, len(candidates) * _LANE
        self._ones: dict[str, int] = {}  # by trait: a 1 in the lane of each candidate that has it
        for lane, traits in enumerate(candidates):
            for trait in traits:
                self._ones[trait] = self._ones.get(trait, 0) | 1 << 8 * _LANE * lane
        self._signs = int.from_bytes((bytes(_LANE - 1) + b"\x80") * len(candidates), "little")

    def __missing__(self, feature: str) -> int:
        weights, ones = self._table.of(feature), self._ones
        if len(self) >= _MOST_PACKED:
            self.clear()
        self[feature] = packed = sum([ones[trait] * weights[trait] for trait in ones.keys() & weights.keys()])
        return packed

    def weigh(self, feature_lists: Iterable[Iterable[str]]) -> "array[int]":
        """Each candidate's total for the first list, then each one's for the second, and so on."""
        is_known, packed, signs, size = (
            self._table.lines.__contains__,
            self.__getitem__,
            self._signs,
            self._size,
        )
        # Starting each lane halfway up keeps a negative total from borrowing from the next.
        sums = [
            (sum(map(packed, filter(is_known, features)), signs) ^ signs).to_bytes(size, "little")
            for features in feature_lists
        ]
        totals = array("i", b"".join(sums))
        if sys.byteorder == "big":
            totals.byteswap()
        return totals


@cache
def load_weights(name: str) -> Weights:
    """One of the shipped tables."""
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as lines:
        return Weights(lines)


@lru_cache(maxsize=64)
def weights_for(name: str, traits: tuple[str, ...]) -> PackedWeights:
    """A shipped table, packed for candidates that are one trait each."""
    return PackedWeights(load_weights(name), [(trait,) for trait in traits])


@cache
def everyday_words() -> frozenset[str]:
    """The words that many writers type in lower case, and that are therefore no name or short form."""
    return frozenset((FOLDER / "words.txt").read_text("utf-8").split())


@cache
def word_uses() -> dict[str, str]:
    """By word: where training mostly met it, such as in a name, in goods, or outside every value."""
    lines = map(str.split, (FOLDER / "uses.txt").read_text("utf-8").splitlines())
    return {word: use for use, *words in lines for word in words}


def odds_from(scores: Collection[float]) -> list[float]:
    """Each rival's chance, from its total weight: a softmax."""
    top = max(scores)
    shares = [exp((score - top) / UNIT) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]


def chance_from(score: float) -> float:
    """The chance of a yes, from its total weight."""
    return odds_from((score, 0))[0]
