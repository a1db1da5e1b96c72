"""Find the words of which a date is only a part, and the days that the whole may mean.

The patterns are regular expressions in which `<around.plus>` is a list of `dates.toml`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from typewriter.languages import DATE_WORDS, NUMBER_WORDS, any_of
from typewriter.values.dates.around import REACH, after, before, meaning, pattern, range_end
from typewriter.values.dates.days import LAST_DAY, day_in, days_from, months_from, working_days_from
from typewriter.values.dates.pieces import cut, weekday_names
from typewriter.values.mention import Form, Mention
from typewriter.values.numbers.in_words import spelt_out

Reader = Callable[[str], list[date]]  # the days that some words may mean

_UNIT = (
    r"(?:(?P<working><around.working>)\s|<around.calendar>\s)?"
    r"(?:(?P<days><values.days>)|(?P<months><values.months>))(?P<working_after>\s<around.working>)?['’]?"
)
_DAY_LEAD = r"(?:<around.day_leads>\s)?"
# Up to six words that name the event which the date is of: "after the invoice date of".
_EVENT = r"(?P<event>(?:(?!<around.due>|<kinds.and>|<kinds.to>)[\w#'’-]+\s){0,6}?(?:[\w-]+[:,]\s|\()??)"
_LUNAR_AFTER = r"\s?[(,]?\s?(?-i:(?!Al\b))(?:<around.lunar>|(?-i:âm)\b)\)?"
_ZONE = (
    r"(?:t|,?\s(?:at\s)?)\d\d?:\d\d[\d:.]*\s?(?:[ap]m\s)?"
    r"(?:<around.zones>(?:[+-][\d:]+)?|\+\d\d:?\d\d|(?<=:\d\d:\d\d)-\d\d:?\d\d)"
)
_MOST_MONTH_WORDS = 5


class DateExpression(NamedTuple):
    """A stretch of text that holds a date and means another day, or no single one."""

    sort: Literal["counted", "lasting", "either", "lunar", "zoned"]  # "lasting" is "3 days from 10 August"
    start: int
    end: int
    days: Sequence[date] = ()
    working: str | None = None


def find_expressions(string: str, mentions: Sequence[Mention], read: Reader) -> Iterator[DateExpression]:
    """The expressions around some mentions of an NFC text. Of two that overlap, the first is the better."""
    dates = [one for one in mentions if one.form is Form.DATE]
    for mention in dates:
        yield from _lunar(string, mention, dates)
    if not dates:
        return
    # The long patterns are slow to compile, and most texts hold none of their words.
    near = string[max(dates[0].start - REACH, 0) : dates[-1].end + REACH]
    counting = (
        (_counted_before, _counted_after) if pattern("<values.days>|<values.months>").search(near) else ()
    )
    if pattern("<ranks>").search(near):
        yield from _within_a_month(string, dates, read)
    for find in (_weekday_beside, *counting, _day_beside, _moved, _zoned):
        for mention in dates:
            yield from find(string, mention, read)
    for mention in dates:
        yield from _alternatives(string, mention, dates, read)


@cache
def _count() -> str:
    word = any_of({*NUMBER_WORDS.meanings("counts"), *DATE_WORDS.listed("around.tens")})
    spelt = rf"\b(?:{word})(?:[ -](?:{word})){{0,2}}\b"
    figure = r"(?<![\w/.,])\d{1,3}(?:[.,]5)?"
    return rf"(?:{figure}|{spelt}(?:\s\(\d+\))?|<around.one>|<around.several>)(?:\s\([^()\d]+\))?"


@cache
def length_pattern() -> str:
    """A pattern for a length of time: "10 working days", "a week and two days"."""
    one = _count() + r"(?:\s<around.halves>)?[\s-]?" + re.sub(r"\?P<\w+>", "?:", _UNIT)
    return rf"(?P<length>{one}(?:,?\s(?:<kinds.and>\s)?{one})?(?:\s<around.halves>)?)"


def shifted(days: Sequence[date], length: str, sign: int = 1) -> list[date]:
    """Each day moved by a length of time. There are none for a vague length."""
    if pattern("<around.halves>|<around.several>|[.,]5").search(length):
        return []
    for part in pattern(rf"(?:(?P<count>{_count()})[\s-]?)?{_UNIT}").finditer(length):
        words = (part["count"] or "1").partition("(")[0].strip().lower()
        words = "1" if words in DATE_WORDS.listed("around.one") else words
        count = int(words) if words.isdecimal() else spelt_out(words)
        if count is None or count % 1:
            return []
        steps = sign * int(count)
        if part["months"]:
            steps *= meaning("values.months", part["months"])
            days = [moved for day in days for moved in months_from(day, steps)]
        else:
            size = meaning("values.days", part["days"])
            move = (
                working_days_from if size == 1 and (part["working"] or part["working_after"]) else days_from
            )
            days = [moved for day in days for moved in move(day, steps * size)]
    return list(days)


def _counted(
    string: str, mention: Mention, found: re.Match[str], sign: int, read: Reader, length: str | None = None
) -> DateExpression:
    length = length or found["length"]
    return DateExpression(
        "counted",
        min(found.start(), mention.start),
        max(found.end(), mention.end),
        shifted(read(mention.wording), length, sign),
        f"{string[mention.start : mention.end]} {'+' if sign > 0 else '−'} {length}",
    )


def _weekday_beside(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    """Find "the Monday before 20 August" and "thứ Sáu đầu tiên sau ngày 20/8"."""
    link = r"(?:(?P<back><around.before>)|<around.after>)"
    found = before(rf"(?P<day>{_weekdays()})\s(?:<ranks>\s)?{link}\s{_DAY_LEAD}\Z", string, mention.start)
    if found and (wanted := _weekday_in(found["day"])) is not None:
        side = -1 if found["back"] else 1
        week = _around(read(mention.wording), *range(side, 8 * side, side))
        yield DateExpression(
            "counted", found.start(), mention.end, [day for day in week if day.weekday() == wanted]
        )


def _counted_before(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    """Find "two weeks from tomorrow", "30 ngày kể từ ngày 20/7" and "a week on Friday"."""
    length, start = length_pattern(), mention.start
    link = r"(?:(?P<back><around.before>)|<around.after>|(?P<since><around.from>)|(?(within)<kinds.of>|(?!)))"
    if found := before(rf"(?:(?P<within><around.within>)\s)?{length},?\s{link}\s{_EVENT}\Z", string, start):
        if before(r"\d\S{0,3}\s\Z", string, found.start()) and found["length"][0].isalpha():
            return  # "$3,400 a month starting 10 August" is a rate.
        whole = _counted(string, mention, found, -1 if found["back"] else 1, read)
        is_delay = not found["since"] or before(r"<around.delay_leads>:?\s\Z", string, found.start("length"))
        if is_delay:
            yield whole
        elif not before(r"<around.length_leads>\s\Z", string, found.start()):
            yield whole._replace(sort="lasting")
    elif _names_a_day(mention) and (found := before(rf"{length}\s(?:<kinds.on>\s)?\Z", string, start)):
        unit = pattern(_UNIT + r"\Z").search(found["length"])
        is_idiom = unit and unit["days"] and meaning("values.days", unit["days"]) > 1
        if (
            is_idiom
            and not _is_day_first(found[0])
            and not before(r"<around.length_leads>\s\Z", string, found.start())
        ):
            yield _counted(string, mention, found, 1, read)._replace(sort="lasting")


def _day_beside(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    """Find "the eve of 2 May", "after 2 May" and "sau ngày 20/7 ba ngày"."""
    length, start, bare = length_pattern(), mention.start, r"(?P<length><values.days>)"
    if found := before(rf"<around.previous_day>\s{_DAY_LEAD}\Z", string, start):
        yield DateExpression("counted", found.start(), mention.end, _around(read(mention.wording), -1))
    elif found := before(
        rf"(?:(?P<back><around.before>)|<around.after>|<around.from>)\s{_DAY_LEAD}\Z", string, start
    ):
        sign, is_since = -1 if found["back"] else 1, pattern("<around.from>").match(found[0])
        unit = before(rf"(?:\A|[,:]\s|<context.cues>\s){bare}\s\Z", string, found.start())
        rest = None if is_since else after(rf"\s{length}", string, mention.end)
        if rest and _is_day_first(rest[0]):
            yield _counted(string, mention, rest, sign, read)._replace(start=found.start())
        elif (
            unit
            and not is_since
            and not (_is_day_first(unit["length"]) and meaning("values.days", unit["length"]) > 1)
        ):
            yield _counted(string, mention, found, sign, read, unit["length"])._replace(
                start=unit.start("length")
            )
        elif pattern("<around.next_day>").match(found[0]) and not before(
            r"<around.not_before_next_day>\s\Z", string, found.start()
        ):
            yield DateExpression("counted", found.start(), mention.end, _around(read(mention.wording), 1, 0))


def _counted_after(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    """Find "20 July + 30 days", "Friday week", "Friday in two weeks" and "in a month and a half"."""
    length, end = length_pattern(), mention.end
    is_a_length = pattern(rf"{length}(?:\s<around.later>)?\Z").search(mention.wording) and not pattern(
        "<kinds.day_word>"
    ).match(mention.wording)
    joins = r"\s?(?:(?P<back><around.minus>)|<around.plus>" + ("|<kinds.and>|(?<= ))" if is_a_length else ")")
    if found := after(rf"{joins}\s?{length}", string, end):
        yield _counted(string, mention, found, -1 if found["back"] else 1, read)
    elif is_a_length and (
        found := after(r"\s(?:<around.halves>|<around.from_an_event>|<around.working>)", string, end)
    ):
        is_working = pattern("<around.working>").search(found[0])
        if not is_working or _is_day_first(found[0]):
            yield DateExpression("counted", mention.start, found.end())
    elif _names_a_day(mention):
        found = after(r"\s(?P<length><values.days>)(?!\s(?:\d|<kinds.of>)|-)", string, end)
        if found and meaning("values.days", found["length"]) > 1 and not _is_day_first(found[0]):
            yield _counted(string, mention, found, 1, read)
        elif found := after(
            rf",?\s(?:<kinds.of>\s|<around.month_leads>\s)?(?P<within><around.within>\s)?{length}"
            r"(?(within)|\s(?:<around.later>|<values.direction_after>))",
            string,
            end,
        ):
            # Some count the weeks from this week's day, and some from the coming one.
            weekday = _weekday_in(mention.wording)
            if weekday is not None:
                today = read(_today())
                bases = [
                    *read(mention.wording),
                    *(one for day in today for one in days_from(day, weekday - day.weekday())),
                ]
                yield DateExpression("counted", mention.start, found.end(), shifted(bases, found["length"]))


def _today() -> str:
    return next(phrase for _, offset, phrase in DATE_WORDS.entries("values.day_offset") if offset == "0")


def _moved(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    """Find "Friday after next", "thứ Sáu tuần sau nữa" and "the 5th of the month after next"."""
    found = after(
        r",?\s(?:(?P<month><around.month_after_next>)|(?P<on><around.week_after_next>)(?!\s\w*(?:day|week|month))"
        r"|(?P<back><around.week_before_last>)|<around.following>|(?P<more><around.one_more>))",
        string,
        mention.end,
    )
    if not found:
        return
    days, (today,), weekday = read(mention.wording), read(_today()), _weekday_in(mention.wording)
    if found["more"]:
        senses = [piece.senses for piece in cut(mention.wording)[-3:-1]]
        if len(senses) < 2 or not senses[1].get("shift_after"):
            return
        sign = senses[1]["shift_after"]
        if "week" in senses[0]:
            days = _around(days, 7 * sign)
        else:
            days = [moved for day in days for moved in months_from(day, sign * senses[0].get("months", 1))]
    elif found["month"]:
        days = [moved for day in days for moved in day_in(today.year, today.month + 2, day.day)]
    elif weekday is not None and (found["on"] or found["back"]):
        sign = 1 if found["on"] else -1
        nearest = sign * (sign * (weekday - today.weekday()) % 7 or 7)
        days = days_from(today, nearest + 7 * sign, weekday - today.weekday() + 14 * sign)
    else:
        days = []
    yield DateExpression("counted", mention.start, found.end(), days)


def _within_a_month(string: str, dates: Sequence[Mention], read: Reader) -> Iterator[DateExpression]:
    """Find "last Friday of March", "first working day of next month" and "thứ Hai đầu tiên của tháng 3"."""
    day = rf"(?P<day>{_weekdays()}|<kinds.working_days>|<values.days>)"
    leads = r"(?:\s<around.month_leads>)?\s(?:<kinds.the>\s)?"
    first, last = max(dates[0].start - REACH, 0), dates[-1].end + REACH
    for written in (
        rf"(?P<rank><ranks>)\s{day}\s<around.month_leads>\s(?:<kinds.the>\s)?",
        rf"{day}\s(?:(?:<around.month_leads>\s)?(?:<kinds.the>\s)?(?P<week><kinds.week>\s)?)(?P<rank><ranks>)(?P<week_after>\s<kinds.week>)?{leads}",
    ):
        for found in pattern(written).finditer(string, first, last):
            is_working = pattern("<kinds.working_days>").fullmatch(found["day"])
            weekday = None if is_working else _weekday_in(found["day"])
            is_a_day = weekday is None and not is_working
            if is_a_day and meaning("values.days", found["day"]) > 1:
                continue
            end, month_ends = _month_at(string, found.end(), read)
            rank = meaning("ranks", found["rank"])
            if not month_ends or (is_a_day and rank == LAST_DAY and read(string[found.start() : end])):
                continue
            wanted = range(7) if is_a_day else range(5) if weekday is None else [weekday]
            days = []
            for month_end in month_ends:
                fitting = [
                    one
                    for one in days_from(month_end, *range(1 - month_end.day, 1))
                    if one.weekday() in wanted
                ]
                days += fitting[rank - 1 : rank] if rank > 0 else [fitting[rank]]
            yield DateExpression("counted", found.start(), end, days)


def _month_at(string: str, start: int, read: Reader) -> tuple[int, list[date]]:
    """Where the month that is named here ends in the text, and its last day."""
    words = list(re.compile(r"\w+").finditer(string, start, start + REACH))[:_MOST_MONTH_WORDS]
    for word in reversed(words):
        if days := read(f"{DATE_WORDS.words('kinds.end')[0]} {string[start : word.end()]}"):
            return word.end(), days
    return start, []


def _lunar(string: str, mention: Mention, dates: Sequence[Mention]) -> Iterator[DateExpression]:
    """Find a lunar date. A mark at either end of a range is for both."""
    last = range_end(string, mention, dates) or mention
    first = next((one for one in dates if range_end(string, one, dates) == mention), mention)
    marks = rf"(?:<around.lunar>)[:,]?\s{_DAY_LEAD}(?:<around.from>\s{_DAY_LEAD})?\Z"
    is_a_lone_day = not re.search(r"\d\D+\d", last.wording)
    ahead = before(marks, string, first.start)
    if ahead and not any(one.start < ahead.start() <= one.end + 2 for one in dates):
        yield DateExpression("lunar", ahead.start(), mention.end)
    elif found := after(_LUNAR_AFTER, string, last.end) or (
        is_a_lone_day
        and after(
            r"\s(?:<kinds.of>\s)?(?:\w+\s){0,2}?(?:<around.lunar_months>)|\s<around.lunar_feasts>",
            string,
            last.end,
        )
    ):
        yield DateExpression("lunar", mention.start, found.end())
    elif pattern(rf"<around.lunar_months>|{_LUNAR_AFTER}\Z").search(string, mention.start, last.end):
        yield DateExpression("lunar", mention.start, last.end)


def _zoned(string: str, mention: Mention, read: Reader) -> Iterator[DateExpression]:
    if found := after(_ZONE, string, mention.end):
        days = read(string[mention.start : found.end()]) or read(mention.wording)
        yield DateExpression("zoned", mention.start, found.end(), days)


def _alternatives(
    string: str, mention: Mention, dates: Sequence[Mention], read: Reader
) -> Iterator[DateExpression]:
    """Find "20 August or 27 August", "20 or 27 August" and "August 20 or 27"."""
    either = r",?\s\(?<around.either>\s(?:<kinds.on>\s)?" + _DAY_LEAD
    number = r"(?<![\w/.,$#-])(?P<day>\d\d?)(?:<kinds.suffix>)?"
    days, others = read(mention.wording), []
    start, end = mention.start, mention.end
    link = after(either, string, end)
    if link and (other := next((one for one in dates if end < one.start <= link.end() < one.end), None)):
        others, end = read(other.wording), other.end
        if pattern(_DAY_LEAD + number).fullmatch(mention.wording):
            days = _in_months_of(others, days[0].day) if days else []
        elif pattern(_DAY_LEAD + number).fullmatch(other.wording):
            others = _in_months_of(days, others[0].day) if others else []
    elif found := after(rf"{either}{number}(?![\w/%]|[.,:]\d|\s(?!<context.connectives>)\w)", string, end):
        others, end = _in_months_of(days, int(found["day"])), found.end()
    elif found := before(rf"{number}{either}\Z", string, start):
        if not any(one.start <= found.start() < one.end for one in dates):
            others, start = _in_months_of(days, int(found["day"])), found.start()
    elif (found := before(rf"(?P<day>{_weekdays()}){either}\Z", string, start)) and _names_a_day(mention):
        others, start = read(found["day"]), found.start()
    if link and not others and (found := after(_weekdays(), string, link.end())):
        others, end = read(found[0]), found.end()
    if others and set(others) != set(days):
        yield DateExpression("either", start, end, sorted({*days, *others}))


def _in_months_of(days: Sequence[date], number: int) -> list[date]:
    return [other for day in days for other in day_in(day.year, day.month, number)]


def _around(days: Sequence[date], *offsets: int) -> list[date]:
    return [other for day in days for other in days_from(day, *offsets)]


@cache
def _weekdays() -> str:
    return rf"\b(?:{any_of(weekday_names())})\b"


def _weekday_in(words: str) -> int | None:
    return next((piece.senses["weekday"] for piece in cut(words) if "weekday" in piece.senses), None)


def _names_a_day(mention: Mention) -> bool:
    """Whether it is a day with no number: "Friday", "tomorrow"."""
    senses = {sense for piece in cut(mention.wording) for sense in piece.senses}
    return "day" not in senses and not senses.isdisjoint({"weekday", "day_offset"})


def _is_day_first(words: str) -> bool:
    """Whether they are in a language that puts the day first, which has idioms of its own."""
    return any("day_first" in piece.senses for piece in cut(words))
