"""Read a date, or say why not.

>>> read_date("ngày 5/8", today=date(2026, 7, 15)).value
datetime.date(2026, 8, 5)
>>> [suggestion.text for suggestion in read_date("03/04/2026").suggestions]
['2026-03-04', '2026-04-03']
"""

import re
import unicodedata
from datetime import date
from typing import NamedTuple

from babel import Locale

from typewriter.values import relative_dates
from typewriter.values.calendar_dates import Lean, day_in, named_date, numeric_date
from typewriter.values.date_pieces import Piece, cut, symbols_of
from typewriter.values.date_shapes import DATES, WHOLE_DATES, Match, match
from typewriter.values.local_dates import in_english, numeric_orders
from typewriter.values.locales import parse_locale
from typewriter.values.readings import DateReading, Suggestion

_LONGEST = 120
_ISO = re.compile(r"(\d{4})-(0\d|1[0-2])-(\d\d)")
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, 0x061C])
_RELATIVE = {
    "named_day": relative_dates.named_day,
    "counted": relative_dates.counted,
    "day_of_month": relative_dates.day_of_month,
    "month_end": relative_dates.month_end,
    "lone_day": relative_dates.lone_day,
    "weekday": relative_dates.weekday,
}


class _Setting(NamedTuple):
    today: date
    locale: Locale | None
    language: str | None
    lean: Lean


def read_date(text: str, today: date | None = None, locale: str | None = None) -> DateReading:
    """Read a date in English, Vietnamese or the locale's language. Never raises on a string.

    What could be two days is refused as `ambiguous`, with both suggested; anything else as `not_a_date`.
    """
    return read_date_in(text, today, parse_locale(locale))


def read_date_in(
    text: str,
    today: date | None = None,
    locale: Locale | None = None,
    *,
    language: str | None = None,
    lean: Lean = None,
) -> DateReading:
    """`read_date` for a date that stands in a sentence.

    `language` is the sentence's: "vi" puts the day first unless a regional locale says otherwise. `lean` says
    on which side of today a bare "Friday" or "the 11th" lies, where the field knows.
    """
    today = date.fromordinal(today.toordinal()) if today else date.today()  # A datetime is a date too.
    days = sorted(set(_possible_days(text.strip(), _Setting(today, locale, language, lean))))
    if len(days) == 1:
        return DateReading(value=days[0], reason=None, suggestions=())
    suggestions = tuple(_suggest(day, language or (locale and locale.language)) for day in days)
    return DateReading(value=None, reason="ambiguous" if days else "not_a_date", suggestions=suggestions)


def _suggest(day: date, language: str | None) -> Suggestion:
    names = Locale("vi" if language == "vi" else "en")
    weekday, month = names.days["format"]["wide"][day.weekday()], names.months["format"]["wide"][day.month]
    year = f", {day.year}" if language == "vi" else f" {day.year}"
    return Suggestion(value=day, label=f"{weekday}, {day.day} {month}{year}", text=day.isoformat())


def _possible_days(text: str, setting: _Setting) -> list[date]:
    if len(text) > _LONGEST:
        return []
    if iso := _ISO.fullmatch(text):
        return day_in(*map(int, iso.groups())) if int(iso[2]) else []
    text = " ".join(unicodedata.normalize("NFC", text).translate(_DIRECTION_MARKS).split())
    days = _read(text, setting)
    if setting.locale and setting.locale.language not in ("en", "vi"):
        days += _read(in_english(text, setting.locale) or "", setting)
    return days


def _read(text: str, setting: _Setting) -> list[date]:
    pieces = cut(text)[:-1]
    # Words that are no part of any date must not go unseen: "not Friday", "about 5 August".
    if not pieces or text[: pieces[0].start].strip() or text[pieces[-1].end :].strip():
        return []
    return _read_pieces(text, _trimmed(pieces), setting)


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without what leaves the day as it is: "by Friday afternoon." is "Friday"."""
    start, end = 0, len(pieces)
    while start < end and pieces[start].senses.keys() & {"on", "daypart"} and "end" not in pieces[start].senses:
        start += 1
    while start < end and pieces[end - 1].senses.keys() & {"dot", "comma", "daypart"}:
        if "shift" in pieces[end - 1].senses:  # A bare "toi" is "tới" (next) as well as "tối" (evening).
            break
        end -= 1
    return pieces[start:end]


def _read_pieces(text: str, pieces: list[Piece], setting: _Setting) -> list[date]:
    if len(pieces) > 2 and "weekday" in pieces[0].senses and "after" in pieces[1].senses:
        following = {"weekday": pieces[0].senses["weekday"], "nearest": 1}
        anchors = _read_pieces(text, pieces[2:], setting)
        return [day for anchor in anchors for day in relative_dates.weekday(following, anchor, None)]
    if len(pieces) > 3 and "weekday" in pieces[-1].senses and "comma" in pieces[-2].senses:
        pieces = [pieces[-1], *pieces[:-2]]
    symbols, days = symbols_of(pieces), []
    for shape in DATES | WHOLE_DATES:
        if found := match(shape, pieces, symbols, 0, len(pieces), whole=True):
            days += _days_of(found, text, setting)
            if "day_word" in found.values:
                break
    if not days and len(pieces) > 1 and "on" in pieces[0].senses:
        return _read_pieces(text, pieces[1:], setting)
    return days


def _days_of(found: Match, text: str, setting: _Setting) -> list[date]:
    values = found.values
    if found.shape in _RELATIVE:
        days = _RELATIVE[found.shape](values, setting.today, setting.lean)
    elif found.shape == "numeric":
        days = _numeric(found, text, setting)
    else:
        days = named_date(values, setting.today)
    if "weekday" in values and len(days) == 1 and days[0].weekday() != values["weekday"]:
        # Either the weekday or the number is a slip, and only the writer knows which.
        return days + relative_dates.days_from(days[0], (values["weekday"] - days[0].weekday() + 3) % 7 - 3)
    return days


def _numeric(found: Match, text: str, setting: _Setting) -> list[date]:
    values, first, second = found.values, found.pieces["first"], found.pieces["second"]
    has_year = "year" in values or "short_year" in values
    could_be_range = values["first"] < values["second"] and "0" not in (text[first.start], text[second.start])
    if not has_year and could_be_range and text[first.end : second.start].strip() in "-–":
        return []
    if any("vietnamese" in piece.senses for piece in found.pieces.values()):
        return numeric_date(values, setting.today, ["dmy"])
    orders = numeric_orders(setting.locale, setting.language, has_year=has_year)
    return numeric_date(values, setting.today, orders)
