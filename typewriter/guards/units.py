"""Tell whether two names mean one unit.

>>> same_unit("metres", "m"), same_unit("ký", "KG"), same_unit("tấn", "kg")
(True, True, False)
"""

import unicodedata
from functools import cache, lru_cache

from typewriter.guards.vocabulary import listed, spellings, words_of
from typewriter.languages import LANGUAGES, topic
from typewriter.values.folding import bare

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))


def same_unit(one: str, other: str) -> bool:
    (name, meanings), (other_name, other_meanings) = _understood(one), _understood(other)
    return bool(meanings & other_meanings) or bare(name) == other_name or name == bare(other_name)


def price_fits(per: str, unit: str) -> bool:
    """Whether a price per `per` is a price for one `unit`. "Per bag" fits "50 kg bags" and "bao 50kg"."""
    if _understood(per)[0] in listed("any_unit") or same_unit(per, unit):
        return True
    named = words_of(unit)
    sized = any(word[0].isdigit() for word in named)
    return sized and same_unit(per, named[-1] if named[0][0].isdigit() else named[0])


@lru_cache(maxsize=512)
def _understood(unit: str) -> tuple[str, frozenset[str]]:
    """A unit's name made plain, and everything that it may stand for."""
    name = " ".join(words_of(unicodedata.normalize("NFKC", unit[:80])))  # NFKC makes m² m2
    forms = {name} | {name.removesuffix(end) + stem for end, stem in _PLURALS if name[1:].endswith(end)}
    return name, frozenset(forms | {_keys()[form] for form in forms if form in _keys()})


@cache
def _keys() -> dict[str, str]:
    tables = (topic(language, "guards")["units"] for language in LANGUAGES)
    return {name: key for table in tables for key, names in table.items() for name in spellings(names)}
