"""The forms that an expected value takes, and when each holds."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import Any

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.languages.folding import normalised

Steps = tuple[str | int, ...]  # the keys and row numbers that lead to a value

_PADDING = 40  # characters that a text may have beyond what it must contain
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def checked_expectation(expected: Any) -> Any:
    """The expected value as given. Raises `ValueError` for one that is empty or malformed."""
    if expected is None or expected in ([], {}, ""):
        raise ValueError("an expected value cannot be empty; leave the field out")
    if isinstance(expected, dict) and expected.keys() & {"contains", "unread"}:
        if len(expected) > 1 or not all(isinstance(text, str) and text.strip() for text in expected.values()):
            raise ValueError('"contains" and "unread" each stand alone and take some text')
    elif isinstance(expected, dict | list):
        for member in expected.values() if isinstance(expected, dict) else expected:
            checked_expectation(member)
    return expected


def flatten(values: Mapping[str, Any], fields: Mapping[str, Field]) -> dict[Steps, tuple[Field | None, Any]]:
    """Each value of a payload, or of what is expected of one, by path and with its field if it has one."""
    flat: dict[Steps, tuple[Field | None, Any]] = {}
    for name, value in values.items():
        field = fields.get(name)
        parts: dict[Steps, Any] = (
            {(name, at): row for at, row in enumerate(value)} if _is_rows(field, value) else {(name,): value}
        )
        for path, part in parts.items():
            if field and field.fields and isinstance(part, Mapping):
                flat |= {(*path, *inner): found for inner, found in flatten(part, field.fields).items()}
            else:
                flat[path] = field, part
    return flat


def _is_rows(field: Field | None, value: object) -> bool:
    return bool(field and (field.fields or field.repeated) and isinstance(value, list))


def holds(expected: Any, actual: object, field: Field | None) -> bool:
    """Whether a payload's value meets the expected one."""
    match expected:
        case list():
            return any(holds(option, actual, field) for option in expected)
        case {"contains": part}:
            text, part = _plain(actual), _plain(part)
            return isinstance(actual, str) and part in text and len(text) <= len(part) + _PADDING
        case {"unread": text}:
            return isinstance(actual, str) and _plain(actual) == _plain(text)
    if takes_a_number(field):
        return is_number(actual) and actual == _decimal(expected)
    if takes_a_date(field):
        return isinstance(actual, date) and actual.isoformat() == expected
    return actual is not None and _plain(actual) == _plain(expected)


def misspelt(expected: Any, field: Field | None) -> str | None:
    """Advice on spelling an expected number or date that no payload could meet, or else None."""
    options = expected if isinstance(expected, list) else [expected]
    if any(isinstance(option, dict) for option in options):
        return None
    if takes_a_number(field) and all(_decimal(option) is None for option in options):
        return "as a plain number, such as 1500.5"
    if takes_a_date(field) and not any(_ISO_DATE.fullmatch(str(option)) for option in options):
        return "as YYYY-MM-DD"
    return None


def may_stay_unread(expected: Any) -> bool:
    options = expected if isinstance(expected, list) else [expected]
    return any(isinstance(option, dict) and "unread" in option for option in options)


def takes_a_number(field: Field | None) -> bool:
    return field is not None and field.kind in NUMERIC and not field.as_typed


def is_number(value: object) -> bool:
    return isinstance(value, Decimal | int) and not isinstance(value, bool)


def takes_a_date(field: Field | None) -> bool:
    return field is not None and field.kind is Kind.DATE and not field.as_typed


def _decimal(expected: object) -> Decimal | None:
    try:
        number = Decimal(str(expected))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _plain(value: object) -> str:
    return " ".join(normalised(str(value)).split())
