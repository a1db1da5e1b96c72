"""Find known phrases among a text's words, however their diacritics were typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from typewriter.languages.folding import spelt_both_ways, unaccented

Meaning = TypeVar("Meaning")

# A word, or one mark that is not a space. The class adds the combining marks that \w leaves out.
WORD = re.compile(r"[\w\u0300-\u036f]+|[^\w ]")


_new = tuple.__new__  # Twice as fast as calling a named tuple's class.


class Word(Protocol):
    @property
    def unaccented(self) -> str: ...
    @property
    def normalised(self) -> str: ...


class Found(NamedTuple, Generic[Meaning]):
    """Words `start` to `end`, which are a phrase."""

    start: int
    end: int
    meaning: Meaning


class _Unaccented(Found[Any]):
    """A match that was typed without its phrase's diacritics."""

    __slots__ = ()


class _Branch(Generic[Meaning]):
    """The phrases that begin with the same unaccented words."""

    __slots__ = ("endings", "onward")

    def __init__(self) -> None:
        self.endings: list[tuple[list[str], Meaning]] = []  # those that end here, with their words normalised
        self.onward: dict[str, _Branch[Meaning]] = {}  # the rest, by their next word


class Phrases(Generic[Meaning]):
    """Phrases and their meanings. A word typed with diacritics must have the right ones."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        # A text meets few of the phrases, so they are only sorted by first word until one is met.
        self._by_opening: dict[str, list[tuple[str, Meaning]]] = {}
        self._trees: dict[str, _Branch[Meaning]] = {}
        for entry in entries:
            self._by_opening.setdefault(_opening(entry[0].lstrip(" ").partition(" ")[0]), []).append(entry)

    def find(self, words: Sequence[Word]) -> list[Found[Meaning]]:
        """Every match as a range of `words`, overlapping ones too, by start and then by length."""
        found: list[Found[Meaning]] = []
        openings, count = self._by_opening, len(words)
        for start in [at for at, word in enumerate(words) if word.unaccented in openings]:
            opening, end = words[start].unaccented, start + 1
            branch: _Branch[Meaning] | None = self._trees.get(opening) or self._grow(opening)
            typed = [words[start].normalised]
            while branch:
                for spelling, meaning in branch.endings:
                    if spelling == typed:
                        found.append(_new(Found, (start, end, meaning)))
                    elif all(map(_may_be, words[start:end], spelling)):
                        found.append(_new(_Unaccented, (start, end, meaning)))
                if end == count:
                    break
                branch = branch.onward.get(words[end].unaccented)
                typed.append(words[end].normalised)
                end += 1
        return found

    def find_longest(self, words: Sequence[Word]) -> list[Found[Meaning]]:
        """The matches that lie inside no longer one."""
        return longest(self.find(words))

    def _grow(self, opening: str) -> _Branch[Meaning]:
        tree: _Branch[Meaning] = _Branch()
        for phrase, meaning in self._by_opening[opening]:
            branch = tree
            onward, spelling = _words(phrase)
            for word in onward:
                branch = branch.onward.get(word) or branch.onward.setdefault(word, _Branch())
            branch.endings.append((spelling, meaning))
        self._trees[opening] = tree  # Only now that it is whole, since threads share it.
        return tree


def longest(matches: list[Found[Meaning]]) -> list[Found[Meaning]]:
    """Those that lie inside no longer one. They come as `find` gives them: by start, then by length."""
    kept: list[Found[Meaning]] = []
    for found in matches:
        while kept and kept[-1].start == found.start and kept[-1].end < found.end:
            kept.pop()
        if not kept or found.end > kept[-1].end or found[:2] == kept[-1][:2]:
            kept.append(found)
    return kept


def exact(matches: list[Found[Meaning]]) -> list[Found[Meaning]]:
    """Those that leave off no diacritic: in an English text, "to" is not "tổ"."""
    return [found for found in matches if type(found) is Found]


@lru_cache(maxsize=4096)
def _opening(text: str) -> str:
    found = WORD.match(unaccented(text))
    return found[0] if found else ""


@lru_cache(maxsize=4096)  # Types share most of their cues.
def _words(phrase: str) -> tuple[list[str], list[str]]:
    """A phrase's unaccented words after the first, and all its words normalised."""
    words = WORD.findall(phrase)
    spellings = list(map(spelt_both_ways, words))
    return [word for word, _ in spellings[1:]], [word for _, word in spellings]


def _may_be(word: Word, right: str) -> bool:
    return word.normalised in (right, word.unaccented)
