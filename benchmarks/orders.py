"""Purchase orders of any length, as a request and as the payload that it states."""

from itertools import islice, product
from string import ascii_lowercase
from typing import Any

DOC_TYPE = "purchase_order"
OPENING = "Purchase order to Orla Timber"


def order(rows: int, between: str = "\n") -> tuple[str, dict[str, Any]]:
    """Every row differs, and 2,000 of them fit in a request."""
    names = map("".join, islice(product(ascii_lowercase, repeat=3), rows))
    lines = [
        {"description": f"peg {name}", "quantity": at % 97 + 2, "unit_price": at + 10}
        for at, name in enumerate(names)
    ]
    text = between.join("{quantity} {description} at ${unit_price}".format(**line) for line in lines)
    return f"{OPENING}:\n{text}", {"supplier": "Orla Timber", "currency": "USD", "lines": lines}
