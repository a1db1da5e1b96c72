"""Copy whatever a host passed into plain values, once and within the limits.

Every later step reads the copy, so a mapping that changes or a `str` with methods of its own cannot show
one thing and store another.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from uuid import UUID

import regex

from typewriter.formats.pointers import pointer
from typewriter.payload.issues import review_issue
from typewriter.results import Issue
from typewriter.support.limits import PAYLOAD_CHARACTERS, PAYLOAD_DEPTH, PAYLOAD_VALUES, TABLE_ROWS

_UNUSABLE = object()  # No field takes it, so it is refused wherever it stands.
_MOST_DIGITS = 60
_NOTHING_TO_SEE = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]*+")
_SURROGATE = regex.compile(r"[\ud800-\udfff]")


class _Spent(Exception):
    """The payload as a whole is too large."""


def snapshot(payload: object, language: str) -> tuple[object, list[Issue]]:
    """The copy, and a `too_large` issue for each part that is left out of it."""
    copier = _Copier(language)
    try:
        return copier.copy(payload, ()), list(copier.issues.values())
    except _Spent:
        limits = {"values": PAYLOAD_VALUES, "characters": PAYLOAD_CHARACTERS}
        return {}, [review_issue("too_large", "", language, **limits)]


@dataclass(slots=True)
class _Copier:
    language: str
    issues: dict[str, Issue] = field(default_factory=dict)
    values: int = 0
    characters: int = 0

    def copy(self, value: object, steps: tuple[str | int, ...]) -> object:
        self.values += 1
        if self.values > PAYLOAD_VALUES:
            raise _Spent
        if not isinstance(value, Mapping | list | tuple):
            return self._scalar(value.value if isinstance(value, Enum) else value)
        if len(steps) >= PAYLOAD_DEPTH:
            return self._leave_out(steps[:1], "too_deep", PAYLOAD_DEPTH)
        if isinstance(value, Mapping):
            members = ((self._key(name), member) for name, member in value.items())
            return {name: self.copy(member, (*steps, name or "")) for name, member in members}
        if len(value) > TABLE_ROWS:
            return self._leave_out(steps, "too_long", TABLE_ROWS)
        return [self.copy(item, (*steps, at)) for at, item in enumerate(value)]

    def _key(self, name: object) -> str | None:
        return self._text(name) if isinstance(name, str) else None

    def _text(self, text: str) -> str:
        self.characters += len(text)
        if self.characters > PAYLOAD_CHARACTERS:
            raise _Spent
        return str.__str__(text)

    def _scalar(self, value: object) -> object:
        if isinstance(value, str):
            text = self._text(value)
            # No encoding can store half a character.
            return _UNUSABLE if _SURROGATE.search(text) else "" if _NOTHING_TO_SEE.fullmatch(text) else text
        if isinstance(value, float):
            return Decimal(float.__repr__(value))
        if isinstance(value, Decimal):
            return Decimal(value) if len(value.as_tuple().digits) <= _MOST_DIGITS else _UNUSABLE
        if isinstance(value, datetime):
            return datetime.combine(value, value.timetz())
        if isinstance(value, date):
            return date(value.year, value.month, value.day)
        if isinstance(value, UUID | time):
            return str(value)
        return value if value is None or isinstance(value, int) else _UNUSABLE

    def _leave_out(self, steps: tuple[str | int, ...], variant: str, limit: int) -> object:
        path = pointer(*steps).encode(errors="replace").decode()
        if path not in self.issues:
            self.issues[path] = review_issue("too_large", path, self.language, variant, limit=limit)
        return _UNUSABLE
