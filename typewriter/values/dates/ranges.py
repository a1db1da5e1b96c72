"""Let the two ends of a range lend each other what they lack: the 7 of "7 to 10 September" is 7 September."""

from itertools import pairwise

from typewriter.languages import DATE_WORDS, DEFAULT_LANGUAGE
from typewriter.values.dates.cldr import stored_names
from typewriter.values.dates.context import DateContext
from typewriter.values.dates.matching import ShapeMatch
from typewriter.values.dates.shapes import TIMES

_WITH_MONTH = ("numeric", "day_month", "month_day", "day_of_month")
_DAYS = (*_WITH_MONTH, "named_day", "year_first")


def link_between(end: int, start: int, context: DateContext) -> str | None:
    """The "to" or "and", if just that stands between two pieces. "Đến hết" is "to" as well."""
    if start != end + 1 and not (start == end + 2 and {"on", "end"} <= context.pieces[end + 1].senses.keys()):
        return None
    return next((link for link in ("to", "and") if link in context.pieces[end].senses), None)


def is_range(left: ShapeMatch, right: ShapeMatch, context: DateContext) -> bool:
    """Whether two linked matches vouch for each other."""
    if left.shape == "lone_day" and right.shape in _WITH_MONTH:
        return right.shape != "month_day" and _opens_range(left, right, context)
    if right.shape == "lone_day" and left.shape in _WITH_MONTH:
        return _closes_range(left, right, context)
    if left.shape in TIMES and right.shape in TIMES:
        return link_between(left.end, right.start, context) == "to"
    if left.shape == right.shape == "numeric":
        return context.follows(left, "range_cues")
    return left.shape == right.shape == "weekday"


def wordings(chain: list[ShapeMatch], ranges: list[bool], context: DateContext) -> list[str]:
    """What to read each match of a chain from."""
    worded = [_own_wording(found, context) for found in chain]
    for index, (left, right) in enumerate(pairwise(chain)):
        if left.shape in _WITH_MONTH and right.shape in _WITH_MONTH:
            worded[index] += _borrowed_year(left, right, -1) if worded[index] == context.typed(left) else ""
            worded[index + 1] += _borrowed_year(right, left, 1)
            if "day_word" in left.values and right.shape == "numeric" and "day_word" not in right.values:
                worded[index + 1] = f"{_typed(left, 'day_word', context)} {worded[index + 1]}"
            if _runs_over_new_year(left, right, context):
                worded[index + 1] += _after(left, context)
        elif right.shape == "weekday" and left.shape not in TIMES:
            worded[index : index + 2] = _weekdays(left, right, worded[index], context)
        elif ranges[index] and left.shape == "lone_day":
            worded[index] = _with_month_of(left, right, context)
        elif ranges[index] and right.shape == "lone_day":
            worded[index + 1] = _with_month_of(right, left, context)
            worded[index] += _borrowed_year(left, right, 0)
    return worded


def _own_wording(found: ShapeMatch, context: DateContext) -> str:
    typed, following = context.typed(found), context.pieces[found.end]
    if context.is_lunar(found):  # Kept in, so that it is never read as a solar date.
        return context.text[context.span(found)[0] : following.end]
    if found.shape in TIMES and "day_offset" in following.senses and "daypart" not in found.values:
        # "2 giờ chiều nay": the afternoon belongs to the time as well as to the day.
        return " ".join([typed, *context.dayparts_in(following)])
    return typed


def _typed(found: ShapeMatch, name: str, context: DateContext) -> str:
    piece = found.pieces[name]
    return context.text[piece.start : piece.end]


def _opens_range(day: ShapeMatch, date: ShapeMatch, context: DateContext) -> bool:
    first, last = day.values["day"], date.values.get("day", date.values.get("first", 0))
    if not 1 <= first <= 31 or context.follows(day, "labels", "documents"):
        return False
    if day.values.keys() & {"day_word", "suffix", "weekday"} or context.follows(day, "range_cues"):
        return True
    link = context.pieces[day.end]
    is_spaced_dash = "dash" in link.senses and context.text[link.end] == " "
    return first < last and not (
        is_spaced_dash and context.word_before(day) and not context.follows(day, "cues")
    )


def _closes_range(date: ShapeMatch, day: ShapeMatch, context: DateContext) -> bool:
    last, link = day.values["day"], context.pieces[date.end]
    is_glued = context.text[link.end] != " "
    if date.shape == "numeric":  # Only the American way round: 7/14-17.
        return is_glued and date.values["first"] <= 12 and max(12, date.values["second"]) < last <= 31
    if not date.values["day"] < last <= 31:
        return False
    if day.values.keys() & {"suffix", "day_word", "the"}:
        return context.counts_nothing(day) or date.shape == "month_day"
    is_spaced_dash = (
        "dash" in link.senses and not is_glued and not context.follows(date, "cues", "range_cues")
    )
    return date.shape == "month_day" and (is_glued or (context.counts_nothing(day) and not is_spaced_dash))


