"""Check what a caller passed, and turn it into the evidence that a draft rests on."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from datetime import date, datetime
from itertools import islice

from typewriter.errors import TypewriterError
from typewriter.support.limits import CONTEXT_TEXTS, check_limits
from typewriter.text.evidence import Evidence
from typewriter.values.locales import parse_locale


class BadArgument(TypewriterError, TypeError):
    """An argument of the wrong Python type."""


def evidence_from(text: object, *, context: object, today: object, locale: str | None) -> Evidence:
    if not isinstance(text, str):
        raise BadArgument(f"The request must be a str, not {type(text).__name__}.")
    texts = _texts(context)
    check_limits(text, texts)
    known_locale = parse_locale(locale)
    return Evidence.of(text, texts, day_from(today), str(known_locale) if known_locale else None)


def requests_from(texts: Iterable[str]) -> Iterable[str]:
    if not isinstance(texts, Iterable) or isinstance(texts, str | bytes | Mapping):
        raise BadArgument(f"texts must be a list or other iterable of requests, not {type(texts).__name__}.")
    return texts


def _texts(context: object) -> tuple[str, ...]:
    if context is None:
        return ()
    if isinstance(context, str):
        return (context,)
    # A set has no oldest text, and a mapping would give only its keys.
    if not isinstance(context, Iterable) or isinstance(context, Set | Mapping | bytes):
        raise BadArgument(f"context must be a list of texts, oldest first, not {type(context).__name__}.")
    texts = tuple(islice(context, CONTEXT_TEXTS + 1))  # One too many is enough to refuse an endless stream.
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise BadArgument(f"context[{index}] must be a str, not {type(text).__name__}.")
    return texts


def day_from(today: object) -> date:
    if today is None:
        return date.today()
    if isinstance(today, datetime):
        return today.date()
    if isinstance(today, date):
        return today
    if isinstance(today, str):
        with suppress(ValueError):
            return datetime.fromisoformat(today).date()
    raise BadArgument(f"today must be a date, or one written as YYYY-MM-DD, not {today!a:.40}.")
