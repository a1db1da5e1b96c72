"""The scope gate for a follow-up, where "delete line 2" is drafting and "delete it" is not."""

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.outcome import UNKNOWN, Reading
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.turns import blanked
from typewriter.guards.clauses import has
from typewriter.guards.commands import Footing
from typewriter.guards.scope import decline_of, hear
from typewriter.guards.turn_rules import decline_by_rule
from typewriter.results import Decline


def decline_of_follow_up(
    reading: Reading, outline: Outline, catalogue: Catalogue, *, is_first: bool
) -> Decline | None:
    """`is_first` says that it is the first request for a blank draft, as one with `doc_type=` is."""
    if reading.seeks_approval:
        return "approval"
    text = blanked(reading.text, reading.verbs)
    clauses = hear(text, catalogue).clauses
    is_understood = reading.is_labelled or reading.doc_type is not None
    sure = decline_of(text, catalogue, pinned=True)
    if sure and is_understood and reading.remarks:
        # The weights may hear in a change and a remark together what neither says.
        parts = [blanked(text, reading.remarks), *(text[start:end] for start, end in reading.remarks)]
        if not any(decline_of(part, catalogue, pinned=True) for part in parts):
            sure = decline_by_rule(clauses, Footing.PINNED)
    if sure or is_first:
        return sure
    by_rule = decline_by_rule(clauses, Footing.UNTOLD)
    if by_rule == "question" or (by_rule is None and reading.enquires):
        return "question" if _is_a_question(reading) else None
    if is_understood:  # "Pay by Friday" gives a date, and "pay it now" gives nothing.
        return None
    gives_a_sum = len(clauses) == 1 and "paying" in clauses[0].verb and has(clauses[0].rest, "sum", "number")
    if gives_a_sum and any(one.field.kind is Kind.MONEY and one.row is None for one in outline.asked):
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
