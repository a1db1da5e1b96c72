"""Compare an amount in figures with the same amount in words."""

import re
from decimal import Decimal
from functools import cache

from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import Account, Figure
from typewriter.guards.ledger.working import Term
from typewriter.kinds import MONEY
from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import unaccented
from typewriter.payload.cells import Cell
from typewriter.values.currencies import currency_code
from typewriter.values.numbers.in_words import pieces_of, power_of, spelt_out

_REACH = 10  # tokens between the figure and the words
_LONGEST = 48
_LONGEST_NAME = 6  # words, of a currency
_SMALLEST = 20  # Less, with no currency, is a count: "$90 (two boxes)".
_FRACTION = re.compile(r"(?<![\d/])(\d{1,4}) ?/ ?(10{2,4})(?![\d/])")  # "50/100"


def check_words(account: Account, cell: Cell, figure: Figure, stated: Term) -> bool:
    """Question the cell where words beside it give another amount. Gives whether there are such words."""
    if not any(map(str.isdigit, figure.mention.wording)):
        return _check_figures(account, cell, figure)
    if (run := _words_beside(account, figure.at)) is None or (spelt := _amount_in(account, run)) is None:
        return False
    if spelt.value != stated.value:
        account.keep_as_typed(cell, "conflict", run, [stated, spelt])
        return True
    _explain(account, run)
    return False


def _check_figures(account: Account, cell: Cell, words: Figure) -> bool:
    """The same, where the model quoted the words. Figures that agree with them are the value."""
    for other in account.free(Kind.MONEY, range(words.at - _REACH, words.at + _REACH)):
        run = _words_beside(account, other.at)
        if not (other.term and run and words.at in run and (spelt := _amount_in(account, run))):
            continue
        reading = MONEY.parse(other.mention.wording, account.evidence, account.currency)
        if reading.value != spelt.value or reading.mark not in (None, account.currency):
            account.keep_as_typed(cell, "conflict", [*run, other.at], [other.term, spelt])
            return True
        cell.issues.clear()
        cell.put(reading.value)
        cell.set_source(account.source(other.at))
        cell.is_unread = False
        _explain(account, [*run, other.at])
        return True
    return False


def _explain(account: Account, tokens: range | list[int]) -> None:
    for at in tokens:
        if at in account.figures:
            account.figures[at].is_explained = True


def _words_beside(account: Account, at: int) -> range | None:
    """The tokens of the number words that follow a figure, or that it follows in brackets."""
    for start in range(at + 1, min(at + _REACH, account.size)):
        if _is_a_number_word(account, start):
            run = _run(account, start, 1)
            # One such word alone is as likely another: "van" is also "vạn".
            return (
                run
                if len(account.typed(start, run[-1]).split()) > 1 or account.word(start - 1) in "(:"
                else None
            )
        word = account.word(start)
        is_a_label = account.means(start, "in_words") or account.word_class(start) == "COPULA"
        if (word[0].isalnum() or word[0] == "<") and not (is_a_label or currency_code(word)):
            break
    if account.word(at - 1) == "(":
        end = next((end for end in range(at - 2, at - 6, -1) if _is_a_number_word(account, end)), None)
        return None if end is None else _run(account, end, -1)
    return None


def _run(account: Account, edge: int, step: int) -> range:
    last = edge
    for at in range(edge, edge + step * _LONGEST, step):
        if _is_a_number_word(account, at):
            last = at
        elif not _is_a_link(account, at):
            break
    if step > 0:
        last = _end_of_the_amount(account, last)
    return range(min(edge, last), max(edge, last) + 1)


def _end_of_the_amount(account: Account, last: int) -> int:
    """Its last token, past the currency's name and any part: "… Swiss francs and five centimes"."""
    if account.word(last + 1) in NUMBER_WORDS.meanings("hundredths"):
        return last + 1
    text = account.text
    if part := _part().match(text.string, text.tokens[last].end):
        return text.tokens_in(*part.span())[-1]
    ends = reversed(range(last + 1, min(last + 1 + _LONGEST_NAME, account.size)))
    return next((end for end in ends if currency_code(account.typed(last + 1, end))), last)


@cache
def _part() -> re.Pattern[str]:
    links, names = NUMBER_WORDS.pattern("part_links"), any_of(NUMBER_WORDS.meanings("hundredths"))
    in_words = rf"(?:(?:{any_of(_numerals())})[ -]){{1,3}}(?:{names})\b"
    # A fraction needs its "and": a bare 12/100 may be a house number.
    return re.compile(
        rf"(?: [^\s\d.,;:()]+){{0,{_LONGEST_NAME + 1}}}? (?:{in_words}|(?:{links}) {_FRACTION.pattern})",
        re.IGNORECASE,
    )


def _is_a_number_word(account: Account, at: int) -> bool:
    if not 0 <= at < account.size or any(map(str.isdigit, typed := account.text.tokens[at].text)):
        return False
    holder = account.holders.get(at)
    if holder and holder.field.kind is Kind.NAME and holder.field.required:
        return False
    return at in account.figures or (len(typed) > 1 and _is_a_numeral(account.word(at)))


def _is_a_numeral(word: str) -> bool:
    return word in _numerals() and word not in NUMBER_WORDS.listed("articles")


@cache
def _numerals() -> dict[str, str]:
    """Each number word, by any spelling. Beside a figure, even those that are other words without marks."""
    known = [*NUMBER_WORDS.meanings("counts"), *NUMBER_WORDS.meanings("scales")]
    return {unaccented(word): word for word in known} | {word: word for word in known}


def _is_a_link(account: Account, at: int) -> bool:
    word = account.word(at)
    if word == ",":  # "One thousand, two hundred" goes on, and "ninety dollars, two boxes" does not.
        return any(map(power_of, pieces_of(account.text.tokens[at - 1].text)[-1:]))
    if any(word in phrase.split() for phrase in NUMBER_WORDS.listed("no_hundreds")):
        return any(
            f"{account.word(start)} {account.word(start + 1)}" in NUMBER_WORDS.listed("no_hundreds")
            for start in (at - 1, at)
        )
    return word in ("-", *NUMBER_WORDS.listed("word_links")) or bool(word and currency_code(word))


def _amount_in(account: Account, run: range) -> Term | None:
    """What the words come to, with any hundredths after their currency."""
    typed = account.typed(run[0], run[-1])
    parts: list[list[str]] = [[]]
    for piece in pieces_of(_FRACTION.sub("", typed)):
        if _is_a_numeral(piece) or piece in NUMBER_WORDS.listed("word_links") | NUMBER_WORDS.listed("halves"):
            parts[-1].append(_numerals().get(piece, piece))
        elif piece.isalpha() and parts[-1]:
            parts.append([])
    whole, *rest = (spelt_out(" ".join(part)) for part in parts)
    if whole is None:
        return None
    is_money = len(parts) > 1 or _FRACTION.search(typed) or currency_code(account.word(run.stop) or "?")
    if not is_money and (
        whole < _SMALLEST or (account.word(run.stop).isalpha() and account.word_class(run.stop) == "UNIT")
    ):
        return None
    if fraction := _FRACTION.search(typed):
        return Term(whole + Decimal(fraction[1]) / int(fraction[2]), typed)
    has_cents = pieces_of(typed)[-1] in NUMBER_WORDS.meanings("hundredths")
    if not has_cents:
        return Term(whole, typed)
    # The last, since a currency's name may hold a number word: "zloty Ba Lan".
    cents = next(filter(None, reversed(rest)), None)
    return None if cents is None else Term(whole + cents / 100, typed)
