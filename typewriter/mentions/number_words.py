"""Find numbers that are written in words: "two", "hai mươi lăm", "five million dong"."""

import re
from collections.abc import Iterator
from functools import cache

from typewriter.mentions.mention import Form, Mention
from typewriter.values.currencies import currency_code, is_wordlike
from typewriter.values.folding import spelt
from typewriter.values.number_vocabulary import any_of, listed, meanings
from typewriter.values.number_words import pieces_of, power_of, spelt_out

_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_TWO_WORDS = re.compile(r" ([^\W\d_]+)(?: [^\W\d_]+)?")
_MONEY_SCALE = 3
_LONGEST_QUALIFIER = 16


def find_number_words(text: str) -> Iterator[Mention]:
    """`text` has NULs in place of every mention that was found before."""
    floor = 0
    for found in _run().finditer(text):
        words, start, end = found[0], *found.span()
        following = _NEXT_WORD.match(text, end)
        if start < floor or _is_a_name_or_unit(text, found, following):
            continue
        if marked := _with_mark(text, found):
            yield marked
        elif _is_scaled(words, _MONEY_SCALE):
            yield Mention(Form.NUMBER, start, end, words, words)
        elif spelt_out(words) is not None or " " in words:
            start, end = _with_qualifiers(text, start, end, floor)
            yield Mention(Form.COUNT_WORD, start, end, text[start:end], text[start:end])
        floor = marked.end if marked else end


def _with_qualifiers(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    """The rest of "about twenty", "a hundred and two", "two or three" and "two thirds"."""
    before = _before_a_count().search(text, max(floor, start - _LONGEST_QUALIFIER), start)
    after = _after_a_count().match(text, end)
    return before.start() if before else start, after.end() if after else end


@cache
def _before_a_count() -> re.Pattern[str]:
    hedges, scales = any_of(listed("hedges")), any_of(listed("scales_before_a_count"))
    return re.compile(
        rf"\b(?:{hedges}|(?:{scales})(?: (?:{any_of(listed('word_links'))}))?) \Z", re.IGNORECASE
    )


@cache
def _after_a_count() -> re.Pattern[str]:
    links, rests = any_of(listed("range_links")), any_of(listed("fractions") | listed("hedges_after"))
    return re.compile(rf"(?: (?:{links}) (?:{any_of(meanings('counts'))})|[ -](?:{rests}))\b")


def _with_mark(text: str, found: re.Match[str]) -> Mention | None:
    """The words with a currency or "per cent" after them, unless that opens a compound: "hai đồng hồ"."""
    after = _TWO_WORDS.match(text, found.end())
    if after is None or spelt(after[0].strip()) in listed("compounds"):
        return None
    for end in (after.end(), after.end(1)):
        name = text[after.start(1) : end]
        is_percent = spelt(name) in meanings("percent")
        if is_percent or (len(name) > 2 and currency_code(name) and not is_wordlike(name)):
            wording = text[found.start() : end]
            return Mention(Form.NUMBER, found.start(), end, wording, wording, "%" if is_percent else name)
    return None


def _is_scaled(words: str, power: int) -> bool:
    return any((power_of(piece) or 0) >= power for piece in pieces_of(words))


def _is_a_name_or_unit(text: str, found: re.Match[str], following: re.Match[str] | None) -> bool:
    """The "Hai" of "Hai Phong", or the "năm" of "2 năm"."""
    before = text[max(found.start() - 2, 0) : found.start()]
    if before == "\0 " and " " not in found[0] and not found[0].isascii():
        return True
    if found[0].islower() or (_is_scaled(found[0], 1) and found[0][1:].islower()):
        return False
    return before[:1].isalpha() or not (following and following[1].islower())


@cache
def _run() -> re.Pattern[str]:
    counts, halves = meanings("counts"), any_of(listed("halves"))
    first = any_of(counts.keys() - listed("never_first"))
    scales = any_of(name for name in meanings("scales") if len(name) > 1)
    later = rf"(?:(?:{any_of(listed('word_links') - {'a'})}) (?=(?:{any_of(counts)})\b))?(?:{any_of(counts)})"
    # "and" joins only after a scale: "two hundred and five" is one number, "two and five" are two.
    return re.compile(
        rf"\b(?:{first})(?: (?:{scales})(?: {later})?\b|[ -](?:{any_of(counts)})\b){{0,12}}"
        rf"(?:(?: \w+)?? (?:{halves}))?\b",
        re.IGNORECASE,
    )
