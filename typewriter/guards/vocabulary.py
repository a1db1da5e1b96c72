"""The guards' word lists, in every language, as typed with or without diacritics."""

import re
from functools import cache

from typewriter.languages import words
from typewriter.languages.folding import normalised, spellings

_WORD = re.compile(r"[\w\u0300-\u036f']+")
_CLAUSE_END = re.compile(r"[,;.!?\n]")
_NEARBY = 40


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(spellings(words("guards", key)))


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalised(text).replace("’", "'"))


def words_before(text: str, start: int) -> list[str]:
    """The last few words before a place, within its clause."""
    return words_of(_CLAUSE_END.split(text[max(start - _NEARBY, 0) : start])[-1])


def words_after(text: str, end: int) -> list[str]:
    return words_of(_CLAUSE_END.split(text[end : end + _NEARBY])[0])


def holds_any(found: list[str], key: str) -> bool:
    """Whether these words hold a phrase of one list."""
    line = f" {' '.join(found)} "
    return any(f" {phrase} " in line for phrase in listed(key))
