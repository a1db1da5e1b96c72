"""What was found in one text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from typewriter.answers import Quote

Path = tuple[str, ...]


class Fact(NamedTuple):
    quote: Quote
    sure: bool = True
    mark: str | None = None  # an amount's currency mark, as typed
    names_item: bool = False  # it is what tells its row from the others


Row = dict[Path, Fact]


@dataclass(slots=True)
class Facts:
    header: dict[Path, list[Fact]] = field(default_factory=dict)  # several only where the field is a list
    tables: dict[Path, list[Row]] = field(default_factory=dict)
    nearly: set[Path] = field(default_factory=set)  # fields and tables that were almost given another value
