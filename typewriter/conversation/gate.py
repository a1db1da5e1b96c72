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
    if by_rule == "question" or (by_rule is None and reading.enquires):
        return "question" if _is_a_question(reading) else None
    if is_understood:  # "Pay by Friday" gives a date, and "pay it now" gives nothing.
        return None
    if by_rule or reading.changes or reading.verbs or set(reading.unclear) - {UNKNOWN}:
        return by_rule
    # The gate's weights know first turns only, so they speak last, and only of words that mean nothing here.
    by_weight = (
        decline_of(text, catalogue, pinned=False)
        if reading.fresh and not reading.is_about_the_draft
        else None
    )
    return None if by_weight == "question" and "?" not in text else by_weight


def _is_a_question(reading: Reading) -> bool:
    """Thanks are none, and neither is "could the date be 7 August?"."""
    if reading.enquires:
        return True
    if reading.changes or reading.doc_type or reading.verbs:
        return False
    return "?" in reading.text or bool(reading.unclear)
