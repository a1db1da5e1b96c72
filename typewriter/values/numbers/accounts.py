"""Find an IBAN or an account number that is written in groups, so that no group passes for a number.

>>> text = "IBAN DE89 3704 0044 0532 0130 00 500 EUR"
>>> text[slice(*account_at(text, 7, 0))]
'DE89 3704 0044 0532 0130 00'
"""

import re
from functools import cache

from typewriter.languages import NUMBER_WORDS
from typewriter.values.mention import Span
from typewriter.values.numbers.extent import amount_at

_IBAN = re.compile(r"(?<!\w)[A-Z]{2}\d\d(?:\s[A-Z0-9]{4}){2,7}(?:\s[A-Z0-9]{1,3})?(?!\w|[.,]\d)", re.ASCII)
_GROUPS = re.compile(r"\d{2,6}(?:[ \u00a0]\d{1,7}){1,7}(?!\w|[.,]\d)")
_GROUP = re.compile(r"\w+")
_ROUND = re.compile(r"\d{1,3}(?:\s\d{3})*\s000")
_SHORTEST_IBAN, _SHORTEST_ACCOUNT = 15, 8
_REACH = 48  # characters from a label


def account_at(text: str, at: int, floor: int) -> Span | None:
    """The account number whose first digit is at `at`. It reaches back no further than `floor`."""
    if at - 2 >= floor and (iban := _IBAN.match(text, at - 2)):
        groups = list(_GROUP.finditer(text, *iban.span()))
        ends = (group.end() for group in reversed(groups))
        checked = next((end for end in ends if _passes_check(text[iban.start() : end])), None)
        # One with a slip in it is still one value.
        return (iban.start(), checked) if checked else _span(text, groups, _SHORTEST_IBAN)
    found = _GROUPS.match(text, at)
    if not found or _ROUND.fullmatch(found[0]) or not _label().search(text, max(at - _REACH, floor), at):
        return None
    groups = list(_GROUP.finditer(text, *found.span()))
    return None if amount_at(text, at, floor).mark else _span(text, groups, _SHORTEST_ACCOUNT)


def _span(text: str, groups: list[re.Match[str]], shortest: int) -> Span | None:
    """The groups as far as a word or an amount, if they are long enough."""
    while groups and (groups[-1][0].isalpha() or _is_an_amount(text, groups[-1].start())):
        groups.pop()
    return (groups[0].start(), groups[-1].end()) if sum(len(one[0]) for one in groups) >= shortest else None


def _is_an_amount(text: str, at: int) -> bool:
    amount = amount_at(text, at, at) if text[at].isdecimal() else None
    return amount is not None and bool(amount.mark or amount.scaled)


def _passes_check(iban: str) -> bool:
    """ISO 13616's test of the two check digits."""
    letters = "".join(iban.split())
    digits = "".join(str(int(letter, 36)) for letter in letters[4:] + letters[:4])
    return len(letters) >= _SHORTEST_IBAN and int(digits) % 97 == 1


@cache
def _label() -> re.Pattern[str]:
    labels, links = NUMBER_WORDS.pattern("account_labels"), NUMBER_WORDS.pattern("account_links")
    bank = r"(?: [A-Z][A-Za-z]+){0,2}"
    return re.compile(rf"\b(?i:(?:{labels})\.?(?: (?:{links})\.?){{0,2}}){bank}(?: ?[:#])?\s?\Z")
