"""Widen an amount over the words beside it that change it, once it is known to be money.

A scan cannot take these into the mention, since it does not know the field: "5 m" is also a length.
"""

import re
from collections.abc import Mapping
from functools import cache

from typewriter.kinds.currency import currency_cells
from typewriter.kinds.located import LocatedValue, MatchQuality, as_it_stands
from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import normalised
from typewriter.payload.cells import Cell
from typewriter.payload.quote import GroundedText
from typewriter.values.currencies import currency_code, is_wordlike, minor_digits, names_of
from typewriter.values.mention import Form
from typewriter.values.numbers.money import currency_implied_by

_NEXT_WORD = re.compile(r"[ \xa0]?(¢|(?:[^\W\d_]|[\u0300-\u036f]){1,20}(?![\w-]))")
_CODE_BEFORE = re.compile(r"\b([A-Z]{3}|R) \Z")
_SMALL = re.compile(r"\d{1,3}(?:[.,]\d{1,2})?")
_PART = re.compile(r"\d{1,3}(?![\d.,]*\d)")
_REACH = 24  # characters


def with_money_words(found: LocatedValue, currency: str | None) -> LocatedValue:
    """The amount with the words beside it that change it, if any do. `currency` is the document's."""
    string, start, end, mark = found.text.string, _start(found, currency), found.end, found.mark
    if not mark and (word := _NEXT_WORD.match(string, end)) and _changes(word[1], found, currency):
        end, mark = word.end(), currency_implied_by(word[1]) and word[1]
        if mark and (weighed := _weighed().match(string, end)):
            return as_it_stands(found.text, start, weighed.end(), MatchQuality.MISMARKED)
    if mark and (part := _hundredths(string, end, mark)):
        end = part.end()
    if (start, end) == (found.start, found.end):
        return found
    match = found.match if mark else max(found.match, MatchQuality.QUALIFIED)
    return as_it_stands(found.text, start, end, match)._replace(mark=mark)


def implied_currency(
    amount: LocatedValue, cell: Cell, placed: Mapping[str, LocatedValue]
) -> dict[str, LocatedValue]:
    """By path: the currency that the "pounds" or the "p" of an amount gives an empty currency field."""
    mark = amount.mark or ""
    cells = next(currency_cells(cell.record), []) if (code := currency_implied_by(mark)) else []
    if len(cells) != 1 or not cells[0].field.draftable:
        return {}
    (currency,) = cells
    if currency.path in placed and placed[currency.path].stated.text != mark:
        return {}
    start = amount.text.string.index(mark, amount.start)
    currency.put(mark)
    return {currency.path: LocatedValue(amount.text, start, start + len(mark), GroundedText(mark, code))}


def _changes(word: str, found: LocatedValue, currency: str | None) -> bool:
    name = normalised(word)
    if name in NUMBER_WORDS.meanings("money_names"):
        return True
    if name in NUMBER_WORDS.meanings("hundredths"):
        # After a large figure, a word with a capital is a name: "500.000 Sen Vàng".
        return word.islower() or word == "¢" or (len(word) > 1 and bool(_SMALL.fullmatch(found.stated.text)))
    if name in NUMBER_WORDS.meanings("doubtful_scales") or name in NUMBER_WORDS.listed("slang_scales"):
        return bool(_SMALL.fullmatch(found.stated.text))
    if currency is None:
        return False
    if (stem := name.removesuffix("s")) in NUMBER_WORDS.listed("shared_names"):
        return not any(f" {stem}" in full_name for full_name in names_of(currency))
    return word.isupper() and is_wordlike(word) and word != currency


def _start(found: LocatedValue, currency: str | None) -> int:
    """Where the amount starts, with the "TRY" of "TRY 500", the "12€" of "12€50" or a scale before it."""
    text, start = found.text, found.start
    code = not found.mark and _CODE_BEFORE.search(text.string, max(start - 4, 0), start)
    if code and currency not in (None, currency_code(code[1])) and is_wordlike(code[1]):
        return code.start()
    if not _PART.match(found.stated.text) and not found.stated.text.startswith("€"):
        return start
    floor = max(start - _REACH, 0)
    scale = _after_a_scale().search(text.string, floor, start)
    is_glued = text.string[start : start + 1] == "€" and text.string[start - 1 : start].isdigit()
    if (scale and _PART.match(found.stated.text)) or is_glued:
        at = scale.start() if scale else start - 1
        earlier = [one.start for one in text.mentions_in(at, at + 1) if one.form is Form.NUMBER]
        return earlier[0] if earlier else start
    return start


def _hundredths(string: str, end: int, mark: str) -> re.Match[str] | None:
    """The rest of "£3 50p". With no name it follows only a currency in words: "12 euros 50"."""
    part = _parts().match(string, end)
    if part is None or part["name"]:
        return part
    code = currency_code(mark) or currency_implied_by(mark)
    is_in_words = mark.isalpha() and mark.islower() and len(mark) > 3 and string[end - 1].isalpha()
    return part if is_in_words and code and minor_digits(code) == 2 else None


@cache
def _parts() -> re.Pattern[str]:
    links, names = NUMBER_WORDS.pattern("part_links"), any_of(NUMBER_WORDS.meanings("hundredths"))
    return re.compile(
        rf"(?: (?:{links}))? \d\d? ?(?P<name>{names})(?!\w)"
        rf"| \d\d(?=$|[.,;](?!\d)|\n| (?:{NUMBER_WORDS.pattern('after_an_amount')})\b)"
    )


@cache
def _after_a_scale() -> re.Pattern[str]:
    scales, links = NUMBER_WORDS.pattern("scales_in_full"), NUMBER_WORDS.pattern("part_links")
    return re.compile(rf"\b(?:{scales})(?: (?:{links}))? \Z", re.IGNORECASE)


@cache
def _weighed() -> re.Pattern[str]:
    return re.compile(rf" (?:{NUMBER_WORDS.pattern('weighed')}) \w+")
