"""Tell by rule whether a turn asks for a draft, commands an act, or asks a question.

A verb is a command where it opens its clause ("please post it"), or where a particle urges it ("phiếu này
duyệt luôn"). Anywhere else it describes: "to pay the approved invoice", "HR will sign off later".
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import Literal, NamedTuple

from typewriter.results import Decline
from typewriter.scope.clauses import Senses, TaggedClause, has

Command = Literal["approval", "execution"]

_ACTS = frozenset(
    {"approval", "signing", "execution", "paying", "sending", "changing", "marking", "entering", "spending"}
)
_REACH = 8  # phrases after a verb
_HOLDING_REACH = 4  # phrases before it


class DraftCertainty(Enum):
    """How sure it is that the turn asks for a draft. The surer, the more a verb needs to be a command."""

    UNTOLD = auto()
    DRAFTING = auto()
    PINNED = auto()


class _Verb(NamedTuple):
    senses: Senses
    clause: TaggedClause
    rest: Sequence[Senses]
    urged: bool
    earlier: TaggedClause | None

    @property
    def is_aimed(self) -> bool:
        """Whether it acts on a document: "send it", "email the quotation", "gửi cho khách", "and post"."""
        if not self.rest:
            return "paying" not in self.senses or self.clause.follows == "joiner"
        if "number" in self.rest[0]:
            return False
        return (
            has(self.rest[:1], "target")
            or has(self.rest[:2], "document", "paper")
            or has(self.rest, "system")
        )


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
    if any({"drafting", "booking"} <= phrase for phrase in clause.phrases):
        return True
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
    """Whether it holds a question and no command. "Can you approve it?" is a command."""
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
    """Whether it is a question by its question mark alone: "Total sales last month?"."""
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


def commands_in(clauses: Sequence[TaggedClause], certainty: DraftCertainty) -> set[Command]:
    verbs = (verb for at, clause in enumerate(clauses) for verb in _verbs(clause, clauses[at - 1]))
    return {command for verb in verbs if (command := _command(verb, certainty))}


def _verbs(clause: TaggedClause, previous: TaggedClause) -> list[_Verb]:
    """The verbs that stand as commands do, whatever they command."""
    verbs, phrases = [], clause.phrases
    for at, phrase in enumerate(phrases):
        if phrase.isdisjoint(_ACTS) or "document" in phrase:
            continue
        rest, before = phrases[at + 1 : at + 1 + 2 * _REACH], phrases[max(at - _HOLDING_REACH, 0) : at]
        urged = _is_urged(rest) and not has(before, "holding", "drafting", "figure")
        if at == clause.head:
            # "HR will check and approve it"
            is_listed = clause.follows == "joiner" or (clause.follows == "pause" and not rest)
            is_anothers = is_listed and has(previous.phrases[-_HOLDING_REACH:], "leaving")
            is_put_off = has(rest[:1], "later", "afterwards", "label") or has(rest[-1:], "afterwards")
            stands = urged or not (is_put_off or (is_anothers and not has(previous.phrases[-3:], "figure")))
        else:
            stands = urged and phrase.isdisjoint({"spending", "marking"})
        if stands:
            verbs.append(
                _Verb(phrase, clause, rest, urged, None if clause.follows == "nothing" else previous)
            )
    return verbs


def _is_urged(rest: Sequence[Senses]) -> bool:
    """Whether a particle urges the verb, right after it or at the end of a short clause."""
    if has(rest[:1], "urging"):
        return not has(rest[1:2], "date")
    return len(rest) < _REACH and has(rest[-2:], "urging") and not has(rest[-1:], "figure")


def _command(verb: _Verb, certainty: DraftCertainty) -> Command | None:
    if "approval" in verb.senses or ("marking" in verb.senses and has(verb.rest, "approved")):
        return "approval"
    if "signing" in verb.senses:
        return (
            "approval"
            if verb.urged or (verb.is_aimed and (verb.clause.follows != "pause" or not verb.rest))
            else None
        )
    return "execution" if _executes(verb, certainty) else None


def _executes(verb: _Verb, certainty: DraftCertainty) -> bool:
    senses, rest = verb.senses, verb.rest
    if "marking" in senses and has(rest[-2:], "executed"):
        return True
    if "execution" in senses:
        # In a document's own list, "post 3 fence panels" and "file boxes x 20" are rows.
        is_a_row = (
            certainty is DraftCertainty.DRAFTING and has(rest, "number") and verb.clause.follows != "joiner"
        )
        return verb.is_aimed or verb.urged or not (is_a_row or certainty is DraftCertainty.PINNED)
    if certainty is DraftCertainty.PINNED and _moves_money(verb):
        return False
    if "paying" in senses:
        return _pays(verb, certainty)
    if not senses.isdisjoint({"sending", "changing"}):
        return _handles(verb, certainty)
    if "spending" in senses:
        return verb.urged and certainty is DraftCertainty.UNTOLD
    return (
        "entering" in senses
        and has(rest, "system")
        and (certainty is not DraftCertainty.PINNED or not has(rest, "number"))
    )


def _moves_money(verb: _Verb) -> bool:
    """Whether its object is money, and so not the draft: "send him $50", "take $50 and send it to Ana"."""
    rest, earlier = verb.rest, verb.earlier
    if verb.senses.isdisjoint({"carrying", "paying"}) or has(rest, "document", "paper", "system"):
        return False
    if "carrying" in verb.senses and (has(rest[:2], "sum") or (earlier is None and has(rest[:2], "funds"))):
        return True
    if earlier is None or has(earlier.phrases, "document", "paper") or not has(rest[1:3], "recipient"):
        return False
    return has(earlier.rest[:1], "sum") or has(earlier.rest[:_HOLDING_REACH], "funds")


def _pays(verb: _Verb, certainty: DraftCertainty) -> bool:
    if certainty is DraftCertainty.UNTOLD and verb.clause.follows in ("nothing", "stop"):
        return not _moves_goods(verb)
    if certainty is DraftCertainty.PINNED and (verb.clause.follows == "nothing" or has(verb.rest, "sum")):
        return False  # "Pay Minh 2,000,000 đ" describes the document.
    # "Pay it on Friday" is a term of the document, but "and pay them this afternoon" is a second order.
    is_added = verb.clause.follows == "joiner" and has(verb.rest[:1], "target")
    return verb.urged or is_added or (verb.is_aimed and not has(verb.rest, "date"))


def _moves_goods(verb: _Verb) -> bool:
    """Whether it moves goods, as "transfer 40 cartons of tea" does and "transfer 40 to Minh" does not."""
    is_count = has(verb.rest[:1], "number") and not has(verb.rest[:1], "sum")
    return is_count and len(verb.rest) > 1 and not has(verb.rest[1:2], "recipient", "target")


def _handles(verb: _Verb, certainty: DraftCertainty) -> bool:
    """Whether a verb that also takes goods and people acts on a document here: not in "send 45 scarves"."""
    if certainty is DraftCertainty.PINNED:
        return verb.is_aimed if "sending" in verb.senses else has(verb.rest, "system")
    if certainty is DraftCertainty.DRAFTING:
        return verb.is_aimed or verb.urged
    if _moves_goods(verb):
        return False
    opens = verb.clause.follows in ("nothing", "stop")
    has_object = has(verb.rest, "document", "paper", "code") or has(verb.rest[:3], "sum")
    return verb.is_aimed or verb.urged or (opens and has_object)
