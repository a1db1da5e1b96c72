"""Read a date, or say why not.

>>> read_date("ngày 5/8", today=date(2026, 7, 15)).value
datetime.date(2026, 8, 5)
>>> [suggestion.text for suggestion in read_date("03/04/2026").suggestions]
['2026-03-04', '2026-04-03']
"""

import re
import unicodedata
from datetime import date
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from typewriter.languages import DATE_WORDS, DEFAULT_LANGUAGE, LANGUAGES
from typewriter.values.dates.around import YEAR_AFTER, pattern, year_of
from typewriter.values.dates.cldr import in_english, numeric_orders
from typewriter.values.dates.days import (
    Lean,
    Tense,
    counted,
    day_in,
    day_of_month,
    days_from,
    in_likely_year,
    lone_day,
    month_end,
    months_from,
    named_date,
    named_day,
    numeric_date,
    weekday,
)
from typewriter.values.dates.matching import ShapeMatch, matches
from typewriter.values.dates.pieces import DatePiece, cut
from typewriter.values.dates.shapes import DATES, WHOLE_DATES
from typewriter.values.locales import locale_named, parse_locale
from typewriter.values.readings import DateReading, Suggestion

if TYPE_CHECKING:
    from babel import Locale

_LONGEST = 120
_HALF_A_YEAR = 183  # days
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):\d\d[\d:.]*( ?(?:Z|UTC|GMT|[+-][\d:]+))?)?")
_YEARS = frozenset({"year", "short_year", "loose_year", "year_shift"})
_NOON = 12
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, 0x061C])
_RELATIVE = {
    "named_day": named_day,
    "counted": counted,
    "day_of_month": day_of_month,
    "month_end": month_end,
    "lone_day": lone_day,
    "weekday": weekday,
}


class _Setting(NamedTuple):
    today: date
    locale: "Locale | None"
    language: str | None
    lean: Lean
    tense: Tense
    year: int | None = None  # one that stands apart from its day


def read_date(text: str, today: date | None = None, locale: str | None = None) -> DateReading:
    """Read a date in English, Vietnamese or the locale's language. Never raises on a string.

    What could be two days is refused as `ambiguous`, with both suggested; anything else as `not_a_date`.
    """
    return read_date_in(text, today, parse_locale(locale))


def read_date_in(
    text: str,
    today: date | None = None,
    locale: "Locale | None" = None,
    *,
    language: str | None = None,
    lean: Lean = None,
    tense: Tense = None,
) -> DateReading:
    """`read_date` for a date that stands in a sentence.

    `language` is the sentence's, which may put the day first unless a regional locale says otherwise.
    `lean` says on which side of today a bare "Friday" or "the 11th" lies, where the field knows.
    `tense` picks the year of a date that has none, and the century of a birth date.
    """
    today = date.fromordinal(today.toordinal()) if today else date.today()  # A datetime is a date too.
    days = sorted(set(_possible_days(text.strip(), _Setting(today, locale, language, lean, tense))))
    if len(days) == 1:
        return DateReading(value=days[0], reason=None, suggestions=())
    language = language or (locale.language if locale else None)
    suggestions = tuple(_suggest(day, language) for day in days)
    return DateReading(value=None, reason="ambiguous" if days else "not_a_date", suggestions=suggestions)


def days_in(reading: DateReading) -> list[date]:
    """The day that was read, or those that it may be."""
    values = [reading.value, *(suggestion.value for suggestion in reading.suggestions)]
    return [value for value in values if isinstance(value, date)]


def lacks_a_year(text: str) -> bool:
    """Whether it is a day and a month, and no more."""
    return bool(
        _read(
            f"{text} {DATE_WORDS.words('around.year_leads')[0]} 2000",
            _Setting(date.min, None, None, None, None),
        )
    )


def _suggest(day: date, code: str | None) -> Suggestion:
    language = LANGUAGES.get(code or "", LANGUAGES[DEFAULT_LANGUAGE])
    names = locale_named(language.code)
    label = language.date_label.format(
        weekday=names.days["format"]["wide"][day.weekday()],
        day=day.day,
        month=names.months["format"]["wide"][day.month],
        year=day.year,
    )
    return Suggestion(value=day, label=label, text=day.isoformat())


def _possible_days(text: str, setting: _Setting) -> list[date]:
    if len(text) > _LONGEST:
        return []
    if iso := _ISO.fullmatch(text):
        days = day_in(*map(int, iso.groups()[:3])) if 1 <= int(iso[2]) <= 12 else []
        if days and iso[5]:  # In the reader's own zone it may be the next day, or the last.
            days += days_from(days[0], 1 if int(iso[4]) >= _NOON else -1)
        return days
    text = " ".join(unicodedata.normalize("NFC", text).translate(_DIRECTION_MARKS).split())
    days = _read(text, setting)
    if setting.locale and setting.locale.language not in LANGUAGES:
        days += _read(in_english(text, setting.locale) or "", setting)
    return days


