"""The requests in a batch file: one a line, as plain text or as JSON Lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from typewriter.support.text_files import NOT_TEXT, is_undecoded, numbered_lines

_OPTIONS = ("doc_type", "locale", "today", "context")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_JSON_OBJECT = re.compile(r'\{\s*"')


@dataclass(frozen=True, slots=True)
class Request:
    line: int
    text: str = field(repr=False)  # the whole line, where it has a fault
    options: dict[str, Any] = field(default_factory=dict, repr=False)
    unused_keys: tuple[str, ...] = ()
    fault: str | None = None


def requests_in(path: Path) -> Iterator[Request]:
    """A request for each line that is not blank, so that a bad line moves no draft after it."""
    is_json = True if path.suffix.lower() in _JSON_SUFFIXES else None
    for number, line in numbered_lines(path):
        if is_json is None:
            is_json = bool(_JSON_OBJECT.match(line))
        if is_undecoded(line):
            yield Request(number, line, fault=NOT_TEXT)
        else:
            yield _from_json(number, line) if is_json else Request(number, line)


def _from_json(number: int, line: str) -> Request:
    try:
        given = json.loads(line)
    except (ValueError, RecursionError):
        return Request(number, line, fault="not JSON. JSON Lines has one whole object on each line.")
    members = given if isinstance(given, dict) else {"text": given}
    if not isinstance(members.get("text"), str):
        return Request(number, line, fault='not a string, or an object with a string under "text".')
    return Request(
        number,
        members["text"],
        options={key: members[key] for key in _OPTIONS if members.get(key) is not None},
        unused_keys=tuple(key for key in members if key not in ("text", *_OPTIONS)),
    )
