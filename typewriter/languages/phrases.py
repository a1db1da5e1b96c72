"""Finding known phrases among a text's words, however their diacritics were typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from typewriter.languages.folding import normalised, unaccented

Meaning = TypeVar("Meaning")

# A word, or one mark that is not a space. The class adds the combining marks that \w leaves out.
WORD = re.compile(r"[\w\u0300-\u036f]+|[^\w ]")


class Word(Protocol):
    @property
    def unaccented(self) -> str: ...
    @property
    def normalised(self) -> str: ...


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning


class _Branch(Generic[Meaning]):
    """The phrases that begin with the same bare words."""

    __slots__ = ("endings", "onward")

    def __init__(self) -> None:
        self.endings: list[tuple[list[str], Meaning]] = []  # those that end here, with their words as spelt
        self.onward: dict[str, _Branch[Meaning]] = {}  # the rest, by their next word


class Phrases(Generic[Meaning]):
    """Phrases and their meanings. A word typed with diacritics must have the right ones."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        # A text meets few of the phrases, so they are only sorted by first word until one is met.
        self._by_opening: dict[str, list[tuple[str, Meaning]]] = {}
        self._trees: dict[str, _Branch[Meaning]] = {}
        for entry in entries:
            self._by_opening.setdefault(_opening(entry[0].lstrip(" ").partition(" ")[0]), []).append(entry)

    def find(self, words: Sequence[Word], *, exactly: bool = False) -> Iterator[Found[Meaning]]:
        """Every match as a range of `words`, overlapping ones too, by start and then by length.

        With `exactly`, no diacritics may be left off: in an English text, "to" is not "tổ".
        """
        matches = _is_exactly if exactly else _is_spelt
        openings, count = self._by_opening, len(words)
        for start in [at for at, word in enumerate(words) if word.unaccented in openings]:
            opening, end = words[start].unaccented, start + 1
            branch: _Branch[Meaning] | None = self._trees.get(opening) or self._grow(opening)
            while branch:
                for spelling, meaning in branch.endings:
                    if all(map(matches, words[start:end], spelling)):
                        yield Found(start, end, meaning)
                branch = branch.onward.get(words[end].unaccented) if end < count else None
                end += 1

    def find_longest(self, words: Sequence[Word], *, exactly: bool = False) -> list[Found[Meaning]]:
        """The matches that lie inside no longer one."""
        kept: list[Found[Meaning]] = []
        for found in sorted(self.find(words, exactly=exactly), key=lambda found: (found.start, -found.end)):
            if not kept or found.end > kept[-1].end or found[:2] == kept[-1][:2]:
                kept.append(found)
        return kept

    def _grow(self, opening: str) -> _Branch[Meaning]:
        tree: _Branch[Meaning] = _Branch()
        for phrase, meaning in self._by_opening[opening]:
            branch = tree
            for word in WORD.findall(unaccented(phrase))[1:]:
                branch = branch.onward.get(word) or branch.onward.setdefault(word, _Branch())
            branch.endings.append((WORD.findall(normalised(phrase)), meaning))
        self._trees[opening] = tree  # Only now that it is whole, since threads share it.
        return tree


@lru_cache(maxsize=4096)
def _opening(text: str) -> str:
    found = WORD.match(unaccented(text))
    return found[0] if found else ""


def _is_spelt(word: Word, right: str) -> bool:
    return word.normalised in (right, word.unaccented)


def _is_exactly(word: Word, right: str) -> bool:
    return word.normalised == right
