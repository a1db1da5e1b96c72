"""Finding known phrases among a text's words, however their diacritics were typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from typewriter.values.folding import bare, spelt

Meaning = TypeVar("Meaning")

# A word, or one mark that is not a space. The class adds the combining marks that \w leaves out.
WORD = re.compile(r"[\w\u0300-\u036f]+|[^\w ]")


class Word(Protocol):
    @property
    def bare(self) -> str: ...
    @property
    def spelt(self) -> str: ...


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning


class Phrases(Generic[Meaning]):
    """Phrases and their meanings. A word typed with diacritics must have the right ones."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._entries: dict[tuple[str, ...], list[tuple[list[str], Meaning]]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        for phrase, meaning in entries:
            key = tuple(WORD.findall(bare(phrase)))
            self._entries.setdefault(key, []).append((WORD.findall(spelt(phrase)), meaning))
            self._prefixes.update(key[:length] for length in range(1, len(key) + 1))

    def find(self, words: Sequence[Word]) -> Iterator[Found[Meaning]]:
        """Every match as a range of `words`, overlapping ones too, by start and then by length."""
        prefixes, count = self._prefixes, len(words)
        for start, first in enumerate(words):
            key: tuple[str, ...] = (first.bare,)
            end = start + 1
            while key in prefixes:
                for spelling, meaning in self._entries.get(key, ()):
                    if all(
                        w.spelt in (right, w.bare)
                        for w, right in zip(words[start:end], spelling, strict=True)
                    ):
                        yield Found(start, end, meaning)
                if end == count:
                    break
                key += (words[end].bare,)
                end += 1

    def find_longest(self, words: Sequence[Word]) -> list[Found[Meaning]]:
        """The matches that lie inside no longer one."""
        kept: list[Found[Meaning]] = []
        for found in sorted(self.find(words), key=lambda found: (found.start, -found.end)):
            if not kept or found.end > kept[-1].end or found[:2] == kept[-1][:2]:
                kept.append(found)
        return kept
