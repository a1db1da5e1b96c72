"""Cut a text into the pieces that dates and times are made of.

A piece may be of several kinds at once: "năm" is "year" and "five", and "12" is a day, a month and an hour.
Each set of kinds has a one-character symbol, so that a shape is a small regex over symbols, in no language.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale

from typewriter.languages import LANGUAGES, topic, words
from typewriter.values.folding import bare, spelt
from typewriter.values.phrases import Found, Phrases

Senses = Mapping[str, int]  # each kind that a piece may be, with its value as that kind

# A grouped amount, any other digits, a word, or one mark.
_TOKEN = re.compile(r"\d++(?:[.,]\d{3}(?!\d))++|\d+|[^\W\d_]+|[^ \xa0\u202f]")
_MARKS = {
    "slash": ["/"],
    "dash": ["-", "–"],
    "dot": ["."],
    "comma": [","],
    "colon": [":"],
    "apostrophe": ["'", "’"],
    "to": ["-", "–", "—", "~", "->", "→"],
}
_YEARS = range(1900, 2200)


class Piece(NamedTuple):
    start: int
    end: int
    senses: Senses  # empty for a stretch of other words


class _Token(NamedTuple):
    bare: str
    spelt: str
    start: int
    end: int


class _Vocabulary(NamedTuple):
    phrases: Phrases[Senses]
    words: frozenset[str]
    symbols: Mapping[frozenset[str], str]


def cut(text: str) -> list[Piece]:
    """The pieces of an NFC text, in order."""
    pieces = []
    for run in _runs(text):
        pieces += _pieces_of(run, text)
        pieces.append(Piece(run[-1].end, run[-1].end, {}))
    return pieces


def symbols_of(pieces: list[Piece]) -> str:
    symbols = _vocabulary().symbols
    return "".join([symbols[frozenset(piece.senses)] for piece in pieces])


@cache
def symbols_for(kind: str) -> str:
    """The symbols of every piece that may be of this kind."""
    return "".join(symbol for kinds, symbol in _vocabulary().symbols.items() if kind in kinds)


def calendar_names(locale: Locale) -> Iterator[tuple[str, str, int]]:
    """Each name that CLDR has for a weekday or a month, with its kind and its number."""
    for kind, names in (("weekday", locale.days), ("month", locale.months)):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                yield from ((name, kind, number) for number, name in names[context][width].items())


def _runs(text: str) -> Iterator[list[_Token]]:
    """The stretches in which every word could belong to a date."""
    known = _vocabulary().words
    run: list[_Token] = []
    for found in _TOKEN.finditer(bare(text)):
        word, (start, end) = found[0], found.span()
        if word.isdecimal() and len(word) <= 4:
            number = str(int(word))
            run.append(_Token(number, number, start, end))
        elif word in known:
            run.append(_Token(word, spelt(text[start:end]), start, end))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _pieces_of(run: list[_Token], text: str) -> Iterator[Piece]:
    longest: dict[int, Found[Senses]] = {}
    for found in _vocabulary().phrases.find(run):
        if (found.start not in longest or found.end > longest[found.start].end) and _holds(found, run):
            longest[found.start] = found
    index = 0
    while index < len(run):
        token = run[index]
        if phrase := longest.get(index):
            index = phrase.end
            yield Piece(token.start, run[index - 1].end, phrase.meaning)
        else:
            index += 1
            digits = text[token.start : token.end]
            yield Piece(token.start, token.end, _number_senses(digits) if digits.isdecimal() else {})


def _holds(found: Found[Senses], run: list[_Token]) -> bool:
    """Whether a phrase is what it seems. "Thu 6 Aug" and "T6/2026" hold no "thứ 6"."""
    if found.end - found.start == 1:
        return True
    if "month" in found.meaning:
        typed = " ".join(token.spelt for token in run[found.start : found.end])
        return typed not in words("dates", "not_names")
    if "weekday" in found.meaning and run[found.end - 1].bare.isdecimal() and found.end < len(run):
        following = run[found.end].bare
        return following != "/" and following not in _after_a_day()
    return True


@cache
def _after_a_day() -> frozenset[str]:
    return frozenset(word for word, kind, _ in _entries("en") if kind in ("month", "suffix"))


@lru_cache(maxsize=1024)
def _number_senses(digits: str) -> Senses:
    value, short = int(digits), len(digits) <= 2
    fits = {
        "day": short,
        "number": short,
        "short_year": len(digits) == 2,
        "year": value in _YEARS,
        "count": len(digits) <= 3,
        "hour": short and value <= 24,
        "minute": len(digits) == 2 and value < 60,
    }
    return {kind: value for kind, fit in fits.items() if fit}


def _entries(language: str) -> Iterator[tuple[str, str, int]]:
    """Each phrase of a language, with a kind and its value."""
    data, locale = topic(language, "dates"), Locale(language)
    yield from ((name.lower(), kind, number) for name, kind, number in calendar_names(locale))
    for number, name in locale.days["format"]["short"].items():
        if name[-1].isdecimal():  # "T6" is typed; "Fr" and "We" are not.
            yield f"{name[:-1]} {name[-1]}", "weekday", number
    for kind, table in data["values"].items():
        yield from ((phrase, kind, int(value)) for value, phrases in table.items() for phrase in phrases)
    for kind, phrases in data["sequences"].items():
        for value, phrase in enumerate(phrases, start=1):
            for spelling in {phrase, phrase.replace("-", " ")}:
                yield spelling, kind, value
                if kind == "count":
                    yield spelling, "hour", value
    for kind, phrases in data["kinds"].items():
        yield from ((phrase, kind, 0) for phrase in phrases)


@cache
def _vocabulary() -> _Vocabulary:
    marks = [(mark, kind, 0) for kind, listed in _MARKS.items() for mark in listed]
    # A phrase typed bare has the senses of all its spellings, so the bare entries come first.
    unmarked: dict[str, dict[str, int]] = {}
    marked: dict[str, dict[str, int]] = {}
    for language in LANGUAGES:
        for phrase, kind, value in [*_entries(language), *(marks if language == "en" else ())]:
            senses = {kind: value, "vietnamese": 0} if language == "vi" else {kind: value}
            unmarked.setdefault(bare(phrase), {}).update(senses)
            if not phrase.isascii():
                marked.setdefault(spelt(phrase), {}).update(senses)
    entries: list[tuple[str, Senses]] = [*unmarked.items(), *marked.items()]
    numbers = [_number_senses(digits) for digits in ("1", "10", "30", "99", "100", "2000", "9999")]
    kinds = dict.fromkeys(map(frozenset, [*numbers, *(senses for _, senses in entries)]))
    return _Vocabulary(
        Phrases(entries),
        frozenset(_TOKEN.findall(" ".join(unmarked))),
        {each: chr(0x80 + index) for index, each in enumerate(kinds)},
    )
