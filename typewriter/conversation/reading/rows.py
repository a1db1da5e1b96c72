"""Read one row where it is plainly put: "20 boxes of hinges at 15,000". The rest is for the model."""

from collections.abc import Sequence
from itertools import dropwhile, groupby

from typewriter.catalogue.types import Field, Kind
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.sorts import is_plainly
from typewriter.mentions.mention import Form

Cells = dict[Field, list[Piece]]

_LINKS = ("is", "to", "at", "times", "join", "with", "of", "keep")
_LEADS = (*_LINKS, "add", "set", "filler", "article", "instead", "also", "row", "relative", "closer", "only")
_LONGEST_COUNT = 3  # digits; a bare figure with more is likelier a price


def cells_of(given: Sequence[Piece], table: Field) -> Cells | None:
    columns = [column for column in table.fields.values() if column.draftable and not column.fields]
    worded = [column for column in columns if column.kind in (Kind.TEXT, Kind.NAME)]
    pieces = _past_the_verb(given)
    cells, spent = _figures(pieces, columns)
    runs = [list(run) for is_spent, run in groupby(pieces, key=spent.__contains__) if not is_spent]
    names = [name for run in runs if (name := _name_in(run, pieces, columns))]
    if (
        not worded
        or len(names) != 1
        or any(one.is_pause or (one.mention and one.mention.mark not in (None, "%")) for one in names[0])
    ):
        return None
    return cells | {min(worded, key=lambda one: ("item" not in one.roles, not one.required)): names[0]}


def _past_the_verb(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Whatever stands before "add" is no part of the row."""
    first = next((at for at, piece in enumerate(pieces) if piece.is_figure), len(pieces))
    verbs = [at for at in range(first) if pieces[at].means("add")]
    return pieces[verbs[0] + 1 :] if verbs and verbs[0] < len(pieces) - 1 else pieces


def _figures(pieces: Sequence[Piece], columns: list[Field]) -> tuple[Cells, set[Piece]]:
    cells: Cells = {}
    spent: set[Piece] = set()
    unit = next((column for column in columns if column.kind is Kind.UNIT), None)
    # Those that say what they are come first, so that a size in the item's name is not taken for a count.
    for place in (_by_label, _by_position):
        for at, piece in enumerate(pieces):
            open_ = [column for column in columns if column not in cells and is_plainly(column, piece)]
            fitting = place(pieces, at, open_, spent) if open_ and piece not in spent else []
            if len(fitting := [column for column in fitting if column.required] or fitting) != 1:
                continue
            cells[fitting[0]] = [piece]
            spent.update(words := _with_its_words(pieces, at, fitting[0]))
            if (
                unit
                and fitting[0].kind is Kind.QUANTITY
                and (named := [one for one in words if one.means("unit")])
            ):
                cells[unit] = named
    return cells, spent


def _by_label(pieces: Sequence[Piece], at: int, columns: list[Field], spent: set[Piece]) -> list[Field]:
    mention, following = pieces[at].mention, pieces[at + 1 : at + 2]
    lead = [one for one in pieces[max(at - 2, 0) : at] if one.fields or not one.means("is", "filler")][-1:]
    if at > 2 and pieces[at - 3].is_pause and pieces[at - 2].fields:  # ", mỗi xe 1.200.000"
        lead = [pieces[at - 2]]
    if cued := [
        column for column in columns if any(column in one.fields and one not in spent for one in lead)
    ]:
        return cued
    if mention is None or not pieces[at].is_number:
        return columns if mention is None or mention.form is Form.DATE else []
    counts = [column for column in columns if column.kind is Kind.QUANTITY]
    others = [column for column in columns if column not in counts]
    is_times = any(one.means("times") for one in lead)
    is_each = any(one.fields and one.means("closer") for one in following)
    if mention.mark or mention.per or is_each or (is_times and at > 1 and pieces[at - 2].is_number):
        return others
    is_first = all(one.means(*_LEADS) or one.is_mark for one in pieces[:at])
    if is_first or is_times:
        return counts
    is_counted = any(one.means("unit") for one in following)
    return others if any(one.means("at") for one in lead) and not is_counted else []


def _by_position(pieces: Sequence[Piece], at: int, columns: list[Field], spent: set[Piece]) -> list[Field]:
    """After the item's name, a count comes before a price."""
    rest = [piece for piece in pieces[at + 1 :] if piece not in spent and not piece.is_mark]
    has_unit = bool(rest) and rest[0].means("unit")
    is_in_the_name = any(piece.is_free or piece.means("unit") for piece in rest[has_unit:])
    counts = [column for column in columns if column.kind is Kind.QUANTITY]
    if not pieces[at].is_number or (is_in_the_name and (at or counts)):
        return []
    is_small, is_last = len(pieces[at].text) <= _LONGEST_COUNT, not any(piece.is_number for piece in rest)
    if counts and (has_unit or is_small or not is_last or counts == columns):
        return counts
    is_a_price = is_last and not has_unit and not (is_small and any(one.is_number for one in spent))
    return [column for column in columns if column not in counts] if is_a_price else []


def _with_its_words(pieces: Sequence[Piece], at: int, column: Field) -> list[Piece]:
    words = [*dropwhile(lambda one: column not in one.fields, pieces[max(at - 2, 0) : at]), pieces[at]]
    following, mention = list(pieces[at + 1 : at + 4]), pieces[at].mention
    if mention and mention.per:
        ends = (count for count, one in enumerate(following, 1) if mention.per.endswith(one.text))
        return words + following[: next(ends, 0)]
    if following and (following[0].means("unit") or column in following[0].fields):
        is_per_unit = column.kind is Kind.MONEY and any(one.word_class == "UNIT" for one in following[1:2])
        return words + following[: 1 + is_per_unit]
    return words


def _name_in(run: list[Piece], pieces: Sequence[Piece], columns: list[Field]) -> list[Piece]:
    """A name may open or end with a word that means something else too, unless the clause does."""
    if not any(
        piece.is_free
        or piece.echoes
        or piece.is_figure
        or (piece.fields and not piece.senses and set(piece.fields).isdisjoint(columns))
        for piece in run
    ):
        return []
    leads = _LEADS if run[0] is pieces[0] else ("of", "for", "times", "is", "relative")
    ends = (
        (*_LINKS, "closer", "also", "indefinite")
        if run[-1] is pieces[-1] or run[-1].is_pause
        else (*_LINKS, "on")
    )
    while len(run) > 1 and (run[0].is_mark or run[0].rows is not None or run[0].means(*leads)):
        run = run[1:]
    while len(run) > 1 and (
        run[-1].is_mark
        or run[-1].means(*ends, "article")
        or any(one in run[-1].fields for one in columns if one.kind is not Kind.TEXT)
    ):
        run = run[:-1]
    return run
