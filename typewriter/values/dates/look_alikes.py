"""Tell a date or a time from what only looks like one: "1/2 inch", "5 may be late", "chị Mai", "hộp 20g"."""

import re
from itertools import pairwise

from typewriter.languages import DATE_WORDS
from typewriter.values.dates.context import REACH, DateContext, Rule, is_unsure, listed
from typewriter.values.dates.matching import ShapeMatch

_CAPITALISED_PAIR = re.compile(r" ([^\W\d]+) ([^\W\d]+)")
_DAY_AND_MONTH = re.compile(r"(?<=\d\d[hH]) \d\d?/\d")
_AN_HOUR = re.compile(r" \d\d?[hH]")
_LIKELY_SHORT_YEARS = range(20, 40)
_COMMON_FRACTIONS = ("1/2", "1/3", "2/3", "1/4", "3/4")
_MONTH_REACH = 4  # pieces
_LAST_RANK = 3  # Up to here, an ordinal ranks a thing as often as it names a day.
_AFTER_A_DAY = frozenset({"month", "month_word", "suffix", "of", "slash", "dash", "dot"})
_DENOMINATORS = (2, 3, 4, 8, 16, 32)


def is_ruled_out(found: ShapeMatch, context: DateContext) -> bool:
    """Whether a match is something else, even beside another date."""
    rule = _RULED_OUT.get(found.shape)
    if _ends_in_a_count(context, found) or _opens_with_a_name(context, found):
        return True
    return bool(rule and rule(context, found))


def stands_alone(context: DateContext, found: ShapeMatch) -> bool:
    """Whether a match is a date with no other date beside it to vouch for it."""
    rule = _STANDS_ALONE.get(found.shape)
    return not rule or rule(context, found)


