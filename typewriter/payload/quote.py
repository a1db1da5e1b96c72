"""The words that state a value: as a model quotes them, and as they are then found in the evidence."""

from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Quote:
    """The words that state a value. A plain string does as well, where nothing else needs saying."""

    text: str = field(repr=False)
    value: str | int | bool | Decimal | None = None  # the choice or boolean that the words stand for
    start: int | None = None  # which occurrence is meant; only a hint
    index: int | None = None  # which `context` text it is in; None for the request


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
