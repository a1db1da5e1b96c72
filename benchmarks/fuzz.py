"""Hold the readers, the scan, the files and a whole draft to their promises, on mangled input."""

import argparse
import re
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from random import Random
from time import process_time
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from benchmarks.mangling import mangled, mangled_bytes, mangled_lines
from benchmarks.measuring import ROOT, TODAY, cases
from benchmarks.sample_files import WRITERS, named
from typewriter import (
    Catalogue,
    Draft,
    UnreadableFile,
    draft,
    edit,
    preview,
    read_date,
    read_file,
    read_number,
)
from typewriter.languages import LANGUAGES
from typewriter.text.layout import Layout
from typewriter.text.text import Text
from typewriter.text.tokens import mentions_of
from typewriter.values.numbers.in_words import spelt_out
from typewriter.values.numbers.spelling import amount_in_words

_LOCALES = (None, None, None, "vi_VN", "en_US", "en_IN", "de_CH", "fr_FR", "ar_EG", "ja_JP")
_DAYS = (TODAY, TODAY, date(2028, 2, 29), date.min, date.max)
_CURRENCIES = (None, "VND", "VND", "USD", "GBP", "KWD", "JPY")
_OPERANDS = ("0", "1", "100", "0.0001", "9" * 28)
_PASTED_INTO = ("payment_request", "purchase_order", "cash_receipt", "goods_receipt_note", "quotation")
_ELEMENT_TEXT = re.compile(r"(?<=>)[^<>\n]+(?=</)")
_MOST_SECONDS = 1
_BAD_MARKUP = (
    ExpatError,
    KeyError,
    ValueError,
)  # what a parser raises into our frames, or an attribute lacks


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


def _draft(text: str, random: Random, **options: Any) -> Draft:
    made = draft(text, today=random.choice(_DAYS), locale=random.choice(_LOCALES), **options)
    for source in made.sources.values():
        quoted = text if source.index is None else made.context[source.index]
        assert source.quote == quoted[source.start : source.end], "quotes are the text's"
    assert Draft.from_json(made.to_json()) == made, "survives JSON"
    assert preview(made).html
    return made


def _expression(text: str, random: Random) -> None:
    made = _draft(text, random)
    shown = {issue.path for issue in preview(made).issues}
    for issue in made.issues:
        if issue.code in ("qualified", "conflict"):
            assert issue.path in shown, "the question reaches the preview"
        for offer in issue.suggestions:
            if isinstance(offer.value, Decimal):
                assert read_number(offer.text, random.choice(_LOCALES)).value == offer.value, "reads back"
                edit(made, {issue.path: offer})


def _in_words(text: str, random: Random) -> None:
    value = spelt_out(text)
    assert value is None or (value.is_finite() and value >= 0), "a number or nothing"
    _number(text, random)
    figures = f"{value or 1250:,}"
    request = random.choice((text, f"{figures} ({text})", f"{figures} VND\n{text}", f"{text}, ${figures}"))
    _draft(request, random, doc_type="payment_request")


def _layout(text: str, random: Random) -> None:
    is_request = random.random() < 0.3
    plain = Layout(text, is_request=is_request).string
    assert all(new == old or new.isspace() for old, new in zip(text, plain, strict=True)), "nothing moves"
    assert list(filter(str.isdigit, plain)) == list(filter(str.isdigit, text)), "no digit is lost"
    request, context = (text, []) if is_request else ("From this", [text])
    _draft(request, random, context=context, doc_type=random.choice(_PASTED_INTO))


def _file(file: tuple[str, bytes], _: Random) -> None:
    name, data = file
    try:
        text = read_file(named(name, data))
    except UnreadableFile as error:
        if not str(error).startswith(name):
            raise
        # Whatever a library raises is reported as damage. What our own code raises is a fault.
        if cause := error.__cause__:
            frames = traceback.extract_tb(cause.__traceback__)
            if str(ROOT / "typewriter") in frames[-1].filename and not isinstance(cause, _BAD_MARKUP):
                raise cause from None
    else:
        assert text.strip().encode(), "has text that can be written"
        assert not {"\r", "\0"} & set(text), "is plain text"


def _e_invoice(text: str, random: Random) -> None:
    for invoice in Text(text).e_invoices.all:
        assert all(invoice.start <= one.start <= one.end <= invoice.end for one in invoice.values), (
            "inside it"
        )
    _draft("From this", random, context=[text], doc_type=random.choice(list(Catalogue.builtin())))


