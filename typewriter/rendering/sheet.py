"""What a preview says, before it is text or a page. Both are drawn from this alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

_LONGEST_WORD = 20

# Each is also a key of the `preview` topic and a class in the style sheet.
Mark = Literal["missing", "unread", "flagged", "worked_out", "from_context", "from_host", "from_person"]


@dataclass(frozen=True, slots=True)
class ShownValue:
    text: str = ""
    marks: tuple[Mark, ...] = ()
    note: str = ""  # how a number was read

    @property
    def has_long_word(self) -> bool:
        """Whether a table has to break it mid-word to stay on the paper."""
        return any(len(word) > _LONGEST_WORD for word in self.text.split())


class LabelledValue(NamedTuple):
    label: str
    cells: list[ShownValue]  # several for a list
    stressed: bool = False


class Column(NamedTuple):
    label: str
    numeric: bool = False
    worked_out: bool = False


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[list[list[ShownValue]]]


@dataclass(frozen=True, slots=True)
class Section:
    """The document's own fields, or a group's."""

    title: str
    parties: list[LabelledValue] = field(default_factory=list)
    details: list[LabelledValue] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    totals: list[LabelledValue] = field(default_factory=list)
    remarks: list[LabelledValue] = field(default_factory=list)

    @property
    def entries(self) -> list[LabelledValue]:
        return [*self.parties, *self.details, *self.totals, *self.remarks]

    def cells(self) -> Iterator[ShownValue]:
        yield from (cell for entry in self.entries for cell in entry.cells)
        yield from (cell for table in self.tables for row in table.rows for cells in row for cell in cells)


class Signature(NamedTuple):
    label: str
    name: str  # empty until signed


class Stretch(NamedTuple):
    text: str
    fields: str = ""  # the labels of those that were read from it


class QuotedText(NamedTuple):
    title: str
    stretches: list[Stretch]


@dataclass(frozen=True, slots=True, repr=False)
class Sheet:
    language: str
    title: str
    state: Literal["saved", "unsaved"]
    notices: list[str]
    sections: list[Section]
    signatures: list[Signature]
    unplaced: list[str]  # the request's figures that drafting put in no field
    passages: list[QuotedText]
    digest: str

    @property
    def has_worked_out(self) -> bool:
        columns = (
            column for section in self.sections for table in section.tables for column in table.columns
        )
        cells = (cell for section in self.sections for cell in section.cells())
        return any(column.worked_out for column in columns) or any("worked_out" in one.marks for one in cells)
