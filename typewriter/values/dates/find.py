"""Find the dates, periods and times in running text.

>>> [found.wording for found in find_dates("off from 7 to 10 September, back at 9 am")]
['7 September', '10 September', '9 am']
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from typewriter.values.dates.context import DateContext
from typewriter.values.dates.look_alikes import is_ruled_out, stands_alone
from typewriter.values.dates.matching import ShapeMatch, matches
from typewriter.values.dates.pieces import cut
from typewriter.values.dates.ranges import is_range, link_between, wordings
from typewriter.values.dates.shapes import DATES, PERIODS, TIMES, VAGUE_DATES
from typewriter.values.mention import Form, Mention

_FORMS = (
    dict.fromkeys(DATES | VAGUE_DATES, Form.DATE)
    | dict.fromkeys(PERIODS, Form.PERIOD)
    | dict.fromkeys(TIMES, Form.TIME)
)
_DASH_TO_DIGIT = re.compile(r"[-–]\d|-[A-Z]{2}")


def find_dates(text: str) -> list[Mention]:
    """The mentions in an NFC text, in order. Some are vague or invalid, and the reader refuses those."""
    context = DateContext(text, cut(text))
    mentions: list[Mention] = []
    for chain in _chains(context):
        # A dash that leads to no other date makes a code of it all: 12/07-0418.
        if not _DASH_TO_DIGIT.match(text, context.span(chain[-1])[1]):
            mentions += _mentions_of(chain, context)
    return mentions


def _chains(context: DateContext) -> Iterator[list[ShapeMatch]]:
    """The matches from left to right, with those that "to", "and" or a dash joins kept together."""
    chain: list[ShapeMatch] = []
    for index, piece in enumerate(context.pieces):
        if not piece.senses or (chain and index < chain[-1].end):
            continue
        joined = bool(chain) and link_between(chain[-1].end, index, context) is not None
        if found := _longest_at(index, context, joined=joined):
            if chain and not joined:
                yield chain
                chain = []
            chain.append(found)
    if chain:
        yield chain


def _longest_at(index: int, context: DateContext, *, joined: bool) -> ShapeMatch | None:
    """The most of any shape that fits: of "5 Aug 26 boxes", only "5 Aug"."""
    if "count" in context.pieces[index].senses and not context.pieces[index + 1].senses and not joined:
        return None  # Most numbers stand among other words, and are no dates.
    if not joined and all("number" in piece.senses for piece in context.pieces[index : index + 3]):
        return None  # Nor does any date open with three in a row, as a pasted table may.
    if not context.starts_cleanly(index, joined=joined):
        return None
    for found in matches(context.pieces, index):
        if found.shape in _FORMS and context.ends_cleanly(found) and not is_ruled_out(found, context):
            return found
    return None


def _mentions_of(chain: list[ShapeMatch], context: DateContext) -> Iterator[Mention]:
    ranges = [is_range(left, right, context) for left, right in pairwise(chain)]
    worded = wordings(chain, ranges, context)
    for found, wording, before, after in zip(chain, worded, [False, *ranges], [*ranges, False], strict=True):
        if before or after or stands_alone(context, found):
            start, end = context.quoted_span(found)
            yield Mention(_FORMS[found.shape], start, end, wording, context.text[start:end])
