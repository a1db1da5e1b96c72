"""Find how far an amount reaches around its figure: its sign, currency and scale, a hedge, or a range."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import normalised
from typewriter.languages.names import is_in_a_name
from typewriter.values.currencies import currency_code, ends_a_firm, is_plain_code, is_wordlike
from typewriter.values.numbers.separators import read_figure
from typewriter.values.units import measure_after

_LETTERS = r"[^\W\d_]+"
_SPACE = r"[ \u00a0\u2009\u202f]"
_ANOTHER_WORD = rf"((?: {_LETTERS})?)"
_SYMBOL = r"[$¢-¥֏৳฿៛\u20a0-\u20c0﷼￥]"
_FIGURE = re.compile(
    r"""\d{1,3} (?: [ \u00a0\u2009\u202f] \d{3} )+
        (?: [.,] (?: \d{1,2} | \d{4,} | (?<=\d{3}\s\d{3}[.,]) \d{3} ) )?  # "12 150.000" is two numbers
        (?! [.,]?\d | [ ]?(?:ml|g|mm)\b | (?<!000)(?:[kK]|k?W|V|k?VA|m?Ah|[GT]B|HP)\b )
      | \d+ (?: [.,'’٫٬，．·^\u200b] \d+
              | (?: [.,]?[ ] | [ ][.,] ) 000 (?!\d)  # a slip in "1.500 000", since no number opens so
              | (?<!\d{4}) (?: [ ][.,] \d{3} | [.,][ ] \d{3} (?=[.,][ ]000) ) (?!\d) )*""",
    re.VERBOSE,
)
_LEAD = re.compile(rf"(?<![^\W\d])([A-Za-z]{{0,3}}{_SYMBOL}|[^\W\d_]{{2,3}}\.?)({_SPACE}{{0,2}})-?\.?\Z")
_NEXT_FIGURE = re.compile(r"\.? ?\d(?:\d\d|\d?[.,]\d)")
_WRITTEN_AS_MONEY = re.compile(r"\d{1,3}(?:,\d{3})+|\d+\.\d\d\b")
_HAS_A_SEPARATOR = re.compile(r"\d+[.,]\d\d")
_WHICH_DOLLAR = re.compile(r"\b[A-Z]{2,3} \$\Z")
_TRAIL = re.compile(rf"({_SPACE}{{0,2}})(%|％|[A-Z]{{0,2}}{_SYMBOL}|{_LETTERS}){_ANOTHER_WORD * 3}")
_CODE_IN_BRACKETS = re.compile(r" ?\(([A-ZĐ]{3})\)")
_WORD = re.compile(rf"({_SPACE}?)({_LETTERS})")
_FARTHER_WORD = re.compile(rf"({_SPACE}{{2,3}}|-| ?\r?\n)({_LETTERS})")
_TAIL = re.compile(r"\d{1,3}(?![\d]|[.,]\d)")
_SPACED_TAIL = re.compile(rf" (\d{{1,3}})(?![\d%/-]|[.,]\d)(?: ?({_LETTERS}))?")
_OWN_FIGURE = re.compile(r"\d|[ \u00a0]\d+[.,]\d")
_AS_MONEY = re.compile(r"\d{1,3}(?:[ ,.'’\u00a0\u2009\u202f]\d{3})+(?:[.,]\d\d?)?|\d+[.,]\d\d")
_LETTERED_AMOUNT = re.compile(r"\b([A-Z])\d{1,3}(?:[ ,]\d{3})+\b")
_TWO_GROUPS = re.compile(r"\d{3} [1-9]\d\d")
_IN_A_CODE = re.compile(r"(?<=[A-Z]-)[A-Z]+\d+(?![\d.,]*[.,]\d)")  # "SR-RM30"
_MILLION = 6
_ITEM_NUMBER = re.compile(r"\d\d?[.)] ")
_LONGEST_LEAD = 8
# Where a line was wrapped in the middle of a phrase.
WRAP = r"[ ]?\r?\n[ ]{0,4}"

_LOOK_BACK = 60
_LONGEST_HEDGE = 20
# How many times its low end a range's high end may be. Beyond that they are a count and a price, or a code.
_ANY_SPREAD, _TIGHT_SPREAD, _LOOSE_SPREAD = 1000, 10, 2


class Amount(NamedTuple):
    start: int
    end: int
    figure: str
    mark: str | None
    scaled: bool
    kept_end: int  # where it ends without a currency word that stands apart


def amount_at(text: str, at: int, floor: int) -> Amount:
    """The amount whose first digit is at `at`. It reaches back no further than `floor`."""
    figure = _FIGURE.match(text, at)
    assert figure
    if " " in figure[0] and (_names_a_thing(text, at) or _is_two_figures(text, figure)):
        figure = _FIGURE.match(text, at, text.index(" ", at)) or figure
    start, lead = _letter_lead(text, figure, floor) or _lead(text, at, floor)
    end = _scales(text, figure.end(), marked=lead is not None)
    scaled = end > figure.end()
    trail_end, trail = _trail(text, end, figure[0], scaled=scaled)
    if lead and trail and not ((lead == "$" and trail != "%") or currency_code(lead) == currency_code(trail)):
        trail_end, trail = end, None
    stands_apart = trail is not None and text[end].isspace() and trail[0].isalpha()
    return Amount(start, trail_end, figure[0], trail or lead, scaled, end if stands_apart else trail_end)


def _names_a_thing(text: str, at: int) -> bool:
    """Whether the figure that starts here is a label, as the 2 of "kho 2 500 xô" is."""
    before = normalised(text[max(at - _LONGEST_LEAD, 0) : at]).split()
    return bool(before) and (before[-1] in NUMBER_WORDS.listed("labels") or text[at - 1] == "#")


def _is_two_figures(text: str, figure: re.Match[str]) -> bool:
    """Whether it is the "632 714" of "632 714 triệu": no one counts millions in six digits."""
    word = _WORD.match(text, figure.end()) if _TWO_GROUPS.fullmatch(figure[0]) else None
    return word is not None and int(NUMBER_WORDS.meanings("scales").get(normalised(word[2]), 0)) >= _MILLION


def _letter_lead(text: str, figure: re.Match[str], floor: int) -> tuple[int, str] | None:
    """The "R" of "R2 750" and "R450", and not that of a code: "R2", "205/55 R 16", "R22 100 kg"."""
    found = _letter_mark().search(text, max(floor, figure.start() - _LONGEST_LEAD), figure.start())
    if found is None or measure_after(text, figure.end()):
        return None
    return (found.start(), found[1]) if len(found[1]) > 1 or _marks_money(text, found, figure) else None


def _marks_money(text: str, letter: re.Match[str], figure: re.Match[str]) -> bool:
    """Whether a single letter is the currency of the figure after it."""
    digits, is_apart = figure[0], bool(letter[2])
    is_written_so = _AS_MONEY.fullmatch(digits) is not None
    if letter[1] in NUMBER_WORDS.words("code_letters"):
        if is_apart or " " in digits:
            return False
        return (is_written_so and "," in digits) or (len(digits) > 1 and _is_a_price(text, letter, figure))
    if len(digits) > 2:
        return is_written_so or is_apart or not _names_a_thing(text, letter.start())
    return len(digits) == 2 and not is_apart and _is_a_price(text, letter, figure)


def _is_a_price(text: str, letter: re.Match[str], figure: re.Match[str]) -> bool:
    """Whether words make an amount of "P520", or a sure amount nearby has the same letter."""
    start, end = letter.start(), figure.end()
    before = normalised(text[max(start - _LONGEST_LEAD, 0) : start]).split()[-1:]
    if not NUMBER_WORDS.listed("price_leads").isdisjoint(before):
        return True
    word = None if letter[1] in NUMBER_WORDS.words("code_letters") else _WORD.match(text, end)
    if word and word[2] in NUMBER_WORDS.listed("price_tails" if word[1] else "glued_marks"):
        return True
    nearby = _LETTERED_AMOUNT.finditer(text, max(start - 2 * _LOOK_BACK, 0), end + 2 * _LOOK_BACK)
    return not _names_a_thing(text, start) and any(one[1] == letter[1] for one in nearby)


@cache
def _letter_mark() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/&.])(?<!\w-)({any_of(NUMBER_WORDS.words('letter_marks'))})({_SPACE}?)\Z")


def _lead(text: str, at: int, floor: int) -> tuple[int, str | None]:
    found = _LEAD.search(text, max(floor, at - _LONGEST_LEAD), at)
    found = None if found and _IN_A_CODE.match(text, found.start()) else found
    mark = found[1] if found else ""
    typed = (
        mark.upper() if _HAS_A_SEPARATOR.match(text, at) else mark
    )  # "rm 1,200" is money, and "rm 12" a room.
    is_lowered = found and mark in NUMBER_WORDS.words("lower_case_marks") and (found[2] or mark[-1] == ".")
    if found and (is_lowered or _leads(typed)) and text[found.start() - 1 : found.start()] not in ("/", "_"):
        # "USD-2291", "AWG24" and "RS485" are codes.
        is_rare = mark.isupper() and not found[2] and mark not in NUMBER_WORDS.words("everyday_codes")
        is_rare = is_rare and not _WRITTEN_AS_MONEY.match(text, at)
        if not (mark.isalpha() and (text[found.end(1)] == "-" or is_rare or ends_a_firm(text, found.end(1)))):
            which = mark == "$" and _WHICH_DOLLAR.search(text, max(floor, found.start() - 4), found.end(1))
            return (which.start(), which[0]) if which and currency_code(which[0]) else (found.start(), mark)
    is_fraction = text[at - 1 : at] == "." and text[max(at - 2, 0) : at - 1] in ("", " ")
    return at - is_fraction, None


def _leads(mark: str) -> bool:
    """Whether a word before a figure is its currency. A name is not, as in "won 5 bids"."""
    code = currency_code(mark)
    if code is None or is_wordlike(mark):
        return False
    is_code = mark.upper().replace("Đ", "D") == code
    return not mark[0].isalpha() or mark[-1] in "$¥" or is_code or (mark[0].isupper() and mark[0] == "R")


def _scales(text: str, end: int, *, marked: bool) -> int:
    """Follow "2 triệu 500 nghìn", "2tr5" and "2 tấn rưỡi" to their end."""
    figure_end = end
    while word := _WORD.match(text, end) or _farther_scale(text, end):
        name = normalised(word[2])
        is_doubtful_scale = name in NUMBER_WORDS.meanings("doubtful_scales") and (
            marked or (name == "m" and not word[1]) or _trail(text, word.end(), "", scaled=True)[1]
        )
        is_area = name == "m" and text[word.end() : word.end() + 1] in ("2", "3", "²", "³")
        if (
            is_area
            or not (name in NUMBER_WORDS.meanings("scales") or is_doubtful_scale)
            or _opens_compound(text, word)
        ):
            break
        end = _with_tail(text, word.end())
    half = _half().match(text, end)
    return half.end() if half and (end == figure_end or not half[1]) else end


def _farther_scale(text: str, end: int) -> re.Match[str] | None:
    """A scale in full after a hyphen or a line break: "$1.5-million"."""
    word = _FARTHER_WORD.match(text, end)
    return (
        word
        if word and word[2].islower() and normalised(word[2]) in NUMBER_WORDS.listed("scales_in_full")
        else None
    )


def _with_tail(text: str, end: int) -> int:
    if tail := _TAIL.match(text, end):
        return tail.end()
    tail = _SPACED_TAIL.match(text, end)
    if tail is None:
        return end
    word = normalised(tail[2] or "")
    goes_on = (
        not word
        or word in NUMBER_WORDS.meanings("scales")
        or word in NUMBER_WORDS.listed("after_an_amount")
        or currency_code(word)
    )
    return tail.end(1) if goes_on else end


def _trail(text: str, end: int, figure: str, *, scaled: bool) -> tuple[int, str | None]:
    found = _TRAIL.match(text, end)
    if found is None:
        code = _CODE_IN_BRACKETS.match(text, end)
        return (code.end(), code[1]) if code and is_plain_code(code[1]) else (end, None)
    if found[2] in "%％":
        return found.end(2), "%"
    is_small = not scaled and figure.isdigit() and len(figure) < 4
    for last in (5, 4, 3, 2):
        mark, mark_end = text[found.start(2) : found.end(last)], found.end(last)
        if normalised(mark) in NUMBER_WORDS.meanings("percent"):
            return mark_end, "%"
        if not currency_code(mark) or is_wordlike(mark):
            continue
        # In "12 $4.50" and "12 USD 4.50" the mark is the next figure's.
        following = _OWN_FIGURE.match(text, mark_end)
        is_the_next_ones = following and (len(following[0]) == 1 or is_small)
        if mark.lower() in NUMBER_WORDS.listed("leading_marks") and _NEXT_FIGURE.match(text, mark_end):
            break
        is_days = mark in ("d", "D") and len(figure) < 3 and not scaled
        is_a_word = is_days or (is_small and _opens_compound(text, _WORD.match(text, end)))
        if not (is_the_next_ones or is_a_word):
            return mark_end, mark
    return end, None


def _opens_compound(text: str, word: re.Match[str] | None) -> bool:
    following = word and _WORD.match(text, word.end())
    return bool(
        word
        and following
        and normalised(text[word.start(2) : following.end()]) in NUMBER_WORDS.listed("compounds")
    )


@cache
def _half() -> re.Pattern[str]:
    return re.compile(
        rf"( ?{_LETTERS})?? (?:{NUMBER_WORDS.pattern('halves')})\b| ?[½¼¾‰]| [13]/[24](?![\d/])"
    )


def with_hedges(text: str, amount: Amount, floor: int) -> Amount:
    before = _hedge_before().search(text, max(floor, amount.start - _LONGEST_HEDGE), amount.start)
    if before and not _is_another_word(text, before, floor):
        amount = amount._replace(start=before.start())
    after = _hedge_after().match(text, amount.end)
    return amount._replace(end=after.end(), kept_end=after.end()) if after else amount


def _is_another_word(text: str, hedge: re.Match[str], floor: int) -> bool:
    """Whether the hedge is a name ("chi Thanh Tam 15 bo"), or an unaccented unit ("20 tam 150.000")."""
    if "\n" in hedge[0] and (not hedge[0].islower() or _ITEM_NUMBER.match(text, hedge.end())):
        return True
    is_a_name = is_in_a_name(text, hedge.start(), hedge.start() + len(hedge[0].rstrip(": \r\n")))
    return is_a_name or (
        hedge.start() - floor <= 1 < floor
        and hedge[0].lower()[:-1] in NUMBER_WORDS.words("hedges_like_units")
    )


def with_range(text: str, low: Amount, floor: int) -> Amount:
    link = _link().match(text, low.end)
    if link is None:
        return low
    high = amount_at(text, link.end(), link.end("link"))
    is_tight = link["link"] in "-–—~"
    before = f" {normalised(text[max(low.start - _LOOK_BACK, 0) : low.start]).rpartition(chr(10))[2]}"
    start, word = low.start, link["link"].strip().lower()
    last_word = before.rstrip().rpartition(" ")[2]
    spread = _TIGHT_SPREAD if is_tight else _LOOSE_SPREAD
    if word.isalpha() and last_word in NUMBER_WORDS.listed("sure_range_openers"):
        spread = _ANY_SPREAD
    elif (
        word in NUMBER_WORDS.listed("range_links")
        and low.mark
        and high.mark
        and last_word not in NUMBER_WORDS.listed("bounds")
    ):
        spread = _TIGHT_SPREAD
    is_either = word in NUMBER_WORDS.listed("alternatives") and _ascends(high, low, spread)
    if high.start != link.end("link") or not (is_either or _ascends(low, high, spread)):
        return low
    if word in NUMBER_WORDS.listed("range_closers"):
        opener = next(
            (one for one in NUMBER_WORDS.listed("range_openers") if before.endswith(f" {one} ")), None
        )
        if opener is None:
            return low
        start = max(start - len(opener) - 1, floor)
    elif not is_tight and (
        before.endswith(f" {word} ") or any(f" {one} " in before for one in NUMBER_WORDS.listed("changes"))
    ):
        return low
    return high._replace(start=start, mark=high.mark or low.mark)


def _ascends(low: Amount, high: Amount, spread: int) -> bool:
    if (low.mark and high.mark and low.mark != high.mark) or (low.mark == "%") > (high.mark == "%"):
        return False
    if low.scaled and high.scaled:
        return True
    one, other = _size(low), _size(high)
    return one is not None and other is not None and one < other <= one * spread


def _size(amount: Amount) -> Decimal | None:
    return read_figure(amount.figure).value if amount.figure.isascii() else None


@cache
def _hedge_before() -> re.Pattern[str]:
    hedges = NUMBER_WORDS.pattern("hedges")
    return re.compile(rf"(?:\b(?:{hedges})(?::? {{0,2}}|{WRAP})|[~≈] ?)\Z", re.IGNORECASE)


@cache
def _hedge_after() -> re.Pattern[str]:
    after, closing = NUMBER_WORDS.pattern("hedges_after"), NUMBER_WORDS.pattern("hedges_at_the_end")
    # One word that opens a line, such as "something", is as likely the start of a sentence.
    phrases = (one for one in NUMBER_WORDS.listed("hedges_after") if " " in one)
    wrapped = "|".join(sorted(f"(?: |{WRAP})".join(map(re.escape, one.split())) for one in phrases))
    return re.compile(
        rf"(?: |{WRAP})(?-i:{wrapped})\b|"
        rf" ?(?:{after})\b| \((?:{closing})\.?\)| (?:{closing})\b(?!\.? ?[\d$€£\0]| [A-Z]{{3}} ?\d)"
        rf"|\+(?! ?(?:[\d$€£]|(?:{NUMBER_WORDS.pattern('taxes')})\b))",
        re.IGNORECASE,
    )


@cache
def _link() -> re.Pattern[str]:
    links = NUMBER_WORDS.pattern("range_links", "range_closers")
    return re.compile(rf"(?P<link>[-–—~]| [-–~] | [-–~]|[-–~] | (?:{links}) )(?:[$€£]|[A-Z]{{3}} )?(?=\d)")
