"""Find the rows that a follow-up points at by their place in the table."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.mentions.mention import Form
from typewriter.values.number_words import spelt_out


def with_row_numbers(pieces: list[Piece], outline: Outline | None) -> Iterator[Piece]:
    """One piece for "line 2", "the second one" and "dòng cuối"."""
    rows = next((rows for rows in outline.tables.values() if rows), []) if outline else []
    at, listing = 0, False
    while at < len(pieces):
        if count := _how_many(pieces[at : at + 3]):
            is_last = any(piece.ordinal == -1 for piece in pieces[at : at + 3])
            tokens = [token for piece in pieces[at : at + 3] for token in piece.tokens]
            yield Piece(tokens, rows=rows[-count:] if is_last else rows[:count])
            at += 3
            continue
        end, number = _row_number(pieces, at, listing=listing)
        if number is None:
            listing = listing and (pieces[at].means("join") or pieces[at].text == ",")
            yield pieces[at]
        else:
            tokens = [token for piece in pieces[at:end] for token in piece.tokens]
            chosen = rows[-1:] if number < 0 else rows[number - 1 : number]
            yield Piece(tokens, ordinal=number, rows=chosen)
            listing = True
        at = end


def _how_many(three: Sequence[Piece]) -> int | None:
    """The two of "last two lines" and of "2 dòng đầu"."""
    if len(three) == 3 and three[0].ordinal in (1, -1) and three[2].means("row"):
        return _count(three[1])
    return (
        _count(three[0])
        if len(three) == 3 and three[1].means("row") and three[2].ordinal in (1, -1)
        else None
    )


def _row_number(pieces: Sequence[Piece], at: int, *, listing: bool) -> tuple[int, int | None]:
    piece, rest = pieces[at], pieces[at + 1 : at + 3]
    if piece.ordinal and not piece.echoes:
        is_named = bool(rest) and (rest[0].means("row") or rest[0].tokens[0].bare == "one")
        stands_alone = not rest or rest[0].is_pause or rest[0].means("join", "to", "is", "closer")
        # "Drop the deposit first" and "First, …" point at no row.
        stands_alone &= (
            pieces[at - 1].means("article", "join")
            if at
            else all(one.means("closer") or one.is_mark for one in rest)
        )
        stands_alone &= not piece.senses
        if is_named or (stands_alone and not (piece.mention and piece.mention.form is Form.DATE)):
            return at + 1 + is_named, piece.ordinal
    if piece.means("row") or (piece.text == "#" and at == 0):
        skipped = int(bool(rest) and rest[0].means("filler") and not rest[0].is_figure and len(rest) > 1)
        if rest and (number := rest[skipped].ordinal or _count(rest[skipped])):
            following = pieces[at + 2 + skipped : at + 3 + skipped]
            if not any(one.senses == {"unit"} for one in following):
                return at + 2 + skipped, number
    is_listed = listing and (not rest or rest[0].is_pause or rest[0].means("join", "closer"))
    return at + 1, _count(piece) if is_listed and pieces[at - 1].means("join") else None


def _count(piece: Piece) -> int | None:
    token = piece.tokens[0]
    if token.mention and token.mention.form is Form.COUNT_WORD:
        number = spelt_out(token.text)
        return int(number) if isinstance(number, Decimal) else None
    return int(token.text) if token.text.isdecimal() and len(token.text) < 3 and piece.mention else None
