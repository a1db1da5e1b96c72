"""Group a table's cells, found one by one, into rows."""

from collections.abc import Sequence
from itertools import pairwise

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.models.builtin.beam import Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.support.limits import TABLE_ROWS
from typewriter.text.token_features import LINE_BREAK

_NO_STRAY = 0.85
_BREAKS = {LINE_BREAK: 5, ";": 4, ".": 3, "CONJUNCTION": 2, "+": 2, ",": 1}


def split_rows(cells: Sequence[Tag], sentence: Sentence) -> list[Sequence[Tag]]:
    """A column that comes again means a new row, which began at the strongest break since its last cell."""
    cuts = [0]
    last_seen: dict[int, int] = {}
    for at, cell in enumerate(cells):
        # A row may say its unit twice: "320 bags in the books, 317 bags counted".
        if sentence.slots.all[cell.slot].field.kind is Kind.UNIT:
            continue
        if (previous := last_seen.get(cell.slot, -1)) >= cuts[-1]:
            cuts.append(max(range(previous + 1, at + 1), key=lambda cut: _strength(cut, cells, sentence)))
        last_seen[cell.slot] = at
    return [cells[start:end] for start, end in pairwise([*cuts, len(cells)])]


def without_strays(rows: list[Sequence[Tag]], sentence: Sentence) -> list[Sequence[Tag]]:
    """Beside whole rows, unsure words with no figure or figures with no words are likelier an aside."""

    def is_whole(row: Sequence[Tag]) -> bool:
        kinds = {sentence.slots.all[cell.slot].field.kind for cell in row}
        return not (kinds.isdisjoint(NUMERIC) or kinds.isdisjoint({Kind.TEXT, Kind.NAME, Kind.IDENTIFIER}))

    if len(rows) > TABLE_ROWS:  # A run of bare figures is no table, and is not refused as one.
        return [row for row in rows if is_whole(row) and _has_a_word(row, sentence)]
    if not any(map(is_whole, rows)):
        return rows
    return [row for row in rows if is_whole(row) or not _is_an_aside(row, sentence)]


def _has_a_word(row: Sequence[Tag], sentence: Sentence) -> bool:
    return any(word.isalpha() for cell in row for word in sentence.words[cell.start : cell.end])


def _is_an_aside(row: Sequence[Tag], sentence: Sentence) -> bool:
    """As "no bags this time" and "the lime didn't come" are."""
    nearby = sentence.classes[max(row[0].start - 3, 0) : row[-1].end + 1]
    figures = sum(sentence.slots.all[cell.slot].field.kind in NUMERIC for cell in row)
    # A count with its price is a row whatever its words, and is kept for a person to name.
    return figures < 2 and ("NEGATION" in nearby or min(cell.odds for cell in row) < _NO_STRAY)


def with_an_item(row: Sequence[Tag], sentence: Sentence) -> Sequence[Tag]:
    """In "150 microchips", a word that is in no list of units, with nothing else named, is the item."""
    slots = sentence.slots.all
    kinds = [slots[cell.slot].field.kind for cell in row]
    if Kind.TEXT in kinds or Kind.UNIT not in kinds:
        return row
    unit = row[kinds.index(Kind.UNIT)]
    items = (
        at
        for at, slot in enumerate(slots)
        if slot.table == slots[unit.slot].table and "item" in slot.field.roles
    )
    item = next(items, None)
    if item is None or sentence.classes[unit.end - 1] in ("UNIT", "DURATION"):
        return row
    return [cell._replace(slot=item) if cell is unit else cell for cell in row]


def _strength(cut: int, cells: Sequence[Tag], sentence: Sentence) -> tuple[int, bool, int]:
    between = sentence.classes[cells[cut - 1].end : cells[cut].start]
    strongest = max((_BREAKS.get(name, 0) for name in between), default=0)
    opens_like_the_first = cells[cut].slot == cells[0].slot
    return strongest + 2 * opens_like_the_first, opens_like_the_first, cut
