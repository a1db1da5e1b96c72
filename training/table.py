"""A table of weights, features by traits, learned by FTRL-Proximal (McMahan et al., 2013).

Its L1 penalty leaves most weights at exactly zero, which keeps the shipped files small.
"""

from collections import Counter, defaultdict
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
    """The weights of some features for some traits, and where those that may be learned are."""

    weights: Floats
    places: Ints  # in the flattened block
    cells: Ints  # among the table's


class Table:
    def __init__(
        self,
        features: Sequence[str],
        traits: Sequence[str],
        allowed: csr_array | None = None,
        *,
        rate: float,
        l1: float,
        l2: float,
    ) -> None:
        """`allowed`, features by traits, is not zero where there may be a weight. By default all may."""
        self._features, self._traits = features, traits
        self._rate, self._l1, self._l2 = rate, l1, l2
        everywhere = allowed is None
        self._number(csr_array(np.ones((len(features), len(traits)), bool) if everywhere else allowed))
        self._pull, self._squares, self._weights = np.zeros((3, self._cells.nnz), np.float32)

    def _number(self, cells: csr_array) -> None:
        cells.sum_duplicates()
        numbers = np.arange(1, cells.nnz + 1, dtype=np.int32)  # A sparse array would lose a zero.
        self._cells = csr_array((numbers, cells.indices, cells.indptr), shape=cells.shape)
        self._total, self._snapshots = np.zeros(cells.nnz), 0

    def cells(self, rows: Ints) -> csr_array:
        """The cells of these features, by trait. They may be sliced further, and hold until a pruning."""
        return self._cells[rows]

    def block(self, cells: csr_array) -> Block:
        rows, columns = cells.shape
        places = np.repeat(np.arange(rows) * columns, np.diff(cells.indptr)) + cells.indices
        weights, numbers = np.zeros(rows * columns, np.float32), cells.data - 1
        weights[places] = self._weights[numbers]
        return Block(weights.reshape(rows, columns), places, numbers)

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
        kept = np.sort(cells[np.argsort(-worth, kind="stable")[:count]])
        every = self._cells.tocoo()
        self._number(csr_array((every.data[kept], (every.row[kept], every.col[kept])), shape=every.shape))
        self._pull, self._squares, self._weights = self._pull[kept], self._squares[kept], self._weights[kept]

    def snapshot(self) -> None:
        """Count the present weights towards the mean. Each pruning starts the mean afresh."""
        self._total += self._weights
        self._snapshots += 1

    def text(self) -> str:
        """The mean of the snapshots, as `load_weights` reads it. It depends little on the last batches."""
        weights, every = self._total / self._snapshots, self._cells.tocoo()
        if not np.isfinite(weights).all():
            raise FloatingPointError("The weights have overflowed. Lower the rate.")
        large = np.abs(weights) >= _TOO_SMALL
        lines: dict[str, list[str]] = defaultdict(list)
        for row, column, weight in zip(every.row[large], every.col[large], weights[large], strict=True):
            lines[self._features[row]].append(f"{self._traits[column]} {round(weight * UNIT)}")
        uses = Counter(self._traits[column] for column in every.col[large])
        commonest = sorted(uses, key=lambda trait: (-uses[trait], trait))
        body = sorted(f"{feature}\t{' '.join(sorted(pairs))}\n" for feature, pairs in lines.items())
        return "".join([" ".join(commonest), "\n", *body])


def counts_of(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """How often each pair of a row and a column is given."""
    return csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)
