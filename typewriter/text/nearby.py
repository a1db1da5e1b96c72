"""The words near a place in a string."""

import re

from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import words_of

_CLAUSE_END = re.compile(r"[,;.!?\n]")
_NEARBY = 40


def words_before(text: str, start: int) -> list[str]:
    """The last few words before a place, within its clause."""
    return words_of(_CLAUSE_END.split(text[max(start - _NEARBY, 0) : start])[-1])


def words_after(text: str, end: int) -> list[str]:
    return words_of(_CLAUSE_END.split(text[end : end + _NEARBY])[0])


def holds_any(found: list[str], key: str) -> bool:
    """Whether these words hold a phrase of one list."""
    line = f" {' '.join(found)} "
    return any(f" {phrase} " in line for phrase in GUARD_WORDS.listed(key))
