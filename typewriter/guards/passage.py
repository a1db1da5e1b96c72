"""One text of the evidence, searched by words. Each index is built when it is first needed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from typewriter.mentions.mention import Form, Mention
from typewriter.mentions.scan import Scan, scan
from typewriter.values.folding import spelt

# A run of digits, a run of letters, or one mark. What lies between them is spacing, which may differ.
_PIECE = re.compile(r"\d+|(?:[^\W\d_]+|[\u0300-\u036f]+)+|[^\s\u200b\ufeff]")
_FIGURE = re.compile(r"\d+(?:[.,'’٫٬，．]\d+)*")
_SPACED_FIGURE = re.compile(r"(?<!\d)\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3})+(?:[.,]\d+)?")
_PLAIN_MARKS = str.maketrans("‘’“”‐‑–—", "''\"\"----")
_NOT_DIGIT = re.compile(r"\D")

_SCANNED_WHOLE = 10_000  # a longer context is scanned a block at a time, and only where a value stands
_BLOCK, _MARGIN = 1_000, 150
_LONGEST_NUMBER = 80

Span = tuple[int, int]


class _Index(NamedTuple):
    pieces: list[str]
    spans: list[Span]
    places: dict[str, list[int]]


@lru_cache(maxsize=4096)
def _folded(piece: str) -> str:
    return spelt(piece) if piece.isascii() else spelt(piece.casefold()).translate(_PLAIN_MARKS)


def pieces_of(text: str) -> list[str]:
    """The words, figures and marks of a text, with case, Unicode form and tone placement evened out."""
    return [_folded(piece) for piece in _PIECE.findall(text)]


def is_wordlike(letter: str) -> bool:
    return letter.isalnum() or "\u0300" <= letter <= "\u036f"


class Passage:
    def __init__(self, text: str, index: int | None = None) -> None:
        self.text = text
        self.index = index  # which `context` text it is; None for the request
        self.is_short = index is None or len(text) <= _SCANNED_WHOLE
        self._found: dict[str, list[Span]] = {}
        self._blocks: dict[int, tuple[int, Scan]] = {}

    def find(self, quote: str) -> list[Span]:
        """Each place where the quote stands, in order. It never splits a word or a run of digits."""
        if quote not in self._found:
            self._found[quote] = self._search(pieces_of(quote))
        return self._found[quote]

    def holds_at(self, quote: str, start: int) -> bool:
        """Whether the quote stands exactly there, which needs no index."""
        end = start + len(quote)
        found = start >= 0 and quote == quote.strip() != "" and self.text.startswith(quote, start)
        return found and not self._splits(start) and not self._splits(end)

    def find_words(self, wanted: Callable[[str], object]) -> list[Span]:
        """Each place of every word or mark that passes a test."""
        _, spans, places = self._index
        return sorted(spans[at] for piece, found in places.items() if wanted(piece) for at in found)

    def find_figures(self, number: Decimal) -> list[Span]:
        """The figures that have this number's digits, however they are grouped."""
        return self._figures.get("".join(map(str, number.as_tuple().digits)).strip("0"), [])

    def find_mentions(self, form: Form) -> list[Span]:
        """Every mention of one form. A long text gives none: it is never scanned whole."""
        mentions = self._whole.mentions if self.is_short else ()
        return [(mention.start, mention.end) for mention in mentions if mention.form is form]

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        """The mentions that a stretch touches. Of a very long stretch, those near its two ends."""
        if self.is_short:
            return list(self._whole.mentions_in(start, end))
        found: dict[int, Mention] = {}
        for block in sorted({start // _BLOCK, (end - 1) // _BLOCK}):
            offset, scanned = self._block(block)
            for mention in scanned.mentions_in(start - offset, end - offset):
                moved = mention._replace(start=mention.start + offset, end=mention.end + offset)
                # What lies wholly in a margin may have been cut; the next block sees it whole.
                if moved.end > block * _BLOCK and moved.start < (block + 1) * _BLOCK:
                    found[moved.start] = moved
        return list(found.values())

    def _splits(self, at: int) -> bool:
        return 0 < at < len(self.text) and _PIECE.fullmatch(self.text, at - 1, at + 1) is not None

    def _search(self, wanted: list[str]) -> list[Span]:
        pieces, spans, places = self._index
        if not wanted:
            return []
        rarest = min(range(len(wanted)), key=lambda at: len(places.get(wanted[at], ())))
        starts = (at - rarest for at in places.get(wanted[rarest], ()) if at >= rarest)
        count = len(wanted)
        return [
            (spans[at][0], spans[at + count - 1][1]) for at in starts if pieces[at : at + count] == wanted
        ]

    def _block(self, number: int) -> tuple[int, Scan]:
        if number not in self._blocks:
            start = max(number * _BLOCK - _MARGIN, 0)
            self._blocks[number] = start, scan(self.text[start : (number + 1) * _BLOCK + _MARGIN])
        return self._blocks[number]

    @cached_property
    def _whole(self) -> Scan:
        return scan(self.text)

    @cached_property
    def _index(self) -> _Index:
        pieces = pieces_of(self.text)
        places = defaultdict(list)
        for at, piece in enumerate(pieces):
            places[piece].append(at)
        return _Index(pieces, [found.span() for found in _PIECE.finditer(self.text)], places)

    @cached_property
    def _figures(self) -> dict[str, list[Span]]:
        figures = defaultdict(list)
        for found in (*_FIGURE.finditer(self.text), *_SPACED_FIGURE.finditer(self.text)):
            digits = _NOT_DIGIT.sub("", found[0][:_LONGEST_NUMBER])
            if not digits.isascii():
                digits = "".join(str(unicodedata.decimal(digit)) for digit in digits)
            figures[digits.strip("0")].append(found.span())
        return {digits: sorted(spans) for digits, spans in figures.items()}
