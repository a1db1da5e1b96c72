"""Split a text into tokens, each mention being one."""

import re
import unicodedata
from typing import NamedTuple

from typewriter.languages.folding import composed, normalised, spelt_both_ways, unaccented
from typewriter.values.dates.find import find_dates
from typewriter.values.mention import Form, Mention, blank_out
from typewriter.values.numbers.find import find_numbers

_SHOUTED = 30  # characters
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|[\n\t]|[^\w\s]")
_PAPERS_NUMBER = re.compile(r"\d{1,4}/[^\W\d]")
_LETTER_WITH_MARKS = re.compile(r"(?s).[\u0300-\u036f]*")

_LONGEST_WORD = 24  # A longer one is not worth remembering.
_BLOCK, _MARGIN = 100, 60  # characters


class Token(NamedTuple):
    """A word, a punctuation mark, a line break, a tab, or a whole mention."""

    text: str  # in NFC
    start: int
    end: int
    unaccented: str
    normalised: str
    mention: Mention | None = None


def tokenize(text: str) -> list[Token]:
    """The text's tokens. Every offset points into the text as given, whatever its Unicode form."""
    nfc, offsets = _compose(text)
    tokens = _tokens(nfc, _mentions(nfc))
    return [_moved(token, offsets, text) for token in tokens] if offsets else tokens


def words_of(text: str) -> list[Token]:
    """The text's words and marks, with those of a mention apart: "last month" is two."""
    nfc, offsets = _compose(text)
    tokens = _tokens(nfc, [])
    return [_moved(token, offsets, text) for token in tokens] if offsets else tokens


def mentions_of(text: str) -> list[Mention]:
    """The text's mentions alone, which cost less than its tokens."""
    nfc, offsets = _compose(text)
    found = _mentions(nfc)
    if not offsets:
        return found
    spans = (_given_span(one.start, one.end, offsets, text) for one in found)
    return [one._replace(start=start, end=end) for one, (start, end) in zip(found, spans, strict=True)]


class BlockScanner:
    """Finds the mentions of a long text a block at a time, where they are asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._blocks: dict[int, list[Mention]] = {}

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        blocks = sorted({start // _BLOCK, (end - 1) // _BLOCK})
        near = {mention.start: mention for block in blocks for mention in self._block(block)}
        return [mention for mention in near.values() if mention.start < end and start < mention.end]

    def _block(self, number: int) -> list[Mention]:
        """The mentions that touch a block. It is scanned with margins, which end early at a line break."""
        if number not in self._blocks:
            start, end = number * _BLOCK, (number + 1) * _BLOCK
            left = max(start - _MARGIN, self._text.rfind("\n", max(start - _MARGIN, 0), start) + 1)
            line_end = self._text.find("\n", end, end + _MARGIN)
            self._blocks[number] = [
                mention._replace(start=mention.start + left, end=mention.end + left)
                for mention in mentions_of(self._text[left : end + _MARGIN if line_end < 0 else line_end])
                if mention.end + left > start and mention.start + left < end
            ]
        return self._blocks[number]


def _mentions(nfc: str) -> list[Mention]:
    """The mentions. Capitals say nothing in a sentence that has only them: "SIX" is a count, and no name."""
    found = _as_typed(nfc)
    if len(nfc) < _SHOUTED or "\n" in nfc or not nfc.isupper() or len(quiet := nfc.lower()) != len(nfc):
        return found
    plain = [one for one in found if one.mark or one.form is Form.DATE or _is_a_papers_number(one)]
    rest = (_in_capitals(one, nfc) for one in _as_typed(blank_out(quiet, plain)))
    return sorted([*plain, *rest], key=lambda one: one.start)


def _in_capitals(mention: Mention, nfc: str) -> Mention:
    """A mention that was found in lower case, with what is kept of it as it was typed."""
    if mention.form is Form.CODE:
        return mention._replace(wording=nfc[mention.start : mention.end])
    return mention._replace(verbatim=mention.verbatim.upper())


def _is_a_papers_number(mention: Mention) -> bool:
    """Whether it is a code such as "45/MB", which in lower case would be a price and its unit."""
    return mention.form is Form.CODE and _PAPERS_NUMBER.match(mention.wording) is not None


def _as_typed(nfc: str) -> list[Mention]:
    dates = find_dates(nfc)
    return sorted([*dates, *find_numbers(blank_out(nfc, dates))], key=lambda found: found.start)


def _compose(text: str) -> tuple[str, list[int] | None]:
    """The text in NFC and without padding and, if that changed it, where each of its characters came from."""
    if unicodedata.is_normalized("NFC", text) and "\r " not in text:
        return text, None
    letters, offsets = [], []
    for found in _LETTER_WITH_MARKS.finditer(text):
        if found[0] == "\r":
            continue
        letter = composed(found[0])
        letters.append(letter)
        # A mark that stays apart has a place of its own, or the digit under it would be lost to its number.
        offsets += [min(found.start() + at, found.end()) for at in range(len(letter))]
    return "".join(letters), [*offsets, len(text)]


def _tokens(text: str, mentions: list[Mention]) -> list[Token]:
    tokens, position = [], 0
    for mention in [*mentions, None]:
        for found in _TOKEN.finditer(text, position, mention.start if mention else len(text)):
            word = found[0]
            folded = (
                spelt_both_ways(word) if len(word) <= _LONGEST_WORD else (unaccented(word), normalised(word))
            )
            tokens.append(tuple.__new__(Token, (word, *found.span(), *folded, None)))
        if mention:
            words = text[mention.start : mention.end]
            tokens.append(
                Token(words, mention.start, mention.end, unaccented(words), normalised(words), mention)
            )
            position = mention.end
    return tokens


def _moved(token: Token, offsets: list[int], text: str) -> Token:
    start, end = _given_span(token.start, token.end, offsets, text)
    mention = token.mention and token.mention._replace(start=start, end=end)
    return token._replace(start=start, end=end, mention=mention)


def _given_span(start: int, end: int, offsets: list[int], text: str) -> tuple[int, int]:
    """Where a stretch stands in the text as given, without any padding after it."""
    return offsets[start], offsets[start] + len(text[offsets[start] : offsets[end]].rstrip("\r"))
