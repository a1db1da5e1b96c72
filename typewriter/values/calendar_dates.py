"""The days that a calendar date may mean: one if it is plain, two if people differ, none if it is wrong."""

from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from datetime import MAXYEAR, MINYEAR, date
from typing import Literal

Values = Mapping[str, int]
Lean = Literal["past", "future"] | None
LAST_DAY = -1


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
