"""The value readers, set up for one document and told what kind of field they read for."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from typewriter.catalogue.types import Field, Kind
from typewriter.languages import NUMBER_WORDS
from typewriter.values import currencies
from typewriter.values.dates.days import Lean
from typewriter.values.dates.read import read_date_in
from typewriter.values.locales import parse_locale
from typewriter.values.numbers.in_words import spelt_out
from typewriter.values.numbers.money import read_money
from typewriter.values.numbers.read import read_number_in, suggestion_for
from typewriter.values.readings import DateReading, NumberReading, Suggestion

_PADDED = re.compile(r"0([1-9] ?%?)")  # "02 máy in", as Vietnamese paperwork counts
_METRES = re.compile(r"([\d.,]+) ?m")
_LARGEST_IN_WORDS = 100
_AHEAD = frozenset({"due", "start", "end"})


class Readers(NamedTuple):
    locale: str | None
    today: date | None
    language: str

    def currency(self, text: str) -> str | None:
        code = currencies.currency_code(text, parse_locale(self.locale))
        return code or NUMBER_WORDS.meanings("money_names").get(text.strip().lower())

    def is_plain_code(self, text: str) -> bool:
        return currencies.is_plain_code(text)

    def number(self, text: str, kind: Kind, currency: str | None = None) -> NumberReading:
        locale = parse_locale(self.locale)
        if kind is not Kind.MONEY and (padded := _PADDED.fullmatch(text.strip())):
            text = padded[1]
        if kind is Kind.MONEY:
            reading = read_money(text, locale, currency)
        else:
            reading = read_number_in(text, locale, "%" if kind is Kind.PERCENT else currency)
        if reading.value is not None:
            return reading
        if kind is Kind.QUANTITY:
            reading = self._quantity(text.strip(), reading)
        if locale or reading.reason == "ambiguous" or not reading.suggestions:
            return reading
        suggestions = tuple(self.suggest(Decimal(one.text)) for one in reading.suggestions)
        return reading.model_copy(update={"suggestions": suggestions})

    def date(self, text: str, field: Field) -> DateReading:
        lean: Lean = "future" if _AHEAD.intersection(field.roles) else None
        return read_date_in(text, self.today, parse_locale(self.locale), language=self.language, lean=lean)

    def suggest(self, number: Decimal) -> Suggestion:
        """Labelled as the locale writes numbers, or failing that as the request's language does."""
        return suggestion_for(number, parse_locale(self.locale or self.language))

    def _quantity(self, text: str, refused: NumberReading) -> NumberReading:
        """A small count may be a word, and "600m" is likelier metres than millions."""
        if metres := _METRES.fullmatch(text):
            figure = read_number_in(metres[1], parse_locale(self.locale))
            likely = figure.suggestions if figure.value is None else (self.suggest(figure.value),)
            return refused.model_copy(update={"suggestions": likely})
        count = None if refused.mark or len(text) > 60 or any(map(str.isdigit, text)) else spelt_out(text)
        return NumberReading(value=count) if count is not None and count <= _LARGEST_IN_WORDS else refused
