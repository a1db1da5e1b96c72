"""Locales by name.

>>> parse_locale("vi-VN") == parse_locale("vi_VN")
True
"""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from typewriter.errors import UnknownLocale

if TYPE_CHECKING:
    from babel import Locale

_LONGEST_NAME = 60


def parse_locale(name: str | None) -> "Locale | None":
    """The CLDR locale of that name, or None for None."""
    return None if name is None else locale_named(name)


def locale_named(name: str) -> "Locale":
    locale = _known_locale(name) if isinstance(name, str) and len(name) <= _LONGEST_NAME else None
    if locale is None:
        raise UnknownLocale(f"Unknown locale {name!a:.80}. Name a CLDR locale, such as 'vi_VN' or 'en-US'.")
    return locale


@lru_cache(maxsize=256)
def _known_locale(name: str) -> "Locale | None":
    import babel  # Most drafts name no locale, and start faster without it.

    identifier = name.replace("-", "_")
    with suppress(ValueError, babel.UnknownLocaleError):
        language, territory, *_ = babel.parse_locale(identifier)
        locale = babel.Locale.parse(identifier)
        # Babel answers "en_XX" with en_US, whose dollars and month-first dates nobody asked for.
        if language != "und" and territory in (None, locale.territory):
            return locale
    return None