def _read(text: str, setting: _Setting) -> list[date]:
    """The days that the whole text may mean. Every piece must fit, so that "not Friday" means none."""
    if pattern("<around.lunar_months>").search(text):
        return []
    days = _read_pieces(text, _trimmed(cut(text)[:-1]), setting)
    if not days and (apart := pattern(YEAR_AFTER + r"\.?\Z").search(text)):
        rest = text[: apart.start()]
        return _read_pieces(
            rest, _trimmed(cut(rest)[:-1]), setting._replace(year=year_of(apart, setting.today))
        )
    return days


def _trimmed(pieces: list[DatePiece]) -> list[DatePiece]:
    """The pieces without a closing stop or time of day, which leave the day as it is."""
    # A bare "toi" is "tới" (next) as well as "tối" (evening).
    while (
        pieces
        and pieces[-1].senses.keys() & {"dot", "comma", "daypart"}
        and "shift_after" not in pieces[-1].senses
    ):
        pieces = pieces[:-1]
    return pieces


def _read_pieces(text: str, pieces: list[DatePiece], setting: _Setting) -> list[date]:
    if not pieces:
        return []
    if after := next((at for at, piece in enumerate(pieces) if "after" in piece.senses), None):
        return _first_after(text, pieces[:after], pieces[after + 1 :], setting)
    if len(pieces) > 2 and "weekday" in pieces[-1].senses and any("day" in piece.senses for piece in pieces):
        pieces = [pieces[-1], *_trimmed(pieces[:-1])]
    days = []
    for found in _whole_matches(pieces):
        days += _days_of(found, text, setting)
        if "day_word" in found.values:  # "Ngày 5 tháng sau" is a day of next month, and nothing else.
            break
    if not days and pieces[0].senses.keys() & {"on", "the", "daypart"}:
        return _read_pieces(text, pieces[1:], setting)
    return days


def _whole_matches(pieces: list[DatePiece]) -> list[ShapeMatch]:
    whole = takewhile(lambda found: found.end == len(pieces), matches(pieces, 0))
    return [found for found in whole if found.shape in DATES or found.shape in WHOLE_DATES]


def _first_after(
    text: str, wanted: list[DatePiece], anchor: list[DatePiece], setting: _Setting
) -> list[date]:
    """Read "Friday after 3 August" or "28/2 after 1/9", which is how the end of a range is worded."""
    if setting.year or any("after" in piece.senses for piece in anchor):
        return []
    anchors = _read_pieces(text, anchor, setting)
    if len(wanted) == 1 and "weekday" in wanted[0].senses:
        following = {"weekday": wanted[0].senses["weekday"], "nearest": 1}
        return [day for start in anchors for day in weekday(following, start, None)]
    if not any(found.shape in ("numeric", "day_month", "month_day") for found in _whole_matches(wanted)):
        return []
    # What is nearest to half a year on lies within the year that follows.
    return [
        day
        for start in anchors
        for middle in days_from(start, _HALF_A_YEAR)
        for day in _read_pieces(text, wanted, setting._replace(today=middle, tense=None))
    ]


def _days_of(found: ShapeMatch, text: str, setting: _Setting) -> list[date]:
    lacks_its_year = bool(found.values.keys() & {"month", "first"}) and _YEARS.isdisjoint(found.values)
    if setting.year is not None:
        if not lacks_its_year:
            return []
        found = found._replace(values={**found.values, "year": setting.year})
    values = found.values
    if found.shape in _RELATIVE:
        days = _RELATIVE[found.shape](values, setting.today, setting.lean)
    elif found.shape == "numeric":
        days = _numeric(found, text, setting)
    else:
        days = named_date(values, setting.today)
    if lacks_its_year and setting.year is None:
        # A weekday that fits vouches for the year.
        fitting = [day for day in days if day.weekday() == values.get("weekday")]
        if not fitting:
            days = [one for day in days for one in in_likely_year(day, setting.today, setting.tense)]
    elif setting.tense == "birth" and values.keys() & {"short_year", "loose_year"}:
        days = [one for day in days for one in (months_from(day, -1200) if day > setting.today else [day])]
    if "weekday" in values and len(days) == 1 and days[0].weekday() != values["weekday"]:
        # Either the weekday or the number is a slip, and only the writer knows which.
        return days + days_from(days[0], (values["weekday"] - days[0].weekday() + 3) % 7 - 3)
    return days


def _numeric(found: ShapeMatch, text: str, setting: _Setting) -> list[date]:
    values, first, second = found.values, found.pieces["first"], found.pieces["second"]
    has_year = "year" in values or "short_year" in values
    could_be_range = values["first"] < values["second"] and "0" not in (text[first.start], text[second.start])
    if not has_year and could_be_range and text[first.end : second.start].strip() in "-–":
        return []
    if any("day_first" in piece.senses for piece in found.pieces.values()):
        return numeric_date(values, setting.today, ["dmy"])
    orders = numeric_orders(setting.locale, setting.language, has_year=has_year)
    return numeric_date(values, setting.today, orders)
