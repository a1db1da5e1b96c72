"""Plain: the words that govern a figure say that it is the field's value, and no more.

What plain looks like is learned, from pairs of requests that differ in little else.
"""

from collections.abc import Container
from functools import cache
from math import exp

from typewriter import weights
from typewriter.catalogue.types import Field, Kind
from typewriter.text.text import Text
from typewriter.weights import UNIT, weights_for

NAME, NEW_WORD = "<name>", "<new>"
REACH = 14  # tokens on each side
_NEAR = 3


def role_of(member: Field) -> str:
    """What sort of figure a field holds, as the training text marks it."""
    if member.kind is Kind.MONEY:
        return "price" if "price" in member.roles else "amount"
    return member.kind.value


def odds_of_doubt(text: Text, words: list[str], at: int, role: str) -> float:
    """The chance that the figure at a token is not plain. `words` are the text's, from `plain_words`."""
    (score,) = weights_for("plain", ("doubt",)).weigh([features_of(text, words, at, role)])
    return 1 / (1 + exp(min(-score / UNIT, 50)))


@cache
def known_words() -> frozenset[str]:
    """The words that training met. Most are harmless, and so have no weight to be known by."""
    return frozenset((weights.FOLDER / "plain_words.txt").read_text("utf-8").split())


def plain_words(text: Text, known: Container[str] | None) -> list[str]:
    """Each token as the weights know it. Names are all alike, and so are words that they never met."""
    names = text.in_names
    words = [
        word if word[0] == "<" or not word[0].isalnum() else NAME if at in names else token.unaccented
        for at, (word, token) in enumerate(zip(text.words, text.tokens, strict=True))
    ]
    if known is None:
        return words
    return [word if word[0] == "<" or word in known else NEW_WORD for word in words]


def features_of(text: Text, words: list[str], at: int, role: str) -> set[str]:
    found = {f"role {role}"}
    add, ends, classes = found.add, text.clause_ends, text.classes
    for side, step in (("before", -1), ("after", 1)):
        previous, zone = "it", "clause"
        stop = max(at - REACH, 0) - 1 if step < 0 else min(at + REACH + 1, len(words))
        for distance, place in enumerate(range(at + step, stop, step), 1):
            word = words[place]
            if distance <= _NEAR:
                add(f"{side} {distance} {word}")
                add(f"{role} {side} {distance} {classes[place]}")
            if distance <= 2:
                add(f"{role} {side} {previous} {word}")
            if zone != "past":
                add(f"word {word}")
                add(f"pair {word} {previous}" if step < 0 else f"pair {previous} {word}")
                add(f"{role} {side} {word}")
            add(f"{side} {zone} {word}")
            if word == "<money>":  # What lies beyond another amount is mostly about that one.
                zone = "past"
            elif ends[place] and zone == "clause":
                zone = "text"
            previous = word
        if abs(stop - at) <= _NEAR:
            add(f"{role} {side} nothing at {abs(stop - at)}")
    return found
