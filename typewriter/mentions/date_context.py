"""Tell a date from what only looks like one, by the words around it: "1/2 inch", "chị Mai", "đợt thứ hai"."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from typewriter.languages import LANGUAGES, topic
from typewriter.values.date_pieces import Piece
from typewriter.values.date_shapes import Match
from typewriter.values.folding import bare, spelt

_REACH = 40  # characters
_WORD_BEFORE = re.compile(r"[ :.]{0,3}(\w+)")  # matched against the text reversed
_WORD_AFTER = re.compile(r" ?(\w+)")
_GLUED_BEFORE = re.compile(r"(?<=[\w#$€£¥₫@+/])|(?<=\d[.,:])(?=\d)|(?<=[$€£¥] )|(?<=[A-Z]\.)(?=\d)")
_DASH_BEFORE = re.compile(r"(?<=\w-)|(?<=\d–)")
_GLUED_AFTER = re.compile(r"\w|/\w|(?<=\d)(?:[.,:]\d| ?[%₫]|[\"”″°$€]|'')")
_CAPITALISED_PAIR = re.compile(r" ([^\W\d]+) ([^\W\d]+)")
_LIKELY_SHORT_YEARS = range(20, 40)


class Passage(NamedTuple):
    text: str
    pieces: list[Piece]
    symbols: str

    def span(self, found: Match) -> tuple[int, int]:
        return self.pieces[found.start].start, self.pieces[found.end - 1].end

    def quoted_span(self, found: Match) -> tuple[int, int]:
        """The span without a "the" or "ngày" that leads up to a digit."""
        start, end = self.span(found)
        first = self.pieces[found.start]
        if first.senses.keys() & {"the", "day_word"} and found.end > found.start + 1:
            second = self.pieces[found.start + 1]
            leads = "the" in first.senses or bare(self.text[first.start : first.end]) not in _words("kept_leads")
            start = second.start if leads else start
        return start, end

    def typed(self, found: Match) -> str:
        return self.text[slice(*self.span(found))]

    def word_before(self, found: Match) -> str:
        start = self.span(found)[0]
        word = _WORD_BEFORE.match(self.text[max(0, start - _REACH) : start][::-1])
        return word[1][::-1] if word else ""

    def word_after(self, found: Match) -> str:
        end = self.span(found)[1]
        word = _WORD_AFTER.match(self.text, end, end + _REACH)
        return word[1] if word else ""

    def dayparts_in(self, piece: Piece) -> list[str]:
        return [word for word in self.text[piece.start : piece.end].split() if _listed(word, "dayparts")]

    def follows(self, found: Match, *lists: str) -> bool:
        return _listed(self.word_before(found), *lists)

    def precedes(self, found: Match, *lists: str) -> bool:
        return _listed(self.word_after(found), *lists)

    def counts_nothing(self, found: Match) -> bool:
        """Whether a closing number is followed by no word that it could be counting."""
        return not self.word_after(found) or self.precedes(found, "connectives")


@cache
def _words(name: str) -> frozenset[str]:
    listed = [word for language in LANGUAGES for word in topic(language, "dates")["context"].get(name, ())]
    # The unsure words are listed just as they are typed: "thu 6" is unsure, and "thứ 6" is not.
    return frozenset(map(spelt, listed)) | frozenset(() if name == "unsure" else map(bare, listed))


def _listed(word: str, *lists: str) -> bool:
    word = spelt(word)
    return any(word in _words(name) for name in lists)


def starts_cleanly(passage: Passage, index: int, *, joined: bool) -> bool:
    start = passage.pieces[index].start
    if _GLUED_BEFORE.match(passage.text, start):
        return False
    return joined or not _DASH_BEFORE.match(passage.text, start)


def ends_cleanly(passage: Passage, found: Match) -> bool:
    end = passage.span(found)[1]
    if _GLUED_AFTER.match(passage.text, end):
        return False
    if not passage.text[end - 1].isdecimal() or not passage.precedes(found, "measures"):
        return True
    # No amount has two separators like these, or follows "ngày" with one.
    return found.shape == "year_first" or (found.shape == "numeric" and not _could_be_fraction(found))


def is_ruled_out(passage: Passage, found: Match) -> bool:
    """Whether a match is something else, even beside another date."""
    rule = _RULED_OUT.get(found.shape)
    return bool(rule and rule(passage, found))


def stands_alone(passage: Passage, found: Match) -> bool:
    """Whether a match is sure enough without being one end of a range."""
    rule = _STANDS_ALONE.get(found.shape)
    return not rule or rule(passage, found)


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
    if passage.follows(found, "labels", "fraction_labels"):
        return False
    if passage.follows(found, "cues") and not passage.precedes(found, "fraction_nouns"):
        return not _is_half_a_day(passage, found)
    street = _CAPITALISED_PAIR.match(passage.text, end := passage.span(found)[1], end + _REACH)
    if street and street[1].istitle() and street[2].istitle() and passage.follows(found, "places"):
        return False
    return not passage.precedes(found, "fraction_nouns") and not _is_half_a_day(passage, found)


def _is_half_a_day(passage: Passage, found: Match) -> bool:
    return passage.typed(found) in ("1/2", "1/3", "1/4", "3/4") and passage.precedes(found, "loose_measures")


def _not_day_month(passage: Passage, found: Match) -> bool:
    values, month = found.values, found.pieces["month"]
    if "loose_year" in values:
        return values["loose_year"] not in _LIKELY_SHORT_YEARS or not passage.counts_nothing(found)
    if "," in passage.text[found.pieces["day"].end : month.start] and "day_word" not in values:
        return True
    if found.values.keys() & {"year", "short_year", "day_word"}:
        return False
    if _is_verb(passage, found) and (passage.precedes(found, "after_verbs") or passage.word_after(found).isdecimal()):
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
    return name.islower() and _listed(name, "verbs")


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
    marked = "weekday" in values or passage.follows(found, "cues") or "the" in passage.pieces[found.start].senses
    return marked and "suffix" in values and passage.counts_nothing(found)


def _not_lone_day(passage: Passage, found: Match) -> bool:
    """In "Friday 20 boxes" the number is no day, and the weekday must be free to stand alone."""
    if "weekday" in found.values and not found.values.keys() & {"suffix", "day_word"}:
        return "to" not in passage.pieces[found.end].senses
    return "weekday" in found.values and not _lone_day_alone(passage, found)


def _word_alone(passage: Passage, found: Match) -> bool:
    typed, before, after = passage.typed(found), passage.word_before(found), passage.word_after(found)
    if passage.precedes(found, "companies") or (found.shape == "weekday" and _is_ranked(passage, found)):
        return False
    if typed.istitle() and " " in typed and found.shape == "named_day" and not typed.isascii():
        return False  # "Sáng Mai" is a firm
    if not _listed(typed, "unsure"):
        return True
    if passage.follows(found, "titles") or passage.precedes(found, "measures", "loose_measures"):
        return False
    if found.shape == "weekday":
        in_name = typed.istitle() and after.istitle()
        is_name = typed.istitle() and passage.follows(found, "agents") and _listed(typed, "names")
        return passage.follows(found, "cues") and not in_name and not is_name
    if not typed.islower():  # "Mai em nghỉ" opens a sentence with a day; "Mai nghỉ" may be a person.
        return not before and passage.precedes(found, "pronouns") and typed.lower() != "mot"
    if typed.endswith("mot"):  # far more often "một", one
        return passage.follows(found, "cues") and not after
    if passage.follows(found, "cues"):
        return True
    return passage.precedes(found, "after_days", "pronouns") and not before.istitle()


def _is_ranked(passage: Passage, found: Match) -> bool:
    if found.end - found.start > 1:
        return False
    is_vietnamese = "vietnamese" in found.pieces["weekday"].senses
    return passage.follows(found, "recurring") or (is_vietnamese and passage.follows(found, "ranked"))


def _not_counted(passage: Passage, found: Match) -> bool:
    if passage.precedes(found, "anchors") or passage.follows(found, "duration_cues"):
        return True
    start, direction = passage.span(found)[0], found.pieces["direction"]
    if "closing" in found.values or not _listed(passage.text[direction.start : direction.end], "deadline_words"):
        return direction.start > start and passage.word_after(found)[:1].isdecimal()  # "3 ngày tới 5/8"
    earlier = passage.text[max(0, start - _REACH) : start].split()[-4:]
    return not any(_listed(word, "deadline_cues") for word in earlier)


def _not_vague(passage: Passage, found: Match) -> bool:
    """ "3 tháng sau khi ký" and "6 tháng đầu năm" are lengths of time."""
    return passage.precedes(found, "anchors", "companies") or passage.follows(found, "ranked")


def _month_alone(passage: Passage, found: Match) -> bool:
    if found.end - found.start > 1:
        return True
    is_numbered = "vietnamese" in found.pieces["month"].senses
    return is_numbered and not passage.follows(found, "recurring")


def _not_numeric_month(passage: Passage, found: Match) -> bool:
    return not 1 <= found.values["month"] <= 12 or passage.follows(found, "labels", "documents")


def _not_quarter(passage: Passage, found: Match) -> bool:
    if not 1 <= found.values.get("quarter", 1) <= 4:
        return True
    start, end = passage.span(found)
    if "quarter_letter" not in found.values or "year" in found.values:
        return False
    # "Q1" is also a district of Ho Chi Minh City.
    place = passage.text[end : end + _REACH].replace(",", " ").replace(".", " ").split()[:1]
    in_address = passage.text.endswith(", ", 0, start) or any(_listed(word, "cities") for word in place)
    return in_address or " " in passage.typed(found)


def _not_clock(passage: Passage, found: Match) -> bool:
    spaced = passage.pieces[found.start + 2].start - passage.pieces[found.start].end > 1
    return spaced or passage.follows(found, "labels") or passage.precedes(found, "fraction_nouns")


def _not_hours(passage: Passage, found: Match) -> bool:
    mark, minute = found.pieces["hour_word"], found.pieces.get("minute")
    if minute and minute.start > mark.end and passage.span(found)[1] == minute.end:
        return not passage.counts_nothing(found)  # "8h 20 người"
    return passage.text[mark.start : mark.end] == "g" and not minute and not passage.follows(found, "time_cues")


def _hours_alone(passage: Passage, found: Match) -> bool:
    if found.values.keys() & {"minute", "meridiem", "daypart"} or passage.follows(found, "time_cues"):
        return True
    return "day_offset" in passage.pieces[found.end].senses and not passage.follows(found, "duration_cues")


_Rule = Callable[[Passage, Match], bool]
_RULED_OUT: dict[str, _Rule] = {
    "numeric": _not_numeric,
    "day_month": _not_day_month,
    "month_day": _not_month_day,
    "lone_day": _not_lone_day,
    "counted": _not_counted,
    "vague": _not_vague,
    "numeric_month": _not_numeric_month,
    "quarter": _not_quarter,
    "clock": _not_clock,
    "hours": _not_hours,
}
_STANDS_ALONE: dict[str, _Rule] = {
    "numeric": _numeric_alone,
    "lone_day": _lone_day_alone,
    "named_day": _word_alone,
    "weekday": _word_alone,
    "month": _month_alone,
    "hours": _hours_alone,
}
