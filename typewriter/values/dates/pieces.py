"""Cut a text into the pieces that dates and times are made of.

A piece may be of several kinds at once: "năm" is "year" and "five", and "12" is a day, a month and an hour.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from typewriter.languages import DATE_WORDS, DEFAULT_LANGUAGE, LANGUAGES
from typewriter.languages.folding import normalised, spellings, unaccented
from typewriter.values.dates.cldr import stored_names

DateSenses = Mapping[str, int]  # each kind that a piece may be, with its value as that kind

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
_MOST_DIGITS = 4


class DatePiece(NamedTuple):
    start: int
    end: int
    senses: DateSenses  # empty for a stretch of other words


class _Entry(NamedTuple):
    phrase: str
    kind: str
    value: int
    language: str


class _Vocabulary(NamedTuple):
    """By a phrase's bare tokens, joined with spaces."""

    entries: Mapping[str, list[_Entry]]
    beginnings: frozenset[str]


def cut(text: str) -> list[DatePiece]:
    """The pieces of an NFC text, in order. The last is always empty, so that every other has a next."""
    tokens = list(_TOKEN.finditer(unaccented(text)))
    beginnings = _vocabulary().beginnings
    pieces: list[DatePiece] = []
    end = 0
    for index, token in enumerate(tokens):
        word = token[0]
        if word.isdecimal() and len(word) <= _MOST_DIGITS:
            if token.start() >= end:
                is_glued = word in beginnings and text[token.end() : token.end() + 1].isalpha()  # "2day"
                phrase = _longest_phrase(text, tokens, index) if is_glued else None
                pieces.append(
                    phrase if phrase and phrase.senses else DatePiece(*token.span(), _number_senses(word))
                )
                end = pieces[-1].end
        elif word in beginnings:
            if token.start() >= end:
                pieces.append(_longest_phrase(text, tokens, index))
                end = pieces[-1].end
        elif (not pieces or pieces[-1].senses) and token.start() >= end:
            pieces.append(DatePiece(*token.span(), {}))
    return [*pieces, DatePiece(len(text), len(text), {})]


def _longest_phrase(text: str, tokens: list[re.Match[str]], index: int) -> DatePiece:
    entries, beginnings = _vocabulary()
    key, (start, end) = tokens[index][0], tokens[index].span()
    longest = DatePiece(start, end, {})
    while key in beginnings:
        index += 1
        following = tokens[index][0] if index < len(tokens) else ""
        if key in entries and (senses := _phrase_senses(key, text[start:end])):
            # "Thu 6 Aug" and "T6/2026" hold no "thứ 6".
            is_day = key[-1].isdecimal() and "weekday" in senses and following in _after_a_day()
            longest = longest if is_day else DatePiece(start, end, senses)
        if not following:
            break
        key, end = f"{key} {following.removeprefix('0')}", tokens[index].end()
    return longest


@lru_cache(maxsize=2048)
def _phrase_senses(key: str, typed: str) -> DateSenses:
    """What a phrase may be. A word typed with diacritics must have the right ones; a bare word need not."""
    given = _TOKEN.findall(normalised(typed))
    if " ".join(given) in DATE_WORDS.words("not_names"):
        return {}
    fitting = [
        entry
        for entry in _vocabulary().entries[key]
        if all(
            word in (right, unaccented(word))
            for word, right in zip(given, _TOKEN.findall(normalised(entry.phrase)), strict=False)
        )
    ]
    senses = {entry.kind: entry.value for entry in fitting}
    # "May" is English, though it is also a bare "mấy".
    languages = {entry.language for entry in fitting}
    return senses | _habits(languages.pop()) if len(languages) == 1 else senses


def _habits(code: str) -> dict[str, int]:
    """The senses that a phrase has for being of one language only, which is not the default."""
    language = LANGUAGES[code]
    holds = {
        "language": code != DEFAULT_LANGUAGE,
        "day_first": language.day_first,
        "numbered_months": language.numbers_its_months,
    }
    return {sense: list(LANGUAGES).index(code) for sense in holds if holds[sense]}


@cache
def _after_a_day() -> frozenset[str]:
    return frozenset(
        ["/", *(word for word, kind, _ in _entries(DEFAULT_LANGUAGE) if kind in ("month", "suffix"))]
    )


@lru_cache(maxsize=1024)
def _number_senses(digits: str) -> DateSenses:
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


def weekday_names() -> list[str]:
    """Every name of a weekday, with and without its diacritics."""
    entries = (entry for language in LANGUAGES for entry in _entries(language))
    return spellings(phrase for phrase, kind, _ in entries if kind == "weekday")


def _entries(language: str) -> Iterator[tuple[str, str, int]]:
    """Each phrase of a language, with a kind and its value."""
    data = LANGUAGES[language].topic("dates")
    yield from stored_names(language)
    for kind, table in data.get("values", {}).items():
        yield from ((phrase, kind, int(value)) for value, phrases in table.items() for phrase in phrases)
    for kind, phrases in data.get("sequences", {}).items():
        for value, phrase in enumerate(phrases, start=1):
            for spelling in {phrase, phrase.replace("-", " ")}:
                yield spelling, kind, value
                if kind == "count":
                    yield spelling, "hour", value
    for kind, phrases in (*data.get("kinds", {}).items(), *_MARKS.items()):
        yield from ((phrase, kind, 0) for phrase in phrases)


@cache
def _vocabulary() -> _Vocabulary:
    entries: dict[str, list[_Entry]] = {}
    beginnings = set()
    for language in LANGUAGES:
        for phrase, kind, value in _entries(language):
            key = ""
            for token in _TOKEN.findall(unaccented(phrase)):
                key = f"{key} {token}".lstrip()
                beginnings.add(key)
            entries.setdefault(key, []).append(_Entry(phrase, kind, value, language))
    return _Vocabulary(entries, frozenset(beginnings))
