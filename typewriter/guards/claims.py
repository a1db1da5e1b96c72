"""What a model claims for one field, and the places in a text that bear it out."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Choice, Field, Kind
from typewriter.guards.choices import exact_choice, is_negation, named_choices
from typewriter.guards.fits import LocatedValue, MatchQuality
from typewriter.guards.readers import Readers
from typewriter.guards.vocabulary import words_after, words_before
from typewriter.languages import GUARD_WORDS
from typewriter.languages.folding import spellings
from typewriter.payload.cells import as_decimal
from typewriter.payload.quote import Quote
from typewriter.text.text import Text
from typewriter.values.mention import Form, Span

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,27})(?:\.[0-9]{1,27})?")
_MOST_ZEROS = 12
_LONGEST_CUE = 40  # characters


class Claim(NamedTuple):
    """Where to look, and the test that what stands there must pass."""

    places: Callable[[Text], list[Span]]
    verify: Callable[[LocatedValue], LocatedValue | None] = lambda found: found
    quote: str | None = None  # the very words, where the model gave them


def claims_for(value: object, member: Field, currency: str | None, readers: Readers) -> list[Claim]:
    """The ways to take a model's value, in the order to try them."""
    given = value.text if isinstance(value, Quote) else value
    if member.kind in (Kind.CHOICE, Kind.BOOLEAN):
        return _choice_claims(value, member)
    if isinstance(given, date):
        return [_date_claim(date.fromordinal(given.toordinal()), member, readers)]
    number = as_decimal(given)
    if number is not None and member.kind in NUMERIC:
        return [_number_claim(number, member, currency, readers)]
    text = str(given).strip() if number is None else f"{number:f}".removesuffix(".0")
    return _text_claims(text, member, currency, readers)


def _text_claims(text: str, member: Field, currency: str | None, readers: Readers) -> list[Claim]:
    if member.kind is Kind.CURRENCY and (code := readers.currency(text)):
        return _currency_claims(text, code, readers)
    if member.kind in NUMERIC and _PLAIN_NUMBER.fullmatch(text):
        return [_quoted(text), _number_claim(Decimal(text), member, currency, readers)]
    if member.kind is Kind.DATE and (day := _iso_date(text)):
        return [_quoted(text), _date_claim(day, member, readers)]
    if member.kind is Kind.IDENTIFIER and text.isdigit():
        # A model that took 0004217 for a number still points at it.
        return [_quoted(text), _any_of(["0" * zeros + text for zeros in range(1, _MOST_ZEROS)])]
    return [_quoted(text)]


def _quoted(text: str) -> Claim:
    return Claim(lambda passage: passage.quotes.find(text), quote=text)


def _any_of(quotes: list[str]) -> Claim:
    def places(passage: Text) -> list[Span]:
        spans = {span for quote in quotes for span in passage.quotes.find(quote)}
        return sorted(spans, key=lambda span: (span[0], -span[1]))

    return Claim(places)


def _number_claim(number: Decimal, member: Field, currency: str | None, readers: Readers) -> Claim:
    def places(passage: Text) -> list[Span]:
        counted = passage.spans_of(Form.COUNT_WORD) if member.kind is not Kind.MONEY else []
        return sorted(
            passage.quotes.find_figures(number) + [span for span in counted if reads_so(passage, span)]
        )

    def reads_so(passage: Text, span: Span) -> bool:
        return readers.number(passage.mentions_in(*span)[0].wording, member.kind).value == number

    def verify(found: LocatedValue) -> LocatedValue | None:
        reading = readers.number(found.stated.wording or found.stated.text, member.kind, currency)
        return found if reading.value == number else None

    return Claim(places, verify)


def _iso_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text.partition("T")[0]) if "-" in text else None
    except ValueError:
        return None


