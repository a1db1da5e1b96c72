"""Find a scale that is stated apart from the amounts that it applies to.

>>> [stated_scale(text) for text in ("ĐVT: nghìn đồng", "amounts in thousands", "pay 5 thousand")]
['nghìn', 'thousand', None]
"""

import re
from collections.abc import Iterable
from functools import cache

from typewriter.languages import DEFAULT_LANGUAGE, GUARD_WORDS, any_of
from typewriter.languages.folding import composed, normalised, unaccented
from typewriter.languages.names import opens_a_name

_NEXT_WORD = re.compile(r" (\w+)")


def stated_scale(text: str) -> str | None:
    """The plain name of the last scale that a text announces."""
    folded = unaccented(text).replace("’", "'")
    if not _hint().search(folded):
        return None
    typed = composed(text)
    spans = (match.span(match.lastindex or 0) for match in _announcement().finditer(folded))
    found = [folded[start:end] for start, end in spans if not _is_a_name(typed, start, end)]
    return _scales()[found[-1]][0] if found else None


def _is_a_name(text: str, start: int, end: int) -> bool:
    """Whether the scale opens a name, as in "Thousand Oaks" and unlike "Nghìn Đồng"."""
    following = _NEXT_WORD.match(text, end)
    if not following or not opens_a_name(text, start, end):
        return False
    return normalised(following[1]) not in GUARD_WORDS.listed("scale_nouns") | GUARD_WORDS.listed(
        "scale_fillers"
    )


def power_of_scale(scale: str) -> int:
    return _scales()[unaccented(scale)][1]


@cache
def _scales() -> dict[str, tuple[str, int]]:
    """Each way to write a scale, unaccented, with its plain name and its power of ten."""
    plain: dict[tuple[str, int], str] = {}
    scales = {
        unaccented(name): (plain.setdefault((language, int(power)), name), int(power))
        for language, power, name in GUARD_WORDS.entries("scales")
    }
    # "ĐVT: 1.000 đồng"
    return scales | {
        "1" + mark * (power // 3): (plain[DEFAULT_LANGUAGE, power], power)
        for mark in (".000", ",000", "000")
        for power in (3, 6)
    }


def _any_of(phrases: Iterable[str]) -> str:
    return any_of(set(map(unaccented, phrases)))


@cache
def _hint() -> re.Pattern[str]:
    """A cheap first look, so that most requests never compile the whole pattern."""
    return re.compile(
        rf"(?:\b(?:{_any_of(GUARD_WORDS.words('scale_leads'))})|\()(?s:.){{0,20}}?(?:{_any_of(_scales())})\b"
        r"|[a-z$€£] ?'?000|\(x? ?1[.,]?000|1[.,]?000(?:d|vnd)"
    )


@cache
def _announcement() -> re.Pattern[str]:
    leads = GUARD_WORDS.words("scale_leads")
    # One short word ("in") also leads much else, so it needs a scale in words.
    labels = _any_of(lead for lead in leads if lead != min(leads, key=len))
    in_words = _any_of(name for name in _scales() if len(name) > 1 and name[0] != "1" and name != "000")
    in_figures = _any_of(name for name in _scales() if name.startswith(("1", "000")))
    filler = _any_of(GUARD_WORDS.listed("scale_fillers"))
    money = rf"(?:(?:{_any_of(GUARD_WORDS.listed('scale_nouns'))}|vnd|usd|eur|gbp)\b|[$€£₫])"
    return re.compile(
        rf"""
        (?:\b(?:{_any_of(leads)}) [ \t:=]{{0,4}} | \b(?:{labels}) [ \t:=-]{{1,6}})
            (?:(?:{filler})[ ])? (?:{money}[ ]?)? (?<![a-z](?=[a-z]))
            ({in_words})\b (?![ ](?:{filler})[ ](?!{money}))            # in thousands; ĐVT: nghìn đồng
        | \b(?:{labels}) [ \t:=-]{{0,6}} (?:(?:{filler})[ ])? ({in_figures}|k) [ ]? {money}  # ĐVT: 1.000 đ
        | \( (?:{money}[ ]?)? ({in_words}) [ ]? {money}? \)             # a heading: Thành tiền (nghìn đồng)
        | \( (?=x | [\d.,]+[ ]?{money}) x?[ ]? ({in_figures}) [ ]? {money}? \)  # (1.000đ); (x1000)
        | (?:\b(?:{_any_of(leads)})[ ] | \() {money} [ ]? ([km]) (?![\w'])  # in $m; (€k)
        | (?<![\w.,]) {money} [ ]? ('?000s?) (?![\w]|[.,]\d)               # USD '000
        """,
        re.VERBOSE,
    )
