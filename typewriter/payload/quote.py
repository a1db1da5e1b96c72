"""What a model puts in a place of the payload: the words that state its value."""

from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Quote:
    """The words that state a value. A plain string does as well, where nothing else needs saying."""

    text: str = field(repr=False)
    value: str | int | bool | Decimal | None = None  # the choice or boolean that the words stand for
    start: int | None = None  # which occurrence is meant; only a hint
    index: int | None = None  # which `context` text it is in; None for the request
