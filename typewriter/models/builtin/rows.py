"""Group a table's cells, found one by one, into rows."""

from collections.abc import Sequence
from itertools import pairwise

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.languages.punctuation import Break
from typewriter.models.builtin.beam import UNSURE, Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.support.limits import TABLE_ROWS
from typewriter.values.units import measure_named

_NO_STRAY = 0.85
_LONGEST_JOINER = 2  # tokens between two items of a list: ", and"
_PARTS_ROWS = {Break.COMMA: 1, Break.SENTENCE: 3, Break.SEMICOLON: 4, Break.LINE: 5}  # A joiner counts 2.
_JOINERS = frozenset({"CONJUNCTION", "+"})


def split_rows(cells: Sequence[Tag], sentence: Sentence) -> list[Sequence[Tag]]:
    """The cells by row. Where a column recurs, a row began at the strongest break since its last cell."""
    cuts = [0]
    last_seen: dict[int, int] = {}
    for at, cell in enumerate(cells):
        # A row may say its unit twice: "320 bags in the books, 317 bags counted".
        if sentence.slots.all[cell.slot].field.kind is Kind.UNIT:
            continue
        is_next = last_seen.get(cell.slot) == at - 1 and cell.start - cells[at - 1].end <= _LONGEST_JOINER
        if is_next and sentence.slots.all[cell.slot].field.repeated:
            last_seen[cell.slot] = at
            continue
        if (previous := last_seen.get(cell.slot, -1)) >= cuts[-1]:
            cuts.append(max(range(previous + 1, at + 1), key=lambda cut: _strength(cut, cells, sentence)))
        last_seen[cell.slot] = at
    return [cells[start:end] for start, end in pairwise([*cuts, len(cells)])]


def without_strays(rows: list[Sequence[Tag]], sentence: Sentence) -> list[Sequence[Tag]]:
    """The rows, less any beside whole ones that has only unsure words, or only figures."""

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
    """Whether a partial row is only a remark, as "no bags this time" and "the lime didn't come" are."""
    is_denied = (
        sentence.text.is_negated(row[0].start)
        or "NEGATION" in sentence.classes[row[0].start : row[-1].end + 1]
    )
    figures = sum(sentence.slots.all[cell.slot].field.kind in NUMERIC for cell in row)
    # A count with its price is a row whatever its words, and is kept for a person to name.
    return figures < 2 and (is_denied or min(cell.odds for cell in row) < _NO_STRAY)


def with_items(rows: list[Sequence[Tag]], sentence: Sentence) -> list[Sequence[Tag]]:
    """The rows, each with its unit taken for the item where it has no other: "150 microchips".

    A listed unit is so taken only beside rows that name goods and have no unit: "6 chairs and 2 kegs".
    """
    kinds = [{sentence.slots.all[cell.slot].field.kind for cell in row} for row in rows]
    named = [own for own in kinds if Kind.TEXT in own]
    counts_things = bool(named) and not any(Kind.UNIT in own for own in named)
    return [_with_an_item(row, sentence, counts_things=counts_things) for row in rows]


def _with_an_item(row: Sequence[Tag], sentence: Sentence, *, counts_things: bool) -> Sequence[Tag]:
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
    name, word = sentence.classes[unit.end - 1], sentence.words[unit.end - 1]
    is_a_thing = counts_things and Kind.MONEY in kinds and name == "UNIT" and not measure_named(word)
    if item is None or (name in ("UNIT", "DURATION") and not is_a_thing):
        return row
    return [cell._replace(slot=item) if cell is unit else cell for cell in row]


def with_shared_rates(rows: list[Sequence[Tag]], sentence: Sentence) -> list[Sequence[Tag]]:
    """The rows, each with a rate that stands apart after them all, where only rows have a field for it."""
    slots = sentence.slots.all
    if len(rows) < 2 or (rate := slots[rows[-1][-1].slot].field).kind is not Kind.PERCENT or not rate.like:
        return rows
    *others, last = (tag for row in rows for tag in row)
    is_apart = others[-1].end <= sentence.text.clause_at(last.start).start
    has_a_home = any(slot.field.like == rate.like and not slot.table for slot in slots)
    if not is_apart or has_a_home or any(tag.slot == last.slot for tag in others):
        return rows
    # It may be meant for the last alone, so the others ask.
    return [*([*row, last._replace(odds=UNSURE)] for row in rows[:-1]), rows[-1]]


def _strength(cut: int, cells: Sequence[Tag], sentence: Sentence) -> tuple[int, bool, int]:
    """How likely a row is to begin at this cell."""
    between = slice(cells[cut - 1].end, cells[cut].start)
    is_joined = not _JOINERS.isdisjoint(sentence.classes[between])
    strongest = max(2 * is_joined, _PARTS_ROWS.get(max(sentence.text.breaks[between], default=Break.NONE), 0))
    opens_like_the_first = cells[cut].slot == cells[0].slot
    return strongest + 2 * opens_like_the_first, opens_like_the_first, cut
