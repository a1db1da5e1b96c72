"""Find the numbers that are written in words, wholly or in part, and work out their values.

>>> [str(spelt_out(text)) for text in ("twenty-five", "hai mươi lăm", "2tr5", "1 tỷ 200 triệu")]
['25', '25', '2500000', '1200000000']
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import normalised, unaccented
from typewriter.languages.names import is_in_a_name
from typewriter.values.currencies import currency_code, is_wordlike
from typewriter.values.mention import Form, Mention
from typewriter.values.numbers.separators import read_figure
from typewriter.values.units import unit_names

_MOST_PIECES = 48

_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_TWO_WORDS = re.compile(r" ([^\W\d_]+)(?: [^\W\d_]+)?")
_AFTER_A_PRICE = re.compile(r"\0(?: [^\W\d_]{4,6})? \Z")  # "$4 a dozen", "4 pounds a dozen"
_MONEY_SCALE = 3
_LONGEST_QUALIFIER = 16


def power_of(word: str) -> int | None:
    """The power of ten that a word in lower case stands for, if it can."""
    power = NUMBER_WORDS.meanings("scales").get(word) or NUMBER_WORDS.meanings("doubtful_scales").get(word)
    return int(power) if power else None


def pieces_of(text: str) -> list[str]:
    return _piece().findall(_no_hundreds().sub("", normalised(text)))


def spelt_out(text: str) -> Decimal | None:
    """The likely value, or None where a word is not part of a number or the words are out of order."""
    if count_of_a_set := NUMBER_WORDS.meanings("sets").get(normalised(text)):
        return Decimal(count_of_a_set)
    pieces = pieces_of(text)
    if not pieces or len(pieces) > _MOST_PIECES:
        return None
    terms: list[Decimal] = []  # from the largest down; the number is their sum
    step = Decimal(1)  # the last scale
    for at, piece in enumerate(pieces):
        count = _count(piece, after_count=at > 0 and power_of(pieces[at - 1]) is None)
        if count is not None:
            if at == len(pieces) - 1 and at and power_of(pieces[at - 1]) and step >= 100:
                count = _tail(piece, count, step, is_clipped=_clips(pieces))
            if terms and not _fits_after(terms[-1], count):
                return None
            terms.append(count)
        elif power := power_of(piece):
            step = Decimal(10**power)
            smaller = [term for term in terms if term < step] or terms or [Decimal(1)]
            terms = [*terms[: len(terms) - len(smaller)], sum(smaller, Decimal(0)) * step]
        elif piece in NUMBER_WORDS.listed("halves") and terms:
            terms.append(step / 2)
        elif piece not in NUMBER_WORDS.listed("word_links"):
            return None
    total = sum(terms, Decimal(0))
    return Decimal(f"{total.normalize():f}") if terms else None


def _count(piece: str, *, after_count: bool) -> Decimal | None:
    if "0" <= piece[0] <= "9":
        return read_figure(piece.lstrip("0") or "0" if piece.isdigit() else piece).value
    if after_count and power_of(piece):  # "hai muoi" is twenty, and "muoi hai" twelve
        return None
    count = NUMBER_WORDS.meanings("counts").get(piece)
    return Decimal(count) if count else None


def _clips(pieces: list[str]) -> bool:
    return pieces[-2] in NUMBER_WORDS.listed("clipping_scales")


def _tail(piece: str, count: Decimal, step: Decimal, *, is_clipped: bool) -> Decimal:
    """What the digits straight after a scale are worth: they are its decimals, so 2tr5 is 2.5 million."""
    if is_clipped and piece.isalpha() and 1 <= count < 10:
        return count * step / 10
    return count * step / 10 ** len(piece) if piece.isdigit() and len(piece) <= 3 else count


def _fits_after(term: Decimal, count: Decimal) -> bool:
    """Whether the count only fills zeros of the term before it: "twenty five" does, "two five" does not."""
    return bool(term) and count < 10 ** int(term.normalize().as_tuple().exponent)


@cache
def _no_hundreds() -> re.Pattern[str]:
    return re.compile(rf"(?<=\w) (?:{NUMBER_WORDS.pattern('no_hundreds')})(?= \w)")


@cache
def _piece() -> re.Pattern[str]:
    return re.compile(rf"[0-9]+(?:[.,][0-9]+)*|(?:{NUMBER_WORDS.pattern('halves')})\b|[^\W\d]+|[^\w\s-]")


def find_number_words(text: str) -> Iterator[Mention]:
    """The numbers in words, in a text that has NULs in place of every mention found before."""
    floor = 0
    for found in _run().finditer(text):
        words, start, end = found[0], *found.span()
        following = _NEXT_WORD.match(text, end)
        if start < floor or _is_a_name_or_unit(text, found, following):
            continue
        if marked := _with_mark(text, found):
            yield marked
        elif normalised(words) in NUMBER_WORDS.meanings("sets"):
            goes_on = not following or normalised(following[1]) in NUMBER_WORDS.listed(
                "word_links"
            )  # "and a half"
            if not goes_on and not _AFTER_A_PRICE.search(text, max(start - _LONGEST_QUALIFIER, 0), start):
                start, end = _with_qualifiers(text, start, end, floor)
                yield Mention(Form.COUNT_WORD, start, end, text[start:end], text[start:end])
        elif _is_scaled(words, _MONEY_SCALE):
            words = _without_its_per(words, following)
            yield Mention(Form.NUMBER, start, start + len(words), words, words)
        elif spelt_out(words) is not None or " " in words:
            start, end = _with_qualifiers(text, start, end, floor)
            yield Mention(Form.COUNT_WORD, start, end, text[start:end], text[start:end])
        floor = marked.end if marked else end


def _without_its_per(words: str, following: re.Match[str] | None) -> str:
    """The amount of "hai triệu một tấn", whose "một" is the unit's."""
    amount, _, last = words.rpartition(" ")
    is_per = following and unaccented(following[1]) in unit_names()
    is_per = is_per and last in NUMBER_WORDS.listed("one_before_a_unit")
    return amount if is_per and spelt_out(amount) and not _opens_tens(amount) else words


