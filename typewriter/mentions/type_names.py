"""The names by which a text may mention the types of a catalogue."""

from functools import lru_cache
from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.values.phrases import Phrases


class Name(NamedTuple):
    doc_type: str
    official: bool  # one of its labels


@lru_cache(maxsize=32)
def type_names(catalogue: Catalogue) -> Phrases[Name]:
    return Phrases(
        (name, Name(doc_type.id, name in doc_type.labels.values()))
        for doc_type in catalogue.values()
        for name in doc_type.names
    )


@lru_cache(maxsize=32)
def type_cues(catalogue: Catalogue) -> Phrases[str]:
    """The ways to describe a type without naming it."""
    return Phrases((cue, doc_type.id) for doc_type in catalogue.values() for cue in doc_type.cues)
