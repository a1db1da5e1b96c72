"""Write a sentence's rows again, with other cells and in another layout."""

import random
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import Formatter

from training.corpus import FOLDER, Example, Mark, language_of

_LAYOUTS = tomllib.loads((FOLDER / "row_layouts.toml").read_text("utf-8"))
_COLUMNS = frozenset({"description", "quantity", "unit", "unit_price"})


class Rows:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        self._cells: dict[tuple[str, str], list[str]] = defaultdict(list)
        for example in filter(_has_plain_rows, examples):
            language = language_of(example.text)
            for mark in example.marks:
                if mark.in_row:
                    self._cells[language, mark.field].append(example.text[mark.start : mark.end])

    def laid_out_again(self, example: Example) -> Example:
        if not _has_plain_rows(example):
            return example
        chance, language = self._chance, language_of(example.text)
        cells = [mark for mark in example.marks if mark.in_row]
        sort = "priced" if any(mark.field == "unit_price" for mark in cells) else "counted"
        layout, link = chance.choice(_LAYOUTS[language][sort]), chance.choice(_LAYOUTS[language]["links"])
        start, end = cells[0].start, cells[-1].end
        text, marks = example.text[:start], [mark for mark in example.marks if mark.end <= start]
        for row in range(chance.randint(1, 3)):
            text += link if row or (link[0] == "\n" and "\n" not in text) else ""
            for between, column, _, _ in Formatter().parse(layout):
                text += between
                if column:
                    cell = chance.choice(self._cells[language, column])
                    marks.append(Mark(column, True, len(text), len(text) + len(cell)))
                    text += cell
        shift = len(text) - end
        later = (mark for mark in example.marks if mark.start >= end)
        marks += [mark._replace(start=mark.start + shift, end=mark.end + shift) for mark in later]
        return replace(example, text=text + example.text[end:], marks=tuple(marks))


def _has_plain_rows(example: Example) -> bool:
    """Whether it lists goods, with no header fact among them and no word of the last row after them."""
    places = [at for at, mark in enumerate(example.marks) if mark.in_row]
    columns = {example.marks[at].field for at in places}
    if not ({"description", "quantity"} <= columns <= _COLUMNS and places[-1] - places[0] < len(places)):
        return False
    return example.text[example.marks[places[-1]].end :][:1] in ("", ",", ".", ";", "\n")
