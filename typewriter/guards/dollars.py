"""Let a text say whose its bare "$" is: "$500 Canadian", "all prices in AUD"."""

import re
from collections.abc import Iterator
from functools import cache

from typewriter.guards.fits import LocatedValue
from typewriter.guards.readers import Readers
from typewriter.guards.vocabulary import words_before
from typewriter.languages import GUARD_WORDS, any_of
from typewriter.payload.cells import GroundedText
from typewriter.values.currencies import dollar_of, dollars, names_of

_ADJECTIVE = re.compile(r" \(?([A-Z][a-z]+)\b(?! [A-Z])")
_REACH = 2_000  # characters either side of an amount


def whose_dollar(sign: LocatedValue, amount_end: int, readers: Readers) -> LocatedValue | None:
    """The words that say so, or the sign where none do. None where another dollar is named in passing."""
    passage, text = sign.passage, sign.passage.string
    if (word := _ADJECTIVE.match(text, amount_end)) and (code := dollar_of(word[1])):
        return LocatedValue(passage, *word.span(1), GroundedText(word[1], code))
    named = list(_named_near(sign))
    codes = {readers.currency(one.stated.text) for one in named}
    if not codes or readers.currency(sign.stated.wording or "") in codes:
        return sign
    led = (
        one
        for one in named
        if GUARD_WORDS.listed("currency_leads").intersection(words_before(text, one.start)[-1:])
    )
    return next(led, None) if len(codes) == 1 else None


def _named_near(sign: LocatedValue) -> Iterator[LocatedValue]:
    for found in _names().finditer(sign.passage.string, max(sign.start - _REACH, 0), sign.end + _REACH):
        yield LocatedValue(sign.passage, *found.span(), GroundedText(found[0]))


@cache
def _names() -> re.Pattern[str]:
    names = (name for code in dollars() for name in names_of(code))
    return re.compile(rf"\b(?:{any_of(dollars())}|(?i:{any_of(names)}))\b")
