"""The days that a date may mean: one if it is plain, two if people differ, none if it is wrong.

A week runs from Monday to Sunday.
"""

from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from datetime import MAXYEAR, MINYEAR, date
from typing import Literal

Values = Mapping[str, int]
Lean = Literal["past", "future"] | None
Tense = Literal["birth", "record", "plan"] | None  # what a field's day is of, which picks its year
LAST_DAY = -1
# How many days a record may lie ahead, or a plan behind: without a question, and at all.
_SLACK = {"birth": (0, 0), "record": (62, 122), "plan": (92, 122)}
_FRIDAY = 4


def day_in(year: int, month: int, day: int) -> list[date]:
    """That day if there is one. A month past 12 or under 1 runs into the next year or the last."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    if not MINYEAR <= year <= MAXYEAR:
        return []
    length = monthrange(year, month)[1]
    day = length if day == LAST_DAY else day
    return [date(year, month, day)] if 1 <= day <= length else []


def nearest(months: Iterable[tuple[int, int]], day: int, today: date, lean: Lean = None) -> list[date]:
    """That day in the nearest of these months. If it has no such day, a farther one was not meant."""
    options = [
        (found, day_in(year, month, day))
        for year, month in months
        for found in day_in(year, month, day) or day_in(year, month, LAST_DAY)
    ]
    if lean:
        options = [each for each in options if each[0] == today or (each[0] > today) == (lean == "future")]
    return min(options, key=lambda each: (abs(each[0] - today), each[0] < today))[1] if options else []


def named_date(values: Values, today: date) -> list[date]:
    """A day and a month whose order is not in doubt."""
    day, month = values.get("day", LAST_DAY), values["month"]
    if not 1 <= month <= 12:
        return []
    year = stated_year(values, today)
    if year is None:
        return nearest(((today.year + step, month) for step in (-1, 0, 1)), day, today)
    return day_in(year, month, day)


def in_likely_year(day: date, today: date, tense: Tense) -> list[date]:
    """The nearest such day, or that of the next or last year where the field could hardly mean it."""
    if tense is None:
        return [day]
    side = 1 if tense == "plan" else -1
    astray, (sure, possible) = (today - day).days * side, _SLACK[tense]
    other = day_in(day.year + side, day.month, day.day) if astray > sure else []
    return other if other and astray > possible else [day, *other]


def stated_year(values: Values, today: date) -> int | None:
    if "year_shift" in values:
        return today.year + values["year_shift"]
    short = values.get("short_year", values.get("loose_year"))
    if short is None:
        return values.get("year")
    return today.year + (short - today.year + 50) % 100 - 50


def numeric_date(values: Values, today: date, orders: Sequence[str]) -> list[date]:
    """The readings in these orders ("dmy", "mdy", "ymd") or, if there is none, in the two common ones."""
    for tried in (orders, ("dmy", "mdy")):
        if days := [day for order in tried for day in _in_order(values, today, order)]:
            return days
    return []


def _in_order(values: Values, today: date, order: str) -> list[date]:
    first, second = values["first"], values["second"]
    if order.startswith("y"):
        if "short_year" not in values:
            return []
        month, day = (second, values["short_year"]) if order == "ymd" else (values["short_year"], second)
        return named_date({"short_year": first, "month": month, "day": day}, today)
    day, month = (first, second) if order == "dmy" else (second, first)
    return named_date({**values, "day": day, "month": month}, today)


def days_from(day: date, *offsets: int) -> list[date]:
    ordinals = (day.toordinal() + offset for offset in offsets)
    return [date.fromordinal(ordinal) for ordinal in ordinals if 1 <= ordinal <= date.max.toordinal()]


def months_from(day: date, months: int) -> list[date]:
    """A month on from 31 January is the end of February."""
    return day_in(day.year, day.month + months, day.day) or day_in(day.year, day.month + months, LAST_DAY)


def working_days_from(day: date, count: int) -> list[date]:
    """Counted from Monday to Friday, with no holidays."""
    side = 1 if count > 0 else -1
    following = days_from(day, *range(side, 2 * count + 3 * side, side))
    return (
        [one for one in following if one.weekday() <= _FRIDAY][abs(count) - 1 : abs(count)]
        if count
        else [day]
    )


def named_day(values: Values, today: date, lean: Lean) -> list[date]:
    return days_from(today, values["day_offset"])


def counted(values: Values, today: date, lean: Lean) -> list[date]:
    """Read "in 3 weeks" or "2 tháng trước"."""
    direction = values.get("direction", 1)
    if values.get("closing", direction) != direction or values.get("day_offset"):
        return []
    steps = direction * values["count"]
    if "days" in values:
        return days_from(today, steps * values["days"])
    return months_from(today, steps * values["months"])


def day_of_month(values: Values, today: date, lean: Lean) -> list[date]:
    return day_in(today.year, today.month + values.get("month_shift", 0), values["day"])


def month_end(values: Values, today: date, lean: Lean) -> list[date]:
    if "month" in values:
        return named_date(values, today)
    return day_of_month({**values, "day": LAST_DAY}, today, lean)


def lone_day(values: Values, today: date, lean: Lean) -> list[date]:
    """Read "the 11th" or "ngày 25". A number with nothing to mark it as a day is none."""
    if "year" in values or not values.keys() & {"suffix", "day_word", "weekday", "the"}:
        return []
    months = ((today.year, today.month + step) for step in (-1, 0, 1))
    return nearest(months, values["day"], today, None if "weekday" in values else lean)


def weekday(values: Values, today: date, lean: Lean) -> list[date]:
    this_week = values["weekday"] - today.weekday()
    coming, latest = this_week % 7 or 7, -(-this_week % 7 or 7)
    if "week_shift" in values:
        return days_from(today, this_week + 7 * values["week_shift"])
    if "nearest" in values:
        return days_from(today, coming if values["nearest"] > 0 else latest)
    if shift := values.get("shift"):
        # To some, "next Friday" is the first to come; to others it is next week's.
        return days_from(today, coming if shift > 0 else latest, this_week + 7 * shift)
    if "shift" in values:
        settled = this_week >= 0 or lean == "past"
        return days_from(today, this_week) if settled else days_from(today, this_week, coming)
    if lean == "past":
        return days_from(today, latest if this_week else 0)
    return days_from(today, coming) if this_week else days_from(today, 0, 7)
