"""Decline the turns that are not drafting, before any model is called.

A verb is a command where it opens its clause ("please post it"), or where a particle urges it ("phiếu này
duyệt luôn"). Anywhere else it describes: "to pay the approved invoice", "HR will sign off later".
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from typewriter.catalogue import Catalogue
from typewriter.guards.clauses import Phrase, clauses_of

Decline = Literal["approval", "execution", "question"]
Clause = Sequence[Phrase]

_VERBS = frozenset({"approval", "execution", "deed", "entering", "drafting", "asking"})
_URGING_REACH = 8  # phrases


def decline_of(text: str, catalogue: Catalogue, *, pinned: bool) -> Decline | None:
    """Why the turn is declined, if it is. `pinned` says that the host has named the type."""
    clauses = clauses_of(text, catalogue)
    asked_to_draft = any(map(_asks_for_a_draft, clauses))
    if not (pinned or asked_to_draft) and _only_asks(clauses):
        return "question"
    drafting = pinned or asked_to_draft or any(map(_opens_with_a_document, clauses))
    acts = {act for clause in clauses for act in _acts(clause, drafting=drafting, pinned=pinned)}
    if acts:
        return "approval" if "approval" in acts else "execution"
    if not drafting and _is_small_talk(clauses):
        return "question"
    return None


def _head(clause: Clause) -> int:
    """Where the clause's verb would stand, past "could you please"."""
    for at, phrase in enumerate(clause):
        if phrase.senses & _VERBS or not phrase.senses & {"lead_in", "joiner"}:
            return at
    return len(clause) - 1


def _asks_for_a_draft(clause: Clause) -> bool:
    head = clause[_head(clause)]
    if "entering" in head:
        return not _has(clause, "system") and _has(clause, "document", "paper")
    if "drafting" not in head:
        return False
    # "Lập phiếu chi thế nào?" asks how, and "xuất kho bao nhiêu?" how much.
    return not any(
        "asking_anywhere" in phrase and phrase.first.bare not in ("khong", "ko") for phrase in clause
    )


def _opens_with_a_document(clause: Clause) -> bool:
    return "document" in clause[_head(clause)]


def _only_asks(clauses: Sequence[Clause]) -> bool:
    """It holds a question, and no command to act: "can you approve it?" is no question."""
    asks = any("asking" in clause[_head(clause)] or _has(clause, "asking_anywhere") for clause in clauses)
    if not asks:
        return False
    opening = clauses[0]
    stated_first = (
        _opens_with_a_document(opening) and len(clauses) > 1 and not _has(opening, "asking_anywhere")
    )
    if stated_first and sum(_has(clause, "figure") for clause in clauses) > 1:
        return False  # a document with its facts, and an aside after them
    return not any(_commands(clause) for clause in clauses)


def _commands(clause: Clause) -> bool:
    head = clause[_head(clause)]
    polite = _head(clause) > 0 or not _has(clause, "asking_anywhere")
    return polite and any(sense in head for sense in ("approval", "execution", "deed"))


def _acts(clause: Clause, *, drafting: bool, pinned: bool) -> Iterator[Decline]:
    head = _head(clause)
    for at, verb in enumerate(clause):
        if not verb.senses & _VERBS or "document" in verb:
            continue
        rest = clause[at + 1 : at + 1 + _URGING_REACH]
        urged = _is_urged(rest) and not _has(clause[max(at - 4, 0) : at], "holding", "drafting", "figure")
        if not (at == head or urged) or (_is_put_off(rest) and not urged):
            continue
        if "approval" in verb:
            yield "approval"
        elif ("execution" in verb and (not pinned or _is_aimed(verb, rest))) or ("deed" in verb and (not drafting or _is_aimed(verb, rest) or (urged and not pinned))) or ("entering" in verb and _has(clause[at:], "system") and (at > head or not _has(rest, "figure"))):
            yield "execution"


def _is_urged(rest: Clause) -> bool:
    """A particle right after the verb, or one that ends a short clause."""
    return _has(rest[:1], "urging") or (len(rest) < _URGING_REACH and _has(rest[-2:], "urging"))


def _is_put_off(rest: Clause) -> bool:
    return _has(rest[:1], "later") or _has(rest[-1:], "later")


def _is_aimed(verb: Phrase, rest: Clause) -> bool:
    """The verb acts on the draft: "send it", "email the quotation", "gửi cho khách"."""
    return not rest or _has(rest[:2], "target", "document", "paper") or _has(rest, "system")


def _is_small_talk(clauses: Sequence[Clause]) -> bool:
    phrases = [phrase for clause in clauses for phrase in clause]
    return _has(phrases, "small_talk") and not _has(phrases, "document", "paper", "figure", "drafting")


def _has(phrases: Clause, *senses: str) -> bool:
    return any(sense in phrase for phrase in phrases for sense in senses)
