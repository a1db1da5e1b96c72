"""Tell a line break that only wraps a sentence from one that its writer meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from typewriter.languages import DEFAULT_LANGUAGE
from typewriter.text.layout.lines import Line
from typewriter.text.negations import find_negations
from typewriter.values.mention import Span

_NARROWEST = 30  # columns
_USUAL = 50  # From this width, a full line is wrapped unless the next plainly opens something.
_ITEM = re.compile(r"[-*•+–]\s(?=\S)|\(?\d{1,2}[.)/]\s")
_LABEL = re.compile(r"[^:,.]{1,30}:\s")


def soft_breaks(lines: Sequence[Line]) -> Iterator[Span]:
    """The stretch between each two lines that are one."""
    for is_said, run in groupby(lines, key=lambda line: bool(line.text) and not line.dividers):
        paragraph = list(run) if is_said else []
        width = max((len(line.text) for line in paragraph), default=0)
        is_a_list = sum(bool(_ITEM.match(line.text)) for line in paragraph) > 1
        for line, following in pairwise(paragraph if width >= _NARROWEST else ()):
            is_full = len(line.text) + 1 + len(following.text.split(maxsplit=1)[0]) > width
            is_next = following.margin - line.end <= 3
            is_joined = is_full and is_next and not (is_a_list and _ITEM.match(following.text))
            if is_joined and _goes_on(line.text, following.text, width, is_first=line is paragraph[0]):
                yield line.end, following.start


def _goes_on(line: str, following: str, width: int, *, is_first: bool) -> bool:
    last, first = line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0]
    if line.endswith(":"):
        return width >= _USUAL and not _ITEM.match(following)
    if (
        _LABEL.match(following)
        and _LABEL.match(line)
        and first[0].isupper()
        and not line.endswith((",", ".", ";"))
    ):
        return False
    if line.endswith((",", ";")):
        return True
    if any(map(str.isdigit, last)) and find_negations(
        " ".join(following.split()[:2]), lambda: DEFAULT_LANGUAGE
    ):
        return False  # It corrects the line before.
    # The rows of a list open alike, and end alike.
    are_counts = line[0].isdigit() and first[0].isdigit() and not (last.isalpha() and len(last) <= 2)
    ends_in_a_figure = any(map(str.isdigit, last)) and not last.endswith(".")
    are_rows = ends_in_a_figure and any(map(str.isdigit, following.rsplit(maxsplit=1)[-1]))
    if are_counts or (
        ends_in_a_figure and first.istitle() and first.isalpha() and (are_rows or not is_first)
    ):
        return False
    if (
        are_rows
        and "," not in following.replace(",0", "")
        and len(following) * 2 > width
        and first.isalpha()
        and not is_first
    ):
        return False
    return (
        width >= _USUAL
        or (first[0].islower() and not are_rows)
        or (last.islower() and last.isalpha() and not first[0].isdigit())
    )
