"""What CLDR says of a locale's dates: the order of their numbers, and the names in them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from typewriter.values.calendar_names import calendar_names
from typewriter.values.folding import spelt
from typewriter.values.locales import locale_named

if TYPE_CHECKING:
    from babel import Locale

_FIELDS = {"d": "d", "M": "m", "L": "m", "y": "y"}


def numeric_orders(locale: "Locale | None", language: str | None, *, has_year: bool) -> tuple[str, ...]:
    """The orders in which a numeric date may have been written. One alone settles it."""
    if locale and locale.territory:
        return _orders(locale, has_year)
    if language == "vi" or (locale and locale.language == "vi"):
        return ("dmy",)
    return ("dmy", "mdy", *(_orders(locale, has_year) if locale else ()))


@lru_cache(maxsize=64)
def _orders(locale: "Locale", has_year: bool) -> tuple[str, ...]:
    patterns = [locale.date_formats[width].pattern for width in ("short", "medium")]
    orders = {_order_of(pattern) for pattern in patterns if "MMM" not in pattern}
    if not has_year and not orders <= {"dmy", "mdy"}:
        orders = {_order_of(locale.datetime_skeletons["Md"].pattern) + "y"}
    return tuple(sorted(orders & {"dmy", "mdy", "ymd", "ydm"})) or ("dmy", "mdy")


def _order_of(pattern: str) -> str:
    return "".join(_FIELDS.get(value[0], "") for kind, value in _tokens(pattern) if kind == "field")


def _tokens(pattern: str) -> list[tuple[str, Any]]:
    from babel.dates import tokenize_pattern  # Slow to import, and only a stated locale needs it.

    return tokenize_pattern(pattern)


def in_english(text: str, locale: "Locale") -> str | None:
    """The text with English for the locale's names and without its filler: "5 de agosto" is "5 August"."""
    pattern, english = _glossary(locale)
    translated, changes = pattern.subn(lambda found: f" {english[found[0]]} ", spelt(text))
    return translated if changes else None


@lru_cache(maxsize=16)
def _glossary(locale: "Locale") -> tuple[re.Pattern[str], Mapping[str, str]]:
    english: dict[str, str] = {}
    for written in locale.date_formats.values():
        for kind, value in _tokens(written.pattern):
            if kind == "chars":
                english |= dict.fromkeys(re.findall(r"[^\s,./-]+\.?", spelt(str(value))), "")
    ours = locale_named("en")
    names = {"month": ours.months["format"]["wide"], "weekday": ours.days["format"]["wide"]}
    meanings: dict[str, set[tuple[str, int]]] = {}
    for name, kind, number in calendar_names(locale):
        if any(letter.isalpha() for letter in name):
            for spelling in (spelt(name), spelt(name).rstrip(".")):
                meanings.setdefault(spelling, set()).add((kind, number))
    for name, meant in meanings.items():
        kind, number = min(meant)  # A month before a weekday: Spanish "mar" is both.
        shared = sum(other == kind for other, _ in meant) > 1
        if kind == "month" or name not in english:  # Japanese 日 ends every date, and is Sunday as well.
            english[name] = "?" if shared else names[kind][number]
    longest_first = sorted(english, key=len, reverse=True)
    return re.compile("|".join(map(_whole, longest_first)) or "(?!)"), english


def _whole(name: str) -> str:
    before = r"(?<!\d)" if name[0].isdecimal() else "(?<![a-z])"
    return before + re.escape(name) + (r"(?!\d)" if name[-1].isdecimal() else "(?![a-z])")
