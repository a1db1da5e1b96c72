"""Find the two accounts of a ledger entry, which would otherwise run into each other or into the amount.

>>> text = "N642/C334 57.300.000"
>>> [(text[start : one.end], one.side) for start, one in posted_accounts(text).items()]
[('642', 'debit'), ('334', 'credit')]
"""

import re
from functools import cache
from typing import NamedTuple

from typewriter.languages import NUMBER_WORDS
from typewriter.values.identifiers.labels import IDENTIFIER_WORDS

SIDES = ("debit", "credit")

_TWO_ACCOUNTS = re.compile(r"\d{3}\D{1,20}\d{3}")
_SLASHED = re.compile(
    r"(?<![\w/.,-])(?P<debit>[1-9]\d{2,4})/(?!(?:19|20)\d\d)(?P<credit>[1-9]\d{2,4})(?![\w/-]|[.,]\d)"
)
_REACH = 120  # characters back to a word of posting


class PostedAccount(NamedTuple):
    end: int
    side: str  # one of SIDES


def posted_accounts(text: str) -> dict[int, PostedAccount]:
    """By where it starts: each account that stands in a pair, as in "Dr 7601 Cr 2109"."""
    if not _TWO_ACCOUNTS.search(text):
        return {}
    slashed = (one for one in _SLASHED.finditer(text) if _follows_a_posting(text, one.start()))
    return {
        pair.start(side): PostedAccount(pair.end(side), side)
        for pair in (*_labelled().finditer(text), *slashed)
        for side in SIDES
    }


def _follows_a_posting(text: str, at: int) -> bool:
    """Whether "6421/331" comes after a word such as "định khoản", and is no paper's number."""
    before = text[max(at - _REACH, 0) : at].lower()
    is_numbered = before.rstrip(" :").rpartition(" ")[2] in IDENTIFIER_WORDS.listed("postings.papers")
    return not is_numbered and any(word in before for word in IDENTIFIER_WORDS.listed("postings.leads"))


@cache
def _labelled() -> re.Pattern[str]:
    debit, credit, account = (IDENTIFIER_WORDS.pattern(f"postings.{key}") for key in (*SIDES, "account"))
    scales = NUMBER_WORDS.pattern("scales_in_full", "glued_marks")
    label = rf"(?:[ ](?:{account}))?[.:]?[ ]?"
    return re.compile(
        rf"""\b(?:{debit}){label} (?P<debit>[1-9]\d{{2,5}}) [ ]?[ /,;-][ ]?
             (?:{credit}){label} (?P<credit>[1-9]\d{{2,5}})
             (?! [\w/%] | [.,-]\d | [ ]0 | [ ](?:{scales})\b )  # and is no amount""",
        re.IGNORECASE | re.VERBOSE,
    )
