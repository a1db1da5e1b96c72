"""Tell which language a text is in."""

from collections.abc import Iterable
from functools import cache

from typewriter.languages import LANGUAGES, topic
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import Word


def language_of(words: Iterable[Word], otherwise: str | None = None) -> str:
    """The language whose common words the text uses most. Names do not count, and a tie goes to the first.

    A text with no such word is in `otherwise`, if that is one of our languages.
    """
    votes = dict.fromkeys(LANGUAGES, 0)
    voters = _common_words()
    for word in words:
        if language := voters.get(word.normalised):
            votes[language] += 1
    if otherwise in votes and not any(votes.values()):
        return otherwise
    return max(votes, key=votes.__getitem__)


@cache
def _common_words() -> dict[str, str]:
    listed = [
        (word, language) for language in LANGUAGES for word in topic(language, "common")["words"].split()
    ]
    spellings = dict(listed)
    # A bare form that is a word of its own ("đơn" and "don", "tổ" and "to") keeps its own language.
    return {unaccented(word): language for word, language in listed} | spellings
