"""What each type's own schema says about it, indexed by word. A new type needs nothing more to be found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.mentions.type_names import type_cues, type_names
from typewriter.models.builtin.slots import stem
from typewriter.values.folding import bare
from typewriter.values.phrases import WORD, Phrases


class Part:
    """One part of every type's schema, such as its examples."""

    def __init__(self) -> None:
        self._holders: dict[str, list[str]] = defaultdict(list)  # by stem
        self._lines: dict[str, str] = {}  # by type. Pairs are too many to index, so they are looked for here.

    def add(self, doc_type: str, stems: Sequence[str]) -> None:
        self._lines[doc_type] = f" {' '.join(stems)} "
        for word in set(stems):
            self._holders[word].append(doc_type)

    def holders(self, term: str) -> Sequence[str]:
        """The types in which a stem, or a pair of them, occurs."""
        one, _, two = term.partition(" ")
        if not two:
            return self._holders.get(one, ())
        likely, pair = min(self._holders.get(one, ()), self._holders.get(two, ()), key=len), f" {term} "
        return [doc_type for doc_type in likely if pair in self._lines[doc_type]]


class Profiles:
    def __init__(self, catalogue: Catalogue) -> None:
        self.names = type_names(catalogue)
        self._catalogue = catalogue

    @property
    def cues(self) -> Phrases[str]:
        return type_cues(self._catalogue)

    @cached_property
    def parts(self) -> dict[str, Part]:
        parts: dict[str, Part] = defaultdict(Part)
        stem_of = cache(_stem)
        for doc_type in self._catalogue.values():
            for name, texts in _parts(doc_type).items():
                parts[name].add(doc_type.id, list(map(stem_of, WORD.findall(bare("\n".join(texts))))))
        return parts


@lru_cache(maxsize=32)
def profiles_of(catalogue: Catalogue) -> Profiles:
    return Profiles(catalogue)


def terms_of(words: Sequence[str]) -> set[str]:
    """Stems, and pairs of them, since a Vietnamese word is mostly two syllables."""
    stems = list(map(_stem, words))
    singles = {word for word in stems if word.isalpha()}
    return singles | {f"{one} {two}" for one, two in pairwise(stems) if one in singles and two in singles}


def _stem(word: str) -> str:
    return stem(word) if len(word) > 4 else word


def _parts(doc_type: DocType) -> dict[str, Iterable[str]]:
    return {
        "names": doc_type.names,
        "purpose": (doc_type.description, *doc_type.cues),
        "examples": doc_type.examples,
    }
