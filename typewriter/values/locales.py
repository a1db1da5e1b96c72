"""Locales by name.

>>> parse_locale("vi-VN") == parse_locale("vi_VN")
True
"""

from contextlib import suppress
from functools import lru_cache

import babel

from typewriter.errors import UnknownLocale

_LONGEST_NAME = 60


def parse_locale(name: str | None) -> babel.Locale | None:
    """The CLDR locale of that name, or None for None."""
    if name is None:
        return None
    locale = _known_locale(name) if isinstance(name, str) and len(name) <= _LONGEST_NAME else None
    if locale is None:
        raise UnknownLocale(f"Unknown locale {name!a:.80}. Name a CLDR locale, such as 'vi_VN' or 'en-US'.")
    return locale


@lru_cache(maxsize=256)
def _known_locale(name: str) -> babel.Locale | None:
    identifier = name.replace("-", "_")
    with suppress(ValueError, babel.UnknownLocaleError):
        language, territory, *_ = babel.parse_locale(identifier)
        locale = babel.Locale.parse(identifier)
        # Babel answers "en_XX" with en_US, whose dollars and month-first dates nobody asked for.
        if language != "und" and territory in (None, locale.territory):
            return locale
    return None
