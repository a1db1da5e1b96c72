"""The words beside a date that are read with it: a year that stands apart, and what follows a line break."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache

from typewriter.languages import DATE_WORDS, any_of
from typewriter.languages.folding import normalised, unaccented
from typewriter.values.dates.find import find_dates
from typewriter.values.mention import Form, Mention
from typewriter.values.units import measure_after

REACH = 80  # characters
_LIST = re.compile(r"(?<!\?P)<([a-z_.]+)>")
_TABLES = ("years_apart", "ranks", "values.")
_YEAR = r"(?:(?P<digits>(?:19|20)\d\d)(?![\w%/]|[.,:-]\d)|(?P<words><years_apart>)(?!['’]))"
YEAR_AFTER = rf"(?:,?\s{{1,3}}|\s?(?P<open>\())(?P<lead><around.year_leads>\s)?{_YEAR}(?(open)\))"
_YEAR_BEFORE = rf"(?:(?P<lead><around.year_leads>)\s)?{_YEAR},?\s(?:<around.day_leads>\s)?\Z"
_RANGE_LINK = r"\s?(?:[-–—~]|<kinds.to>|<kinds.and>)\s?(?:<kinds.end>\s)?(?:<around.day_leads>\s)?"


@cache
def pattern(written: str) -> re.Pattern[str]:
    """A regular expression in which `<around.plus>` is any phrase of that list or table of `dates.toml`."""

    def phrases(name: re.Match[str]) -> str:
        key = name[1]
        forms = DATE_WORDS.meanings(key) if key.startswith(_TABLES) else DATE_WORDS.listed(key)
        # Only a letter may not touch it, so that "30days" and "+30" are found.
        either = any_of(forms).replace("\\ ", r"\s")
        return rf"(?:(?<![^\W\d])(?:{either})(?![^\W\d]))"

    return re.compile(_LIST.sub(phrases, written), re.IGNORECASE)


def before(written: str, string: str, at: int) -> re.Match[str] | None:
    r"""The longest match of a pattern that ends in `\Z`, just before an offset."""
    return pattern(written).search(string, max(at - REACH, 0), at)


def after(written: str, string: str, at: int) -> re.Match[str] | None:
    return pattern(written).match(string, at, at + REACH)


def meaning(table: str, words: str) -> int:
    """The number under which a table lists a phrase that `pattern` found."""
    meanings, words = DATE_WORDS.meanings(table), " ".join(words.split())
    return int(meanings.get(normalised(words)) or meanings.get(unaccented(words), "0"))


def year_of(found: re.Match[str], today: date) -> int:
    return int(found["digits"]) if found["digits"] else today.year + meaning("years_apart", found["words"])


def year_after(string: str, end: int) -> re.Match[str] | None:
    """The "in 2027" or "năm sau" that follows a date. Bare digits must not count a thing: "2000 bricks"."""
    found = after(YEAR_AFTER, string, end)
    if found and found["digits"] and not found["open"]:
        counts = not found["lead"] and after(r" (?!<context.connectives>)\w", string, found.end())
        if (counts and int(found["digits"]) % 50 == 0) or measure_after(string, found.end()):
            return None
    return found


def year_before(string: str, start: int) -> re.Match[str] | None:
    """The "next year," or "in 2027, on" that leads up to a date."""
    found = before(_YEAR_BEFORE, string, start)
    # In "the audit of 2025, 20 August" the year is another thing's.
    opens = found and before(r"(?:\A|[,;:.\n]|<context.cues>)\s?\Z", string, found.start())
    return found if found and opens and (found["words"] or found["lead"]) else None


def range_end(string: str, mention: Mention, mentions: Sequence[Mention]) -> Mention | None:
    """The date that "to", "and" or a dash leads to from this one."""
    later = next((one for one in mentions if one.form is Form.DATE and one.start >= mention.end), None)
    return later if later and pattern(_RANGE_LINK).fullmatch(string, mention.end, later.start) else None


def across_lines(string: str, start: int, end: int, mentions: Sequence[Mention]) -> list[Mention]:
    """The dates near a stretch that a line break parts: "10⏎August". None takes a part of another date."""
    first = max(start - REACH, 0)
    passage = string[first : end + REACH]
    if "\n" not in passage:
        return []
    found = []
    for one in find_dates(re.sub(r"\r(?=\n)|(?<!\n)(?<!\n\r)\n(?!\r?\n)", " ", passage)):
        left, right = first + one.start, first + one.end
        parts = [part for part in mentions if part.start < right and part.end > left]
        dates = [part for part in parts if part.form is Form.DATE]
        if one.form is not Form.DATE or "\n" not in string[left:right]:
            continue
        # A figure under a date that has its month is a year only by `year_after`, and "20." opens an item.
        is_a_figure_below = string[left:right].rpartition("\n")[2].strip().isdecimal() and (
            any(map(_has_a_digit, dates)) or string[right : right + 2] in (". ", ") ")
        )
        if not is_a_figure_below and all(left <= part.start and part.end <= right for part in parts):
            found.append(one._replace(start=left, end=right, verbatim=string[left:right]))
    return found


def _has_a_digit(mention: Mention) -> bool:
    return any(map(str.isdecimal, mention.wording))
