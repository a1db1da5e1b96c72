"""Write output and errors, so that nothing in a user's text acts on the terminal."""

import io
import sys
from typing import TYPE_CHECKING

from typewriter.support.display import visible

if TYPE_CHECKING:
    from rich.console import RenderableType


def use_utf8() -> None:
    """Write UTF-8, so that Vietnamese survives a pipe that defaults to ASCII or a Windows code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def complain(message: str) -> None:
    print(f"Error: {visible(message)}", file=sys.stderr)


def show(*blocks: "RenderableType") -> None:
    """Print the blocks with a blank line between them."""
    from rich.console import Console  # Slow to import, and --json does without it.

    # Where no screen sets a width, a value stays on one line, for grep.
    width = None if sys.stdout.isatty() else 160
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    for index, block in enumerate(blocks):
        if index:
            console.print()
        console.print(block)
