"""`ValueKind`: what a kind of value must be able to do. By itself it is the kind for plain text."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import ClassVar, NamedTuple

from typewriter.catalogue.types import Field
from typewriter.kinds.located import LocatedValue, as_it_stands, cuts, has_whole_words, widened
from typewriter.payload.cells import Cell, as_decimal
from typewriter.payload.issues import flag
from typewriter.payload.quote import GroundedText, Quote
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.mention import Form, Mention, Span
from typewriter.values.styles import Style

_DIGIT = re.compile(r"\d")


class Claim(NamedTuple):
    """One way to take a model's value: where to look, and the test that what stands there must pass."""

    places: Callable[[Text], list[Span]]
    verify: Callable[[LocatedValue], LocatedValue | None] = lambda found: found
    quote: str | None = None  # the very words, where the model gave them


class ValueKind:
    """How one kind of value is recognised, found in the evidence, read and shown."""

    sorts: ClassVar[frozenset[str]] = frozenset()  # of the mentions that it holds with no word to say so
    sorts_if_named: ClassVar[frozenset[str]] = frozenset()  # of those that it also holds, given a cue
    names_a_row: ClassVar[bool] = False  # a row can be found by it
    shares_words: ClassVar[bool] = False  # it may rest on words that another value has too

    def accepts(self, mention: Mention, *, is_named: bool = False) -> bool:
        """Whether the mention could be its value. `is_named` says that the text names the field."""
        sort = mention.sort
        return sort in self.sorts or (is_named and sort in self.sorts_if_named)

    def claims(self, cell: Cell, evidence: Evidence) -> list[Claim]:
        """The ways to take a model's value for the cell, in the order to try them."""
        return [quoted(words_given(cell.value))]

    def widen(self, text: Text, start: int, end: int, cell: Cell, evidence: Evidence) -> LocatedValue | None:
        """What a stretch states, widened where it cuts a mention. None where it is part of something else."""
        if not any(map(str.isalnum, text.string[start:end])) and not cell.field.choices:
            return None
        widening = []
        for mention in text.mentions_in(start, end):
            if not cuts(mention, start, end):
                continue
            shared = text.string[max(start, mention.start) : min(end, mention.end)]
            if _DIGIT.search(shared) or mention.form in (Form.PERIOD, Form.TIME):
                widening.append(mention)
            elif len(shared) == end - start:
                return as_it_stands(text, start, end) if self.may_be_part_of(mention) else None
        found = widened(text, start, end, widening)
        return found if has_whole_words(found) else None

    def may_be_part_of(self, mention: Mention) -> bool:
        """Whether letters inside the mention can be its value."""
        return False

    def read_all(self, cells: Sequence[Cell], evidence: Evidence) -> None:
        """Type a payload's cells of this kind. What is not sure stays as it is, with an issue."""
        for cell in cells:
            cell.put(
                self.read(cell, cell.stated, evidence) if cell.stated else self.read_typed(cell, evidence)
            )

    def read(self, cell: Cell, stated: GroundedText, evidence: Evidence) -> object:
        """The value that these words state."""
        return stated.text

    def read_typed(self, cell: Cell, evidence: Evidence) -> object:
        """The value for a cell that was given a Python object, and not words."""
        if isinstance(cell.value, date):
            return cell.value.isoformat()
        if (number := as_decimal(cell.value)) is not None:
            return f"{number:f}"
        return wrong_shape(cell, evidence)

    def format(self, value: object, member: Field, currency: str | None, style: Style) -> str:
        """The value, written for a reader."""
        return str(value)


def wrong_shape(cell: Cell, evidence: Evidence) -> object:
    """The cell's value as it is, with the issue that its field cannot hold it."""
    flag(cell, evidence.language, "wrong_shape")
    return cell.value


def words_given(value: object) -> str:
    """A model's value as the words to look for."""
    given = value.text if isinstance(value, Quote) else value
    number = as_decimal(given)
    return str(given).strip() if number is None else f"{number:f}".removesuffix(".0")


def quoted(words: str) -> Claim:
    """The claim that these very words stand in the evidence."""
    return Claim(lambda text: text.quotes.find(words), quote=words)


def any_quote(quotes: list[str]) -> Claim:
    """The claim that one of these wordings does."""

    def places(text: Text) -> list[Span]:
        spans = {span for quote in quotes for span in text.quotes.find(quote)}
        return sorted(spans, key=lambda span: (span[0], -span[1]))

    return Claim(places)
