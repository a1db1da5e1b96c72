"""Where one request among many cannot be drafted, its draft says why and the rest go on."""

from contextlib import suppress
from datetime import date

from typewriter import messages
from typewriter.errors import InputTooLarge, ModelError, TypewriterError, UnknownLocale
from typewriter.mentions.language import language_of
from typewriter.mentions.scan import scan
from typewriter.results import Draft, Issue
from typewriter.values.locales import parse_locale

_ENOUGH_TO_TELL_THE_LANGUAGE = 500


def failed(text: object, error: Exception, today: object, locale: str | None = None) -> Draft:
    """`text`, `today` and `locale` may be the very arguments that were refused."""
    day = today if type(today) is date else date.today()
    text = text if isinstance(text, str) else ""
    # Only our own errors are known not to hold a prompt or a key.
    ours = isinstance(error, TypewriterError)
    reason = str(error) if ours else f"Unexpected {type(error).__name__}."
    message = messages.sentence(_language(text, locale), "failed", reason=reason)
    issue = Issue(code=_code(error), path="", message=message)
    return Draft(status="failed", message=message, issues=(issue,), text=text, today=day)


def _language(text: str, locale: str | None) -> str:
    tokens = scan(text[:_ENOUGH_TO_TELL_THE_LANGUAGE]).tokens
    with suppress(UnknownLocale):
        if known := parse_locale(locale):
            return language_of(tokens, known.language)
    return language_of(tokens)


def _code(error: Exception) -> str:
    if isinstance(error, ModelError):
        return "model_failed"
    if isinstance(error, InputTooLarge):
        return "too_large"
    return "bad_input" if isinstance(error, TypewriterError) else "unexpected"
