"""Tell from its clauses whether a turn asks for a draft, commands an act, or asks a question."""

from collections.abc import Sequence
from itertools import pairwise

from typewriter.results import Decline
from typewriter.scope.clauses import TaggedClause, has
from typewriter.scope.commands import DraftCertainty, commands_in


def is_drafting(clauses: Sequence[TaggedClause]) -> bool:
    return any(map(_asks_for_a_draft, clauses)) or _states_a_document(clauses)


def decline_by_rule(clauses: Sequence[TaggedClause], certainty: DraftCertainty) -> Decline | None:
    drafting = certainty is not DraftCertainty.UNTOLD
    if not drafting and _only_asks(clauses):
        return "question"
    if commands := commands_in(clauses, certainty):
        return "approval" if "approval" in commands else "execution"
    if not drafting and (_is_small_talk(clauses) or _is_a_bare_question(clauses)):
        return "question"
    return None


def _asks_for_a_draft(clause: TaggedClause) -> bool:
    if has(clause.phrases, "asking_anywhere") or "asking" in clause.verb:
        return False  # "Lập phiếu chi thế nào?" asks how, and "xuất kho bao nhiêu?" how much.
    if "entering" in clause.verb:
        return not has(clause.rest, "system") and has(clause.rest, "document", "paper")
    if "drafting" in clause.verb:
        return "paper" not in clause.verb or not has(clause.rest[:1], "figure")  # "Invoice 4471 came in."
    if "checking" in clause.verb:
        return has(clause.rest, "drafted") and has(clause.rest[:2], "document", "paper")
    # "I should be grateful if you would raise a payment request"
    return any(
        "drafting" in phrase
        and has(clause.phrases[at + 1 : at + 3], "document")
        and not has(clause.phrases[max(at - 1, 0) : at], "done")
        and not has(clause.phrases[at:], "checking_done")
        for at, phrase in enumerate(clause.phrases)
    )


def _states_a_document(clauses: Sequence[TaggedClause]) -> bool:
    """Whether it names a document that is yet to be, with no verb: "Quotation for…", "any chance of a…"."""
    has_facts = any(has(clause.phrases, "number", "date") for clause in clauses)
    for clause in clauses:
        if "asking" in clause.verb or has(clause.phrases, "asking_anywhere", "checking_done"):
            continue
        is_referred_to = has(clause.rest[:1], "code") or has(clause.rest, "urging", "approved")
        if "document" in clause.verb and not is_referred_to and _stands_first(clause, clauses):
            return True
        is_new = any("indefinite" in left and "document" in right for left, right in pairwise(clause.phrases))
        if is_new and has_facts and not has(clause.phrases, "done", "asking_if_done"):
            return True
    return False


def _stands_first(named: TaggedClause, clauses: Sequence[TaggedClause]) -> bool:
    """Whether a named document is the point of the turn, and not the subject of a question about it."""
    if not any(map(_is_a_question, clauses)):
        return True
    stated = (clause for clause in clauses if not clause.has_question_mark and not _is_a_question(clause))
    facts = sum(has([phrase], "number", "date") for clause in stated for phrase in clause.phrases)
    return not named.has_question_mark and facts > 1


def _is_a_question(clause: TaggedClause) -> bool:
    if has(clause.phrases, "asking_anywhere", "checking_done", "asking_at_end"):
        return True
    if clause.has_question_mark and has(clause.phrases, "asking_if_marked"):
        return True
    if not has([clause.verb], "asking", "checking") or (
        has(clause.rest[:4], "label") and not clause.has_question_mark
    ):
        return False  # "Who: Anika", "Who needs it: Fabian"
    # After a comma, "who has to pay" and "is the applicant" go on with a statement.
    return clause.has_question_mark or clause.follows in ("nothing", "stop") or "showing" in clause.verb


def _only_asks(clauses: Sequence[TaggedClause]) -> bool:
    """It holds a question, and no command to act: "can you approve it?" is no question."""
    questions = [clause for clause in clauses if _is_a_question(clause)]
    if not questions or any(map(_is_a_polite_command, clauses)):
        return False
    facts = sum("number" in phrase for clause in clauses for phrase in clause.phrases)
    # "List the bonuses: Hugo $300, Elif $350" brings figures; it does not ask for them.
    brings_figures = facts > 1 and not any(clause.has_question_mark for clause in questions)
    return not brings_figures or any(has(clause.phrases, "asking_anywhere") for clause in questions[-1:])


def _is_a_polite_command(clause: TaggedClause) -> bool:
    is_polite = clause.head > 0 or not has(clause.phrases, "asking_at_end")
    is_plain = not has(clause.phrases, "asking_anywhere", "checking_done")
    return (
        is_polite
        and is_plain
        and has([clause.verb], "approval", "execution", "paying", "sending", "changing")
    )


def _is_a_bare_question(clauses: Sequence[TaggedClause]) -> bool:
    """Only its question mark shows it: "Total sales last month?"."""
    return bool(clauses) and all(
        clause.has_question_mark and not has(clause.phrases, "number", "document", "paper")
        for clause in clauses
    )


def _is_small_talk(clauses: Sequence[TaggedClause]) -> bool:
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    if not has(phrases, "small_talk") or has(phrases, "document", "paper", "number", "code"):
        return False
    # "Hi, Ana is off today" has more to say than "Hi, how hot it is today".
    return not has(phrases, "figure", "drafting") or all(
        has(clause.phrases, "small_talk") for clause in clauses
    )
