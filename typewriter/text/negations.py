"""Find the words that deny, and tell which other words they govern."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from operator import itemgetter

from typewriter.languages import LANGUAGES, any_of, vocabulary
from typewriter.languages.folding import unaccented, words_of
from typewriter.languages.names import is_in_a_name, opens_a_name
from typewriter.languages.punctuation import clause_before
from typewriter.values.mention import Span

_LETTERS = re.compile(r"\w+")
_WORDS = vocabulary("negations")


def find_negations(string: str, language: Callable[[], str]) -> list[Span]:
    """Where each stands. The "Khỏi" of "anh Khỏi Lê" is in a name, and the "no" of "no. 12" is a label."""
    if _first_words().isdisjoint(_LETTERS.findall(unaccented(string))):
        return []  # Most texts have none, and this shows it much sooner.
    return [
        found.span()
        for found in _negation().finditer(string)
        if not (is_in_a_name(string, *found.span()) and opens_a_name(string, *found.span()))
        and not (found[0].lower() in _WORDS.words("homographs") and _is_a_word_of(language(), found[0]))
    ]


def _is_a_word_of(language: str, word: str) -> bool:
    return word.lower() in LANGUAGES[language].topic("negations").get("homographs", ())


def governing(negations: list[Span], string: str, start: int, gap: int) -> Span | None:
    """The negation that stands before a place in its clause, with at most `gap` words between."""
    if not (count := bisect_right(negations, start, key=itemgetter(1))):
        return None
    negation = negations[count - 1]
    between = clause_before(string, start)
    is_near = len(between) >= start - negation[1] and len(words_of(string[negation[1] : start])) <= gap
    return negation if is_near else None


def _listed() -> set[str]:
    return {
        form for key in ("absences", "rejections", "prohibitions", "others") for form in _WORDS.listed(key)
    }


@cache
def _first_words() -> frozenset[str]:
    return frozenset(_LETTERS.findall(unaccented(phrase))[0] for phrase in _listed())


@cache
def _negation() -> re.Pattern[str]:
    typed = {
        unicodedata.normalize(form, one.replace("'", mark))
        for one in _listed()
        for form in ("NFC", "NFD")
        for mark in "'’"
    }
    labels = vocabulary("corrections").pattern("also_labels")
    return re.compile(
        rf"(?<![\w\u0300-\u036f])(?!(?:{labels})\.)(?:{any_of(typed)})(?![\w\u0300-\u036f])", re.IGNORECASE
    )
