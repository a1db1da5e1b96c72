"""Find the commands to approve a document or to act on one.

A verb is a command where it opens its clause ("please post it"), or where a particle urges it ("phiếu này
duyệt luôn"). Anywhere else it describes: "to pay the approved invoice", "HR will sign off later".
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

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
    """A particle right after the verb, or one that ends a short clause. A bare "ngay 6/7" is a date."""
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
    return verb.urged or (verb.is_aimed and not has(verb.rest, "date"))


def _moves_goods(verb: _Verb) -> bool:
    """As in "transfer 40 cartons of tea", and unlike "transfer 40 to Minh"."""
    is_count = has(verb.rest[:1], "number") and not has(verb.rest[:1], "sum")
    return is_count and len(verb.rest) > 1 and not has(verb.rest[1:2], "recipient", "target")


def _handles(verb: _Verb, certainty: DraftCertainty) -> bool:
    """These verbs take goods and people too, so it is the object that counts: "send 45 scarves"."""
    if certainty is DraftCertainty.PINNED:
        return verb.is_aimed if "sending" in verb.senses else has(verb.rest, "system")
    if certainty is DraftCertainty.DRAFTING:
        return verb.is_aimed or verb.urged
    if _moves_goods(verb):
        return False
    opens = verb.clause.follows in ("nothing", "stop")
    has_object = has(verb.rest, "document", "paper", "code") or has(verb.rest[:3], "sum")
    return verb.is_aimed or verb.urged or (opens and has_object)
