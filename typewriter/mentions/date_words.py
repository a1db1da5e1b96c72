"""Tell a weekday, a period or a time from what only looks like one: "chị Mai", "đợt thứ hai", "hộp 20g"."""

from typewriter.mentions.date_context import REACH, Passage, Rule, listed
from typewriter.values.date_matching import Match


def _word_alone(passage: Passage, found: Match) -> bool:
    typed, before, after = passage.typed(found), passage.word_before(found), passage.word_after(found)
    if passage.precedes(found, "companies") or (found.shape == "weekday" and _is_ranked(passage, found)):
        return False
    if typed.istitle() and " " in typed and found.shape == "named_day" and not typed.isascii():
        return False  # "Sáng Mai" is a firm
    if len({"vietnamese" in piece.senses for piece in found.pieces.values()}) > 1:
        return False  # "Cô Thu rồi" is not last Thursday.
    if not listed(typed, "unsure"):
        return True
    if passage.follows(found, "titles") or passage.precedes(found, "measures", "loose_measures"):
        return False
    if found.shape == "weekday":
        in_name = typed.istitle() and after.istitle()
        is_name = typed.istitle() and passage.follows(found, "agents") and listed(typed, "names")
        opens_a_clause = not before and typed.islower() and passage.precedes(found, "after_days")
        return opens_a_clause or (passage.follows(found, "cues") and not in_name and not is_name)
    if not typed.islower():  # "Mai em nghỉ" opens a sentence with a day; "Mai nghỉ" may be a person.
        return not before and passage.precedes(found, "pronouns") and typed.lower() != "mot"
    if typed.endswith("mot"):  # far more often "một", one
        return passage.follows(found, "cues") and not after
    if passage.follows(found, "cues") or (
        before[:1].isdecimal() and listed(before.lstrip("0123456789"), "hour_words")
    ):
        return True
    return passage.precedes(found, "after_days", "pronouns") and not before.istitle()


def _is_ranked(passage: Passage, found: Match) -> bool:
    if found.end - found.start > 1:
        return False
    is_ordinal = listed(passage.typed(found).partition(" ")[0], "ordinal_words")
    return passage.follows(found, "recurring") or (is_ordinal and passage.follows(found, "ranked"))


def _not_weekday(passage: Passage, found: Match) -> bool:
    """In "thứ hai tới thứ sáu", "tới" is "to" and not "next"."""
    following = passage.pieces[found.end].senses.keys()
    return "to" in passage.pieces[found.end - 1].senses and bool(following & {"weekday", "end"})


def _not_counted(passage: Passage, found: Match) -> bool:
    if passage.precedes(found, "anchors") or passage.follows(found, "duration_cues"):
        return True
    if "day_offset" in found.values:  # "3 days from tomorrow" is as often a length and its first day.
        return found.values["day_offset"] != 0 or passage.follows_loosely(found, "duration_cues")
    start, direction = passage.span(found)[0], found.pieces["direction"]
    if "closing" in found.values or not listed(
        passage.text[direction.start : direction.end], "deadline_words"
    ):
        return direction.start > start and passage.word_after(found)[:1].isdecimal()  # "3 ngày tới 5/8"
    return not passage.follows_loosely(found, "deadline_cues")


def _not_vague(passage: Passage, found: Match) -> bool:
    """Lengths of time are no dates: "3 tháng sau khi ký", "6 tháng đầu năm"."""
    if "month" in found.values and "day" in passage.pieces[found.end].senses and "year" not in found.values:
        return True  # "beginning September 8"
    return passage.precedes(found, "anchors", "companies") or passage.follows(found, "ranked")


def _month_alone(passage: Passage, found: Match) -> bool:
    if found.end - found.start > 1:
        return True
    is_numbered = "vietnamese" in found.pieces["month"].senses
    is_counted = passage.word_before(found).isdecimal()  # "đường 30 tháng 4", "thuê 6 tháng 2 xe"
    return is_numbered and not is_counted and not passage.follows(found, "recurring")


def _not_numeric_month(passage: Passage, found: Match) -> bool:
    return not 1 <= found.values["month"] <= 12 or passage.follows(found, "labels", "documents")


def _not_quarter(passage: Passage, found: Match) -> bool:
    if not 1 <= found.values.get("quarter", 1) <= 4:
        return True
    start, end = passage.span(found)
    if "quarter_letter" not in found.values or "year" in found.values:
        return False
    # "Q1" is also a district of Ho Chi Minh City.
    place = passage.text[end : end + REACH].replace(",", " ").replace(".", " ").split()[:1]
    in_address = passage.text.endswith(", ", 0, start) or any(listed(word, "cities") for word in place)
    return in_address or " " in passage.typed(found)


def _not_clock(passage: Passage, found: Match) -> bool:
    spaced = passage.pieces[found.start + 2].start - passage.pieces[found.start].end > 1
    return spaced or passage.follows(found, "labels") or passage.precedes(found, "fraction_nouns")


def _not_hours(passage: Passage, found: Match) -> bool:
    mark, minute = found.pieces["hour_word"], found.pieces.get("minute")
    if minute and minute.start > mark.end and passage.span(found)[1] == minute.end:
        return not passage.counts_nothing(found)  # "8h 20 người"
    return (
        passage.text[mark.start : mark.end] == "g" and not minute and not passage.follows(found, "time_cues")
    )


def _not_by_daypart(passage: Passage, found: Match) -> bool:
    """As in "tomorrow morning 7 boxes"."""
    is_bare = "lead_daypart" in found.values and "minute" not in found.values
    return is_bare and not passage.counts_nothing(found)


def _hours_alone(passage: Passage, found: Match) -> bool:
    if found.values.keys() & {"minute", "meridiem", "daypart"} or passage.follows(found, "time_cues"):
        return True
    return "day_offset" in passage.pieces[found.end].senses and not passage.follows(found, "duration_cues")


RULED_OUT: dict[str, Rule] = {
    "weekday": _not_weekday,
    "counted": _not_counted,
    "vague": _not_vague,
    "numeric_month": _not_numeric_month,
    "quarter": _not_quarter,
    "clock": _not_clock,
    "hours": _not_hours,
    "by_daypart": _not_by_daypart,
}
STANDS_ALONE: dict[str, Rule] = {
    "named_day": _word_alone,
    "weekday": _word_alone,
    "month": _month_alone,
    "hours": _hours_alone,
}
