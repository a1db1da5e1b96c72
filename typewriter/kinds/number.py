"""What money, quantities and percentages share. A number is always read from its whole mention.

Whatever is refused here is kept in a form that is refused again, so that no later reading makes it clean.
"""

import re
from decimal import Decimal
from typing import TYPE_CHECKING, ClassVar

from typewriter.catalogue.types import Field
from typewriter.kinds.base import Claim, ValueKind, quoted, words_given, wrong_shape
from typewriter.kinds.located import (
    LocatedValue,
    MatchQuality,
    as_it_stands,
    cuts,
    has_whole_words,
    left_out,
    widened,
)
from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import words_of
from typewriter.payload.cells import Cell, as_decimal
from typewriter.payload.issues import flag
from typewriter.payload.quote import GroundedText
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.locales import parse_locale
from typewriter.values.mention import Form, Mention, Span
from typewriter.values.numbers.read import read_number_in, suggestion_for
from typewriter.values.readings import NumberReading, Suggestion
from typewriter.values.styles import Style
from typewriter.values.units import same_unit

if TYPE_CHECKING:
    from babel import Locale

_NUMBERS = (Form.NUMBER, Form.COUNT_WORD)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,27})(?:\.[0-9]{1,27})?")
_PADDED = re.compile(r"0([1-9] ?%?)")  # "02 máy in", as Vietnamese paperwork counts
_DIGIT = re.compile(r"\d")
_NEXT_WORD = re.compile(r" ?([^\W\d_](?:[^\W\d_]|[\u0300-\u036f]){0,20})(?!\w)")
_GROUP = re.compile(r"(?<=\d)[\s'’]\d{3}(?!\d)")
_CLOSING = " \t\n.,;:)"


