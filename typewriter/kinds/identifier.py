"""A code or a document's number. It is kept as typed, whole, and with its leading zeros."""

import re

from typewriter.catalogue.types import Field
from typewriter.kinds.base import Claim, ValueKind, any_quote, quoted, words_given
from typewriter.kinds.located import (
    LocatedValue,
    MatchQuality,
    as_it_stands,
    cuts,
    has_whole_words,
    left_out,
    widened,
)
from typewriter.payload.cells import Cell
from typewriter.text.evidence import Evidence
from typewriter.text.search import is_in_a_word
from typewriter.text.text import Text
from typewriter.values.identifiers.find import identifier_at
from typewriter.values.identifiers.postings import posted_accounts
from typewriter.values.mention import UNMARKED, Form, Span

_CODES = (Form.CODE, Form.PHONE, Form.EMAIL)
_DIGIT = re.compile(r"\d")
_MOST_ZEROS = 12
_IN_GROUPS = ("tax_code", "account", "phone", "plate")
_POSTING_REACH = 140  # characters
_REACH = 30  # characters back to a first group


class IdentifierKind(ValueKind):
    sorts = frozenset({"<code>"})
    sorts_if_named = UNMARKED | {"<phone>", "<email>"}
    names_a_row = True

    def claims(self, cell: Cell, evidence: Evidence) -> list[Claim]:
        words = words_given(cell.value)
        if not words.isdigit():
            return [quoted(words)]
        # A model that took 0004217 for a number still points at it.
        return [quoted(words), any_quote(["0" * zeros + words for zeros in range(1, _MOST_ZEROS)])]

    def widen(self, text: Text, start: int, end: int, cell: Cell, evidence: Evidence) -> LocatedValue | None:
        mentions = text.mentions_in(start, end)
        if not any(map(str.isalnum, text.string[start:end])):
            return None
        string = text.string
        near = max(start - _POSTING_REACH, 0)
        account = posted_accounts(string[near : end + _POSTING_REACH]).get(start - near)
        if account and near + account.end == end:
            return as_it_stands(text, start, end)
        for mention in mentions:
            if mention.form not in _CODES and cuts(mention, start, end):
                # The 500 of "1,500" or "$500", or the year of a date, is no document's number.
                is_figure = mention.mark or _DIGIT.search(left_out(string, mention, start, end))
                if is_figure or (end < mention.end and is_in_a_word(string[end])):
                    return None
        found = widened(text, start, end, [mention for mention in mentions if mention.form in _CODES])
        left, right = _code_edge(string, found.start, -1), _code_edge(string, found.end - 1, 1) + 1
        left, right = _with_its_groups(text, left, right, cell.field)
        found = as_it_stands(
            text, left, right, MatchQuality.WHOLE if (left, right) == (start, end) else MatchQuality.FRAGMENT
        )
        return found if has_whole_words(found) else None


def _with_its_groups(text: Text, start: int, end: int, member: Field) -> Span:
    """The stretch with the groups that the scan left apart, having no label to say what the field does."""
    role = next((role for role in member.roles if role in _IN_GROUPS), None)
    floor = 0
    for mention in text.mentions_in(max(start - _REACH, 0), end) if role else ():
        digit = _DIGIT.search(text.string, mention.start, mention.end)
        if digit and mention.start >= floor and mention.form in (Form.NUMBER, Form.CODE, Form.PHONE):
            found = identifier_at(text.string, digit.start(), floor, role)
            left, right = found[1] if found else (mention.start, mention.end)
            cut = (one for one in text.mentions_in(left, right) if one.mark or cuts(one, left, right))
            if found and left < end and start < right and not any(cut):
                return min(left, start), max(right, end)
        floor = max(floor, mention.end)
    return start, end


def _code_edge(string: str, at: int, step: int) -> int:
    """Follow a code outwards over hyphens and slashes, which a scan misses in one of letters only."""
    edge = at
    for _ in range(80):
        at += step
        if not 0 <= at < len(string):
            break
        if is_in_a_word(string[at]) and (
            edge != at - step or string[edge].isdigit() == string[at].isdigit() or step > 0
        ):
            edge = at
        elif string[at] not in "-/_" or edge != at - step:
            break
    return edge
