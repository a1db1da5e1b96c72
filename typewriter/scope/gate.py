"""Decline the turns that are not drafting, before any model is called."""

from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.results import Decline
from typewriter.scope.clauses import TaggedClause, clauses_of, has, phrases_in, with_new_entries
from typewriter.scope.intent import SIGNALS, features_of, odds_of
from typewriter.scope.rules import DraftCertainty, decline_by_rule, is_drafting
from typewriter.text.text import Text

_DECLINES: tuple[Decline, ...] = ("approval", "execution", "question")
# The odds of drafting that let a turn through.
_AGAINST_THE_RULES = 0.6
_PAST_A_SIGNAL = 0.65  # it holds a word such as "send"
_ASKED_FOR = 0.3  # a clause asks for a draft
_UNSIGNALLED = 0.6
_OUT_OF_THE_QUESTION = 0.25  # Below this, a turn is declined in whatever words.
_ASKING = ("showing", "asking", "asking_anywhere", "checking", "checking_done", "asking_at_end")
_THINGS = ("document", "paper", "system", "figure", "target", "paying")
_PLAINLY_APPROVAL = 0.9


class ParsedTurn(NamedTuple):
    clauses: list[TaggedClause]
    by_rule: Decline | None
    features: set[str]


def decline_of(text: Text, catalogue: Catalogue, *, pinned: bool) -> Decline | None:
    """Why the turn is declined, if it is. `pinned` says that the host has named the type."""
    clauses, by_rule, features = parse_turn(text, catalogue)
    odds = odds_of(features)
    if pinned:
        # A question or a bare "pay Minh" now describes the document, and the weights know nothing of that.
        return (
            "approval"
            if odds["approval"] >= _PLAINLY_APPROVAL
            else decline_by_rule(clauses, DraftCertainty.PINNED)
        )
    is_signalled = any(has(clause.phrases, *SIGNALS) for clause in clauses)
    needed = _AGAINST_THE_RULES if by_rule else _PAST_A_SIGNAL if is_signalled else _UNSIGNALLED
    if by_rule is None and is_drafting(clauses):
        needed = min(needed, _ASKED_FOR)
    if not clauses or odds["draft"] >= needed:
        return None
    likeliest = max(_DECLINES, key=odds.__getitem__)
    is_sure = by_rule or odds["draft"] < _OUT_OF_THE_QUESTION
    return likeliest if is_sure or _is_grounded(likeliest, clauses) else None


def _is_grounded(decline: Decline, clauses: list[TaggedClause]) -> bool:
    """Whether the turn has the makings of this decline: a command acts on something, and a question asks."""
    if decline == "question":
        return any(clause.has_question_mark or has(clause.phrases, *_ASKING, *_THINGS) for clause in clauses)
    return any(has(clause.phrases, "approval", "signing", "execution", *_THINGS) for clause in clauses)


def parse_turn(text: Text, catalogue: Catalogue) -> ParsedTurn:
    tagged = with_new_entries(list(phrases_in(text, catalogue)))
    clauses = clauses_of(tagged)
    drafting = is_drafting(clauses)
    by_rule = decline_by_rule(clauses, DraftCertainty.DRAFTING if drafting else DraftCertainty.UNTOLD)
    return ParsedTurn(clauses, by_rule, features_of(tagged, by_rule, asks_for_a_draft=drafting))
