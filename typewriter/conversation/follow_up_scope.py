"""The scope gate for a follow-up, where "delete line 2" is drafting and "delete it" is not."""

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.follow_ups.outcome import UNKNOWN, ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.results import Decline
from typewriter.scope.clauses import has
from typewriter.scope.gate import decline_of, parse_turn
from typewriter.scope.rules import DraftCertainty, decline_by_rule


def decline_of_follow_up(
    parsed: ParsedFollowUp, outline: Outline, catalogue: Catalogue, *, is_first: bool
) -> Decline | None:
    """Why the follow-up is declined, if it is. `is_first` says that it is a blank draft's first request."""
    if parsed.seeks_approval:
        return "approval"
    text = parsed.text.blanked(parsed.verbs)
    clauses = parse_turn(text, catalogue).clauses
    is_understood = parsed.is_labelled or parsed.doc_type is not None
    sure = decline_of(text, catalogue, pinned=True)
    if sure and is_understood and parsed.remarks:
        # The weights may hear in a change and a remark together what neither says.
        parts = [text.blanked(parsed.remarks), *(text.excerpt(start, end) for start, end in parsed.remarks)]
        if not any(decline_of(part, catalogue, pinned=True) for part in parts):
            sure = decline_by_rule(clauses, DraftCertainty.PINNED)
    if sure or is_first:
        return sure
    by_rule = decline_by_rule(clauses, DraftCertainty.UNTOLD)
    if by_rule == "question" or (by_rule is None and parsed.enquires):
        return "question" if _is_a_question(parsed) else None
    if is_understood:  # "Pay by Friday" gives a date, and "pay it now" gives nothing.
        return None
    gives_a_sum = len(clauses) == 1 and "paying" in clauses[0].verb and has(clauses[0].rest, "sum", "number")
    if gives_a_sum and any(one.field.kind is Kind.MONEY and one.row is None for one in outline.asked):
        return None
    if by_rule or parsed.changes or parsed.verbs or set(parsed.unclear) - {UNKNOWN}:
        return by_rule
    # The gate's weights know first turns only, so they speak last, and only of words that mean nothing here.
    by_weight = (
        decline_of(text, catalogue, pinned=False)
        if parsed.unplaced and not parsed.is_about_the_draft
        else None
    )
    return None if by_weight == "question" and "?" not in text.string else by_weight


def _is_a_question(parsed: ParsedFollowUp) -> bool:
    """Whether it asks for an answer. Thanks do not, and nor does "could the date be 7 August?"."""
    if parsed.enquires:
        return True
    if parsed.changes or parsed.doc_type or parsed.verbs:
        return False
    return "?" in parsed.text.string or bool(parsed.unclear)
