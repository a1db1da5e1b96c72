"""Find the dates, periods and times in running text.

>>> [found.wording for found in find_dates("off from 7 to 10 September, back at 9 am")]
['7 September', '10 September', '9 am']
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from typewriter.mentions import date_figures, date_words
from typewriter.mentions.date_context import Passage
from typewriter.mentions.date_ranges import is_range, link_between, wordings
from typewriter.mentions.mention import Form, Mention
from typewriter.values.date_matching import Match, matches
from typewriter.values.date_pieces import cut
from typewriter.values.date_shapes import DATES, PERIODS, TIMES, VAGUE_DATES

_FORMS = (
    dict.fromkeys(DATES | VAGUE_DATES, Form.DATE)
    | dict.fromkeys(PERIODS, Form.PERIOD)
    | dict.fromkeys(TIMES, Form.TIME)
)
# By shape: whether a match is something else even beside another date, and whether it is sure without one.
_RULED_OUT = date_figures.RULED_OUT | date_words.RULED_OUT
_STANDS_ALONE = date_figures.STANDS_ALONE | date_words.STANDS_ALONE
_DASH_TO_DIGIT = re.compile(r"[-–]\d|-[A-Z]{2}")


def find_dates(text: str) -> list[Mention]:
    """The mentions in an NFC text, in order. Some are vague or invalid, and the reader refuses those."""
    passage = Passage(text, cut(text))
    mentions: list[Mention] = []
    for chain in _chains(passage):
        # A dash that leads to no other date makes a code of it all: 12/07-0418.
        if not _DASH_TO_DIGIT.match(text, passage.span(chain[-1])[1]):
            mentions += _mentions_of(chain, passage)
    return mentions


def _chains(passage: Passage) -> Iterator[list[Match]]:
    """The matches from left to right, with those that "to", "and" or a dash joins kept together."""
    chain: list[Match] = []
    for index, piece in enumerate(passage.pieces):
        if not piece.senses or (chain and index < chain[-1].end):
            continue
        joined = bool(chain) and link_between(chain[-1].end, index, passage) is not None
        if found := _longest_at(index, passage, joined=joined):
            if chain and not joined:
                yield chain
                chain = []
            chain.append(found)
    if chain:
        yield chain


def _longest_at(index: int, passage: Passage, *, joined: bool) -> Match | None:
    """The most of any shape that fits: of "5 Aug 26 boxes", only "5 Aug"."""
    if "count" in passage.pieces[index].senses and not passage.pieces[index + 1].senses and not joined:
        return None  # Most numbers stand among other words, and are no dates.
    if not joined and all("number" in piece.senses for piece in passage.pieces[index : index + 3]):
        return None  # Nor does any date open with three in a row, as a pasted table may.
    if not passage.starts_cleanly(index, joined=joined):
        return None
    for found in matches(passage.pieces, index):
        if found.shape in _FORMS and passage.ends_cleanly(found) and not _is_ruled_out(found, passage):
            return found
    return None


def _is_ruled_out(found: Match, passage: Passage) -> bool:
    rule = _RULED_OUT.get(found.shape)
    if date_figures.ends_in_a_count(passage, found) or date_figures.opens_with_a_name(passage, found):
        return True
    return bool(rule and rule(passage, found))


def _mentions_of(chain: list[Match], passage: Passage) -> Iterator[Mention]:
    ranges = [is_range(left, right, passage) for left, right in pairwise(chain)]
    worded = wordings(chain, ranges, passage)
    for found, wording, before, after in zip(chain, worded, [False, *ranges], [*ranges, False], strict=True):
        stands_alone = _STANDS_ALONE.get(found.shape)
        if before or after or not stands_alone or stands_alone(passage, found):
            start, end = passage.quoted_span(found)
            yield Mention(_FORMS[found.shape], start, end, wording, passage.text[start:end])
