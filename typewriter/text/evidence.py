"""What a draft may rest on."""

from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Evidence:
    """The request and its context, with what is needed to read them."""

    text: str = field(repr=False)
    context: tuple[str, ...] = field(repr=False)  # oldest first; the request outranks it
    today: date
    locale: str | None
    language: str  # of the request, and so of every message
