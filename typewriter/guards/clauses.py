"""Split a turn into clauses, and mark the phrases that the scope gate listens for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from typewriter.catalogue import Catalogue
from typewriter.languages import LANGUAGES, topic
from typewriter.mentions.scan import Token, scan
from typewriter.mentions.type_names import type_names
from typewriter.values.phrases import Phrases

_PAUSES = frozenset(",.;!?\n(—–…")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A listed phrase, a document's name, or one other token. `senses` are the lists that hold it."""

    first: Token
    senses: frozenset[str]
    in_a_name: bool  # capitalised in mid-sentence, as in "Post & Send Co" or "anh Duyệt"

    def __contains__(self, sense: str) -> bool:
        return sense in self.senses and not self.in_a_name


@cache
def _listed() -> Phrases[str]:
    return Phrases(
        (phrase, sense)
        for language in LANGUAGES
        for sense, phrases in topic(language, "scope").items()
        for phrase in phrases
    )


def clauses_of(text: str, catalogue: Catalogue) -> list[list[Phrase]]:
    clauses: list[list[Phrase]] = [[]]
    for phrase, last in _phrases(scan(text).tokens, catalogue):
        if (phrase.first.text not in _PAUSES and not ("joiner" in phrase and clauses[-1])) or "later" in phrase:
            clauses[-1].append(phrase)
        if last.text in _PAUSES or "joiner" in phrase:
            clauses.append([])
    return [clause for clause in clauses if clause]


def _phrases(tokens: tuple[Token, ...], catalogue: Catalogue) -> Iterator[tuple[Phrase, Token]]:
    """The longest phrase at each place, left to right, with its last token."""
    found: dict[int, dict[int, set[str]]] = {}
    for start, end, sense in _listed().find(tokens):
        found.setdefault(start, {}).setdefault(end, set()).add(sense)
    names = {name.start: name.end for name in type_names(catalogue).find_longest(tokens)}
    for start, end in names.items():
        found.setdefault(start, {}).setdefault(end, set()).add("document")
    shouting = not any(token.text.islower() for token in tokens)
    at = 0
    while at < len(tokens):
        ends = found.get(at, {at + 1: set()})
        end = max(ends)
        senses = ends[end] | ({"figure"} if tokens[at].mention else set())
        named = not shouting and "document" not in senses and _in_a_name(tokens, at)
        yield Phrase(tokens[at], frozenset(senses), named), tokens[end - 1]
        # "book the | invoice" must not hide that a name starts inside the phrase.
        at = next((inner for inner in range(at + 1, end) if names.get(inner, 0) > end), end)


def _in_a_name(tokens: tuple[Token, ...], at: int) -> bool:
    if not tokens[at].text.istitle() or tokens[at].text == "I":
        return False
    if at and tokens[at - 1].text not in ".!?\n-•*":
        return tokens[at - 1].text not in ",;:" or _next_is_capitalised(tokens, at)
    return at > 0 and tokens[at - 1].text in "-•*"


def _next_is_capitalised(tokens: tuple[Token, ...], at: int) -> bool:
    return at + 1 < len(tokens) and (tokens[at + 1].text.istitle() or tokens[at + 1].text == "&")
