"""The words around what may be a date, which tell it from a look-alike."""

import re
from collections.abc import Callable
from typing import NamedTuple

from typewriter.languages import DATE_WORDS
from typewriter.languages.folding import normalised, unaccented
from typewriter.languages.punctuation import clause_before
from typewriter.values.dates.matching import ShapeMatch
from typewriter.values.dates.pieces import DatePiece
from typewriter.values.dates.shapes import TIMES

REACH = 40  # characters
_WORDS_BEFORE = re.compile(r"[ :.]{0,3}(\w+)( \w+)?")  # matched against the text reversed
_WORD_AFTER = re.compile(r" ?(\w+)")
_GLUED_BEFORE = re.compile(r"(?<=[\w#$€£¥₫@+/])(?<!\dT)|(?<=\d[.,:])(?=\d)|(?<=[$€£¥] )|(?<=[A-Z]\.)(?=\d)")
_DASH_BEFORE = re.compile(r"(?<=\w-)|(?<=\d–)")
_GLUED_AFTER = re.compile(r"(?!T\d\d:)\w|/\w|(?<=\d)(?:[.,:]\d| ?[%₫]|[\"”″°$€]|'')")


class DateContext(NamedTuple):
    text: str
    pieces: list[DatePiece]

    def span(self, found: ShapeMatch) -> tuple[int, int]:
        return self.pieces[found.start].start, self.pieces[found.end - 1].end

    def quoted_span(self, found: ShapeMatch) -> tuple[int, int]:
        """The span without a "the" or "ngày" that leads up to a digit."""
        start, end = self.span(found)
        first = self.pieces[found.start]
        if first.senses.keys() & {"the", "day_word"} and found.end > found.start + 1:
            second = self.pieces[found.start + 1]
            leads = "the" in first.senses or unaccented(
                self.text[first.start : first.end]
            ) not in DATE_WORDS.listed("context.kept_leads")
            start = second.start if leads else start
        following = self.pieces[found.end]
        return start, following.end if self.is_lunar(found) else end

    def is_lunar(self, found: ShapeMatch) -> bool:
        return "lunar" in self.pieces[found.end].senses and found.shape not in TIMES

    def typed(self, found: ShapeMatch) -> str:
        return self.text[slice(*self.span(found))]

    def word_before(self, found: ShapeMatch) -> str:
        return self._words_before(found).rpartition(" ")[2]

    def word_after(self, found: ShapeMatch) -> str:
        end = self.span(found)[1]
        word = _WORD_AFTER.match(self.text, end, end + REACH)
        return word[1] if word else ""

    def dayparts_in(self, piece: DatePiece) -> list[str]:
        return [word for word in self.text[piece.start : piece.end].split() if listed(word, "dayparts")]

    def follows(self, found: ShapeMatch, *lists: str) -> bool:
        """Whether the last word before it is listed, or the last two."""
        words = self._words_before(found)
        return listed(words, *lists) or listed(words.partition(" ")[2], *lists)

    def follows_loosely(self, found: ShapeMatch, *lists: str) -> bool:
        """Whether any of the last few words in its clause is listed."""
        clause = clause_before(self.text, self.pieces[found.start].start)
        return any(listed(word, *lists) for word in clause.split()[-4:])

    def precedes(self, found: ShapeMatch, *lists: str) -> bool:
        return listed(self.word_after(found), *lists)

    def counts_nothing(self, found: ShapeMatch) -> bool:
        """Whether a closing number is followed by no word that it could be counting."""
        return not self.word_after(found) or self.precedes(found, "connectives")

    def starts_cleanly(self, index: int, *, joined: bool) -> bool:
        start = self.pieces[index].start
        return not _GLUED_BEFORE.match(self.text, start) and (
            joined or not _DASH_BEFORE.match(self.text, start)
        )

    def ends_cleanly(self, found: ShapeMatch) -> bool:
        return not _GLUED_AFTER.match(self.text, self.pieces[found.end - 1].end)

    def _words_before(self, found: ShapeMatch) -> str:
        start = self.pieces[found.start].start
        words = _WORDS_BEFORE.match(self.text[max(0, start - REACH) : start][::-1])
        return (words[1] + (words[2] or ""))[::-1] if words else ""


Rule = Callable[[DateContext, ShapeMatch], bool]


def listed(word: str, *lists: str) -> bool:
    """Whether one of these lists of the `context` table holds the word."""
    word = normalised(word)
    return any(word in DATE_WORDS.listed(f"context.{name}") for name in lists)


def is_unsure(word: str) -> bool:
    """Whether a date word, just as it is typed, is also another word: "thu 6" is, and "thứ 6" is not."""
    return normalised(word) in map(normalised, DATE_WORDS.words("context.unsure"))