def _texts(samples: str, topics: tuple[str, ...], random: Random) -> Iterator[str]:
    """Variations on a file in tests/cases."""
    return mangled([case["text"] for case in cases(samples)], topics, random)


def _expressions(random: Random) -> Iterator[str]:
    samples = [case["text"] for name in ("traps", "traps-1", "traps-2") for case in cases(name)]
    for text in mangled(samples, ("ledger", "numbers"), random):
        # An empty, a tiny or a huge operand is where arithmetic breaks.
        yield re.sub(r"\d+", lambda found: random.choice((*_OPERANDS, *[found[0]] * 20)), text)


def _amounts_in_words(random: Random) -> Iterator[str]:
    def amount() -> Decimal:
        digits = "".join(random.choices("0000112455789", k=random.randint(1, 15)))
        return Decimal(digits).scaleb(-random.choice((0, 0, 0, 2)))

    samples = [
        amount_in_words(amount(), random.choice(_CURRENCIES), language) for language in [*LANGUAGES] * 200
    ]
    return mangled(samples, ("numbers",), random)


def _pasted_texts(random: Random) -> Iterator[str]:
    pasted = (case for name in ("pasted", "pasted-2") for case in cases(name))
    samples = [text for case in pasted for text in case.get("context") or [case["text"]]]
    return (mangled_lines(text, samples, random) for text in mangled(samples, ("layout",), random))


def _files(random: Random) -> Iterator[tuple[str, bytes]]:
    samples = [(f"sample.{suffix}", write(3)) for suffix, write in WRITERS.items()]
    while True:
        name, data = random.choice(samples)
        yield name, mangled_bytes(data, random)


def _e_invoices(random: Random) -> Iterator[str]:
    samples = [path.read_bytes() for path in sorted(ROOT.glob("tests/files/samples/*.xml"))]
    while True:
        sample = random.choice(samples)
        yield mangled_bytes(sample, random).decode(errors="surrogateescape")
        # Sound markup with odd values gets past the parser, to the arithmetic.
        yield _ELEMENT_TEXT.sub(
            lambda found: random.choice((*_OPERANDS, "", "-1", *[found[0]] * 40)), sample.decode()
        )


class _Target(NamedTuple):
    hold: Callable[[Any, Random], object]
    inputs: Callable[[Random], Iterator[Any]]


TARGETS = {
    "numbers": _Target(_number, partial(_texts, "numbers", ("numbers",))),
    "dates": _Target(_date, partial(_texts, "dates", ("dates",))),
    "scan": _Target(_scan, partial(_texts, "drafting", ("numbers", "dates"))),
    "draft": _Target(_draft, partial(_texts, "drafting", ("numbers", "dates", "classes", "corrections"))),
    "expressions": _Target(_expression, _expressions),
    "words": _Target(_in_words, _amounts_in_words),
    "layout": _Target(_layout, _pasted_texts),
    "files": _Target(_file, _files),
    "e-invoices": _Target(_e_invoice, _e_invoices),
}


def _fuzz(target: _Target, seconds: float, random: Random) -> tuple[int, dict[str, Any]]:
    """How many texts were tried, and the shortest that showed each fault."""
    texts = target.inputs(random)
    faults: dict[str, Any] = {}
    tried, deadline = 0, process_time() + seconds
    while (started := process_time()) < deadline:
        text, tried = next(texts), tried + 1
        try:
            target.hold(text, random)
            assert process_time() - started < _MOST_SECONDS, "ends soon"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            faults[fault] = min(faults.get(fault, text), text, key=lambda one: len(ascii(one)))
    return tried, faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in TARGETS]:
        parser.error(f"there is no target {unknown[0]!r}; choose from {', '.join(TARGETS)}")
    found = False
    for name in options.targets or TARGETS:
        tried, faults = _fuzz(TARGETS[name], options.seconds, Random(options.seed))
        print(f"{name}: {tried:,} texts from seed {options.seed}, {len(faults)} faults", flush=True)
        for fault, text in faults.items():
            print(f"  {fault}: {text!a:.2000}", flush=True)
        found = found or bool(faults)
    return int(found)


if __name__ == "__main__":
    sys.exit(main())
