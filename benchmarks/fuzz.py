"""Hold the readers, the scan and a whole draft to their promises, on mangled text."""

import argparse
import sys
import traceback
import unicodedata
from collections.abc import Callable
from datetime import date
from random import Random
from time import process_time
from typing import NamedTuple

from benchmarks.mangling import mangled
from benchmarks.measuring import TODAY, cases
from typewriter import Draft, draft, preview, read_date, read_number
from typewriter.text.text import Text
from typewriter.text.tokens import mentions_of

_LOCALES = (None, None, None, "vi_VN", "en_US", "en_IN", "de_CH", "fr_FR", "ar_EG", "ja_JP")
_DAYS = (TODAY, TODAY, date(2028, 2, 29), date.min, date.max)
_MOST_SECONDS = 1


def _number(text: str, random: Random) -> None:
    reading = read_number(text, random.choice(_LOCALES))
    assert (reading.value is None) != (reading.reason is None), "a value or a reason"
    if reading.value is not None:
        typed = "".join(str(unicodedata.decimal(letter)) for letter in text if letter.isdecimal())
        assert int(typed) == int("".join(map(str, reading.value.as_tuple().digits))), "the digits as typed"
    for suggestion in reading.suggestions:
        assert read_number(suggestion.text, random.choice(_LOCALES)).value == suggestion.value, "reads back"
    reading.to_json()


def _date(text: str, random: Random) -> None:
    reading = read_date(text, random.choice(_DAYS), random.choice(_LOCALES))
    assert (reading.value is None) != (reading.reason is None), "a value or a reason"
    for suggestion in reading.suggestions:
        assert read_date(suggestion.text, TODAY, random.choice(_LOCALES)).value == suggestion.value, (
            "reads back"
        )


def _scan(text: str, _: Random) -> None:
    scanned, position = Text(text), 0
    for token in scanned.tokens:
        assert position <= token.start <= token.end <= len(text), "in order, and inside the text"
        assert not text[position : token.start].strip(), "nothing is skipped"
        position = token.end
    assert not text[position:].strip(), "nothing is skipped"
    assert all(mention.start < mention.end for mention in scanned.mentions), "no mention is empty"
    assert list(scanned.mentions) == mentions_of(text), "both ways to find mentions agree"


def _draft(text: str, random: Random) -> None:
    made = draft(text, today=random.choice(_DAYS), locale=random.choice(_LOCALES))
    assert all(one.quote == text[one.start : one.end] for one in made.sources.values()), (
        "quotes are the text's"
    )
    assert Draft.from_json(made.to_json()) == made, "survives JSON"
    assert preview(made).html


class _Target(NamedTuple):
    hold: Callable[[str, Random], None]
    samples: str  # a file in tests/cases
    topics: tuple[str, ...]


_TARGETS = {
    "numbers": _Target(_number, "numbers", ("numbers",)),
    "dates": _Target(_date, "dates", ("dates",)),
    "scan": _Target(_scan, "drafting", ("numbers", "dates")),
    "draft": _Target(_draft, "drafting", ("numbers", "dates", "classes", "corrections")),
}


def _fuzz(target: _Target, seconds: float, random: Random) -> tuple[int, dict[str, str]]:
    """How many texts were tried, and the shortest that showed each fault."""
    texts = mangled([case["text"] for case in cases(target.samples)], target.topics, random)
    faults: dict[str, str] = {}
    tried, deadline = 0, process_time() + seconds
    while (started := process_time()) < deadline:
        text, tried = next(texts), tried + 1
        try:
            target.hold(text, random)
            assert process_time() - started < _MOST_SECONDS, "ends soon"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            faults[fault] = min(faults.get(fault, text), text, key=len)
    return tried, faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(_TARGETS)}")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in _TARGETS]:
        parser.error(f"there is no target {unknown[0]!r}; choose from {', '.join(_TARGETS)}")
    found = False
    for name in options.targets or _TARGETS:
        tried, faults = _fuzz(_TARGETS[name], options.seconds, Random(options.seed))
        print(f"{name}: {tried:,} texts from seed {options.seed}, {len(faults)} faults", flush=True)
        for fault, text in faults.items():
            print(f"  {fault}: {text!a}", flush=True)
        found = found or bool(faults)
    return int(found)


if __name__ == "__main__":
    sys.exit(main())
