"""The sizes of units, by which a price for one is turned into a price for another.

>>> size_of("tấn").size / size_of("kilos").size
Decimal('1000')
"""

from decimal import Decimal
from typing import NamedTuple

from typewriter.languages import singular, vocabulary
from typewriter.languages.folding import normalised
from typewriter.values.units import measure_named


class Size(NamedTuple):
    dimension: str  # only sizes of one dimension can be compared
    size: Decimal


def size_of(unit: str) -> Size | None:
    sizes, name = vocabulary("ledger").meanings("sizes"), normalised(unit)
    found = sizes.get(measure_named(unit) or "") or sizes.get(name) or sizes.get(singular(name))
    if found is None:
        return None
    dimension, size = found.split()
    return Size(dimension, Decimal(size))
