"""`read_number` beside price-parser and Babel: how fast, and how often silently wrong."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from statistics import median
from time import perf_counter
from typing import Any

from babel.numbers import NumberFormatError, parse_decimal
from price_parser import Price

from benchmarks.measuring import ROOT, cases, lines_of, print_table
from typewriter import read_number

_PRICES = ROOT.parent / "shared" / "outside" / "prices.jsonl"
_VERDICTS = ("right", "rightly refused", "refused", "silently wrong")

Reader = Callable[[str, str | None], Decimal | None]


def _babel(text: str, locale: str | None) -> Decimal | None:
    try:
        return parse_decimal(text, (locale or "en_US").replace("-", "_"), strict=True)
    except NumberFormatError:
        return None


_READERS: dict[str, Reader] = {
    "`read_number`": lambda text, locale: read_number(text, locale).value,
    "price-parser": lambda text, _: Price.fromstring(text).amount,
    "Babel, strict": _babel,
}


def _verdict(read: Reader, case: dict[str, Any]) -> str:
    value, expected = read(case["text"], case.get("locale")), case["value"] and Decimal(case["value"])
    if value is None:
        return "rightly refused" if expected is None else "refused"
    return "right" if value == expected else "silently wrong"


def _print_verdicts(title: str, numbers: list[dict[str, Any]]) -> None:
    counts = {name: Counter(_verdict(read, case) for case in numbers) for name, read in _READERS.items()}
    rows = ([name, *(count[verdict] for verdict in _VERDICTS)] for name, count in counts.items())
    print_table(f"{len(numbers)} {title}", ["reader", *_VERDICTS], rows)


def _microseconds(read: Callable[[str], object], text: str) -> float:
    """By the wall clock, since asking for the CPU time takes a good part of one reading."""
    started = perf_counter()
    read(text)
    return (perf_counter() - started) * 1e6


def _print_speed(texts: list[str]) -> None:
    contenders = {"price-parser": Price.fromstring, "`read_number`": read_number}
    for read in contenders.values():
        read("about 7 euros")
    rounds = [[_microseconds(read, text) for read in contenders.values()] for text in texts]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print_table(
        f"{len(texts)} distinct shop prices, each timed once",
        ["reader", "median µs", "ratio"],
        (
            (name, f"{time:.1f}", f"{time / medians[0]:.2f}×")
            for name, time in zip(contenders, medians, strict=True)
        ),
    )


def main() -> None:
    if _PRICES.exists():
        prices = lines_of(_PRICES)
        _print_speed(list(dict.fromkeys(price["text"] for price in prices)))
        _print_verdicts("shop prices from price-parser's tests", prices)
    else:
        print("\nThe shop prices are skipped: ../shared/outside/prices.jsonl is absent.")
    _print_verdicts("numbers from tests/cases/numbers.jsonl", cases("numbers"))


if __name__ == "__main__":
    main()
