"""The witnesses' word lists, in every language, as typed with or without diacritics."""

from functools import cache

from typewriter.languages import LANGUAGES, topic, words
from typewriter.languages.folding import spellings


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(spellings(words("checking", key)))


@cache
def roles_suggested(side: str) -> dict[str, set[str]]:
    """By word: the roles of a value that it stands "before" or "after"."""
    roles: dict[str, set[str]] = {}
    for language in LANGUAGES:
        for role, phrases in topic(language, "checking")[side].items():
            for phrase in spellings(phrases):
                roles.setdefault(phrase, set()).add(role)
    return roles
