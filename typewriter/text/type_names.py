"""The names by which a text may mention the types of a catalogue."""

from functools import lru_cache
from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.languages.phrases import Found, Phrases
from typewriter.text.tokens import scan


class TypeName(NamedTuple):
    doc_type: str
    official: bool  # one of its labels


@lru_cache(maxsize=32)
def type_names(catalogue: Catalogue) -> Phrases[TypeName]:
    return Phrases(
        (name, TypeName(doc_type.id, name in doc_type.labels.values()))
        for doc_type in catalogue.values()
        for name in doc_type.names
    )


# The gate and the answer check each ask about the same request.
@lru_cache(maxsize=8)
def types_named_in(text: str, catalogue: Catalogue) -> list[Found[TypeName]]:
    return type_names(catalogue).find_longest(scan(text).tokens)


@lru_cache(maxsize=32)
def type_cues(catalogue: Catalogue) -> Phrases[str]:
    """The ways to describe a type without naming it."""
    return Phrases((cue, doc_type.id) for doc_type in catalogue.values() for cue in doc_type.cues)
