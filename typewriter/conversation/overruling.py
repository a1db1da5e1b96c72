"""Find what later turns may have overruled, so that reading an early turn again does not bring it back."""

from typewriter.catalogue.types import Field
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.sorts import is_plainly
from typewriter.conversation.working import Working
from typewriter.mentions.scan import scan
from typewriter.results import Draft


def overruled(early: Draft, draft: Draft, work: Working, later: range) -> set[Field]:
    """The fields that a later turn names, or that a figure of one could be for and backs nothing now."""
    texts = (*work.evidence.context, work.evidence.text)
    outline = Outline(early, work.doc_type, work.readers)
    filled = {route.field for route in outline.values}
    fields: set[Field] = set()
    for at in later:
        tokens, index = scan(texts[at]).tokens, at if at < len(work.evidence.context) else None
        fields.update(found.meaning for found in outline.cues.find(tokens))
        starts = {source.start for source in draft.sources.values() if source.index == index}
        for token in (token for token in tokens if token.mention and token.start not in starts):
            fields.update(one for one in filled if is_plainly(one, Piece([token], mention=token.mention)))
    return fields
