"""Tell whether a row that has been through JSON or a database still holds the values that were saved."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal

from typewriter.limits import PAYLOAD_DEPTH
from typewriter.pointers import pointer

_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_GROUPED_OR_NOT = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


def is_same(saved: object, stored: object, path: str, human_only: tuple[str, ...]) -> bool:
    if isinstance(saved, dict) and isinstance(stored, Mapping):
        added = (name for name in stored if name not in saved and not _is_absent(stored[name]))
        return all(isinstance(name, str) and path + pointer(name) in human_only for name in added) and all(
            is_same(member, stored.get(name), path + pointer(name), human_only)
            for name, member in saved.items()
        )
    if isinstance(saved, list) and isinstance(stored, list | tuple) and len(saved) == len(stored):
        return all(is_same(one, other, path, human_only) for one, other in zip(saved, stored, strict=True))
    return _same_scalar(saved, stored)


def _is_absent(value: object, depth: int = 0) -> bool:
    if isinstance(value, Mapping):
        return depth < PAYLOAD_DEPTH and all(_is_absent(member, depth + 1) for member in value.values())
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, list | tuple) and not value)


def _same_scalar(saved: object, stored: object) -> bool:
    if isinstance(saved, bool) or isinstance(stored, bool):
        return saved is stored
    if isinstance(saved, int | Decimal):
        return _same_number(Decimal(saved), stored)
    if isinstance(saved, date) and not isinstance(stored, datetime):
        return isinstance(stored, date | str) and stored in (saved, saved.isoformat())
    return isinstance(saved, str) and isinstance(stored, str) and saved == stored


def _same_number(saved: Decimal, stored: object) -> bool:
    if isinstance(stored, float):
        stored = Decimal(float.__repr__(stored))
    elif isinstance(stored, str) and _PLAIN_NUMBER.fullmatch(stored):
        # Whoever reads "1.500" next may take it for 1500, so it stands only for its own digits.
        stored = None if _GROUPED_OR_NOT.fullmatch(stored) and stored != f"{saved:f}" else Decimal(stored)
    return isinstance(stored, int | Decimal) and Decimal(stored).is_finite() and saved == stored
