"""The learned weights, and the arithmetic that adds them up.

A table is text. Its first line lists its traits, the commonest first. Each other line is a feature, a tab,
and pairs of a trait and a weight in hundredths of a log-odds. `provenance.json` says what each was trained
from.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import repeat
from math import exp
from operator import lshift
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).parent
UNIT = 100


class PackedWeights(dict[str, int]):
    """By feature: its weights for all traits, packed into one integer so that one addition sums them all.

    A line is packed when it is first needed, since a draft needs few.

    >>> table = PackedWeights(["any name\\n", "capital\\tany -5 name 40\\n", "first\\tany 7\\n"])
    >>> totals = table.weigh([["capital", "first", "unknown"], ["first"]])
    >>> slots = [table.lanes_of(["any", "name"]), table.lanes_of(["name"])]
    >>> [list(column) for column in table.columns(totals, slots)]
    [[42, 7], [40, 0]]
    """

    def __init__(self, lines: Iterable[str], lane: Literal["h", "i"] = "i") -> None:
        """`lane` is the `array` type of each total. A narrow one is faster, where totals are small."""
        lines = iter(lines)
        self.lanes = {trait: number for number, trait in enumerate(next(lines).split())}
        self._lines: dict[str, str] = dict(map(str.split, lines, repeat("\t")))
        self._lane, self._lane_size = lane, array(lane).itemsize
        self._shifts = {trait: 8 * self._lane_size * number for trait, number in self.lanes.items()}
        self._signs = self._sign_bits(len(self.lanes))

    def __missing__(self, feature: str) -> int:
        cells = self._lines[feature].split()
        self[feature] = packed = sum(
            map(lshift, map(int, cells[1::2]), map(self._shifts.__getitem__, cells[::2]))
        )
        return packed

    def lanes_of(self, traits: Iterable[str]) -> list[int]:
        """The lanes of those of the traits that have any weight."""
        return [self.lanes[trait] for trait in traits if trait in self.lanes]

    def weigh(self, feature_lists: Iterable[Iterable[str]]) -> "array[int]":
        """Each trait's total for the first list, then each one's for the second, and so on."""
        is_known, packed, signs = self._lines.__contains__, self.__getitem__, self._signs
        size = len(self.lanes) * self._lane_size
        # Starting each lane halfway up keeps a negative total from borrowing from the next.
        totals = [
            (sum(map(packed, filter(is_known, features)), signs) ^ signs).to_bytes(size, "little")
            for features in feature_lists
        ]
        return self._unpacked(b"".join(totals))

    def columns(self, totals: "array[int]", candidates: Sequence[Sequence[int]]) -> list["array[int]"]:
        """For each candidate, which is some lanes: their sum for each list that `weigh` was given."""
        width = len(self.lanes)
        rows = len(totals) // width
        signs, size = self._sign_bits(rows), rows * self._lane_size
        packed = {
            lane: (self._packed(totals[lane::width]) ^ signs) - signs for lane in set().union(*candidates)
        }
        sums = (sum(map(packed.__getitem__, lanes), signs) ^ signs for lanes in candidates)
        return [self._unpacked(total.to_bytes(size, "little")) for total in sums]

    def _sign_bits(self, lanes: int) -> int:
        return int.from_bytes((bytes(self._lane_size - 1) + b"\x80") * lanes, "little")

    def _unpacked(self, data: bytes) -> "array[int]":
        lanes = array(self._lane, data)
        if sys.byteorder == "big":
            lanes.byteswap()
        return lanes

    @staticmethod
    def _packed(lanes: "array[int]") -> int:
        if sys.byteorder == "big":
            lanes.byteswap()
        return int.from_bytes(lanes, "little")


@cache
def load_weights(name: str, lane: Literal["h", "i"] = "i") -> PackedWeights:
    """One of the shipped tables."""
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as lines:
        return PackedWeights(lines, lane)


@cache
def everyday_words() -> frozenset[str]:
    """The words that training saw in lower case, which tell "Hull Shop" from a person's name."""
    return frozenset((FOLDER / "words.txt").read_text("utf-8").split())


def odds_from(scores: Collection[float]) -> list[float]:
    """Each rival's chance, from its total weight: a softmax."""
    top = max(scores)
    shares = [exp((score - top) / UNIT) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]
