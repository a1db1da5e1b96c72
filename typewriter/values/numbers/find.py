"""Find the numbers in running text, and the codes, phone numbers and addresses that only look like them.

>>> [(one.form.value, one.wording) for one in find_numbers("PO-118: 12 x about $4.50, call 0912 345 678")]
[('code', 'PO-118'), ('number', '12'), ('number', 'about $4.50'), ('phone', '0912 345 678')]
"""

import re
from collections.abc import Iterator
from functools import cache

from typewriter.languages import GUARD_WORDS, NUMBER_WORDS, any_of
from typewriter.languages.folding import unaccented
from typewriter.values.identifiers.find import EMAIL, identifier_at, phone_at
from typewriter.values.identifiers.postings import posted_accounts
from typewriter.values.mention import Form, Mention, blank_out
from typewriter.values.numbers.containers import container_after
from typewriter.values.numbers.extent import WRAP, Amount, amount_at, with_hedges, with_range
from typewriter.values.numbers.in_words import find_number_words
from typewriter.values.units import unit_names

_DIGIT = re.compile(r"\d")
_CODE_AFTER = re.compile(r"[^\W_]+(?:(?:[-/_]|\.(?=\d)|(?<=\d),(?=\d))[^\W_]+)*")
_JOINED = re.compile(r"[-/_]?[^\W_]|[.,]\d")
_GLUED_WORD = re.compile(r"(-?)([^\W\d_]+[23]?)(?![-_]?\d|[^\W_])")
_PER_WORD = re.compile(r"/ ?1? ?([^\W\d_]++)[23]?(?![-/_]?\d)")
_NO_CENTS = re.compile(r"(?<=\d)/[-=](?!\w)")  # "5,800/="
_LONGEST_CODE = 60
_LONGEST_SIGN = 20  # characters, with the word that leads up to it
_SUFFIXES = ("A", "B", "C", "D", "E", "G", "T")  # "12A" is a house or a size


def find_numbers(text: str) -> list[Mention]:
    """The mentions in an NFC text that has NULs in place of its dates."""
    mentions = (
        [_whole(Form.EMAIL, text, *found.span()) for found in EMAIL.finditer(text)] if "@" in text else []
    )
    text = blank_out(text, mentions)
    figures = list(_with_digits(text))
    return [*mentions, *figures, *find_number_words(blank_out(text, figures))]


def _with_digits(text: str) -> Iterator[Mention]:
    floor, accounts = 0, posted_accounts(text)
    while digit := _DIGIT.search(text, floor):
        at = digit.start()
        if account := accounts.get(at):
            mention = _whole(Form.NUMBER, text, at, account.end)
        elif identifier := identifier_at(text, at, floor):
            mention = _whole(identifier[0], text, *identifier[1])
        else:
            mention = _phone(text, at, floor) or _number(text, at, floor) or _code(text, at, floor)
        if mention.form is not Form.CODE or mention.wording.lower() not in unit_names():  # "m2"
            yield mention
        floor = mention.end


def _whole(form: Form, text: str, start: int, end: int) -> Mention:
    return Mention(form, start, end, text[start:end], text[start:end])


def _phone(text: str, at: int, floor: int) -> Mention | None:
    span = phone_at(text, at, floor)
    return _whole(Form.PHONE, text, *span) if span and _starts_cleanly(text, span[0], floor) else None


def _code(text: str, at: int, floor: int) -> Mention:
    start = at
    while start > max(floor, at - _LONGEST_CODE) and _extends_code(text, start):
        start -= 1
    if floor and start == floor and container_after(text, floor):  # The "x" of "2x40HC" is no part of it.
        start = at
    after = _CODE_AFTER.match(text, at)
    return _whole(Form.CODE, text, start, after.end() if after else at + 1)


def _extends_code(text: str, start: int) -> bool:
    letter, earlier = text[start - 1], text[max(start - 3, 0) : start - 1]
    if letter == ".":
        return earlier.isalpha() and earlier.isupper() and earlier not in NUMBER_WORDS.words("code_labels")
    return letter.isalnum() or (letter in "-/_" and earlier[-1:].isalnum())