class NumberKind(ValueKind):
    """A kind that is read as a `Decimal`. The methods with an underscore are for each such kind to vary."""

    implied_mark: ClassVar[str | None] = None
    may_be_a_word: ClassVar[bool] = True  # as "two" is

    def takes_mark(self, mark: str) -> bool:
        """Whether a number with this currency or percent mark can be its value."""
        return False

    def currency(self, cell: Cell, evidence: Evidence) -> str | None:
        """The currency that the cell's number is read in the light of."""
        return None

    def parse(self, words: str, evidence: Evidence, currency: str | None = None) -> NumberReading:
        """The number that the words mean for this kind, or the reason why there is none."""
        reading = self._parse(words, parse_locale(evidence.locale), currency)
        if (
            reading.value is not None
            or evidence.locale
            or reading.reason == "ambiguous"
            or not reading.suggestions
        ):
            return reading
        suggestions = tuple(suggest(Decimal(one.text), evidence) for one in reading.suggestions)
        return reading.model_copy(update={"suggestions": suggestions})

    def _parse(self, words: str, locale: "Locale | None", currency: str | None) -> NumberReading:
        padded = _PADDED.fullmatch(words.strip())
        return read_number_in(padded[1] if padded else words, locale, self.implied_mark)

    def claims(self, cell: Cell, evidence: Evidence) -> list[Claim]:
        if (number := as_decimal(cell.value)) is not None:
            return [self._figure_claim(number, cell, evidence)]
        words = words_given(cell.value)
        if _PLAIN_NUMBER.fullmatch(words):
            return [quoted(words), self._figure_claim(Decimal(words), cell, evidence)]
        return [quoted(words)]

    def _figure_claim(self, number: Decimal, cell: Cell, evidence: Evidence) -> Claim:
        """The claim that this number stands in the evidence, however it is written there."""
        currency = self.currency(cell, evidence)

        def places(text: Text) -> list[Span]:
            words = text.spans_of(Form.COUNT_WORD) if self.may_be_a_word else []
            counts = [
                span
                for span in words
                if self.parse(text.mentions_in(*span)[0].wording, evidence).value == number
            ]
            return sorted(text.quotes.find_figures(number) + counts)

        def verify(found: LocatedValue) -> LocatedValue | None:
            reading = self.parse(found.stated.wording or found.stated.text, evidence, currency)
            return found if reading.value == number else None

        return Claim(places, verify)

    def widen(self, text: Text, start: int, end: int, cell: Cell, evidence: Evidence) -> LocatedValue | None:
        mentions = self._mentions(text, start, end, cell)
        if any(mention.form not in _NUMBERS and cuts(mention, start, end) for mention in mentions):
            return None
        numbers = [mention for mention in mentions if mention.form is Form.NUMBER] or [
            mention for mention in mentions if mention.form is Form.COUNT_WORD
        ]
        is_one = len(numbers) == 1 and not any(_runs_into(text, one, numbers[0]) for one in mentions)
        if not is_one or (numbers[0].form is Form.COUNT_WORD and not self.may_be_a_word):
            # Not one number: it stays as words, for a person. If those read as a number, it was never stated.
            found = widened(text, start, end, mentions)
            if is_one:
                found = self._with_its_words(found, None, evidence)
            return (
                found
                if self.parse(found.stated.text, evidence).value is None and has_whole_words(found)
                else None
            )
        (mention,) = numbers
        if start < mention.start and text.string[start : mention.start] in ("-", "−"):
            return None  # The quote has a minus where the text may have a bullet or a hyphen.
        stated = GroundedText(
            text.string[mention.start : mention.end], mention.wording, mention.verbatim, mention.per
        )
        match = self._how_well(text.string, mention, start, end, evidence)
        found = LocatedValue(text, mention.start, mention.end, stated, match, mention.mark)
        if not mention.is_percent:
            found = self._with_its_words(found, cell, evidence)
        if found.mark or (found.start, found.end) != (mention.start, mention.end):
            return found
        return self._unmarked(found, end, cell)

    def _mentions(self, text: Text, start: int, end: int, cell: Cell) -> list[Mention]:
        return text.mentions_in(start, end)

    def _with_its_words(self, found: LocatedValue, cell: Cell | None, evidence: Evidence) -> LocatedValue:
        """The number, widened over words that change it only for this kind. With no cell, it is in words."""
        return found

    def _how_well(
        self, string: str, mention: Mention, start: int, end: int, evidence: Evidence
    ) -> MatchQuality:
        unquoted = left_out(string, mention, start, end)
        if _DIGIT.search(unquoted):
            return MatchQuality.FRAGMENT
        if mention.mark and not self.takes_mark(mention.mark):
            return MatchQuality.MISMARKED
        is_qualified = unquoted and self.parse(mention.wording, evidence).reason not in (None, "ambiguous")
        return MatchQuality.QUALIFIED if is_qualified else MatchQuality.WHOLE

    def _unmarked(self, found: LocatedValue, quoted_to: int, cell: Cell) -> LocatedValue:
        """What a number with no mark states. "500 kg" is no sum or rate, however little of it was quoted."""
        word = _NEXT_WORD.match(found.text.string, found.end)
        if word and words_of(word[1])[0] in GUARD_WORDS.listed("measures"):
            return up_to(max(quoted_to, word.end()), found, MatchQuality.MISMARKED)
        rest = quoted_after(found, quoted_to)
        is_harmless = not rest or found.stated.per or self._may_follow(rest, cell.field)
        return found if is_harmless else up_to(quoted_to, found)

    def _may_follow(self, words: str, member: Field) -> bool:
        """Whether words after the number only name its field, as "seats" does a number of seats."""
        return any(same_unit(words, cue) for cue in (member.name, *member.cues))

    def read(self, cell: Cell, stated: GroundedText, evidence: Evidence) -> object:
        cell.reading = reading = self.parse(stated.wording or stated.text, evidence)
        if reading.mark and not self.takes_mark(reading.mark):
            return refuse_mark(cell, stated, "wrong_mark", None, evidence)
        return self._value(cell, stated, reading, evidence)

    def _value(
        self, cell: Cell, stated: GroundedText, reading: NumberReading, evidence: Evidence
    ) -> Decimal | int | str:
        if reading.value is None:
            return self._unread(cell, stated, reading, evidence)
        if cell.field.integer and reading.value != int(reading.value):
            flag(cell, evidence.language, "not_an_integer", reading.suggestions, text=stated.text)
            return stated.text
        cell.is_two_way = bool(
            reading.suggestions
        )  # Beside a value, one is its separator taken the other way.
        return int(reading.value) if cell.field.integer else reading.value

    def _unread(self, cell: Cell, stated: GroundedText, reading: NumberReading, evidence: Evidence) -> str:
        # "1,500 KWD" is ambiguous and "1,500" is not, so a currency word goes only where nothing hangs on it.
        currency, shortened = self.currency(cell, evidence), filter(None, (stated.verbatim, stated.text))
        kept = next(
            (one for one in shortened if self.parse(one, evidence, currency).reason == reading.reason), None
        )
        if kept is None:
            kept = stated.text if isinstance(cell.value, str) else stated.wording or stated.text
        flag(cell, evidence.language, reading.reason or "not_a_number", reading.suggestions, text=kept)
        return kept

    def read_typed(self, cell: Cell, evidence: Evidence) -> object:
        if (number := as_decimal(cell.value)) is None:
            return wrong_shape(cell, evidence)
        if cell.field.integer and number == int(number):
            return int(number)
        if cell.field.integer:
            flag(cell, evidence.language, "not_an_integer", text=f"{number:f}")
        return number

    def format(self, value: object, member: Field, currency: str | None, style: Style) -> str:
        return self._format(value, currency, style) if isinstance(value, int | Decimal) else str(value)

    def _format(self, number: Decimal | int, currency: str | None, style: Style) -> str:
        return style.number(number) + (self.implied_mark or "")


def _runs_into(text: Text, code: Mention, number: Mention) -> bool:
    """Whether the number may be the last groups of a figure that opens in a code: "N2 750"."""
    return (
        code.form is Form.CODE and code.end + 1 == number.start and bool(_GROUP.match(text.string, code.end))
    )


def suggest(number: Decimal, evidence: Evidence) -> Suggestion:
    """The number, labelled as the locale writes it, or failing that as the request's language does."""
    return suggestion_for(number, parse_locale(evidence.locale or evidence.language))


def refuse_mark(
    cell: Cell, stated: GroundedText, variant: str, currency: str | None, evidence: Evidence
) -> str:
    """The words as typed, with the issue that their currency or percent mark does not suit the cell."""
    mark = cell.reading.mark if cell.reading else None
    flag(
        cell,
        evidence.language,
        "wrong_mark",
        (),
        variant,
        text=stated.text,
        mark=mark or "",
        currency=currency or "",
    )
    return stated.text


def quoted_after(found: LocatedValue, quoted_to: int) -> str:
    """The words that a quote has after its number."""
    return found.text.string[found.end : quoted_to].strip(_CLOSING).removeprefix("-")


def up_to(end: int, found: LocatedValue, match: MatchQuality = MatchQuality.WHOLE) -> LocatedValue:
    """The number with the words after it, which then stays as typed."""
    return as_it_stands(found.text, found.start, end, max(match, found.match))
