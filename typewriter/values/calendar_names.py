"""CLDR's names for weekdays and months.

Opening a locale is a good part of a start-up. So `scripts/cldr-extracts` stores the names in our own
languages, and a test holds the stored ones to Babel's data.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from typewriter.languages import LANGUAGES

if TYPE_CHECKING:
    from babel import Locale

PATH = Path(__file__).with_suffix(".json")

Name = tuple[str, str, int]  # with its kind, "weekday" or "month", and its number


def calendar_names(locale: "Locale") -> Iterator[Name]:
    for kind, names in (("weekday", locale.days), ("month", locale.months)):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                yield from ((name, kind, number) for number, name in names[context][width].items())


@cache
def stored_names(language: str) -> list[Name]:
    kinds = json.loads(PATH.read_bytes())[language]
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
