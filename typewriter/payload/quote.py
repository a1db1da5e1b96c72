"""What a model points with: a quote, a working, a doubt, a change; and what a quote is found as."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

OPERATIONS = ("add", "subtract", "multiply", "divide", "remove_tax")
# Each has a message in `issues.toml`, under `doubt_` and its name.
DOUBT_REASONS = ("rival", "role", "part", "condition", "former", "unit", "unclear")
# The built-in model and the answer check have these too, which quote the value itself.
REASONS = (*DOUBT_REASONS, "misplaced", "left_out", "cut_short", "twice")


@dataclass(frozen=True, slots=True)
class Quote:
    """The words that state a value. A plain string does as well, where nothing else needs saying."""

    text: str = field(repr=False)
    value: str | int | bool | Decimal | None = None  # the choice or boolean that the words stand for
    start: int | None = None  # which occurrence is meant; only a hint
    index: int | None = None  # which `context` text it is in; None for the request


@dataclass(frozen=True, slots=True)
class Working:
    """How a field's number is worked out from quoted ones. Another for the same path goes on from it."""

    path: str
    operation: str  # one of `OPERATIONS`, applied from left to right
    quotes: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a model doubts a field, and the words that make it."""

    path: str
    reason: str  # one of `REASONS`
    quote: str = field(repr=False)
    chance: float | None = None  # that the field is wrong. With one, the cutoff decides whether to ask.


@dataclass(frozen=True, slots=True, repr=False)
class GroundedText:
    """A value found in the evidence, with what coercion cannot see in the words alone."""

    text: str  # the whole mention, as typed
    wording: str | None = None  # what to read it from, where that is not `text`
    verbatim: str | None = None  # `text` less a currency word that stands apart
    per: str | None = None  # the unit that a price is for
    measure: str | None = None  # the "kg" after a row's quantity, whether or not a model quoted it
    scale: str | None = None  # the "thousands" of "amounts in thousands", stated elsewhere
    choice: str | int | bool | Decimal | None = None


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
