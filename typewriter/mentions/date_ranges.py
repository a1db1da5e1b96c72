"""Let the two ends of a range lend each other what they lack: the 7 of "7 to 10 September" is 7 September."""

from itertools import pairwise

from typewriter.mentions.date_context import Passage
from typewriter.values.date_matching import Match
from typewriter.values.date_shapes import TIMES

_WITH_MONTH = ("numeric", "day_month", "month_day", "day_of_month")
_DAYS = (*_WITH_MONTH, "named_day", "year_first")


def link_between(end: int, start: int, passage: Passage) -> str | None:
    """The "to" or "and", if just that stands between two pieces. "Đến hết" is "to" as well."""
    if start != end + 1 and not (start == end + 2 and {"on", "end"} <= passage.pieces[end + 1].senses.keys()):
        return None
    return next((link for link in ("to", "and") if link in passage.pieces[end].senses), None)


def is_range(left: Match, right: Match, passage: Passage) -> bool:
    """Whether two linked matches vouch for each other."""
    if left.shape == "lone_day" and right.shape in _WITH_MONTH:
        return right.shape != "month_day" and _opens_range(left, right, passage)
    if right.shape == "lone_day" and left.shape in _WITH_MONTH:
        return _closes_range(left, right, passage)
    if left.shape in TIMES and right.shape in TIMES:
        return link_between(left.end, right.start, passage) == "to"
    if left.shape == right.shape == "numeric":
        return passage.follows(left, "range_cues")
    return left.shape == right.shape == "weekday"


def wordings(chain: list[Match], ranges: list[bool], passage: Passage) -> list[str]:
    """What to read each match of a chain from."""
    worded = [_own_wording(found, passage) for found in chain]
    for index, (left, right) in enumerate(pairwise(chain)):
        if left.shape in _WITH_MONTH and right.shape in _WITH_MONTH:
            worded[index] += _borrowed_year(left, right, -1) if worded[index] == passage.typed(left) else ""
            worded[index + 1] += _borrowed_year(right, left, 1)
            if "day_word" in left.values and right.shape == "numeric" and "day_word" not in right.values:
                worded[index + 1] = f"{_typed(left, 'day_word', passage)} {worded[index + 1]}"
            if _runs_over_new_year(left, right, passage):
                worded[index + 1] += f" after {passage.typed(left)}"
        elif right.shape == "weekday" and left.shape not in TIMES:
            worded[index : index + 2] = _weekdays(left, right, worded[index], passage)
        elif ranges[index] and left.shape == "lone_day":
            worded[index] = _with_month_of(left, right, passage)
        elif ranges[index] and right.shape == "lone_day":
            worded[index + 1] = _with_month_of(right, left, passage)
            worded[index] += _borrowed_year(left, right, 0)
    return worded


def _own_wording(found: Match, passage: Passage) -> str:
    typed, following = passage.typed(found), passage.pieces[found.end]
    if passage.is_lunar(found):  # Kept in, so that it is never read as a solar date.
        return passage.text[passage.span(found)[0] : following.end]
    if found.shape in TIMES and "day_offset" in following.senses and "daypart" not in found.values:
        # "2 giờ chiều nay": the afternoon belongs to the time as well as to the day.
        return " ".join([typed, *passage.dayparts_in(following)])
    return typed


def _typed(found: Match, name: str, passage: Passage) -> str:
    piece = found.pieces[name]
    return passage.text[piece.start : piece.end]


def _opens_range(day: Match, date: Match, passage: Passage) -> bool:
    first, last = day.values["day"], date.values.get("day", date.values.get("first", 0))
    if not 1 <= first <= 31 or passage.follows(day, "labels", "documents"):
        return False
    if day.values.keys() & {"day_word", "suffix", "weekday"} or passage.follows(day, "range_cues"):
        return True
    link = passage.pieces[day.end]
    is_spaced_dash = "dash" in link.senses and passage.text[link.end] == " "
    return first < last and not (
        is_spaced_dash and passage.word_before(day) and not passage.follows(day, "cues")
    )


def _closes_range(date: Match, day: Match, passage: Passage) -> bool:
    last, link = day.values["day"], passage.pieces[date.end]
    is_glued = passage.text[link.end] != " "
    if date.shape == "numeric":  # Only the American way round: 7/14-17.
        return is_glued and date.values["first"] <= 12 and max(12, date.values["second"]) < last <= 31
    if not date.values["day"] < last <= 31:
        return False
    if day.values.keys() & {"suffix", "day_word"}:
        return passage.counts_nothing(day) or date.shape == "month_day"
    is_spaced_dash = (
        "dash" in link.senses and not is_glued and not passage.follows(date, "cues", "range_cues")
    )
    return date.shape == "month_day" and (is_glued or (passage.counts_nothing(day) and not is_spaced_dash))


def _with_month_of(day: Match, date: Match, passage: Passage) -> str:
    """The date as typed, with this day in place of its own."""
    in_figures = "first" if day.start < date.start else "second"
    replaced = in_figures if date.shape == "numeric" else "day"
    if day.start < date.start and day.values["day"] > date.values[replaced]:
        return str(day.values["day"])  # "30 to 2 August" does not start on 30 August, so it is left unread.
    core = min(date.pieces[name].start for name in ("day", "month", "first") if name in date.pieces)
    before = passage.text[core : date.pieces[replaced].start]
    after = passage.text[date.pieces.get("suffix", date.pieces[replaced]).end : passage.span(date)[1]]
    lead = passage.text[passage.span(day)[0] : day.pieces["day"].start]
    if "day_word" in date.values and not lead:
        lead = _typed(date, "day_word", passage) + " "
    own = passage.text[day.pieces["day"].start : passage.span(day)[1]]
    return lead + before + own + after


def _borrowed_year(found: Match, other: Match, side: int) -> str:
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


def _runs_over_new_year(left: Match, right: Match, passage: Passage) -> bool:
    """Whether a range with no year ends in an earlier month, so that the nearest such day is not its end."""
    if any(_has_year(end) for end in (left, right)) or link_between(left.end, right.start, passage) != "to":
        return False
    orders = zip(_places_in_year(left), _places_in_year(right), strict=True)
    months = [(start[0], end[0]) for start, end in orders if start[0] <= 12 and end[0] <= 12]
    return bool(months) and all(start > end for start, end in months)


def _has_year(found: Match) -> bool:
    stated = found.values.keys() & {"year", "short_year", "loose_year", "year_shift"}
    return bool(stated) or found.shape == "day_of_month"


def _places_in_year(found: Match) -> list[tuple[int, int]]:
    """The month and day, read day first and read month first."""
    values = found.values
    if found.shape == "numeric":
        return [(values["second"], values["first"]), (values["first"], values["second"])]
    return [(values.get("month", 0), values["day"])] * 2


def _weekdays(left: Match, right: Match, left_wording: str, passage: Passage) -> list[str]:
    if left.shape == "weekday" and len(left.values) == 1 and "week_shift" in right.values:
        start, end = passage.span(right)
        weekday = right.pieces["weekday"]
        if left.values["weekday"] < right.values["weekday"]:
            left_wording = (
                passage.text[start : weekday.start] + left_wording + passage.text[weekday.end : end]
            )
    is_span = link_between(left.end, right.start, passage) == "to"
    if len(right.values) == 1 and (left.shape == "weekday" or (is_span and left.shape in _DAYS)):
        return [left_wording, f"{passage.typed(right)} after {passage.typed(left)}"]
    return [left_wording, passage.typed(right)]
