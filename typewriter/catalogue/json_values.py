"""A schema's two forms: exact inside the library, with `Decimal` fractions, and plain JSON outside it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any


def plain_copy(value: Any) -> Any:
    """A deep copy that `json.dumps` can write."""
    if isinstance(value, Mapping):
        return {key: plain_copy(member) for key, member in value.items()}
    if isinstance(value, list):
        return [plain_copy(member) for member in value]
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value
