"""The scope gate for a follow-up, where "delete line 2" is drafting and "delete it" is not."""

from typewriter.catalogue import Catalogue
from typewriter.conversation.reading.outcome import Reading
from typewriter.conversation.turns import blanked
from typewriter.guards.scope import decline_of
from typewriter.results import Decline


def decline_of_follow_up(reading: Reading, catalogue: Catalogue) -> Decline | None:
    text = blanked(reading.text, reading.verbs)
    if sure := decline_of(text, catalogue, pinned=True):
        return sure
    doubtful = decline_of(text, catalogue, pinned=False)
    if doubtful == "question":
        # Thanks are no question, and neither is "can we make it 600?".
        is_asked = "?" in text or bool(reading.fresh or reading.unclear or reading.changes)
        is_a_request = reading.verbs and (reading.changes or reading.doc_type)
        return (
            doubtful if is_asked and not is_a_request and ("?" in text or not reading.is_labelled) else None
        )
    # "Pay by Friday" gives a date, and "pay it now" gives nothing.
    return None if reading.is_labelled or reading.doc_type else doubtful
