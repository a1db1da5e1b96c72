"""Tell a calendar date from what only looks like one: "1/2 inch", "12/5 Nguyễn Trãi", "5 may be late"."""

import re

from typewriter.mentions.date_context import REACH, Passage, Rule, listed
from typewriter.values.date_matching import Match

_CAPITALISED_PAIR = re.compile(r" ([^\W\d]+) ([^\W\d]+)")
_LIKELY_SHORT_YEARS = range(20, 40)
_COMMON_FRACTIONS = ("1/2", "1/3", "2/3", "1/4", "3/4")
_DENOMINATORS = (2, 3, 4, 8, 16, 32)


def ends_in_a_count(passage: Passage, found: Match) -> bool:
    """Whether the closing number belongs to the word after it: "5 Aug 26 boxes", "5/8 inch"."""
    if not passage.text[passage.span(found)[1] - 1].isdecimal() or found.shape == "year_first":
        return False
    values = found.values
    if found.shape == "numeric":
        is_fraction = _could_be_fraction(found) and values["first"] < values["second"]
        return is_fraction and values["second"] in _DENOMINATORS and passage.precedes(found, "measures")
    is_round_year = (
        values.get("year", 1) % 50 == 0 and "year_word" not in passage.pieces[found.end - 2].senses
    )
    if is_round_year and passage.word_after(found).islower() and not passage.counts_nothing(found):
        return True
    return passage.precedes(found, "measures")


def opens_with_a_name(passage: Passage, found: Match) -> bool:
    """Whether its weekday is another word: "phiếu thu ngày 14/7" and "chị Thu 5/8" hold no Thursday."""
    weekday, month = found.pieces.get("weekday"), found.pieces.get("month")
    if (
        not weekday
        or found.shape == "weekday"
        or not listed(passage.text[weekday.start : weekday.end], "names")
    ):
        return False
    return (
        not month or "day_word" in found.values or "month" not in month.senses or "vietnamese" in month.senses
    )


def _could_be_fraction(found: Match) -> bool:
    return not found.values.keys() & {"year", "short_year", "day_word", "weekday"}


def _not_numeric(passage: Passage, found: Match) -> bool:
    values, first, second = found.values, found.pieces["first"], found.pieces["second"]
    separator = passage.text[first.end : second.start]
    low, high = sorted((values["first"], values["second"]))
    if "year" in values:
        return separator[0] == " " and "day_word" not in values and separator != " / "
    if len(separator) > 1:
        return "day_word" not in values or "/" not in separator
    if "short_year" in values:
        unlikely = separator != "/" and values["short_year"] not in _LIKELY_SHORT_YEARS
        return "day_word" not in values and (unlikely or not low or low > 12 or high > 31)
    if separator != "/":
        opens_range = passage.pieces[found.end].senses.keys() & {"slash", "month", "month_word"}
        return "day_word" not in values or bool(opens_range)
    return "day_word" not in values and (not low or low > 12 or high > 31)


def _numeric_alone(passage: Passage, found: Match) -> bool:
    if found.values.keys() & {"day_word", "weekday"}:
        return True
    if not _could_be_fraction(found):
        return "year" in found.values or not passage.follows(found, "labels")
    if passage.follows(found, "labels", "fraction_labels") or passage.precedes(found, "fraction_nouns"):
        return False
    return not (
        _is_a_share(passage, found) or _is_a_house_number(passage, found) or _is_a_street(passage, found)
    )


def _is_a_share(passage: Passage, found: Match) -> bool:
    if passage.typed(found) not in _COMMON_FRACTIONS:
        return False
    if passage.follows(found, "cues"):
        return passage.precedes(found, "loose_measures", "share_words")
    return passage.word_after(found).isalpha()


def _is_a_house_number(passage: Passage, found: Match) -> bool:
    end = passage.span(found)[1]
    street = _CAPITALISED_PAIR.match(passage.text, end, end + REACH)
    return bool(street and street[1].istitle() and street[2].istitle() and passage.follows(found, "places"))


def _is_a_street(passage: Passage, found: Match) -> bool:
    if passage.word_after(found).istitle() and passage.precedes(found, "streets"):
        return True
    return listed(passage.typed(found), "street_days") and passage.follows(found, "streets")


def _not_day_month(passage: Passage, found: Match) -> bool:
    values, month = found.values, found.pieces["month"]
    if "loose_year" in values:
        return values["loose_year"] not in _LIKELY_SHORT_YEARS or not passage.counts_nothing(found)
    if "," in passage.text[found.pieces["day"].end : month.start] and "day_word" not in values:
        return True
    if found.values.keys() & {"year", "short_year", "day_word"}:
        return False
    is_a_length = passage.word_after(found)[:1].isdecimal() and listed(
        passage.text[month.start : month.end], "unsure"
    )
    if is_a_length or _is_a_street(passage, found):  # A bare "12 thang tu 1/6" is twelve months from June.
        return True
    is_vouched_for = (
        "suffix" in values or passage.counts_nothing(found) or passage.follows(found, "date_cues")
    )
    if _is_verb(passage, found) and not is_vouched_for:
        return True
    if values["day"] > 31 or "." in passage.text[found.pieces["day"].end : month.start]:
        return True
    # In "lunch 18 July 8th" the month belongs to the second number.
    following = passage.pieces[found.end : found.end + 2]
    if "day" in following[0].senses and "vietnamese" not in month.senses and "suffix" not in values:
        rest = passage.text[following[0].end : following[0].end + 2]
        return "suffix" in following[1].senses or rest in ("", ".", ", ", "; ", ". ")
    return passage.precedes(found, "companies")


def _is_verb(passage: Passage, found: Match) -> bool:
    month = found.pieces["month"]
    name = passage.text[month.start : month.end]
    return name.islower() and listed(name, "verbs")


def _not_month_day(passage: Passage, found: Match) -> bool:
    month, day = found.pieces["month"], found.pieces["day"]
    if "vietnamese" in month.senses or found.values["day"] > 31:
        return True
    if "." in passage.text[month.end : day.start] and month.end - month.start > 4:
        return True  # a full stop, not an abbreviation
    if found.values.keys() & {"year", "suffix", "weekday"}:
        return False
    if "day" not in day.senses:  # "in June first check the stock"
        return not passage.counts_nothing(found)
    if _is_verb(passage, found):
        return not passage.counts_nothing(found) or not passage.follows(found, "cues", "connectives")
    return passage.follows(found, "honorifics")


def _lone_day_alone(passage: Passage, found: Match) -> bool:
    values = found.values
    if "year" in values or not 1 <= values["day"] <= 31:
        return False
    if "day_word" in values:
        is_rate = passage.word_before(found).isdecimal() or passage.follows(found, "recurring")
        return not is_rate and not passage.precedes(found, "loose_measures")
    marked = (
        "weekday" in values or passage.follows(found, "cues") or "the" in passage.pieces[found.start].senses
    )
    return marked and "suffix" in values and passage.counts_nothing(found)


def _not_lone_day(passage: Passage, found: Match) -> bool:
    """In "Friday 20 boxes" the number is no day, and the weekday must be free to stand alone."""
    if "weekday" in found.values and not found.values.keys() & {"suffix", "day_word"}:
        return "to" not in passage.pieces[found.end].senses
    return "weekday" in found.values and not _lone_day_alone(passage, found)


RULED_OUT: dict[str, Rule] = {
    "numeric": _not_numeric,
    "day_month": _not_day_month,
    "month_day": _not_month_day,
    "lone_day": _not_lone_day,
}
STANDS_ALONE: dict[str, Rule] = {"numeric": _numeric_alone, "lone_day": _lone_day_alone}
