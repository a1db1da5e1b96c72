"""What a scan finds."""

from enum import StrEnum
from typing import NamedTuple

Span = tuple[int, int]  # start and end


# The sorts of a number that has no currency or percent mark.
UNMARKED = frozenset({"<small>", "<digits>", "<decimal>", "<grouped>", "<scaled>"})


class Form(StrEnum):
    NUMBER = "number"  # "1.500", "$42", "30%", "about 500k", "100-200"
    COUNT_WORD = "count_word"  # "two", "hai"
    DATE = "date"  # "31 July", "03/04/2026", "ngày mai"
    PERIOD = "period"  # "June 2026", "quý II/2026"
    TIME = "time"  # "18:45", "7 pm", "8h30"
    CODE = "code"  # "LP-2291", "0004217", "51D-204.68", "A4"
    PHONE = "phone"
    EMAIL = "email"


class Mention(NamedTuple):
    """A stretch of text that means something only as a whole, so it is never quoted in part."""

    form: Form
    start: int
    end: int
    wording: str  # what to read it from: its text, or "7 September" for the 7 of "7 to 10 September"
    verbatim: str  # what is kept if it cannot be read: its text, less a currency word that stands apart
    mark: str | None = None  # "%", or a currency mark as typed, since the locale decides what "$" is
    per: str | None = None  # the unit that a price is for: "kg" in "18.000đ/kg"; it lies after `end`

    @property
    def is_percent(self) -> bool:
        return self.mark == "%"

    @property
    def currency_mark(self) -> str | None:
        return None if self.mark == "%" else self.mark

    @property
    def sort(self) -> str:
        """Its form or, for a number, how it is written: "<date>", "<money>", "<grouped>"."""
        if self.form is not Form.NUMBER:
            return f"<{self.form}>"
        if self.mark:
            return "<percent>" if self.is_percent else "<money>"
        if self.wording.isdigit():
            return "<small>" if len(self.wording) <= 3 else "<digits>"
        if any(map(str.isalpha, self.wording)):
            return "<scaled>"
        return "<grouped>" if self.wording[-3:].isdigit() else "<decimal>"


def blank_out(text: str, mentions: list[Mention]) -> str:
    """The text with NULs for these mentions, so that no later one can reach into or across them."""
    pieces, position = [], 0
    for mention in mentions:
        pieces += [text[position : mention.start], "\0" * (mention.end - mention.start)]
        position = mention.end
    return "".join(pieces) + text[position:]
