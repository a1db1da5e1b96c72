"""Tell which language a text is in."""

from collections.abc import Iterable
from functools import cache

from typewriter.languages import LANGUAGES
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import Word


def language_of(words: Iterable[Word], otherwise: str | None = None) -> str:
    """The language whose common words the text uses most. Names do not count, and a tie goes to the first.

    A text with no such word is in `otherwise`, if that is one of our languages.
    """
    votes = dict.fromkeys(LANGUAGES, 0)
    voters = common_words()
    for word in words:
        if language := voters.get(word.normalised):
            votes[language] += 1
    if otherwise in votes and not any(votes.values()):
        return otherwise
    return max(votes, key=votes.__getitem__)


@cache
def common_words() -> dict[str, str]:
    """The language of each word that marks one."""
    listed = {
        word: code
        for code, language in LANGUAGES.items()
        for word in language.topic("common").get("words", "").split()
    }
    # An unaccented form that is a word of its own ("đơn" and "don", "tổ" and "to") keeps its own language.
    return {unaccented(word): code for word, code in listed.items()} | listed
