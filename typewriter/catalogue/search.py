"""Find document types by a word of their ids, names, descriptions or cues."""

import re
from collections.abc import Iterable, Mapping

from typewriter.catalogue.types import DocType
from typewriter.languages.folding import unaccented


def types_matching(catalogue: Mapping[str, DocType], wanted: str) -> list[DocType]:
    """The types that match: first by id, then by name, then by description or cue."""
    doc_types = [catalogue[type_id] for type_id in sorted(catalogue)]
    by_id = [one for one in doc_types if _matches(wanted, [one.id])]
    called = [one for one in doc_types if _matches(wanted, one.names)]
    described = [one for one in doc_types if _matches(wanted, (one.description, *one.cues))]
    return list(dict.fromkeys([*by_id, *called, *described]))


def _matches(wanted: str, wordings: Iterable[str]) -> bool:
    """Whether some wording has a word starting with each wanted word, ignoring diacritics."""
    starts = _spaced(wanted).split()
    if wanted.strip() and not starts:
        return False
    return any(all(f" {start}" in spaced for start in starts) for spaced in map(_spaced, wordings))


def _spaced(text: str) -> str:
    return " " + re.sub(r"[\W_]+", " ", unaccented(text))
