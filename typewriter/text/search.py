"""Find where a quote, a word or a figure stands in a text, whatever its case, spacing or Unicode form."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from typewriter.languages.folding import normalised
from typewriter.support.lazy import cached
from typewriter.values.mention import Span

# A run of digits, a run of letters, or one mark. What lies between them is spacing, which may differ.
_PIECE = re.compile(r"(\d+|(?:[^\W\d_]+|[\u0300-\u036f]+)+|[^\s\u200b\ufeff])")
_FIGURE = re.compile(r"\d+(?:[.,'’٫٬，．]\d+)*")
_SPACED_FIGURE = re.compile(r"(?<!\d)\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3})+(?:[.,]\d+)?")
_PLAIN_MARKS = str.maketrans("‘’“”‐‑–—", "''\"\"----")
_NOT_DIGIT = re.compile(r"\D")

_LONGEST_NUMBER = 80
_MOST_COMPARED = 5_000_000  # pieces; only a long quote from a text that repeats itself comes near


class _Index(NamedTuple):
    pieces: list[str]
    starts: list[int]
    ends: list[int]
    places: dict[str, list[int]]


def _folded(piece: str) -> str:
    """The piece with its case, Unicode form, tone placement and typographic marks evened out."""
    return piece.lower() if piece.isascii() else normalised(piece.casefold()).translate(_PLAIN_MARKS)


@lru_cache(maxsize=256)
def _pieces_of(quote: str) -> tuple[str, ...]:
    return tuple(map(_folded, _PIECE.findall(quote)))


def is_in_a_word(letter: str) -> bool:
    return letter.isalnum() or "\u0300" <= letter <= "\u036f"


class QuoteIndex:
    """A text's words and figures by where they stand. Each index is built when it is first needed."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, list[Span]] = {}

    def find(self, quote: str) -> list[Span]:
        """Each place where the quote stands, in order. It never splits a word or a run of digits."""
        wanted, places = _pieces_of(quote), self._index.places
        if not wanted or not all(map(places.__contains__, wanted)):
            return []
        if quote not in self._found:
            self._found[quote] = self._search(list(wanted))
        return self._found[quote]

    def holds_at(self, quote: str, start: int) -> bool:
        """Whether the quote stands exactly there, which needs no index."""
        end = start + len(quote)
        found = start >= 0 and quote == quote.strip() != "" and self._text.startswith(quote, start)
        return found and not self._splits(start) and not self._splits(end)

    def find_words(self, wanted: Callable[[str], object]) -> list[Span]:
        """Each place of every word or mark that passes a test."""
        _, starts, ends, places = self._index
        return sorted(
            (starts[at], ends[at]) for piece, found in places.items() if wanted(piece) for at in found
        )

    def find_figures(self, number: Decimal) -> list[Span]:
        """The figures that have this number's digits, however they are grouped."""
        return self._figures.get("".join(map(str, number.as_tuple().digits)).strip("0"), [])

    def _splits(self, at: int) -> bool:
        return 0 < at < len(self._text) and _PIECE.fullmatch(self._text, at - 1, at + 1) is not None

    def _search(self, wanted: list[str]) -> list[Span]:
        pieces, starts, ends, places = self._index
        count = len(wanted)
        rarest = min(range(count), key=lambda at: len(places[wanted[at]]))
        firsts = [at - rarest for at in places[wanted[rarest]] if at >= rarest]
        del firsts[_MOST_COMPARED // count :]
        return [(starts[at], ends[at + count - 1]) for at in firsts if pieces[at : at + count] == wanted]

    @cached
    def _index(self) -> _Index:
        parts = _PIECE.split(self._text)  # spacing and pieces by turns
        typed, edges = parts[1::2], list(accumulate(map(len, parts)))
        folded = {piece: _folded(piece) for piece in set(typed)}
        pieces = [folded[piece] for piece in typed]
        places = defaultdict(list)
        for at, piece in enumerate(pieces):
            places[piece].append(at)
        return _Index(pieces, edges[::2], edges[1::2], places)

    @cached
    def _figures(self) -> dict[str, list[Span]]:
        figures = defaultdict(list)
        for found in chain(_FIGURE.finditer(self._text), _SPACED_FIGURE.finditer(self._text)):
            digits = found[0][:_LONGEST_NUMBER]
            if not digits.isdecimal():
                digits = _NOT_DIGIT.sub("", digits)
            if not digits.isascii():
                digits = "".join(str(unicodedata.decimal(digit)) for digit in digits)
            figures[digits.strip("0")].append(found.span())
        for spans in figures.values():
            spans.sort()
        return figures
