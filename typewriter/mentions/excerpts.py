"""Choose the passages of a long text that are worth reading."""

import re
from collections import Counter
from collections.abc import Iterable

from typewriter.values.folding import bare

# Up to the end of a line or a sentence, or failing that the last space within 400 characters.
_PASSAGE = re.compile(r".{0,400}?(?:\n+|[.!?] |\Z)|.{1,400} |.{1,400}")
_LETTERS = re.compile(r"[^\W\d]{2,}")
_DIGIT = re.compile(r"\d")


def excerpts(text: str, budget: int, about: str, holding: Iterable[int] = ()) -> list[tuple[int, int]]:
    """Spans, in order, of at most `budget` characters in all.

    First come the passages that hold one of the `holding` offsets, then those that share rare words with
    `about` or state figures.
    """
    if len(text) <= budget:
        return [(0, len(text))]
    spans = [found.span() for found in _PASSAGE.finditer(text) if found[0]]
    terms = set(_LETTERS.findall(bare(about)))
    marks = [
        terms.intersection(_LETTERS.findall(bare(text[start:end])))
        | ({"0"} if _DIGIT.search(text, start, end) else set())
        for start, end in spans
    ]
    frequency = Counter(mark for passage in marks for mark in passage)
    own = [sum(frequency[mark] ** -0.5 for mark in passage) for passage in marks]
    offsets = tuple(holding)

    def worth(at: int) -> tuple[bool, float]:
        start, end = spans[at]
        # A fact's neighbours tend to be facts: the sender above it, the total below.
        return any(start <= offset < end for offset in offsets), own[at] + sum(
            own[max(at - 2, 0) : at + 3]
        ) / 4

    kept = []
    for at in sorted(range(len(spans)), key=worth, reverse=True):
        start, end = spans[at]
        if end - start <= budget:
            kept.append(spans[at])
            budget -= end - start
    return _joined(sorted(kept))


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and joined[-1][1] == start:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
