"""Work out a number that is written with words, wholly or in part.

>>> [str(spelt_out(text)) for text in ("twenty-five", "hai mươi lăm", "2tr5", "1 tỷ 200 triệu")]
['25', '25', '2500000', '1200000000']
"""

import re
from decimal import Decimal
from functools import cache

from typewriter.values.figures import read_figure
from typewriter.values.folding import spelt
from typewriter.values.number_vocabulary import any_of, listed, meanings

_MOST_PIECES = 24


def power_of(word: str) -> int | None:
    """The power of ten that a word in lower case stands for, if it can."""
    power = meanings("scales").get(word) or meanings("doubtful_scales").get(word)
    return int(power) if power else None


def pieces_of(text: str) -> list[str]:
    return _piece().findall(spelt(text))


def spelt_out(text: str) -> Decimal | None:
    """The likely value, or None where a word is not part of a number or the words are out of order."""
    pieces = pieces_of(text)
    if not pieces or len(pieces) > _MOST_PIECES:
        return None
    terms: list[Decimal] = []  # from the largest down; the number is their sum
    step = Decimal(1)  # the last scale
    for at, piece in enumerate(pieces):
        count = _count(piece, after_count=at > 0 and power_of(pieces[at - 1]) is None)
        if count is not None:
            if at == len(pieces) - 1 and at and power_of(pieces[at - 1]) and step >= 100:
                count = _tail(piece, count, step)
            if terms and not _fits_after(terms[-1], count):
                return None
            terms.append(count)
        elif power := power_of(piece):
            step = Decimal(10**power)
            smaller = [term for term in terms if term < step] or terms or [Decimal(1)]
            terms = [*terms[: len(terms) - len(smaller)], sum(smaller, Decimal(0)) * step]
        elif piece in listed("halves") and terms:
            terms.append(step / 2)
        elif piece not in listed("word_links"):
            return None
    total = sum(terms, Decimal(0))
    return Decimal(f"{total.normalize():f}") if terms else None


def _count(piece: str, *, after_count: bool) -> Decimal | None:
    if "0" <= piece[0] <= "9":
        return read_figure(piece.lstrip("0") or "0" if piece.isdigit() else piece).value
    if after_count and power_of(piece):  # "hai muoi" is twenty, and "muoi hai" twelve
        return None
    count = meanings("counts").get(piece)
    return Decimal(count) if count else None


def _tail(piece: str, count: Decimal, step: Decimal) -> Decimal:
    """Digits straight after a scale go on as its decimals: 2tr5 is 2.5 million."""
    return count * step / 10 ** len(piece) if piece.isdigit() and len(piece) <= 3 else count


def _fits_after(term: Decimal, count: Decimal) -> bool:
    """Whether the count only fills zeros of the term before it: "twenty five" does, "two five" does not."""
    return bool(term) and count < 10 ** int(term.normalize().as_tuple().exponent)


@cache
def _piece() -> re.Pattern[str]:
    return re.compile(rf"[0-9]+(?:[.,][0-9]+)*|(?:{any_of(listed('halves'))})\b|[^\W\d]+|[^\w\s-]")
