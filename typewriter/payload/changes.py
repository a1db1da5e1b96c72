"""What a follow-up asks of a payload."""

from dataclasses import dataclass
from typing import Literal

from typewriter.payload.quote import Quote


@dataclass(frozen=True, slots=True)
class FieldChange:
    """One thing that a follow-up asks for. Rows are numbered as they were, and new ones follow the last."""

    path: str
    quote: Quote  # the new value, or the words that ask to clear the place
    clears: bool = False


@dataclass(frozen=True, slots=True)
class Unclear:
    """A part of a follow-up that cannot be acted on, and the places that it may be about."""

    reason: Literal["which", "no_value", "unknown", "no_row", "relative", "not_ours", "which_type"]
    paths: tuple[str, ...] = ()
