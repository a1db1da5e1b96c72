"""Find the dates, periods and times in running text.

>>> [found.wording for found in find_dates("off from 7 to 10 September, back at 9 am")]
['7 September', '10 September', '9 am']
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from typewriter.mentions.date_context import Passage, ends_cleanly, is_ruled_out, stands_alone, starts_cleanly
from typewriter.mentions.date_ranges import is_range, link_between, wordings
from typewriter.mentions.mention import Form, Mention
from typewriter.values.date_pieces import cut, symbols_of
from typewriter.values.date_shapes import DATES, PERIODS, TIMES, VAGUE_DATES, Match, compiled, match

_FORMS = (
    dict.fromkeys(DATES | VAGUE_DATES, Form.DATE)
    | dict.fromkeys(PERIODS, Form.PERIOD)
    | dict.fromkeys(TIMES, Form.TIME)
)
_LONGEST = 20  # pieces
_DASH_TO_DIGIT = re.compile(r"[-–]\d|-[A-Z]{2}")


def find_dates(text: str) -> list[Mention]:
    """The mentions in an NFC text, in order. Some are vague or invalid, and the reader refuses those."""
    pieces = cut(text)
    passage = Passage(text, pieces, symbols_of(pieces))
    mentions = []
    for chain in _chains(passage):
        # A dash that leads to no other date makes a code of it all: 12/07-0418.
        if not _DASH_TO_DIGIT.match(text, passage.span(chain[-1])[1]):
            mentions += _mentions_of(chain, passage)
    return mentions


def _chains(passage: Passage) -> Iterator[list[Match]]:
    """The matches from left to right, with those that "to", "and" or a dash joins kept together."""
    chain: list[Match] = []
    index = 0
    while index < len(passage.pieces):
        joined = bool(chain) and link_between(chain[-1].end, index, passage) is not None
        found = _longest_at(index, passage, joined=joined) if passage.pieces[index].senses else None
        if not found:
            index += 1
            continue
        if chain and not joined:
            yield chain
            chain = []
        chain.append(found)
        index = found.end
    if chain:
        yield chain


def _longest_at(index: int, passage: Passage, *, joined: bool) -> Match | None:
    shapes = [shape for shape in _FORMS if compiled(shape).match(passage.symbols, index)]
    if not shapes or not starts_cleanly(passage, index, joined=joined):
        return None
    matches = [found for shape in shapes if (found := _fitting(shape, index, passage))]
    return max(matches, key=lambda found: found.end, default=None)


def _fitting(shape: str, index: int, passage: Passage) -> Match | None:
    """The most of a shape that fits: of "5 Aug 26 boxes", only "5 Aug"."""
    end = index + _LONGEST
    while found := match(shape, passage.pieces, passage.symbols, index, end, whole=False):
        if ends_cleanly(passage, found) and not is_ruled_out(passage, found):
            return found
        end = found.end - 1
    return None


def _mentions_of(chain: list[Match], passage: Passage) -> Iterator[Mention]:
    ranges = [is_range(left, right, passage) for left, right in pairwise(chain)]
    worded = wordings(chain, ranges, passage)
    for found, wording, before, after in zip(chain, worded, [False, *ranges], [*ranges, False], strict=True):
        if before or after or stands_alone(passage, found):
            start, end = passage.quoted_span(found)
            yield Mention(_FORMS[found.shape], start, end, wording, passage.text[start:end])
