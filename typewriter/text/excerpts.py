"""Choose the passages of a long text that are worth reading."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from typewriter.languages.folding import unaccented

# Up to the end of a line or a sentence, or failing that the last space within 400 characters.
_PASSAGE = re.compile(r".{0,400}?(?:\n+|[.!?] |\Z)|.{1,400} |.{1,400}")
_LETTERS = re.compile(r"[^\W\d]{2,}")
_DIGIT = re.compile(r"\d")


def excerpts(text: str, budget: int, about: str, holding: Iterable[int] = ()) -> list[tuple[int, int]]:
    """The spans worth reading, in order, of at most `budget` characters in all.

    First come the passages that hold one of the `holding` offsets, then those that share rare words with
    `about` or state figures.
    """
    if len(text) <= budget:
        return [(0, len(text))]
    spans = [found.span() for found in _PASSAGE.finditer(text) if found[0]]
    worth = _worth([text[start:end] for start, end in spans], _terms(about))
    starts = [start for start, _ in spans]
    held = {bisect_right(starts, offset) - 1 for offset in holding}
    best_first = sorted(range(len(spans)), key=worth.__getitem__, reverse=True)
    kept = []
    for at in sorted(best_first, key=held.__contains__, reverse=True):
        start, end = spans[at]
        if end - start <= budget:
            kept.append(spans[at])
            budget -= end - start
    return _joined(sorted(kept))


@lru_cache(maxsize=2)  # Every text of a context is asked about the same.
def _terms(about: str) -> frozenset[str]:
    return frozenset(_LETTERS.findall(unaccented(about)))


def _worth(passages: list[str], terms: frozenset[str]) -> list[float]:
    marks = {passage: _marks(passage, terms) for passage in set(passages)}
    frequency = Counter(chain.from_iterable(map(marks.__getitem__, passages)))
    rarity = {passage: sum([frequency[mark] ** -0.5 for mark in marks[passage]]) for passage in marks}
    own = [0.0, 0.0, *map(rarity.__getitem__, passages)]
    # A fact's neighbours tend to be facts: the sender above it, the total below.
    return [own[at + 2] + sum(own[at : at + 5]) / 4 for at in range(len(passages))]


def _marks(passage: str, terms: frozenset[str]) -> tuple[str, ...]:
    """The terms that it holds, and a "0" for any figure."""
    shared = tuple(sorted(terms.intersection(_LETTERS.findall(unaccented(passage)))))
    return (*shared, "0") if _DIGIT.search(passage) else shared


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and joined[-1][1] == start:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
