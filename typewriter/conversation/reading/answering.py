"""Read a follow-up together with the one before it, where that left a question open."""

from dataclasses import replace

from typewriter.answers import Change, Quote
from typewriter.catalogue import Catalogue
from typewriter.conversation.reading.clauses import Clause
from typewriter.conversation.reading.cutting import pieces_of
from typewriter.conversation.reading.outcome import Reading
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.reader import LONGEST, read_clauses
from typewriter.conversation.reading.splitting import clauses_of
from typewriter.mentions.scan import scan


def read_as_an_answer(text: str, outline: Outline, catalogue: Catalogue) -> Reading | None:
    """After "make it 30", "the hinges" says where. After "change the hinges", "30" says to what."""
    draft = outline.draft
    both, cut = f"{draft.text}\n{text}", len(draft.text) + 1
    if not outline.is_waiting or len(scan(both).tokens) > LONGEST:
        return None
    pieces = pieces_of(both, outline.language, outline, catalogue)
    asked = _only_clause([piece for piece in pieces if piece.end < cut])
    answer = _only_clause([piece for piece in pieces if piece.start >= cut])
    if asked is None or answer is None or answer.verb is not None:
        return None
    if not (answer.figures or answer.free):
        joined = Clause([*answer.pieces, *asked.pieces], asked.rejected)
    elif not (asked.figures or asked.free or answer.targets) and asked.verb != "drop":
        label = [piece for piece in asked.pieces if piece in asked.targets or piece.means("set")]
        joined = Clause([*label, Piece(answer.pieces[0].tokens, {"is"}), *answer.pieces])
    else:
        return None
    reading = read_clauses(both, [joined], outline, catalogue)
    if reading.unclear or reading.fresh or not reading.changes:
        return None
    changes = [_in_its_own_turn(change, text, cut, len(draft.context)) for change in reading.changes]
    return Reading(text, changes, is_labelled=True)


def _only_clause(pieces: list[Piece]) -> Clause | None:
    clauses = [clause for clause in clauses_of(pieces) if not clause.is_idle or clause.verb]
    return clauses[0] if len(clauses) == 1 else None


def _in_its_own_turn(change: Change, text: str, cut: int, earlier: int) -> Change:
    start = change.quote.start or 0
    if change.clears:
        return replace(change, quote=Quote(text))
    quote = replace(change.quote, start=start - cut) if start >= cut else replace(change.quote, index=earlier)
    return replace(change, quote=quote)
