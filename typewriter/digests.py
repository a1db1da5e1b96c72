"""The digest that ties a saved document to the preview that a person saw."""

import hashlib
import json
from datetime import date
from decimal import Decimal


def digest_of(doc_type: str, payload: object) -> str:
    """The digest of a typed payload. Stored digests rest on this form, so it may never change.

    >>> digest_of("memo", {"fee": 1500}) == digest_of("memo", {"fee": Decimal("1500.00")})
    True
    """
    written = json.dumps([doc_type, _canonical(payload)], sort_keys=True, separators=(",", ":"))
    return "v1:" + hashlib.sha256(written.encode("ascii")).hexdigest()


def _canonical(value: object) -> object:
    """Each value as text that opens with its kind, so that 5 and "5" differ."""
    if isinstance(value, dict):
        return {name: _canonical(member) for name, member in value.items()}
    if isinstance(value, list):
        return [_canonical(item) for item in value]
    if isinstance(value, bool):
        return value
    if isinstance(value, int | Decimal):
        return f"number:{_shortest(Decimal(value))}"
    if isinstance(value, date):
        return f"date:{value.isoformat()}"
    if isinstance(value, str):
        return f"text:{value}"
    raise TypeError(f"A typed payload holds no {type(value).__name__}.")


def _shortest(number: Decimal) -> str:
    """Digits and a power of ten. `Decimal.normalize` would round to the caller's precision."""
    negative, digits, exponent = number.as_tuple()
    if not isinstance(exponent, int):
        raise TypeError("A typed payload holds finite numbers only.")
    kept = "".join(map(str, digits)).rstrip("0")
    return f"{'-' * negative}{kept}e{exponent + len(digits) - len(kept)}" if kept else "0"
