"""The words around numbers in every language, as typed with or without diacritics."""

import re
from collections.abc import Iterable
from functools import cache

from typewriter.languages import LANGUAGES, topic, words
from typewriter.languages.folding import normalised, unaccented


def spellings(phrase: str) -> tuple[str, ...]:
    forms = phrase.lower(), normalised(phrase)
    return forms if phrase in words("numbers", "only_as_spelt") else (*forms, unaccented(phrase))


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(form for phrase in words("numbers", key) for form in spellings(phrase))


@cache
def meanings(table: str) -> dict[str, str]:
    """A table turned round: each spelling, with the key that it is listed under."""
    tables = [topic(language, "numbers").get(table, {}) for language in LANGUAGES]
    pairs = [(phrase, key) for entries in tables for key, phrases in entries.items() for phrase in phrases]
    # "mười" and "mươi" are both "muoi" when bare. A phrase's own spelling wins.
    return {form: key for phrase, key in pairs for form in spellings(phrase)} | {
        normalised(phrase): key for phrase, key in pairs
    }


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
