"""Weigh what a turn asks for. The clause rules are one voice here, beside the turn's own words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from typewriter.scope.clauses import TaggedPhrase
from typewriter.weights import odds_from, weights_for

INTENTS = ("draft", "approval", "execution", "question")
_EDGE = 150  # phrases; a long turn says what it wants at one of its ends
_REACH = 4
_CLOSING, _LONG = 7, 12  # phrases
_TELLING = (
    "approval", "signing", "marking", "execution", "paying", "sending", "changing", "spending", "entering",
    "drafting", "drafted", "asking_anywhere", "checking_done", "asking", "checking", "document",
    "paper", "system", "sum", "code", "date", "figure",
)  # fmt: skip
_SIGNS = {
    "word of approval": {"approval", "signing", "marking"},
    "verb of acting": {"execution", "paying", "sending", "changing", "spending", "entering"},
    "word of asking": {"asking", "asking_anywhere", "checking", "checking_done", "showing"},
}
SIGNALS = tuple(sorted(set().union(*_SIGNS.values())))
_NOUNS = frozenset({"document", "paper", "system", "sum", "code", "date", "figure"})


def odds_of(features: set[str]) -> dict[str, float]:
    """The chance of each intent."""
    return dict(zip(INTENTS, odds_from(weights_for("turns", INTENTS).weigh([features])), strict=True))


def features_of(tagged: Sequence[TaggedPhrase], by_rule: str | None, *, asks_for_a_draft: bool) -> set[str]:
    if len(tagged) > 2 * _EDGE:
        tagged = [*tagged[:_EDGE], *tagged[-_EDGE:]]
    senses = [_most_telling(one.phrase) for one in tagged]
    words = [
        f"<{sense}>"
        if sense in _NOUNS and sense != "paper"
        else one.words
        if one.words.isprintable()
        else "¶"
        for one, sense in zip(tagged, senses, strict=True)
    ]
    kinds = [f"<{sense}>" if sense else word for sense, word in zip(senses, words, strict=True)]
    figures = min(sum("figure" in one.phrase for one in tagged), 4)
    certainty = "drafting" if asks_for_a_draft else "untold"
    return {
        f"rules say {by_rule}, {certainty}",
        f"{figures} figures, {certainty}",
        *(f"no {name}, {certainty}" for name, group in _SIGNS.items() if group.isdisjoint(senses)),
        *_phrases(["^", *words, "$"]),
        *_phrases(["^", *kinds, "$"]),
        *(f"opens {word[:4]}" for word in words if len(word) > 4 and word.isalpha()),
        *_verbs(words, kinds, senses, certainty),
        # In a long turn, the closing words may add a command to all that went before.
        *(f"last {feature}" for feature in _phrases([*words[-_CLOSING:], "$"]) if len(words) > _LONG),
    }


@lru_cache(maxsize=1024)
def _most_telling(senses: frozenset[str]) -> str | None:
    return next((sense for sense in _TELLING if sense in senses), None)


def _phrases(words: list[str]) -> list[str]:
    return [
        feature
        for word, following in pairwise(words)
        for feature in (f"says {word}", f"says {word} {following}")
    ]


def _verbs(words: list[str], kinds: list[str], senses: list[str | None], certainty: str) -> Iterator[str]:
    """The features of what leads up to each verb and what it acts on, which tell whether it commands."""
    earlier = "nothing"
    for at, sense in enumerate(senses):
        if sense is None or sense in _NOUNS:
            continue
        before = ["^", "^", *kinds[max(at - _REACH, 0) : at]]
        after = kinds[at + 1 : at + 1 + _REACH]
        yield from (
            f"{sense} after {earlier}",
            f"{sense}, {certainty}",
            f"{sense} reading {words[at]}, {certainty}",
        )
        yield from (f"{sense} after {before[-2]} {before[-1]}", f"{sense} after {before[-1]}, {certainty}")
        yield from (f"{sense} soon after {word}" for word in before[2:])
        yield from (f"{sense} soon before {word}" for word in after)
        earlier = sense
