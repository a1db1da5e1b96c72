"""Read the text files that people hand us: UTF-8 with or without a BOM, or UTF-16, with any line ends."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from typewriter.errors import TypewriterError

NOT_TEXT = "not UTF-8 or UTF-16. Save the file as UTF-8."

_UNDECODED = re.compile(r"[\udc80-\udcff]")


class UnreadableFile(TypewriterError):
    """A file that is missing, or is not text."""


def read_text(path: Path) -> str:
    return "".join(line for _, line in _decoded(_all_lines(path), path))


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. The file is streamed."""
    return _decoded(numbered_lines(path), path)


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number, even where `is_undecoded` holds for it."""
    for number, line in _all_lines(path):
        # Files that were joined end to end have a BOM at each seam.
        if text := line.removeprefix("\ufeff").strip():
            yield number, text


def is_undecoded(line: str) -> bool:
    return _UNDECODED.search(line) is not None


def _decoded(lines: Iterator[tuple[int, str]], path: Path) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if is_undecoded(line):
            raise UnreadableFile(f"{path}, line {number}: {NOT_TEXT}")
        yield number, line


def _all_lines(path: Path) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(raw.peek(4)[:4])
            # A strict decoder fails a whole block at once, which would hide the line.
            with io.TextIOWrapper(raw, encoding, errors="surrogateescape") as lines:
                for number, line in enumerate(lines, 1):
                    yield number, line
    except OSError as error:
        raise UnreadableFile(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise UnreadableFile(f"{path}, after line {number}: broken UTF-16. Save the file as UTF-8.") from None
