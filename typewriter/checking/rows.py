"""Witness: does each row hold its own figures, and is none there twice?"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.checking.annotated_text import AnnotatedText, PlacedValue
from typewriter.checking.objections import STRONG, Objection


def muddled_rows(annotated: AnnotatedText) -> Iterator[Objection]:
    heads: dict[str, PlacedValue] = {}  # by row: the words that say what it is
    columns = defaultdict(list)
    for value in annotated.values:
        record, member = value.cell.record, value.cell.field
        if record.table is None or member.repeated:
            continue
        if member.kind in (Kind.TEXT, Kind.NAME):
            heads.setdefault(record.path, value)
        elif member.kind in NUMERIC:
            columns[record.table, member.name].append(value)
    if not (heads or columns):
        return
    said = Counter(token.unaccented for token in annotated.tokens)
    yield from _repeats(annotated, list(heads.values()), said)
    if annotated.withdrawn:  # A corrected figure stands wherever the correction does.
        return
    for cells in columns.values():
        # Only what is said once, and for one row, has a place that is sure.
        uses = Counter(cell.start for cell in cells)
        pairs = [(heads[cell.cell.record.path], cell) for cell in cells if cell.cell.record.path in heads]
        yield from _crossings(
            [
                (head, cell)
                for head, cell in pairs
                if uses[cell.start] == _times(annotated, head, said) == _times(annotated, cell, said) == 1
            ]
        )


def _times(annotated: AnnotatedText, value: PlacedValue, said: Counter[str]) -> int:
    """How often, at most, the text holds a value's words."""
    return min(said[token.unaccented] for token in annotated.tokens[value.start : value.end])


def _repeats(
    annotated: AnnotatedText, heads: Sequence[PlacedValue], said: Counter[str]
) -> Iterator[Objection]:
    """An objection for each row that is there more often than the text names it."""
    copies: Counter[tuple[object, ...]] = Counter()
    for head in heads:
        record = head.cell.record
        row = (record.table, *(str(cell.value) for cell in record.leaves()))
        copies[row] += 1
        if copies[row] > _times(annotated, head, said):
            yield head.objection(STRONG, "twice")._replace(path=record.path)


def _crossings(pairs: Sequence[tuple[PlacedValue, PlacedValue]]) -> Iterator[Objection]:
    """An objection for each figure that is out of its rows' order, if that also puts it further off."""
    pairs = sorted(pairs, key=lambda pair: pair[0].start)
    in_order = sorted((cell for _, cell in pairs), key=lambda cell: cell.start)
    moved = [(head, cell, due) for (head, cell), due in zip(pairs, in_order, strict=True) if cell is not due]
    if sum(abs(cell.start - head.start) - abs(due.start - head.start) for head, cell, due in moved) > 0:
        yield from (cell.objection(STRONG, "misplaced") for _, cell, _ in moved)
