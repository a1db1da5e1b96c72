"""Where a clause ends, and how strongly. Every reader of clauses asks here.

>>> [found.name for _, found in breaks_in("Pay Mr. Oh 1,500 (cash), today")]
['ASIDE', 'ASIDE', 'COMMA']
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from typewriter.languages import vocabulary

_NEARBY = 40  # characters


class Break(IntEnum):
    """What a mark parts, weakest first."""

    NONE = 0
    ASIDE = 1  # a bracket or a dash, after which the clause may go on
    COLUMN = 2  # a tab or a bar
    COMMA = 3
    SENTENCE = 4
    SEMICOLON = 5  # It parts the items of a list, which may hold sentences' stops.
    LINE = 6

    @property
    def ends_a_clause(self) -> bool:
        return self >= Break.COLUMN

    @property
    def ends_a_sentence(self) -> bool:
        return self in (Break.SENTENCE, Break.LINE)


MARKS = (
    dict.fromkeys("()—–-", Break.ASIDE)
    | dict.fromkeys("\t|", Break.COLUMN)
    | dict.fromkeys(",…", Break.COMMA)
    | dict.fromkeys(".!?", Break.SENTENCE)
    | {";": Break.SEMICOLON, "\n": Break.LINE}
)
_MARK = re.compile(f"[{re.escape(''.join(MARKS))}]")
_SENTENCE_OPENING = re.compile(r"\s*\Z|\s+[A-ZĐ][a-zà-ỹ]")
_LAST_WORD = re.compile(r"(?<![^\W\d])[^\W\d]{2,6}\Z")


def break_at(string: str, at: int) -> Break:
    """The break that one character makes. A mark inside a word, a number or "Mr." makes none."""
    mark = string[at]
    if mark not in MARKS:
        return Break.NONE
    before, after = string[max(at - 1, 0) : at], string[at + 1 : at + 2]
    if mark in ".," and before.isdigit() and after.isdigit():
        return Break.NONE
    if mark in "-–" and after.strip():
        return Break.NONE
    if mark == "." and (
        (before.isalpha() and after.isalpha() and before.isupper() == after.isupper())
        or ends_a_title(string, at)
        or _ends_a_label(string, at)
    ):
        return Break.NONE
    return MARKS[mark]


def ends_a_title(string: str, at: int) -> bool:
    """Whether the stop at this place is that of a short title, such as "Mr."."""
    return _word_before(string, at) in vocabulary("common").listed("short_titles")


def _word_before(string: str, at: int) -> str:
    word = _LAST_WORD.search(string, max(at - 6, 0), at)
    return word[0].lower() if word else ""


def _ends_a_label(string: str, at: int) -> bool:
    """Whether the stop is that of "invoice no. 12", where no new sentence follows."""
    is_a_label = _word_before(string, at) in vocabulary("corrections").listed("also_labels")
    return is_a_label and not _SENTENCE_OPENING.match(string, at + 1)


def breaks_in(string: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, Break]]:
    """Each break in a stretch, with its offset."""
    for mark in _MARK.finditer(string, start, len(string) if end is None else end):
        if found := break_at(string, mark.start()):
            yield mark.start(), found


def strongest_break(string: str, start: int, end: int) -> Break:
    return max((found for _, found in breaks_in(string, start, end)), default=Break.NONE)


def clause_before(string: str, at: int) -> str:
    """The last few words before a place, within its clause."""
    start = max(at - _NEARBY, 0)
    ends = (end + 1 for end, found in breaks_in(string, start, at) if found.ends_a_clause)
    return string[max(ends, default=start) : at]


def clause_after(string: str, at: int) -> str:
    """The first few words after a place, within its clause."""
    ends = (end for end, found in breaks_in(string, at, at + _NEARBY) if found.ends_a_clause)
    return string[at : next(ends, at + _NEARBY)]
