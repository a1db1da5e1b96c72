"""What the save gate gives back, and the digest that ties it to a preview."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Any, Final, Self

from pydantic import Field

from typewriter import exact_json
from typewriter.display import visible
from typewriter.errors import InputTooLarge, InvalidJSON, TypewriterError
from typewriter.limits import PAYLOAD_DEPTH
from typewriter.pointers import pointer
from typewriter.results import Issue
from typewriter.values.readings import Result

_MOST_NAMED = 10
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_GROUPED_OR_NOT = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


class NotGiven(Enum):
    """No digest was passed at all, which is not the same as a form that lost it and passes None."""

    NOT_GIVEN = "NOT_GIVEN"

    def __repr__(self) -> str:
        return self.name


NOT_GIVEN: Final = NotGiven.NOT_GIVEN


class SaveRefused(TypewriterError):
    """The gate's refusal. `issues` holds every reason; the error's own text quotes no value."""

    def __init__(self, issues: Iterable[Issue]) -> None:
        self.issues = tuple(issues)
        named = [_named(issue) for issue in self.issues[:_MOST_NAMED]]
        if len(self.issues) > _MOST_NAMED:
            named.append(f"and {len(self.issues) - _MOST_NAMED:,} more")
        super().__init__(f"Not saved: {', '.join(named)}.")

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.issues,)


class TooLargeToSave(SaveRefused, InputTooLarge):
    """A payload past a limit. A save handler that catches only `SaveRefused` catches this too."""


def _named(issue: Issue) -> str:
    return f"{issue.code} at {visible(issue.path[:80])}" if issue.path else issue.code


class Document(Result):
    """A payload that passed the gate: declared fields only, each one typed."""

    doc_type: str
    payload: dict[str, Any] = Field(repr=False)
    digest: str
    # The type's human-only fields, as pointers without row numbers, so that `matches` needs no catalogue.
    human_only: tuple[str, ...] = Field(default=(), repr=False)
    # What the values cannot say of themselves, and each later page must: a price is per another unit.
    caveats: tuple[Issue, ...] = Field(default=(), repr=False)

    def matches(self, payload: object) -> bool:
        """Whether a stored row still holds exactly what was saved, human-only fields aside.

        It may have been through JSON or a database: a date may be ISO text, a number a float or its plain
        digits, and an absent field None.
        """
        return is_intact(self) and _same(self.payload, payload, "", self.human_only)

    def to_json(self) -> str:
        """One line of JSON, with every number written as a number, digit for digit."""
        return exact_json.dumps(self.model_dump())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Exactly the document that `to_json` wrote, or `InvalidJSON` where a value has changed since."""
        document = exact_json.loads(cls, text)
        if not is_intact(document):
            raise InvalidJSON("This document has changed since it was saved: its digest does not fit it.")
        return document


def is_intact(document: Document) -> bool:
    try:
        return digest_of(document.doc_type, document.payload) == document.digest
    except (TypeError, RecursionError):
        return False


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


def _same(saved: object, stored: object, path: str, human_only: tuple[str, ...]) -> bool:
    if isinstance(saved, dict) and isinstance(stored, Mapping):
        added = (name for name in stored if name not in saved and not _is_absent(stored[name]))
        return all(isinstance(name, str) and path + pointer(name) in human_only for name in added) and all(
            _same(member, stored.get(name), path + pointer(name), human_only)
            for name, member in saved.items()
        )
    if isinstance(saved, list) and isinstance(stored, list | tuple) and len(saved) == len(stored):
        return all(_same(one, other, path, human_only) for one, other in zip(saved, stored, strict=True))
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
