"""The most awkward inputs that the limits let in. Fails if one raises, or takes over 3 seconds."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from benchmarks.measuring import TODAY, print_table, seconds
from benchmarks.orders import DOC_TYPE, OPENING, order
from typewriter import Catalogue, InputTooLarge, SaveRefused, check_draft, draft, preview, validate_for_save
from typewriter.support.limits import CONTEXT_CHARACTERS, CONTEXT_TEXTS, REQUEST_CHARACTERS

_MOST_SECONDS = 3
_MOST_ROWS = 2_000
# Each is repeated until the text is full. A {} counts up, so that no cache can help.
FILLINGS = {
    "digits": "1234567890",
    "spaced digits": "1 ",
    "numbers": "{} ",
    "amounts": "${}, ",
    "commas": ",",
    "digits and commas": "1,",
    "brackets": "([{{",
    "capitalised words": "Orla Timber ",
    "single letters": "a B ",
    "one long word": "a",
    '"and"': "and ",
    "combining marks": "\u0301\u0323",
    "decomposed letters": "e\u0323\u0302 ",
    "number words": "two hundred and hai mươi ",
    "scales": "{} triệu ",
    "dates": "1/2 to 3 May - ",
    "cue words": "supplier deposit total VAT due giao ",
    "commands": "draft, pay and send it? ",
    "corrections": "{}, no, sorry, I mean ",
    "type names": " ".join(doc_type.label for doc_type in Catalogue.builtin().values()) + " ",
    "line breaks": "\n",
    "table cells": "a|1|2\n",
    "spaces": " ",
}
_ENTRIES = ("`draft`", "`check_draft`", "`preview`", "`validate_for_save`")
_REQUEST, _PAYLOAD = order(3)


def _filled(filling: str, size: int, first: int = 1) -> str:
    pieces, numbers = [], count(first)
    while size > 0:
        pieces.append(filling.format(next(numbers))[:size])
        size -= len(pieces[-1])
    return "".join(pieces)


def _admit(payload: dict[str, Any]) -> None:
    with suppress(SaveRefused):
        validate_for_save(payload, doc_type=DOC_TYPE, today=TODAY)


def _times(text: str, payload: dict[str, Any], context: list[str]) -> list[float]:
    """Preview and the gate get both the draft and the payload, and the slower of the two counts."""
    drafts = []

    def drafting() -> None:
        with suppress(InputTooLarge):  # for more rows than a table may have
            drafts.append(draft(text, doc_type=DOC_TYPE, context=context, today=TODAY))

    def admitting() -> None:
        with suppress(SaveRefused):
            validate_for_save(drafts[0])

    # Each call gets a text of its own, since the last few scans are remembered.
    pinned = seconds(drafting)
    with suppress(InputTooLarge):
        pinned = max(pinned, seconds(draft, text[:-1], context=[one[1:] for one in context], today=TODAY))
    checking = seconds(check_draft, text[:-2], payload, DOC_TYPE, context=[one[2:] for one in context])
    showing = seconds(lambda: preview(payload, doc_type=DOC_TYPE, today=TODAY).html)
    saving = seconds(_admit, payload)
    if drafts:
        showing, saving = (
            max(showing, seconds(lambda: preview(drafts[0]).html)),
            max(saving, seconds(admitting)),
        )
    return [pinned, checking, showing, saving]


def _as_request(filling: str) -> list[float]:
    text = _filled(filling, REQUEST_CHARACTERS - len(OPENING) - 2)
    payload = {"supplier": text, "total": text, "delivery_date": text, "lines": _PAYLOAD["lines"]}
    return _times(f"{OPENING}: {text}", payload, [])


def _as_context(filling: str, texts: int) -> list[float]:
    size = CONTEXT_CHARACTERS // texts
    context = [f"{at:02} {_filled(filling, size - 3, at * size)}" for at in range(texts)]
    return _times(_REQUEST, order(20)[1], context)


def _as_rows(between: str) -> list[float]:
    return _times(*order(_MOST_ROWS, between), [])


def _as_everything(filling: str) -> list[float]:
    """The rows are looked for in the context, since the request does not hold them."""
    request = f"{OPENING}: {_filled(filling, REQUEST_CHARACTERS - len(OPENING) - 2)}"
    text, payload = order(_MOST_ROWS)
    return _times(request, payload, [_filled(filling, CONTEXT_CHARACTERS - len(text)), text])


_Trial = Callable[[str], list[float]]
_SHAPES: dict[str, tuple[_Trial, dict[str, str]]] = {
    "a request of 50,000 characters": (_as_request, FILLINGS),
    "1,000,000 characters of context in one text": (partial(_as_context, texts=1), FILLINGS),
    "the same in 100 texts": (partial(_as_context, texts=CONTEXT_TEXTS), FILLINGS),
    "2,000 rows": (_as_rows, {"a row a line": "\n", "all on one line": ", "}),
    "all three limits at once": (_as_everything, FILLINGS),
}


def _rows(too_slow: list[str]) -> Iterator[list[str]]:
    for shape, (trial, fillings) in _SHAPES.items():
        times = {name: trial(filling) for name, filling in fillings.items()}
        too_slow += [f"{shape}: {name}" for name in times if max(times[name]) > _MOST_SECONDS]
        worst = [max((times[name][at], name) for name in times) for at in range(len(_ENTRIES))]
        yield [shape, *(f"{time:.2f} ({name})" for time, name in worst)]


def main() -> None:
    _times(_REQUEST, _PAYLOAD, [])  # Starting up is another section's business.
    too_slow: list[str] = []
    title = f"Seconds for the slowest of {len(FILLINGS)} fillings (limit: {_MOST_SECONDS})"
    print_table(title, ["input", *_ENTRIES], _rows(too_slow))
    if too_slow:
        sys.exit("\nToo slow:\n" + "\n".join(too_slow))


if __name__ == "__main__":
    main()
