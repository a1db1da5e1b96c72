"""The scope gate for a follow-up, where "delete line 2" is drafting and "delete it" is not."""

from typewriter.catalogue import Catalogue
from typewriter.conversation.reading.outcome import UNKNOWN, Reading
from typewriter.conversation.turns import blanked
from typewriter.guards.commands import Footing
from typewriter.guards.scope import decline_of, hear
from typewriter.guards.turn_rules import decline_by_rule
from typewriter.results import Decline


def decline_of_follow_up(reading: Reading, catalogue: Catalogue) -> Decline | None:
    text = blanked(reading.text, reading.verbs)
    if sure := decline_of(text, catalogue, pinned=True):
        return sure
    is_understood = reading.is_labelled or reading.doc_type is not None
    by_rule = decline_by_rule(hear(text, catalogue).clauses, Footing.UNTOLD)
    if by_rule == "question":
        # Thanks are no question, and neither is "can we make it 600?".
        if "?" in text:
            return None if reading.verbs and (reading.changes or reading.doc_type) else by_rule
        return None if is_understood or not (reading.changes or reading.unclear) else by_rule
    if is_understood:  # "Pay by Friday" gives a date, and "pay it now" gives nothing.
        return None
    if by_rule or reading.changes or reading.verbs or set(reading.unclear) - {UNKNOWN}:
        return by_rule
    # The gate's weights know first turns only, so they speak last, and only of words that mean nothing here.
    by_weight = decline_of(text, catalogue, pinned=False) if reading.fresh else None
    return None if by_weight == "question" and "?" not in text else by_weight
