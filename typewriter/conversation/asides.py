"""What a follow-up says only to point with: the old value, or a row's number."""

import re
from collections.abc import Iterator
from functools import cache

from typewriter.catalogue import Catalogue
from typewriter.conversation.editor import DraftEditor
from typewriter.conversation.parser.outcome import ParsedFollowUp
from typewriter.conversation.parser.outline import Outline
from typewriter.conversation.parser.parse import LONGEST
from typewriter.conversation.parser.pieces import Piece
from typewriter.conversation.parser.references import holders
from typewriter.conversation.parser.tag_phrases import pieces_of
from typewriter.languages import vocabulary
from typewriter.text.text import Text
from typewriter.values.mention import Form, Span


def without_false_ranges(text: Text, outline: Outline) -> Text:
    """The text with an arrow in each "$40 to $45" that is no range, since the draft holds the $40."""
    string = text.string
    for mention in text.mentions[:LONGEST]:
        link = _link().search(string, mention.start, mention.end) if mention.form is Form.NUMBER else None
        old = Text(string[mention.start : link.start()]).tokens if link else ()
        if link and len(old) == 1 and holders(Piece(old, mention=old[0].mention), outline):
            string = string[: link.start()] + "→".center(len(link[0])) + string[link.end() :]
    return text if string == text.string else Text(string)


def asides_in(editor: DraftEditor, outline: Outline, catalogue: Catalogue) -> Iterator[Span]:
    """For the answer check, which would take each for a fact that did not arrive."""
    text = editor.evidence.request
    if len(text.tokens) > LONGEST:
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


@cache
def _link() -> re.Pattern[str]:
    return re.compile(f" (?:{vocabulary('follow_ups').pattern('senses.to')}) ", re.IGNORECASE)