def _number(text: str, at: int, floor: int) -> Mention | None:
    amount = amount_at(text, at, floor)
    has_zeros = len(amount.figure) > 2 and amount.figure[0] == "0" and amount.figure[1].isdigit()
    if has_zeros or not (_starts_cleanly(text, amount.start, floor) or _is_surely_money(text, amount)):
        return None
    amount = with_hedges(text, with_range(text, amount, floor), floor)
    if not _ends_cleanly(text, amount):
        return None
    start = amount.start - _has_minus(text, amount.start, floor)
    if sign := _sign_in_words().search(text, max(floor, start - _LONGEST_SIGN), start):
        start = sign.start(1)
    is_a_code = amount.mark is not None and amount.mark.isalpha()
    per = None if amount.mark == "%" else _per(text, amount.end)
    closing = _NO_CENTS.match(text, amount.end)
    return Mention(
        Form.NUMBER,
        start,
        closing.end() if closing else amount.end,
        text[start : amount.end],
        text[start : amount.kept_end].removeprefix(f"{amount.mark} " if is_a_code else ""),
        amount.mark,
        per,
    )


def _starts_cleanly(text: str, start: int, floor: int) -> bool:
    if start <= floor or not _extends_code(text, start):
        return True
    # "x12", and the price of "12x40,000"
    return text[start - 1] in "xX" and (start - 1 == floor or not text[start - 2].isalnum())


def _is_surely_money(text: str, amount: Amount) -> bool:
    """Whether it is an amount although it is glued to a word: "toner-450.000đ"."""
    return amount.mark is not None and (
        not text[amount.start - 1].isalnum() or not text[amount.start].isalnum()
    )


def _has_minus(text: str, start: int, floor: int) -> bool:
    """Whether a minus sign stands before it. A dash that opens a line is a bullet."""
    return (
        start - 2 >= floor
        and text[start - 1] in "-−–"
        and text[start - 2] in ' \t\u00a0([:=,;|"“'
        and not _opens_line(text, start - 1)
    )


@cache
def _sign_in_words() -> re.Pattern[str]:
    """The pattern of a sign in words where a value is due. "Siêu âm" is a scan, and "900 minus 200" a sum."""
    leads, signs = NUMBER_WORDS.pattern("before_a_sign"), NUMBER_WORDS.pattern("signs")
    return re.compile(rf"(?:\b(?:{leads})|[:=]) ({signs}) \Z", re.IGNORECASE)


def _opens_line(text: str, at: int) -> bool:
    before = text[max(at - 20, 0) : at].rstrip(" \t")
    return not before or before[-1] == "\n"


def _ends_cleanly(text: str, amount: Amount) -> bool:
    end = amount.end
    if not _JOINED.match(text, end) or _times().match(text, end) or (amount.mark and text[end] in "-/"):
        return True
    if container_after(text, end) or (
        text[end] == "-" and text[end + 1].isalpha() and not amount.figure.isdigit()
    ):
        return True
    if per := _PER_WORD.match(text, end):
        return per[1].islower() or unaccented(per[1]) in unit_names()
    word = _GLUED_WORD.match(text, end)
    if (
        word and word[0] in NUMBER_WORDS.meanings("hundredths") and len(amount.figure.partition(".")[0]) < 3
    ):  # "85p"
        return True
    is_a_suffix = word and word[2] in _SUFFIXES and (word[2] != "T" or amount.figure.isdigit())  # not "11.5T"
    return word is not None and (
        (unaccented(word[2]) in unit_names() and not is_a_suffix) or (bool(word[1]) and word[2].islower())
    )


def _per(text: str, end: int) -> str | None:
    found = _per_unit().match(text, end)
    if found is None:
        return None
    for unit in (found["one"] + found["two"], found["one"]):
        if unaccented(unit) in unit_names():
            return unit
    return found["one"] if found["slash"] and found["slash"] != " / " else None


@cache
def _per_unit() -> re.Pattern[str]:
    links = any_of(GUARD_WORDS.listed("per_words") | {"1"})
    slashes, sure = GUARD_WORDS.pattern("like_a_slash"), GUARD_WORDS.pattern("sure_per_words")
    return re.compile(
        rf"(?:(?P<slash> ?/ ?(?:1 ?)?| (?:{slashes}) )| (?:{links}) "
        rf"|{WRAP}(?:/ ?|(?-i:{sure}) )|(?: ?/| (?:{sure})){WRAP})"
        r"(?P<one>[^\W\d_]+[23]?)(?P<two>(?: [^\W\d_]+)?)",
        re.IGNORECASE,
    )


@cache
def _times() -> re.Pattern[str]:
    """The "x" of "12x40,000" or "12x", and not that of a size such as "40x80"."""
    marks = any_of(NUMBER_WORDS.words("glued_marks"))
    return re.compile(rf"[xX](?:(?![^\W_])|(?!\d{{1,3}}(?!\d|{marks}|[.,]\d))\d[\d.,]*+(?![xX]|[cm]?m\b))")
