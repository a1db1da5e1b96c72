"""Tell which unit some words name, and whether two names mean one unit.

>>> same_unit("metres", "m"), same_unit("ký", "KG"), same_unit("tấn", "kg")
(True, True, False)
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from typewriter.languages import GUARD_WORDS, NUMBER_WORDS, singular, vocabulary
from typewriter.languages.folding import unaccented, words_of

_WORD = r"(?:[^\W\d_]|[\u0300-\u036f]){1,20}[23]?"
_WORDS_AFTER = re.compile(rf"[ \xa0-]?({_WORD})(?: ({_WORD}))?(?: ({_WORD}))?(?!\w)")


class Measure(NamedTuple):
    """A unit of time, weight or size, where it stands in a text."""

    key: str
    start: int
    end: int


def measure_after(text: str, at: int) -> Measure | None:
    """The measure that follows a number: "working days" in "3 working days off"."""
    found = _WORDS_AFTER.match(text, at)
    for last in range(found.lastindex or 0, 0, -1) if found else ():
        if found and (key := measure_named(text[found.start(1) : found.end(last)])):
            return Measure(key, found.start(1), found.end(last))
    return None


def measure_named(unit: str) -> str | None:
    return min(_understood(unit)[1] & GUARD_WORDS.listed("exact_units"), default=None)


def same_unit(one: str, other: str) -> bool:
    (name, meanings), (other_name, other_meanings) = _understood(one), _understood(other)
    return bool(meanings & other_meanings) or unaccented(name) == other_name or name == unaccented(other_name)


def price_fits(per: str, unit: str) -> bool:
    """Whether a price per `per` is a price for one `unit`. "Per bag" fits "50 kg bags" and "bao 50kg"."""
    if _understood(per)[0] in GUARD_WORDS.listed("any_unit") or same_unit(per, unit):
        return True
    named = words_of(unit)
    if "piece" in _understood(per)[1] and _is_one_thing(unit):
        return True
    if named[:1] == [per]:  # "per sq m", of which only the first word was taken
        return True
    if per[0].isdigit():  # "per 50 kg" is a price for one "bao 50kg"
        return any("".join(named[at:]).startswith("".join(words_of(per))) for at in range(len(named)))
    sized = any(word[0].isdigit() for word in named)
    return sized and same_unit(per, named[-1] if named[0][0].isdigit() else named[0])


def _is_one_thing(unit: str) -> bool:
    """Whether a unit counts single things, as "con" does, and is no pack or measure."""
    return not _understood(unit)[1].isdisjoint(GUARD_WORDS.listed("single_things"))


@lru_cache(maxsize=2048)
def _understood(unit: str) -> tuple[str, frozenset[str]]:
    """A unit's name made plain, and everything that it may stand for."""
    name = " ".join(words_of(unicodedata.normalize("NFKC", unit[:80])))  # NFKC makes m² m2
    forms = {name, singular(name, shortest=2)}
    keys = GUARD_WORDS.meanings("units")
    return name, frozenset(forms | {keys[form] for form in forms if form in keys})


@cache
def unit_names() -> frozenset[str]:
    """Every word for a unit, unaccented."""
    named = {
        unaccented(unit) for key in ("unit", "duration", "each") for unit in vocabulary("classes").words(key)
    }
    return frozenset({*named, *map(singular, named), *NUMBER_WORDS.words("glued_units")})
