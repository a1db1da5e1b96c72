"""The days that words counted from today may mean. A week runs from Monday to Sunday."""

from datetime import date

from typewriter.values.calendar_dates import LAST_DAY, Lean, Values, day_in, named_date, nearest


def days_from(day: date, *offsets: int) -> list[date]:
    ordinals = (day.toordinal() + offset for offset in offsets)
    return [date.fromordinal(ordinal) for ordinal in ordinals if 1 <= ordinal <= date.max.toordinal()]


def named_day(values: Values, today: date, lean: Lean) -> list[date]:
    return days_from(today, values["day_offset"])


def counted(values: Values, today: date, lean: Lean) -> list[date]:
    """Read "in 3 weeks" or "2 tháng trước". A month on from 31 January is the end of February."""
    direction = values.get("direction", 1)
    if values.get("closing", direction) != direction or values.get("day_offset"):
        return []
    steps = direction * values["count"]
    if "days" in values:
        return days_from(today, steps * values["days"])
    month = today.month + steps * values["months"]
    return day_in(today.year, month, today.day) or day_in(today.year, month, LAST_DAY)


def day_of_month(values: Values, today: date, lean: Lean) -> list[date]:
    return day_in(today.year, today.month + values.get("month_shift", 0), values["day"])


def month_end(values: Values, today: date, lean: Lean) -> list[date]:
    if "month" in values:
        return named_date(values, today)
    return day_of_month({**values, "day": LAST_DAY}, today, lean)


def lone_day(values: Values, today: date, lean: Lean) -> list[date]:
    """Read "the 11th" or "ngày 25". A number with nothing to mark it as a day is none."""
    if "year" in values or not values.keys() & {"suffix", "day_word", "weekday"}:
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
