"""A word, a phrase or a mention of a follow-up, with all that it may mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from typewriter.catalogue.types import Choice, Field
from typewriter.languages.punctuation import Break
from typewriter.payload.cells import Cell
from typewriter.text.tokens import Token
from typewriter.values.mention import Form, Mention

VERBS = frozenset({"set", "add", "drop"})


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    tokens: Sequence[Token]
    senses: set[str] = field(default_factory=set)  # the lists of follow_ups.toml that hold it
    kinds: set[str] = field(default_factory=set)
    roles: set[str] = field(default_factory=set)
    hints: set[str] = field(default_factory=set)  # these leave a word free
    fields: list[Field] = field(default_factory=list)  # those that it is a cue of
    matched_values: list[Cell] = field(default_factory=list)  # the values that it repeats words of
    matched_rows: list[Cell] = field(default_factory=list)  # of those values, units aside
    choices: list[tuple[Field, Choice]] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    ordinal: int | None = None  # from 1, and -1 for the last
    rows: list[Cell] | None = None  # those that it points at by number, which may be none
    mention: Mention | None = None
    currency: str | None = None
    word_class: str = ""
    pause: Break = Break.NONE
    names_a_header: bool = False  # it is a cue, and not of a column

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    @property
    def is_pause(self) -> bool:
        """Whether it is a break. A short dash may also stand for "is"."""
        return bool(self.pause) and self.text not in ("-", "–")

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.text))

    @property
    def is_figure(self) -> bool:
        """Whether it is a whole value by itself, as a number, a date, a currency or a choice is."""
        return bool(self.mention or self.currency or self.choices)

    @property
    def is_number(self) -> bool:
        return self.mention is not None and self.mention.form in (Form.NUMBER, Form.COUNT_WORD)

    @property
    def is_free(self) -> bool:
        """Whether it is a word that neither the language files nor the draft account for."""
        known = self.senses or self.kinds or self.roles or self.fields or self.matched_values or self.types
        return not (known or self.is_figure or self.is_mark or self.ordinal or self.rows is not None)

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()
