"""What reading a value gives back."""

from datetime import date
from decimal import Decimal

from typewriter.formats.result_base import Result, WholeResult


class Suggestion(Result):
    """A value that a person may choose."""

    value: Decimal | date | str
    label: str  # to show
    text: str  # to fill a form with: it reads back as `value` in every locale
    working: str | None = None  # how it was worked out, with the figures as typed: "$7,400 − $1,150"


class NumberReading(WholeResult):
    """A number, or the reason why there is none."""

    value: Decimal | None = None
    reason: str | None = None
    mark: str | None = None  # an ISO 4217 code, or "%"
    suggestions: tuple[Suggestion, ...] = ()  # beside a value: its separator taken the other way


class DateReading(WholeResult):
    """A date, or the reason why there is none."""

    value: date | None = None
    reason: str | None = None
    suggestions: tuple[Suggestion, ...] = ()
