"""Read a number, or say why not.

>>> read_number("9.500.000 đ").value
Decimal('9500000')
>>> refused = read_number("2tr5")
>>> refused.value, refused.reason, refused.suggestions[0].label
(None, 'magnitude', '2,500,000')
"""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from typewriter.languages import NUMBER_WORDS
from typewriter.languages.folding import normalised
from typewriter.values.currencies import currency_code, is_wordlike
from typewriter.values.currency_index import DIRECTION_MARKS
from typewriter.values.locales import parse_locale
from typewriter.values.numbers.in_words import power_of
from typewriter.values.numbers.refusals import explain
from typewriter.values.numbers.separators import FIGURE, PLAIN_FIGURE, plain_value, read_figure, symbols_of
from typewriter.values.readings import NumberReading, Suggestion

if TYPE_CHECKING:
    from babel import Locale

_LONGEST = 200  # characters: fifteen digits in words
_ONE_FIGURE = re.compile(rf"([^0-9]*)({FIGURE})([^0-9]*)")
_SIGN = re.compile(r"[-+()]")
_IN_BRACKETS = re.compile(r" ?\((\w{3})\)")
_IS_NEGATIVE = {"|": False, "+|": False, "-|": True, "(|)": True}
_PLAIN_MARKS = str.maketrans("−–‐‑’‘ʼ٬،⹁٪", "----''''''%") | DIRECTION_MARKS | {0x200B: None, 0xFEFF: None}
# Another script's digit, anything full-width, or one of those marks.
_ODD_FORM = re.compile(rf"[\d\uff01-\uff5e{''.join(map(chr, _PLAIN_MARKS))}](?<![0-9])")
# The commonest case by far, which gets a short cut: a plain figure with at most a short mark on one side.
_SHORT_MARK = r"[$€£₫] | [A-Za-zÀ-ž]{1,3}"
_EVERYDAY = re.compile(
    rf"""(?: (?P<lead> {_SHORT_MARK} ) \s? )? (?P<figure> {PLAIN_FIGURE} )
        (?(lead) | (?: \s? (?P<trail> {_SHORT_MARK} ) )? )""",
    re.VERBOSE,
)


class _Affixes(NamedTuple):
    negative: bool
    mark: str | None


def read_number(text: str, locale: str | None = None) -> NumberReading:
    """Read one number with its sign and its currency or percent mark. Never raises on a string.

    Shorthand, units, ranges and estimates are refused, with their likely values as suggestions.
    """
    return read_number_in(text, None if locale is None else parse_locale(locale))


def read_number_in(text: str, locale: "Locale | None" = None, implied: str | None = None) -> NumberReading:
    """The number in a text. `implied` is the document's currency or "%", and settles it as a mark would."""
    stripped = text.strip()
    if everyday := _EVERYDAY.fullmatch(stripped):
        lead, figure, group, trail = everyday.groups("")
        if affixes := _affixes(lead, trail, locale, len(figure) < 3, "\u00a0" in text):
            return NumberReading(value=plain_value(figure, group), mark=affixes.mark)
    if len(stripped) > _LONGEST:
        return NumberReading(reason="malformed" if any(map(str.isdecimal, stripped)) else "not_a_number")
    plain = _normalised(stripped)
    if plain[:1].isalpha():
        word, _, rest = plain.partition(" ")
        plain = f"-{rest}" if rest and normalised(word) in NUMBER_WORDS.listed("signs") else plain
    found = _ONE_FIGURE.fullmatch(plain)
    if found and not (" " in found[2] and found[1] in NUMBER_WORDS.words("code_letters")):  # "N2 750"
        before, digits, after = found.groups()
        is_short = len(digits) < 3
        if before.endswith(".") and (fraction := _after_a_point(before, digits, after, locale)):
            return fraction
        if affixes := _affixes(before, after, locale, is_short, "\u00a0" in text):
            return _reading(digits, affixes, locale, implied)
    reason, mark, likely = explain(plain, locale)
    return NumberReading(
        reason=reason, mark=mark, suggestions=tuple(suggestion_for(one, locale) for one in likely)
    )


def suggestion_for(number: Decimal, locale: "Locale | None" = None, *, grouped: bool = True) -> Suggestion:
    whole, _, fraction = f"{number:f}".partition(".")
    fraction = fraction.rstrip("0")
    # Three decimals would be taken for a group of thousands somewhere, and four never are.
    text = f"{whole}.{fraction}{'0' * (len(fraction) == 3)}" if fraction else whole
    value = Decimal(f"{whole}.{fraction}")
    label = f"{value:,f}" if grouped else text
    if locale:
        label = label.translate({ord("."): symbols_of(locale).decimal, ord(","): symbols_of(locale).group})
    return Suggestion(value=value, label=label, text=text)


