"""Tell a deposit from a discount, even in a document that has a field for only one of them.

A schema's cues speak for its own fields. These words speak against a field, for a fact that it lacks.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from typewriter.catalogue.types import Field, Kind
from typewriter.languages import vocabulary
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import Phrases
from typewriter.text.token_features import FILLERS

if TYPE_CHECKING:
    from typewriter.text.text import Text

AmountLabel = tuple[str, str]  # a kind of figure, and what it is

_WORDS = vocabulary("amount_labels")
_SUMS = frozenset({"total", "tax", "pretax"})  # Any other amount may well be a fee or a deposit.
_KINDS = {"<percent>": "percent", "<date>": "date"} | dict.fromkeys(
    ("<money>", "<grouped>", "<scaled>"), "money"
)


def find_amount_labels(text: "Text") -> dict[int, set[AmountLabel]]:
    """By place: what the words next to a figure call it. A word goes with the figure after it, if any."""
    senses: dict[int, set[AmountLabel]] = {}
    words, classes = text.words, text.classes
    for start, end, sense in text.find_cues(_senses()):
        while end < len(words) and (classes[end] in FILLERS or words[end] in _WORDS.listed("links")):
            end += 1
        at = end if end < len(words) and words[end][0] == "<" else start - 1
        is_qualified = not _WORDS.listed("qualifiers").isdisjoint(
            [*words[max(start - 2, 0) : start], *words[end : end + 1]]
        )
        if at >= 0 and _KINDS.get(words[at]) == sense[0] and not (is_qualified and sense[0] == "money"):
            senses.setdefault(at, set()).add(sense)
    return senses


def rules_out(senses: Iterable[AmountLabel], member: Field) -> bool:
    """Whether a figure with these senses cannot be this field's."""
    meant = {sense for sense in senses if sense[0] == member.kind}
    if not meant or (member.kind is Kind.MONEY and _SUMS.isdisjoint(member.roles)):
        return False
    own = _senses_of_field(member)
    # A date or a rate of no known sense may be anything.
    return meant.isdisjoint(own) and (bool(own) or member.kind is Kind.MONEY)


@lru_cache(maxsize=2048)
def _senses_of_field(member: Field) -> frozenset[AmountLabel]:
    names: Sequence[str] = list(member.labels.values()) if member.kind is Kind.DATE else member.cues
    wordings = [f" {unaccented(name)} " for name in names]
    return frozenset(
        sense
        for phrase, sense in _entries()
        if sense[0] == member.kind and any(f" {unaccented(phrase)} " in wording for wording in wordings)
    )


@cache
def _entries() -> list[tuple[str, AmountLabel]]:
    return [
        (phrase, (kind, name))
        for kind in dict.fromkeys(_KINDS.values())
        for _, name, phrase in _WORDS.entries(kind)
    ]


@cache
def _senses() -> Phrases[AmountLabel]:
    return Phrases(_entries())
