"""A table of weights, features by traits, learned by FTRL-Proximal (McMahan et al., 2013).

Its L1 penalty leaves most weights at exactly zero, which keeps the shipped files small.
"""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from typewriter.weights import UNIT

Floats = NDArray[np.float32]
Ints = NDArray[np.signedinteger]
T = TypeVar("T")
_TOO_SMALL = 0.02


class Numbering(dict[str, int]):
    """Gives each new name the next number."""

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]

    def of(self, names: Iterable[str]) -> list[int]:
        return [self[name] for name in names]


class Dataset(NamedTuple, Generic[T]):
    """All that a learner is given. The examples hold features and traits by their places in these lists."""

    features: list[str]
    traits: list[str]
    examples: list[T]
    size: int  # how many sentences the examples hold


def with_dropout(seen: Sequence[Ints], noise: np.random.Generator, share: float) -> tuple[Ints, csr_array]:
    """The features that a batch has, and its examples by those features, with a share of them unheard."""
    rows, local = np.unique(np.concatenate(seen), return_inverse=True)
    owners = np.repeat(np.arange(len(seen)), list(map(len, seen)))
    heard = (noise.random(len(local)) >= share) / np.float32(1 - share)
    return rows, csr_array((heard.astype(np.float32), (owners, local)), shape=(len(seen), len(rows)))


class Block(NamedTuple):
    """The weights of some features for some traits, and where the unpruned ones are."""

    weights: Floats
    places: Ints  # in the flattened block
    cells: Ints  # in the flattened table


class Table:
    def __init__(
        self, features: Sequence[str], traits: Sequence[str], *, rate: float, l1: float, l2: float
    ) -> None:
        self._features, self._traits = features, traits
        self._rate, self._l1, self._l2 = rate, l1, l2
        self._kept = np.ones((len(features), len(traits)), bool)
        self._pull, self._squares, self._weights = np.zeros((3, self._kept.size), np.float32)
        self._survivors: Ints = np.zeros(0, np.intp)  # the cells that the last pruning left
        self._total, self._snapshots = np.zeros(0), 0

    def block(self, rows: Ints, columns: Ints) -> Block:
        places = np.flatnonzero(self._kept[rows][:, columns])
        cells = np.add.outer(rows.astype(np.intp) * len(self._traits), columns).ravel()[places]
        weights = np.zeros(len(rows) * len(columns), np.float32)
        weights[places] = self._weights[cells]
        return Block(weights.reshape(len(rows), len(columns)), places, cells)

    def step(self, block: Block, gradient: NDArray[np.floating]) -> None:
        cells, slope = block.cells, gradient.ravel()[block.places].astype(np.float32)
        before = self._squares[cells]
        after = before + slope**2
        root = np.sqrt(after)
        pull = self._pull[cells] + slope
        pull -= (root - np.sqrt(before)) / self._rate * block.weights.ravel()[block.places]
        self._pull[cells], self._squares[cells] = pull, after
        excess = np.clip(pull, -self._l1, self._l1) - pull
        self._weights[cells] = excess / ((1 + root) / self._rate + self._l2)

    def prune(self, count: int) -> None:
        """Keep the weights that matter most: large ones, and often used. Later steps make up the rest."""
        cells = np.flatnonzero(self._weights)
        worth = (np.abs(self._pull[cells]) - self._l1) / (1 + self._squares[cells]) ** 0.3
        order = cells[np.argsort(-worth, kind="stable")]
        self._weights[order[count:]] = 0
        self._survivors = np.sort(order[:count])
        self._kept[:] = False
        self._kept.ravel()[self._survivors] = True
        self._total, self._snapshots = np.zeros(len(self._survivors)), 0

    def snapshot(self) -> None:
        """Count the present weights towards the mean. Each pruning starts the mean afresh."""
        self._total += self._weights[self._survivors]
        self._snapshots += 1

    def mean(self) -> Floats:
        """The mean of the snapshots, features by traits. It depends little on which batches came last."""
        weights = np.zeros(self._kept.shape, np.float32)
        weights.ravel()[self._survivors] = self._total / self._snapshots
        return weights

    def text(self) -> str:
        """The mean weights, as `load_weights` reads them."""
        weights = self.mean()
        if not np.isfinite(weights).all():
            raise FloatingPointError("The weights have overflowed. Lower the rate.")
        lines, large = [], np.abs(weights) >= _TOO_SMALL
        for row in np.flatnonzero(large.any(axis=1)):
            kept = sorted((self._traits[at], weights[row, at]) for at in np.flatnonzero(large[row]))
            pairs = " ".join(f"{trait} {round(weight * UNIT)}" for trait, weight in kept)
            lines.append(f"{self._features[row]}\t{pairs}\n")
        uses = large.sum(axis=0)
        commonest = sorted(np.flatnonzero(uses), key=lambda at: (-uses[at], self._traits[at]))
        return "".join([" ".join(self._traits[at] for at in commonest), "\n", *sorted(lines)])
