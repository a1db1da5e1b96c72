"""Read one row where it is plainly put: "20 boxes of hinges at 15,000". The rest is for the model."""

from collections.abc import Sequence
from itertools import groupby

from typewriter.catalogue.types import Field, Kind
from typewriter.conversation.reading.pieces import VERBS, Piece
from typewriter.conversation.reading.prose import trimmed
from typewriter.conversation.reading.sorts import is_plainly
from typewriter.mentions.mention import Form

Cells = dict[Field, list[Piece]]

_EDGES = (
    *VERBS,
    "filler",
    "article",
    "instead",
    "is",
    "to",
    "at",
    "times",
    "also",
    "join",
    "with",
    "row",
    "relative",
    "closer",
)


def cells_of(pieces: Sequence[Piece], table: Field) -> Cells | None:
    columns = [column for column in table.fields.values() if column.draftable and not column.fields]
    item = item_column(table)
    cells: Cells = {}
    spent: set[Piece] = set()
    # Those that say what they are first, so that a size in the item's name is not taken for a count.
    for is_sure in (True, False):
        for at, piece in enumerate(pieces):
            if piece.is_figure and piece not in spent:
                free = [column for column in columns if column not in cells and is_plainly(column, piece)]
                if (
                    column := _labelled(pieces, at, free)
                    if is_sure
                    else _by_position(pieces, at, free, spent)
                ):
                    cells[column] = [piece]
                    spent.update(_with_its_words(pieces, at, column))
                    _take_unit(pieces[at + 1 : at + 2], column, columns, cells)
    runs = [_name_in(list(run)) for is_spent, run in groupby(pieces, key=spent.__contains__) if not is_spent]
    names = [run for run in runs if run]
    if item is None or len(names) != 1 or any(_is_a_sum(piece) or piece.is_pause for piece in names[0]):
        return None
    return cells | {item: names[0]}


def item_column(table: Field) -> Field | None:
    worded = [one for one in table.fields.values() if one.draftable and one.kind in (Kind.TEXT, Kind.NAME)]
    return min(worded, key=lambda one: ("item" not in one.roles, not one.required), default=None)


def _labelled(pieces: Sequence[Piece], at: int, columns: list[Field]) -> Field | None:
    piece, mention = pieces[at], pieces[at].mention
    before = [one for one in pieces[max(at - 2, 0) : at] if not one.means("is", "filler") or one.fields][-1:]
    after = list(pieces[at + 1 : at + 2])
    is_first = all(one.means(*_EDGES) or one.is_mark for one in pieces[:at])
    choices = [column for column in columns if any(column in one.fields for one in before)]
    if not choices and piece.is_number and mention:
        if (
            mention.mark
            or mention.per
            or any(one.means("at") for one in before)
            or any(one.fields and one.means("closer") for one in after)
        ):
            choices = [column for column in columns if column.kind is not Kind.QUANTITY]
        elif is_first or any(one.means("times") for one in before):
            choices = [column for column in columns if column.kind is Kind.QUANTITY]
    elif not choices and (mention is None or mention.form is Form.DATE):
        choices = columns
    return _foremost(choices)


def _by_position(pieces: Sequence[Piece], at: int, columns: list[Field], spent: set[Piece]) -> Field | None:
    """After the item's name, a count comes before a price."""
    if not pieces[at].is_number or (at and pieces[at - 1].end == pieces[at].start):
        return None
    rest = [piece for piece in pieces[at + 1 :] if piece not in spent and not piece.is_mark]
    has_unit = bool(rest) and rest[0].means("unit")
    later_counts = any(piece.means("unit") for piece in rest[1:])
    if later_counts or any(piece.is_free for piece in rest[has_unit:]):
        return None
    counts = [column for column in columns if column.kind is Kind.QUANTITY]
    is_large = len(pieces[at].text) > 3 and not has_unit
    if counts and (
        has_unit or len(counts) == len(columns) or not is_large or any(one.is_number for one in rest)
    ):
        return _foremost(counts)
    is_last = not has_unit and not any(piece.is_number for piece in rest)
    return (
        _foremost([column for column in columns if column not in counts])
        if is_last and (is_large or not spent)
        else None
    )


def _foremost(columns: list[Field]) -> Field | None:
    required = [column for column in columns if column.required] or columns
    return required[0] if len(required) == 1 else None


def _with_its_words(pieces: Sequence[Piece], at: int, column: Field) -> list[Piece]:
    words, mention = [pieces[at]], pieces[at].mention
    words += [one for one in pieces[max(at - 2, 0) : at] if column in one.fields]
    following = list(pieces[at + 1 : at + 4])
    if mention and mention.per:
        return (
            words
            + following[
                : next((n + 1 for n, one in enumerate(following) if one.text in mention.per.split()[-1:]), 0)
            ]
        )
    if following and (following[0].means("unit") or column in following[0].fields):
        is_per_unit = column.kind is Kind.MONEY and len(following) > 1 and following[1].word_class == "UNIT"
        words += following[: 1 + is_per_unit]
    return words


def _take_unit(following: Sequence[Piece], column: Field, columns: list[Field], cells: Cells) -> None:
    unit = next((one for one in columns if one.kind is Kind.UNIT), None)
    if unit and column.kind is Kind.QUANTITY and following and following[0].means("unit"):
        cells[unit] = list(following)


def _name_in(run: list[Piece]) -> list[Piece]:
    while run and (_is_an_edge(run[0]) or run[0].is_mark):
        run = run[1:]
    while run and (_is_an_edge(run[-1]) or run[-1].is_mark):
        run = run[:-1]
    return trimmed(run)


def _is_an_edge(piece: Piece) -> bool:
    return piece.means(*_EDGES) or piece.rows is not None


def _is_a_sum(piece: Piece) -> bool:
    return bool(piece.mention and piece.mention.mark)