def _with_month_of(day: ShapeMatch, date: ShapeMatch, context: DateContext) -> str:
    """The date as typed, with this day in place of its own."""
    in_figures = "first" if day.start < date.start else "second"
    replaced = in_figures if date.shape == "numeric" else "day"
    if day.start < date.start and day.values["day"] > date.values[replaced]:
        return _in_the_month_before(day, date, context)
    core = min(date.pieces[name].start for name in ("day", "month", "first") if name in date.pieces)
    before = context.text[core : date.pieces[replaced].start]
    after = context.text[date.pieces.get("suffix", date.pieces[replaced]).end : context.span(date)[1]]
    lead = context.text[context.span(day)[0] : day.pieces["day"].start]
    if "day_word" in date.values and not lead:
        lead = _typed(date, "day_word", context) + " "
    own = context.text[day.pieces["day"].start : context.span(day)[1]]
    return lead + before + own + after


def _in_the_month_before(day: ShapeMatch, date: ShapeMatch, context: DateContext) -> str:
    """The 30th of "30th to 2 August" as 30 July. A bare 30 may be anything, so it is left unread."""
    number, month = day.values["day"], date.values.get("month")
    is_a_day = day.values.keys() & {"suffix", "day_word"} and "weekday" not in day.values
    if not (month and is_a_day) or link_between(day.end, date.start, context) != "to":
        return str(number)
    wanted = ("month", (month - 2) % 12 + 1)
    name = next(name for name, *sense in stored_names(DEFAULT_LANGUAGE) if tuple(sense) == wanted)
    if "year" in date.values:
        return f"{number} {name} {date.values['year'] - (month == 1)}"
    return str(number) if _has_year(date) else f"{number} {name}"


def _borrowed_year(found: ShapeMatch, other: ShapeMatch, side: int) -> str:
    """The other end's year, or the one beside it where the range runs over New Year."""
    if _has_year(found):
        return ""
    short = other.values.get("short_year", other.values.get("loose_year"))
    year = other.values.get("year", None if short is None else 2000 + short)
    if year is None:
        return ""
    earlier, later = (found, other) if side < 0 else (other, found)
    orders = zip(_places_in_year(earlier), _places_in_year(later), strict=True)
    in_order = [start <= end for start, end in orders if start[0] <= 12 and end[0] <= 12]
    year += side if in_order and not any(in_order) else 0
    return f"/{year}" if found.shape == "numeric" else f" {year}"


def _runs_over_new_year(left: ShapeMatch, right: ShapeMatch, context: DateContext) -> bool:
    """Whether a range with no year ends in an earlier month, so that the nearest such day is not its end."""
    if any(_has_year(end) for end in (left, right)) or link_between(left.end, right.start, context) != "to":
        return False
    orders = zip(_places_in_year(left), _places_in_year(right), strict=True)
    months = [(start[0], end[0]) for start, end in orders if start[0] <= 12 and end[0] <= 12]
    return bool(months) and all(start > end for start, end in months)


def _has_year(found: ShapeMatch) -> bool:
    stated = found.values.keys() & {"year", "short_year", "loose_year", "year_shift"}
    return bool(stated) or found.shape == "day_of_month"


def _places_in_year(found: ShapeMatch) -> list[tuple[int, int]]:
    """The month and day, read day first and read month first."""
    values = found.values
    if found.shape == "numeric":
        return [(values["second"], values["first"]), (values["first"], values["second"])]
    return [(values.get("month", 0), values["day"])] * 2


def _weekdays(left: ShapeMatch, right: ShapeMatch, left_wording: str, context: DateContext) -> list[str]:
    if left.shape == "weekday" and len(left.values) == 1 and "week_shift" in right.values:
        start, end = context.span(right)
        weekday = right.pieces["weekday"]
        if left.values["weekday"] < right.values["weekday"]:
            left_wording = (
                context.text[start : weekday.start] + left_wording + context.text[weekday.end : end]
            )
    is_span = link_between(left.end, right.start, context) == "to"
    if len(right.values) == 1 and (left.shape == "weekday" or (is_span and left.shape in _DAYS)):
        return [left_wording, context.typed(right) + _after(left, context)]
    return [left_wording, context.typed(right)]


def _after(start: ShapeMatch, context: DateContext) -> str:
    """The words that have a range's end read as the first such day after its start."""
    return f" {DATE_WORDS.words('kinds.after')[0]} {context.typed(start)}"
