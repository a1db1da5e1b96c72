"""Split a text into tokens, each mention being one."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from typewriter.languages.folding import composed, normalised, unaccented
from typewriter.text.language import language_of
from typewriter.values.dates.find import find_dates
from typewriter.values.mention import Mention, blank_out
from typewriter.values.numbers.find import find_numbers

_TOKEN = re.compile(r"[\w\u0300-\u036f]+|[\n\t]|[^\w\s]")
_LETTER_WITH_MARKS = re.compile(r"(?s).[\u0300-\u036f]*")


class Token(NamedTuple):
    """A word, a punctuation mark, a line break, a tab, or a whole mention."""

    text: str  # in NFC
    start: int
    end: int
    unaccented: str
    normalised: str
    mention: Mention | None = None


@dataclass(frozen=True, slots=True)
class Scan:
    """A text with what stands in it. Every offset points into the text as given."""

    text: str = field(repr=False)
    language: str
    tokens: tuple[Token, ...] = field(repr=False)
    mentions: tuple[Mention, ...] = field(repr=False)  # in order, and never overlapping

    def mentions_in(self, start: int, end: int) -> tuple[Mention, ...]:
        """The mentions that a stretch of the text touches."""
        first = bisect_right(self.mentions, start, key=lambda mention: mention.end)
        return self.mentions[first : bisect_left(self.mentions, end, key=lambda mention: mention.start)]


# The gate, the model and the guards each ask for the same few texts while one draft is made.
@lru_cache(maxsize=8)
def scan(text: str) -> Scan:
    nfc, offsets = _compose(text)
    tokens = list(_tokens(nfc, _mentions(nfc)))
    if offsets:
        tokens = [_moved(token, offsets) for token in tokens]
    found = tuple(token.mention for token in tokens if token.mention)
    return Scan(text, language_of(tokens), tuple(tokens), found)


def mentions_of(text: str) -> list[Mention]:
    """A scan's mentions alone, which cost less."""
    nfc, offsets = _compose(text)
    found = _mentions(nfc)
    return (
        [one._replace(start=offsets[one.start], end=offsets[one.end]) for one in found] if offsets else found
    )


def _mentions(nfc: str) -> list[Mention]:
    dates = find_dates(nfc)
    return sorted([*dates, *find_numbers(blank_out(nfc, dates))], key=lambda found: found.start)


def _compose(text: str) -> tuple[str, list[int] | None]:
    """The text in NFC and, if that changed it, where each of its characters came from."""
    if unicodedata.is_normalized("NFC", text):
        return text, None
    letters, offsets = [], []
    for found in _LETTER_WITH_MARKS.finditer(text):
        letter = composed(found[0])
        letters.append(letter)
        # A mark that stays apart has a place of its own, or the digit under it would be lost to its number.
        offsets += [min(found.start() + at, found.end()) for at in range(len(letter))]
    return "".join(letters), [*offsets, len(text)]


def _tokens(text: str, mentions: list[Mention]) -> Iterator[Token]:
    position = 0
    for mention in [*mentions, None]:
        for found in _TOKEN.finditer(text, position, mention.start if mention else len(text)):
            word = found[0]
            yield Token(word, found.start(), found.end(), unaccented(word), normalised(word))
        if mention:
            words = text[mention.start : mention.end]
            yield Token(words, mention.start, mention.end, unaccented(words), normalised(words), mention)
            position = mention.end


def _moved(token: Token, offsets: list[int]) -> Token:
    start, end = offsets[token.start], offsets[token.end]
    mention = token.mention and token.mention._replace(start=start, end=end)
    return token._replace(start=start, end=end, mention=mention)