def _opens_tens(words: str) -> bool:
    last = pieces_of(words)[-1]
    return power_of(last) == 1 or last in NUMBER_WORDS.listed("word_links")


def _with_qualifiers(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    """The rest of "about twenty", "a hundred and two", "two or three" and "two thirds"."""
    before = _before_a_count().search(text, max(floor, start - _LONGEST_QUALIFIER), start)
    after = _after_a_count().match(text, end)
    return before.start() if before else start, after.end() if after else end


@cache
def _before_a_count() -> re.Pattern[str]:
    hedges, scales = NUMBER_WORDS.pattern("hedges"), NUMBER_WORDS.pattern("scales_before_a_count")
    return re.compile(
        rf"\b(?:{hedges}|(?:{scales})(?: (?:{NUMBER_WORDS.pattern('word_links')}))?) \Z", re.IGNORECASE
    )


@cache
def _after_a_count() -> re.Pattern[str]:
    links, rests = NUMBER_WORDS.pattern("range_links"), NUMBER_WORDS.pattern("fractions", "hedges_after")
    return re.compile(rf"(?: (?:{links}) (?:{any_of(NUMBER_WORDS.meanings('counts'))})|[ -](?:{rests}))\b")


def _with_mark(text: str, found: re.Match[str]) -> Mention | None:
    """The words with a currency or "per cent" after them, unless that opens a compound: "hai đồng hồ"."""
    after = _TWO_WORDS.match(text, found.end())
    if after is None or normalised(after[0].strip()) in NUMBER_WORDS.listed("compounds"):
        return None
    for end in (after.end(), after.end(1)):
        name = text[after.start(1) : end]
        is_percent = normalised(name) in NUMBER_WORDS.meanings("percent")
        is_long = len(name) > 2 or (len(name) == 2 and not name.isascii() and _is_scaled(found[0], 2))  # "đô"
        if is_percent or (is_long and currency_code(name) and not is_wordlike(name)):
            wording = text[found.start() : end]
            return Mention(Form.NUMBER, found.start(), end, wording, wording, "%" if is_percent else name)
    return None


def _is_scaled(words: str, power: int) -> bool:
    return any((power_of(piece) or 0) >= power for piece in pieces_of(words))


def _is_a_name_or_unit(text: str, found: re.Match[str], following: re.Match[str] | None) -> bool:
    """Whether the words are in a name ("Hai Phong"), or are a unit (the "năm" of "2 năm")."""
    before = text[max(found.start() - 2, 0) : found.start()]
    if before == "\0 " and " " not in found[0] and not found[0].isascii():
        return True
    if found[0].islower() or (_is_scaled(found[0], 1) and found[0][1:].islower()):
        return False
    return is_in_a_name(text, *found.span()) or not (following and following[1].islower())


@cache
def _run() -> re.Pattern[str]:
    counts, halves = NUMBER_WORDS.meanings("counts"), NUMBER_WORDS.pattern("halves")
    first = any_of(counts.keys() - NUMBER_WORDS.listed("never_first"))
    scales = any_of(name for name in NUMBER_WORDS.meanings("scales") if len(name) > 1)
    links = any_of(NUMBER_WORDS.listed("word_links") - NUMBER_WORDS.listed("articles"))
    later = rf"(?:(?:{NUMBER_WORDS.pattern('no_hundreds')}) )?(?:(?:{links}) )?(?:{any_of(counts)})"
    hundreds = NUMBER_WORDS.pattern("scales_after_an_article")
    article = rf"(?<!\0 )(?:{NUMBER_WORDS.pattern('articles')})(?= (?:{hundreds})\b)"  # not "$18 a hundred"
    # "and" joins only after a scale: "two hundred and five" is one number, "two and five" are two.
    return re.compile(
        rf"\b(?:{any_of(NUMBER_WORDS.meanings('sets'))})\b|"
        rf"\b(?:{NUMBER_WORDS.pattern('one_of')}) [^\W\d_]+ (?:{halves})(?![\w-])|"
        rf"\b(?:{first}|{article})(?: (?:{scales})(?: {later})?\b|[ -](?:{any_of(counts)})\b){{0,24}}"
        rf"(?:(?: \w+)?? (?:{halves}))?\b",
        re.IGNORECASE,
    )
