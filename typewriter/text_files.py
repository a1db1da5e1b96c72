"""Read the text files that people hand us: UTF-8 with or without a BOM, or UTF-16, with any line ends."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from typewriter.errors import TypewriterError

_UNDECODED = re.compile(r"[\udc80-\udcff]")


class UnreadableFile(TypewriterError):
    """A file that is missing, or is not text."""


def read_text(path: Path) -> str:
    return "".join(_all_lines(path))


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. The file is streamed."""
    for number, line in enumerate(_all_lines(path), 1):
        # Files that were joined end to end have a BOM at each seam.
        if text := line.removeprefix("\ufeff").strip():
            yield number, text


def _all_lines(path: Path) -> Iterator[str]:
    number = 0
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(raw.peek(4)[:4])
            # A strict decoder fails a whole block at once, which would hide the line.
            with io.TextIOWrapper(raw, encoding, errors="surrogateescape") as lines:
                for number, line in enumerate(lines, 1):
                    if _UNDECODED.search(line):
                        raise UnreadableFile(
                            f"{path}, line {number}: not UTF-8 or UTF-16. Save the file as UTF-8."
                        )
                    yield line
    except OSError as error:
        raise UnreadableFile(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise UnreadableFile(f"{path}, after line {number}: broken UTF-16. Save the file as UTF-8.") from None
