"""The phrases by which a text may name a type, describe it, or point at one of its fields."""

from functools import lru_cache
from typing import NamedTuple

from typewriter.catalogue.catalogue import Catalogue
from typewriter.catalogue.types import DocType, Field
from typewriter.languages.phrases import Phrases


class CueIndex(NamedTuple):
    """One type's phrases. The model and the answer check share it, so a text is searched once for both."""

    names: Phrases[None]
    descriptions: Phrases[None]
    fields: Phrases[Field]


@lru_cache(maxsize=512)
def cue_index(doc_type: DocType) -> CueIndex:
    return CueIndex(
        Phrases((name, None) for name in doc_type.names),
        Phrases((cue, None) for cue in doc_type.cues),
        Phrases((cue, member) for _, member in doc_type.leaves() for cue in member.cues),
    )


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


@lru_cache(maxsize=32)
def type_cues(catalogue: Catalogue) -> Phrases[str]:
    """The ways to describe a type without naming it."""
    return Phrases((cue, doc_type.id) for doc_type in catalogue.values() for cue in doc_type.cues)
