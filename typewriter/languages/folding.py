"""Two ways to compare words: normalised, and unaccented.

Vietnamese is typed both with and without its marks, and the marks tell words apart: "tầm" (about) is not
"tấm" (sheet), while "tam" may be either.

>>> normalised("Hoá Đơn") == normalised("hóa đơn"), unaccented("Hoá Đơn")
(True, 'hoa don')
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TONES = "\u0300\u0301\u0303\u0309\u0323"
# The two schools of spelling differ only in these open syllables: hóa and hoá, khỏe and khoẻ, thúy and thuý.
_TONE_ON_FIRST = {
    unicodedata.normalize("NFC", first + second + tone): unicodedata.normalize("NFC", first + tone + second)
    for first, second in ("oa", "oe", "uy")
    for tone in _TONES
}
_TONE_ON_SECOND = re.compile("|".join(_TONE_ON_FIRST))
_WORD = re.compile(r"[\w\u0300-\u036f']+")
_TALLEST_PILE = 40
_PILE = re.compile(rf"([^\x00-\x7f\w]{{{_TALLEST_PILE},}})")


class _BareLetters(dict[int, str]):
    """A translation table that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        base = unicodedata.normalize("NFD", chr(code).lower())[0]
        self[code] = letter = base if base.isascii() and base.isalpha() else chr(code).lower()[0]
        return letter


_BARE_LETTERS = _BareLetters({ord("đ"): "d", ord("Đ"): "d", ord("Ð"): "d"})


def composed(text: str) -> str:
    """The text in NFC, but for piles of marks, which no word has and which take quadratic time to sort."""
    if len(text) < _TALLEST_PILE:
        return unicodedata.normalize("NFC", text)
    parts = _PILE.split(text)  # words and piles by turns
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def normalised(text: str) -> str:
    """The text with case, Unicode form and tone-mark placement evened out."""
    if text.isascii():
        return text.lower()
    return _TONE_ON_SECOND.sub(lambda found: _TONE_ON_FIRST[found[0]], composed(text.lower()))


def unaccented(text: str) -> str:
    """The text in lower case without diacritics. NFC text keeps its length, so offsets carry over."""
    if text.isascii():
        return text.lower()
    return composed(text).translate(_BARE_LETTERS)


def spellings(phrases: Iterable[str]) -> list[str]:
    """Each phrase normalised, and unaccented. A word with other diacritics is another word."""
    return list(
        dict.fromkeys(form for phrase in phrases for form in (normalised(phrase), unaccented(phrase)))
    )


def words_of(text: str) -> list[str]:
    """The text's words, normalised."""
    return _WORD.findall(normalised(text).replace("’", "'"))


@lru_cache(maxsize=8192)
def spelt_both_ways(word: str) -> tuple[str, str]:
    """A word unaccented, and normalised. Most words recur, so each is folded once."""
    return unaccented(word), normalised(word)
