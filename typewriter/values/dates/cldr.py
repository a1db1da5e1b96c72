"""What CLDR says of a locale's dates: the order of their numbers, and the names of weekdays and months.

Opening a locale is a good part of a start-up. So `scripts/cldr-extracts` stores the names in our own
languages, and a test holds the stored ones to Babel's data.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typewriter.languages import DEFAULT_LANGUAGE, LANGUAGES
from typewriter.languages.folding import normalised
from typewriter.values.locales import locale_named

if TYPE_CHECKING:
    from babel import Locale

PATH = Path(__file__).with_name("calendar_names.json")

CalendarName = tuple[str, str, int]  # with its kind, "weekday" or "month", and its number

_FIELDS = {"d": "d", "M": "m", "L": "m", "y": "y"}


def calendar_names(locale: "Locale") -> Iterator[CalendarName]:
    for kind, names in (("weekday", locale.days), ("month", locale.months)):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                yield from ((name, kind, number) for number, name in names[context][width].items())


@cache
def stored_names(language: str) -> list[CalendarName]:
    kinds = json.loads(PATH.read_bytes()).get(language, {})
    return [(name, kind, number) for kind, names in kinds.items() for name, number in names.items()]


def build() -> str:
    from babel import Locale

    built = {}
    for language in LANGUAGES:
        locale = Locale(language)
        # "T6" is typed; "Fr" and "We" are not.
        short = {name: day for day, name in locale.days["format"]["short"].items() if name[-1].isdecimal()}
        built[language] = {"weekday": short, "month": {}}
        for name, kind, number in calendar_names(locale):
            built[language][kind][name.lower()] = number
    return json.dumps(built, ensure_ascii=False, indent=0) + "\n"


def numeric_orders(locale: "Locale | None", language: str | None, *, has_year: bool) -> tuple[str, ...]:
    """The orders in which a numeric date may have been written. One alone settles it."""
    if locale and locale.territory:
        return _orders(locale, has_year)
    codes = (language, locale.language if locale else None)
    if any(one.day_first and one.code in codes for one in LANGUAGES.values()):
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
    translated, changes = pattern.subn(lambda found: f" {english[found[0]]} ", normalised(text))
    return translated if changes else None


@lru_cache(maxsize=16)
def _glossary(locale: "Locale") -> tuple[re.Pattern[str], Mapping[str, str]]:
    english: dict[str, str] = {}
    for written in locale.date_formats.values():
        for kind, value in _tokens(written.pattern):
            if kind == "chars":
                english |= dict.fromkeys(re.findall(r"[^\s,./-]+\.?", normalised(str(value))), "")
    ours = locale_named(DEFAULT_LANGUAGE)
    names = {"month": ours.months["format"]["wide"], "weekday": ours.days["format"]["wide"]}
    meanings: dict[str, set[tuple[str, int]]] = {}
    for name, kind, number in calendar_names(locale):
        if any(letter.isalpha() for letter in name):
            for spelling in (normalised(name), normalised(name).rstrip(".")):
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
