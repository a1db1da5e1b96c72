"""What each type's own schema says about it, indexed by word. A new type needs nothing more to be found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.mentions.type_names import type_cues, type_names
from typewriter.models.builtin.slots import stem
from typewriter.values.folding import bare
from typewriter.values.phrases import WORD, Phrases


class Profiles:
    def __init__(self, catalogue: Catalogue) -> None:
        self.names = type_names(catalogue)
        self._catalogue = catalogue

    @property
    def cues(self) -> Phrases[str]:
        return type_cues(self._catalogue)

    @cached_property
    def terms(self) -> dict[str, dict[str, list[str]]]:
        """For each part of a schema, the types in which a word or a pair of words occurs there."""
        index: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for doc_type in self._catalogue.values():
            for part, texts in _parts(doc_type).items():
                for term in {term for text in texts for term in terms_of(WORD.findall(bare(text)))}:
                    index[part][term].append(doc_type.id)
        return index


@lru_cache(maxsize=32)
def profiles_of(catalogue: Catalogue) -> Profiles:
    return Profiles(catalogue)


def terms_of(words: Sequence[str]) -> set[str]:
    """Stems, and pairs of them, since a Vietnamese word is mostly two syllables."""
    stems = [stem(word) if len(word) > 4 else word for word in words]
    singles = {word for word in stems if word.isalpha()}
    return singles | {f"{one} {two}" for one, two in pairwise(stems) if one in singles and two in singles}


def _parts(doc_type: DocType) -> dict[str, Iterable[str]]:
    return {
        "names": doc_type.names,
        "purpose": (doc_type.description, *doc_type.cues),
        "examples": doc_type.examples,
    }