def _date_claim(day: date, member: Field, readers: Readers) -> Claim:
    def places(passage: Text) -> list[Span]:
        if passage.is_short:
            return passage.spans_of(Form.DATE)
        return _any_of([str(day.day), f"{day.day:02}"]).places(passage)

    def verify(found: LocatedValue) -> LocatedValue | None:
        wording = found.stated.wording
        is_it = wording is not None and readers.date(wording, member).value == day
        return found if is_it else None

    return Claim(places, verify)


def _currency_claims(text: str, code: str, readers: Readers) -> list[Claim]:
    def places(passage: Text) -> list[Span]:
        marks = passage.quotes.find_words(readers.currency)
        numbers = passage.spans_of(Form.NUMBER)
        return sorted(marks + [span for span in numbers if passage.mentions_in(*span)[0].mark])

    def verify(found: LocatedValue) -> LocatedValue | None:
        return found if readers.currency(found.stated.wording or found.stated.text) == code else None

    # A quoted "$" is widened to the "A$" that it stands in, and so may read as another currency.
    return [_quoted(text), Claim(places, verify)]


def _choice_claims(value: object, member: Field) -> list[Claim]:
    if isinstance(value, Quote) and value.value is not None:
        choice = exact_choice(value.value, member) if isinstance(value.value, str | int) else None
        quoted = _quoted(value.text.strip())
        if choice is None:
            return [quoted]
        return [
            quoted._replace(verify=partial(_resting_on, choice, member))
            if quoted.quote
            else _cued(choice, member)
        ]
    given = value.text if isinstance(value, Quote) else value
    choice = exact_choice(given, member)
    if choice and not isinstance(value, Quote):
        return [_cued(choice, member)]
    quoted = _quoted(str(given).strip())._replace(verify=_with_its_negation)
    return [quoted, _cued(choice, member)] if choice else [quoted]


def _resting_on(choice: Choice, member: Field, found: LocatedValue) -> LocatedValue | None:
    """A model may say what words mean, but not against the schema's own cues, nor against a denial."""
    named = named_choices(found.stated.text, member)
    agrees = any(other.value == choice.value for other in named)
    if named and (agrees == _is_denied(found, member) or _is_part_of_another(found, choice, member)):
        return None
    return found._replace(stated=replace(found.stated, choice=choice.value))


def _with_its_negation(found: LocatedValue) -> LocatedValue | None:
    """Words that are denied just before the quote state nothing."""
    return None if is_negation(words_before(found.passage.string, found.start)[-2:]) else found


def _cued(choice: Choice, member: Field) -> Claim:
    def verify(found: LocatedValue) -> LocatedValue | None:
        if member.kind is Kind.BOOLEAN:
            holds = _is_denied(found, member) is not choice.value
        else:
            holds = not _is_denied(found, member) and not _is_part_of_another(found, choice, member)
        return found._replace(stated=replace(found.stated, choice=choice.value)) if holds else None

    return _any_of(spellings(choice.cues))._replace(verify=verify)


def _is_denied(found: LocatedValue, member: Field) -> bool:
    """Whether the words around a cue deny it: "not refundable", "refundable: no"."""
    text = found.passage.string
    if member.kind is not Kind.BOOLEAN:
        return is_negation(words_before(text, found.start)[-2:])
    after = words_after(text, found.end)
    return is_negation(words_before(text, found.start)) or (
        len(after) == 1 and after[0] in GUARD_WORDS.listed("denials")
    )


def _is_part_of_another(found: LocatedValue, choice: Choice, member: Field) -> bool:
    """Whether a cue stands inside a number or another choice's cue, as "economy" in "premium economy"."""
    if found.match is MatchQuality.FRAGMENT:
        return True
    cues = [cue for other in member.choices if other is not choice for cue in other.cues]
    start = max(found.start - _LONGEST_CUE, 0)
    nearby = Text(found.passage.string[start : found.end + _LONGEST_CUE])
    own = found.start - start, found.end - start
    spans = _any_of(spellings(cues)).places(nearby)
    return any(span != own and span[0] <= own[0] and own[1] <= span[1] for span in spans)
