"""What a follow-up says only to point with: the old value, or a row's number."""

from collections.abc import Iterator

from typewriter.catalogue import Catalogue
from typewriter.conversation.editor import DraftEditor
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.parse import LONGEST_FOLLOW_UP
from typewriter.follow_ups.references import holders
from typewriter.follow_ups.tag_phrases import pieces_of
from typewriter.values.mention import Span


def asides_in(editor: DraftEditor, outline: Outline, catalogue: Catalogue) -> Iterator[Span]:
    """For the answer check, which would take each for a fact that did not arrive."""
    text = editor.evidence.request
    if len(text.tokens) > LONGEST_FOLLOW_UP:
        return
    taken = _taken(editor)
    for piece in pieces_of(text, editor.evidence.language, outline, catalogue):
        points = (
            piece.rows is not None or piece.matched_values or (piece.is_figure and holders(piece, outline))
        )
        if (points or piece.senses) and not any(
            start < piece.end and piece.start < end for start, end in taken
        ):
            yield piece.start, piece.end


def remarks_in(parsed: ParsedFollowUp, editor: DraftEditor) -> list[str]:
    """The clauses that nothing came of, and that no issue speaks of."""
    taken = _taken(editor)
    return [
        parsed.text.string[start:end]
        for start, end in parsed.remarks
        if not any(first < end and start < last for first, last in taken)
    ]


def _taken(editor: DraftEditor) -> list[Span]:
    return [(one.start or 0, one.end or 0) for one in editor.sources.values() if one.origin == "request"]
