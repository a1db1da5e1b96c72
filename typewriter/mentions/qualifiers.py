"""Widen an amount over the words that make it inexact: "about 500", "500 or so", "500-600"."""

import re
from decimal import Decimal
from functools import cache

from typewriter.mentions.amounts import Amount, amount_at
from typewriter.values.figures import read_figure
from typewriter.values.folding import spelt
from typewriter.values.number_vocabulary import any_of, listed

_LOOK_BACK = 60
_LONGEST_HEDGE = 16
# How many times its low end a range's high end may be. Beyond that they are a count and a price, or a code.
_ANY_SPREAD, _TIGHT_SPREAD, _LOOSE_SPREAD = 1000, 10, 2


def with_hedges(text: str, amount: Amount, floor: int) -> Amount:
    before = _hedge_before().search(text, max(floor, amount.start - _LONGEST_HEDGE), amount.start)
    if before and not _is_another_word(text, before, floor):
        amount = amount._replace(start=before.start())
    after = _hedge_after().match(text, amount.end)
    return amount._replace(end=after.end(), kept_end=after.end()) if after else amount


def _is_another_word(text: str, hedge: re.Match[str], floor: int) -> bool:
    """A name, as in "chi Thanh Tam 15 bo", or a unit without its diacritics, as in "20 tam 150.000"."""
    is_a_name = hedge[0].istitle() and text[max(hedge.start() - 2, 0) : hedge.start()].strip().isalpha()
    return is_a_name or (hedge.start() - floor <= 1 < floor and hedge[0].lower() == "tam ")


def with_range(text: str, low: Amount, floor: int) -> Amount:
    link = _link().match(text, low.end)
    if link is None:
        return low
    high = amount_at(text, link.end(), link.end("link"))
    is_tight = link["link"] in "-–—~"
    before = f" {spelt(text[max(low.start - _LOOK_BACK, 0) : low.start]).rpartition(chr(10))[2]}"
    start, word = low.start, link["link"].strip().lower()
    last_word = before.rstrip().rpartition(" ")[2]
    spread = _TIGHT_SPREAD if is_tight else _LOOSE_SPREAD
    if word.isalpha() and last_word in listed("sure_range_openers"):
        spread = _ANY_SPREAD
    elif word in listed("range_links") and low.mark and high.mark and last_word not in listed("bounds"):
        spread = _TIGHT_SPREAD
    is_either = word in listed("alternatives") and _ascends(high, low, spread)
    if high.start != link.end("link") or not (is_either or _ascends(low, high, spread)):
        return low
    if word in listed("range_closers"):
        opener = next((one for one in listed("range_openers") if before.endswith(f" {one} ")), None)
        if opener is None:
            return low
        start = max(start - len(opener) - 1, floor)
    elif not is_tight and (
        before.endswith(f" {word} ") or any(f" {one} " in before for one in listed("changes"))
    ):
        return low
    return high._replace(start=start, mark=high.mark or low.mark)


def _ascends(low: Amount, high: Amount, spread: int) -> bool:
    if (low.mark and high.mark and low.mark != high.mark) or (low.mark == "%") > (high.mark == "%"):
        return False
    if low.scaled and high.scaled:
        return True
    one, other = _size(low), _size(high)
    return one is not None and other is not None and one < other <= one * spread


def _size(amount: Amount) -> Decimal | None:
    return read_figure(amount.figure).value if amount.figure.isascii() else None


@cache
def _hedge_before() -> re.Pattern[str]:
    return re.compile(rf"(?:\b(?:{any_of(listed('hedges'))}):? {{0,2}}|[~≈] ?)\Z", re.IGNORECASE)


@cache
def _hedge_after() -> re.Pattern[str]:
    after, closing = any_of(listed("hedges_after")), any_of(listed("hedges_at_the_end"))
    return re.compile(
        rf" ?(?:{after})\b| \((?:{closing})\.?\)| (?:{closing})\b(?!\.? ?[\d$€£\0]| [A-Z]{{3}} ?\d)"
        r"|\+(?! ?(?:[\d$€£]|vat\b|tax\b))",
        re.IGNORECASE,
    )


@cache
def _link() -> re.Pattern[str]:
    links = any_of(listed("range_links") | listed("range_closers"))
    return re.compile(rf"(?P<link>[-–—~]| [-–~] | [-–~]|[-–~] | (?:{links}) )(?:[$€£]|[A-Z]{{3}} )?(?=\d)")
