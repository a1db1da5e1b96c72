"""Tables and plain text for the terminal, in one style."""

from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from typewriter.support.display import visible


def plain(text: str, style: str = "") -> Text:
    """Text that neither rich nor the terminal will act on."""
    return Text(visible(text), style=style)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str | Text]], *, numeric: Collection[int] = ()
) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        # Folded, because an amount cut short by an ellipsis reads as another amount.
        drawn.add_column(plain(heading), justify="right" if index in numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in row))
    return drawn