def _ends_in_a_count(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the closing number belongs to the word after it: "5 Aug 26 boxes", "5/8 inch"."""
    if not context.text[context.span(found)[1] - 1].isdecimal() or found.shape == "year_first":
        return False
    values = found.values
    if found.shape == "numeric":
        is_fraction = _could_be_fraction(found) and values["first"] < values["second"]
        return is_fraction and values["second"] in _DENOMINATORS and context.precedes(found, "measures")
    is_round_year = (
        values.get("year", 1) % 50 == 0 and "year_word" not in context.pieces[found.end - 2].senses
    )
    if is_round_year and context.word_after(found).islower() and not context.counts_nothing(found):
        return True
    return context.precedes(found, "measures")


def _opens_with_a_name(context: DateContext, found: ShapeMatch) -> bool:
    """Whether its weekday is another word: "phiếu thu ngày 14/7" and "chị Thu 5/8" hold no Thursday."""
    weekday, month = found.pieces.get("weekday"), found.pieces.get("month")
    if (
        not weekday
        or found.shape == "weekday"
        or not listed(context.text[weekday.start : weekday.end], "names")
    ):
        return False
    return (
        not month or "day_word" in found.values or "month" not in month.senses or "day_first" in month.senses
    )


def _could_be_fraction(found: ShapeMatch) -> bool:
    return not found.values.keys() & {"year", "short_year", "day_word", "weekday"}


def _not_numeric(context: DateContext, found: ShapeMatch) -> bool:
    values, first, second = found.values, found.pieces["first"], found.pieces["second"]
    separator = context.text[first.end : second.start]
    low, high = sorted((values["first"], values["second"]))
    if "year" in values:
        return separator[0] == " " and "day_word" not in values and separator != " / "
    if len(separator) > 1:
        return "day_word" not in values or "/" not in separator
    if "short_year" in values:
        unlikely = separator != "/" and values["short_year"] not in _LIKELY_SHORT_YEARS
        return "day_word" not in values and (unlikely or not low or low > 12 or high > 31)
    if separator == "." and _is_a_dotted_day(context, found):
        return not low or low > 12 or high > 31
    if separator != "/":
        opens_range = context.pieces[found.end].senses.keys() & {"slash", "month", "month_word"}
        return "day_word" not in values or bool(opens_range)
    return "day_word" not in values and (not low or low > 12 or high > 31)


def _is_a_dotted_day(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the words around "15.01" make a day of it."""
    if context.word_before(found).lower() in DATE_WORDS.words("context.day_labels"):  # not "que han 3.2"
        return not context.precedes(found, "measures", "loose_measures")
    is_day_first = found.values["second"] <= 12  # "Till 3.30" is a time.
    return is_day_first and context.follows(found, "dotted_cues") and context.counts_nothing(found)


def _numeric_alone(context: DateContext, found: ShapeMatch) -> bool:
    if found.values.keys() & {"day_word", "weekday"}:
        return True
    if not _could_be_fraction(found):
        return "year" in found.values or not context.follows(found, "labels")
    if context.follows(found, "day_labels") and context.typed(found) not in _COMMON_FRACTIONS:
        return True
    if context.follows(found, "labels", "fraction_labels") or context.precedes(found, "fraction_nouns"):
        return False
    return not (
        _is_a_share(context, found) or _is_a_house_number(context, found) or _is_a_street(context, found)
    )


def _is_a_share(context: DateContext, found: ShapeMatch) -> bool:
    if context.typed(found) not in _COMMON_FRACTIONS:
        return False
    if context.follows(found, "cues"):
        return context.precedes(found, "loose_measures", "share_words")
    return context.word_after(found).isalpha()


def _is_a_house_number(context: DateContext, found: ShapeMatch) -> bool:
    end = context.span(found)[1]
    street = _CAPITALISED_PAIR.match(context.text, end, end + REACH)
    return bool(street and street[1].istitle() and street[2].istitle() and context.follows(found, "places"))


def _is_a_street(context: DateContext, found: ShapeMatch) -> bool:
    if context.word_after(found).istitle() and context.precedes(found, "streets"):
        return True
    return listed(context.typed(found), "street_days") and context.follows(found, "streets")


def _not_day_month(context: DateContext, found: ShapeMatch) -> bool:
    values, month = found.values, found.pieces["month"]
    if _is_spelt(found):  # "Sáu tháng năm nay" is six months of this year.
        return "day_first" not in month.senses or ("day_word" not in values and values["day"] <= 12)
    if "loose_year" in values:
        return values["loose_year"] not in _LIKELY_SHORT_YEARS or not context.counts_nothing(found)
    if "," in context.text[found.pieces["day"].end : month.start] and "day_word" not in values:
        return True
    if found.values.keys() & {"year", "short_year", "day_word"}:
        return False
    is_a_length = context.word_after(found)[:1].isdecimal() and is_unsure(
        context.text[month.start : month.end]
    )
    if listed(context.text[month.start : month.end], "months_like_words") and context.precedes(
        found, "deeds"
    ):
        return "suffix" not in values
    if is_a_length or _is_a_street(context, found):  # A bare "12 thang tu 1/6" is twelve months from June.
        return True
    is_vouched_for = (
        "suffix" in values or context.counts_nothing(found) or context.follows(found, "date_cues")
    )
    if _is_verb(context, found) and not is_vouched_for:
        return True
    if values["day"] > 31 or "." in context.text[found.pieces["day"].end : month.start]:
        return True
    # In "lunch 18 July 8th" the month belongs to the second number.
    following = context.pieces[found.end : found.end + 2]
    if "day" in following[0].senses and "day_first" not in month.senses and "suffix" not in values:
        rest = context.text[following[0].end : following[0].end + 2]
        return "suffix" in following[1].senses or rest in ("", ".", ", ", "; ", ". ")
    return context.precedes(found, "companies")


def _is_spelt(found: ShapeMatch) -> bool:
    return "spelt_day" in found.pieces["day"].senses


def _is_verb(context: DateContext, found: ShapeMatch) -> bool:
    month = found.pieces["month"]
    name = context.text[month.start : month.end]
    return name.islower() and listed(name, "verbs")


def _not_month_day(context: DateContext, found: ShapeMatch) -> bool:
    month, day = found.pieces["month"], found.pieces["day"]
    if "day_first" in month.senses or found.values["day"] > 31:
        return True
    if "." in context.text[month.end : day.start] and month.end - month.start > 4:
        return True  # a full stop, not an abbreviation
    if found.values.keys() & {"year", "suffix", "weekday"}:
        return False
    if "day" not in day.senses:  # "in June first check the stock"
        is_named = context.text[month.start].isupper() and not context.follows(found, "month_cues")
        return not (context.counts_nothing(found) or is_named or context.follows(found, "date_cues"))
    if _is_verb(context, found):
        return not context.counts_nothing(found) or not context.follows(found, "cues", "connectives")
    return context.follows(found, "honorifics")


def _lone_day_alone(context: DateContext, found: ShapeMatch) -> bool:
    values = found.values
    if "year" in values or not 1 <= values["day"] <= 31 or _has_its_month_apart(context, found):
        return False
    if _is_spelt(found) and "suffix" not in values:  # "Mùng năm" is a day, and "ngày hai bữa" twice a day.
        lead = found.pieces["day_word"]
        return listed(context.text[lead.start : lead.end], "kept_leads")
    if "suffix" in values and "day_first" in found.pieces["suffix"].senses:  # "12 tây", and not "12 Tây Sơn"
        is_led = "day_word" in values or context.follows(found, "cues")
        typed = context.typed(found)
        return typed[-3:].islower() and (context.counts_nothing(found) or (is_led and not typed.isascii()))
    if "the" in values:  # "by the seventh"
        return context.follows(found, "date_cues") and context.counts_nothing(found)
    if {"weekday", "suffix"} <= values.keys() and values["day"] > _LAST_RANK:
        return not context.precedes(found, "ranked_things", "streets")
    if "day_word" in values:
        is_rate = context.word_before(found).isdecimal() or context.follows(found, "recurring")
        return not is_rate and not context.precedes(found, "loose_measures")
    marked = (
        "weekday" in values or context.follows(found, "cues") or "the" in context.pieces[found.start].senses
    )
    return marked and "suffix" in values and context.counts_nothing(found)


def _has_its_month_apart(context: DateContext, found: ShapeMatch) -> bool:
    """Whether a day is not the nearest such day, since its month is named: "in March on the 5th"."""
    near = context.pieces[max(found.start - _MONTH_REACH, 0) : found.end + 2]
    return any(
        "month" in month.senses and listed(context.text[lead.start : lead.end], "in_a_month")
        for lead, month in pairwise(near)
    )


def _not_lone_day(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the number after a weekday is no day, as in "Friday 20 boxes"."""
    if "weekday" in found.values and not found.values.keys() & {"suffix", "day_word"}:
        link, *rest = context.pieces[found.end : found.end + 3]
        is_hours = len(rest) == 2 and "hour" in rest[0].senses and _AFTER_A_DAY.isdisjoint(rest[1].senses)
        return "to" not in link.senses or is_hours  # "Saturday 6 till 12"
    return "weekday" in found.values and not _lone_day_alone(context, found)


def _word_alone(context: DateContext, found: ShapeMatch) -> bool:
    typed, before, after = context.typed(found), context.word_before(found), context.word_after(found)
    if context.precedes(found, "companies") or (found.shape == "weekday" and _is_ranked(context, found)):
        return False
    if typed.istitle() and " " in typed and found.shape == "named_day" and not typed.isascii():
        return False  # "Sáng Mai" is a firm
    if len({piece.senses.get("language") for piece in found.pieces.values()}) > 1:
        return False  # "Cô Thu rồi" is not last Thursday.
    if not is_unsure(typed):
        return not _is_a_period(context, found)
    if context.follows(found, "titles") or context.precedes(found, "measures", "loose_measures"):
        return False
    if found.shape == "weekday":
        in_name = typed.istitle() and after.istitle()
        is_name = typed.istitle() and context.follows(found, "agents") and listed(typed, "names")
        opens_a_clause = not before and typed.islower() and context.precedes(found, "after_days")
        return opens_a_clause or (context.follows(found, "cues") and not in_name and not is_name)
    return _unsure_day_alone(context, found)


def _unsure_day_alone(context: DateContext, found: ShapeMatch) -> bool:
    """Whether a word such as "mai" is a day here, and no name or number."""
    typed, before, after = context.typed(found), context.word_before(found), context.word_after(found)
    if not before and _AN_HOUR.match(context.text, context.span(found)[1]):  # "Mai 6h điều xe"
        return True
    like_numbers = DATE_WORDS.words("context.like_numbers")
    if not typed.islower():  # "Mai em nghỉ" opens a sentence with a day; "Mai nghỉ" may be a person.
        return not before and context.precedes(found, "pronouns") and typed.lower() not in like_numbers
    if typed.endswith(like_numbers):
        return context.follows(found, "cues") and not after
    if context.follows(found, "cues") or (
        before[:1].isdecimal() and listed(before.lstrip("0123456789"), "hour_words")
    ):
        return True
    return context.precedes(found, "after_days", "pronouns") and not before.istitle()


def _is_a_period(context: DateContext, found: ShapeMatch) -> bool:
    """Whether "ytd" is the year to date, and not yesterday."""
    if not listed(typed := context.typed(found), "also_periods"):
        return False
    is_a_total = context.word_before(found)[-1:].isdecimal() or context.follows(found, "totals")
    return is_a_total or not (typed.islower() and context.counts_nothing(found))


def _is_ranked(context: DateContext, found: ShapeMatch) -> bool:
    if found.end - found.start > 1:
        return False
    is_ordinal = listed(context.typed(found).partition(" ")[0], "ordinal_words")
    return context.follows(found, "recurring") or (is_ordinal and context.follows(found, "ranked"))


def _not_weekday(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the match took "tới" for "next" where it is "to": "thứ hai tới thứ sáu"."""
    following = context.pieces[found.end].senses.keys()
    return "to" in context.pieces[found.end - 1].senses and bool(following & {"weekday", "end"})


def _not_counted(context: DateContext, found: ShapeMatch) -> bool:
    if context.precedes(found, "anchors") or context.follows(found, "duration_cues"):
        return True
    if "day_offset" in found.values:  # "3 days from tomorrow" is as often a length and its first day.
        return found.values["day_offset"] != 0 or context.follows_loosely(found, "duration_cues")
    start, direction = context.span(found)[0], found.pieces["direction"]
    if "closing" in found.values or not listed(
        context.text[direction.start : direction.end], "deadline_words"
    ):
        return direction.start > start and context.word_after(found)[:1].isdecimal()  # "3 ngày tới 5/8"
    return not context.follows_loosely(found, "deadline_cues")


def _not_vague(context: DateContext, found: ShapeMatch) -> bool:
    """Whether it is a length of time, and no date: "3 tháng sau khi ký", "6 tháng đầu năm"."""
    if "month" in found.values and _is_verb(context, found) and not context.follows(found, "cues"):
        return True  # "dau may" is engine oil, and not early May.
    if "month" in found.values and "day" in context.pieces[found.end].senses and "year" not in found.values:
        return True  # "beginning September 8"
    return context.precedes(found, "anchors", "companies") or context.follows(found, "ranked")


def _month_alone(context: DateContext, found: ShapeMatch) -> bool:
    if found.end - found.start > 1:
        return True
    is_numbered = "numbered_months" in found.pieces["month"].senses
    is_counted = context.word_before(found).isdecimal()  # "đường 30 tháng 4", "thuê 6 tháng 2 xe"
    return is_numbered and not is_counted and not context.follows(found, "recurring")


def _not_numeric_month(context: DateContext, found: ShapeMatch) -> bool:
    return not 1 <= found.values["month"] <= 12 or context.follows(found, "labels", "documents")


def _not_quarter(context: DateContext, found: ShapeMatch) -> bool:
    if not 1 <= found.values.get("quarter", 1) <= 4:
        return True
    start, end = context.span(found)
    if "quarter_letter" not in found.values or "year" in found.values:
        return False
    # "Q1" is also a district of Ho Chi Minh City.
    place = context.text[end : end + REACH].replace(",", " ").replace(".", " ").split()[:1]
    in_address = context.text.endswith(", ", 0, start) or any(listed(word, "cities") for word in place)
    return in_address or " " in context.typed(found)


def _not_clock(context: DateContext, found: ShapeMatch) -> bool:
    spaced = context.pieces[found.start + 2].start - context.pieces[found.start].end > 1
    if letter := found.pieces.get("meridiem_letter"):
        return spaced or not context.text[letter.start - 1].isdecimal()
    is_a_ratio = context.follows(found, "labels") or context.precedes(found, "fraction_nouns")
    return spaced or (is_a_ratio and "meridiem" not in found.values)


def _not_spoken(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the "half" of "half 9" is a share: "pay half 10 days later"."""
    past = found.pieces.get("past")
    if not past or not listed(context.text[past.start : past.end], "halves"):
        return False
    return not (context.follows(found, "time_cues") or context.counts_nothing(found))


def _not_cued_clock(context: DateContext, found: ShapeMatch) -> bool:
    """Whether it is a length of time or a count: "worked 7.50 hrs", "2 rưỡi"."""
    if "daypart" in found.values:
        return False
    return not context.follows(found, "clock_cues") or context.precedes(found, "measures")


def _not_hours(context: DateContext, found: ShapeMatch) -> bool:
    mark, minute = found.pieces["hour_word"], found.pieces.get("minute")
    if minute and minute.start > mark.end and context.span(found)[1] == minute.end:
        return not context.counts_nothing(found)  # "8h 20 người"
    return (
        context.text[mark.start : mark.end] == "g" and not minute and not context.follows(found, "time_cues")
    )


def _not_by_daypart(context: DateContext, found: ShapeMatch) -> bool:
    """Whether the number after a time of day is a count: "tomorrow morning 7 boxes"."""
    is_bare = "lead_daypart" in found.values and "minute" not in found.values
    return is_bare and not context.counts_nothing(found)


def _hours_alone(context: DateContext, found: ShapeMatch) -> bool:
    if found.values.keys() & {"minute", "meridiem", "daypart"} or context.follows(found, "time_cues"):
        return True
    if _DAY_AND_MONTH.match(context.text, context.span(found)[1]):  # "17h 28/2"
        return not context.follows(found, "duration_cues")
    if found.start and context.dayparts_in(context.pieces[found.start - 1]):  # "sáng mai 6h"
        return True
    if found.start and "day_offset" in context.pieces[found.start - 1].senses:  # "mai 6h"
        return not context.precedes(found, "measures")
    return "day_offset" in context.pieces[found.end].senses and not context.follows(found, "duration_cues")


# By shape: whether a match is something else even beside another date, and whether it is sure without one.
_RULED_OUT: dict[str, Rule] = {
    "numeric": _not_numeric,
    "day_month": _not_day_month,
    "month_day": _not_month_day,
    "lone_day": _not_lone_day,
    "weekday": _not_weekday,
    "counted": _not_counted,
    "vague": _not_vague,
    "numeric_month": _not_numeric_month,
    "quarter": _not_quarter,
    "clock": _not_clock,
    "spoken": _not_spoken,
    "cued_clock": _not_cued_clock,
    "hours": _not_hours,
    "by_daypart": _not_by_daypart,
}
_STANDS_ALONE: dict[str, Rule] = {
    "numeric": _numeric_alone,
    "lone_day": _lone_day_alone,
    "named_day": _word_alone,
    "weekday": _word_alone,
    "month": _month_alone,
    "hours": _hours_alone,
}