def _normalised(text: str) -> str:
    if not text.isascii():
        text = _ODD_FORM.sub(_plain, unicodedata.normalize("NFC", text))
    return " ".join(text.split())


def _plain(found: re.Match[str]) -> str:
    """One character's plain form. NFKC throughout would make 102 of 10²."""
    letter = found[0]
    if letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if ord(letter) in _PLAIN_MARKS:
        return letter.translate(_PLAIN_MARKS)
    return unicodedata.normalize("NFKC", letter)


@lru_cache(maxsize=1024)  # Figures vary, and the marks around them seldom do.
def _affixes(
    before: str, after: str, locale: "Locale | None", is_short: bool, formatted: bool
) -> _Affixes | None:
    """None unless all that stands around the figure is a sign and a mark."""
    negative: bool | None = False
    after = after.removesuffix("/-").removesuffix("/=")
    if bracketed := _IN_BRACKETS.fullmatch(after):  # "500 (USD)"
        after = bracketed[1]
    if _SIGN.search(before + after):
        negative = _is_negative(before, after, may_trail=formatted and locale is not None)
        before, after = _SIGN.sub("", before), _SIGN.sub("", after)
    lead, trail = before.strip(), after.strip()
    if negative is None or (trail and not _can_trail(trail, locale, is_short, formatted)):
        return None
    if not (lead or trail):
        return _Affixes(negative, None)
    mark = _mark_of_both(lead, trail, locale) if lead and trail else _mark(lead or trail, locale)
    return _Affixes(negative, mark) if mark else None


def _is_negative(before: str, after: str, *, may_trail: bool) -> bool | None:
    """None where the signs make no sense. A few locales' currency patterns put the minus last."""
    if before.startswith("- "):  # as likely a dash or a bullet
        return None
    signs = "".join(_SIGN.findall(before)) + "|" + "".join(_SIGN.findall(after))
    return (may_trail and signs == "|-") or _IS_NEGATIVE.get(signs)


def _mark_of_both(lead: str, trail: str, locale: "Locale | None") -> str | None:
    marks = [_mark(lead, locale), _mark(trail, locale)]
    if all(marks) and "$" in (lead, trail):  # "$20 AUD" says which dollar
        return marks[lead == "$"] if (lead + trail).strip("$")[:2].isalpha() else None
    return marks[0] if marks[0] == marks[1] else None


def _can_trail(words: str, locale: "Locale | None", is_short: bool, formatted: bool) -> bool:
    """Whether words after a figure are surely no unit or scale. Only software puts a no-break space there."""
    if formatted and locale:
        return True
    return not (is_wordlike(words) or power_of(words.lower()) or (words in ("d", "D") and is_short))


def _mark(words: str, locale: "Locale | None") -> str | None:
    if words == "%":
        return words
    return currency_code(words, locale) or (
        "%" if normalised(words) in NUMBER_WORDS.meanings("percent") else None
    )


def _after_a_point(before: str, digits: str, after: str, locale: "Locale | None") -> NumberReading | None:
    """Read ".5" and "$.50". None where the dot is part of the mark, as in "Rs.50"."""
    is_short = len(digits) < 3
    affixes = _affixes(before[:-1], after, locale, is_short, False)
    if not affixes or not digits.isdigit() or _affixes(before, after, None, is_short, False):
        return None
    fraction = _reading(f"0.{digits}", affixes, locale, None)
    whole = _reading(digits, affixes, locale, None)
    if not before[-2:-1].isalpha() or whole.value is None or fraction.value is None:
        return fraction
    # Some people close a code with a dot, as they would any abbreviation: "INR.500".
    both = tuple(suggestion_for(one, locale, grouped=False) for one in (whole.value, fraction.value))
    return NumberReading(reason="ambiguous", mark=affixes.mark, suggestions=both)


def _reading(digits: str, affixes: _Affixes, locale: "Locale | None", implied: str | None) -> NumberReading:
    value, alternatives = read_figure(digits, locale, affixes.mark or implied)
    if affixes.negative:
        value, alternatives = value and value.copy_negate(), tuple(one.copy_negate() for one in alternatives)
    if value is not None and not alternatives:
        return NumberReading(value=value, mark=affixes.mark)
    suggestions = tuple(suggestion_for(one, locale, grouped=False) for one in alternatives)
    reason = None if value is not None else "ambiguous" if alternatives else "malformed"
    return NumberReading(value=value, reason=reason, mark=affixes.mark, suggestions=suggestions)
