"""A table of weights, features by traits, learned by FTRL-Proximal (McMahan et al., 2013).

Its L1 penalty leaves most weights at exactly zero, which keeps the shipped files small.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from typewriter.weights import UNIT

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
_TOO_SMALL = 0.02


class Numbering(dict[str, int]):
    """Gives each new name the next number."""

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]

    def of(self, names: Iterable[str]) -> list[int]:
        return [self[name] for name in names]


class Table:
    def __init__(self, features: Numbering, traits: Numbering, *, rate: float, l1: float, l2: float) -> None:
        self._features, self._traits = list(features), list(traits)
        self._rate, self._l1, self._l2 = rate, l1, l2
        self._pull = np.zeros((len(features), len(traits)), np.float32)
        self._squares = np.zeros_like(self._pull)
        self._kept = np.ones(self._pull.shape, bool)

    def weights(self, rows: Ints, columns: Ints) -> Floats:
        cells = np.ix_(rows, columns)
        pull = self._pull[cells]
        excess = np.clip(pull, -self._l1, self._l1) - pull
        return np.asarray(excess / ((1 + np.sqrt(self._squares[cells])) / self._rate + self._l2), np.float32)

    def step(self, rows: Ints, columns: Ints, weights: Floats, gradient: Floats) -> None:
        cells = np.ix_(rows, columns)
        before = self._squares[cells]
        after = before + gradient**2
        pull = gradient - (np.sqrt(after) - np.sqrt(before)) / self._rate * weights
        self._pull[cells] += pull * self._kept[cells]
        self._squares[cells] = after

    def prune(self, count: int) -> None:
        """Keep the weights that matter most: large ones, and often used. Later steps make up the rest."""
        cells = np.nonzero(np.abs(self._pull) > self._l1)
        worth = (np.abs(self._pull[cells]) - self._l1) / (1 + self._squares[cells]) ** 0.3
        best = np.argsort(-worth, kind="stable")[:count]
        self._kept[:] = False
        self._kept[cells[0][best], cells[1][best]] = True
        self._pull *= self._kept

    def write(self, path: Path) -> int:
        """Write the table as `Weights` reads it, and count the weights."""
        rows = np.flatnonzero((np.abs(self._pull) > self._l1).any(axis=1))
        lines, count = [], 0
        for row, weights in zip(rows, self.weights(rows, np.arange(len(self._traits))), strict=True):
            kept = sorted(
                (self._traits[at], weights[at]) for at in np.flatnonzero(np.abs(weights) >= _TOO_SMALL)
            )
            if kept:
                pairs = " ".join(f"{trait} {round(weight * UNIT)}" for trait, weight in kept)
                lines.append(f"{self._features[row]}\t{pairs}\n")
                count += len(kept)
        path.write_text("".join(sorted(lines)), "utf-8")
        return count
