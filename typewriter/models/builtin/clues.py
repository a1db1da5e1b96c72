"""The features that tell a request's type."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from typewriter.mentions.scan import Token
from typewriter.mentions.type_names import Name
from typewriter.mentions.wording import CLAUSE_ENDS, Wording, describe
from typewriter.models.builtin.profiles import Profiles, terms_of
from typewriter.values.phrases import Found

_HEAD, _TAIL = 240, 60  # tokens; a long request says what it is for at one of its ends
_COMMONPLACE = 25  # a term that more types use tells nothing
_SKIPPED = frozenset({"ARTICLE", "COURTESY", "PRONOUN", "HONORIFIC"})


class Clues(NamedTuple):
    of_schemas: dict[
        str, dict[str, float]
    ]  # by type: how the request meets its schema; weighed alike for all types
    of_wording: set[
        str
    ]  # the request's own words; weighed for each type that there were sentences to learn from
    named: set[str]


def clues(wording: Wording, profiles: Profiles) -> Clues:
    if len(wording.tokens) > _HEAD + _TAIL:
        wording = describe([*wording.tokens[:_HEAD], *wording.tokens[-_TAIL:]])
    tokens, words, _, classes = wording
    names = _names(tokens, profiles)

    of_schemas: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for rank, name in enumerate(names):
        seen = [f"name {min(rank + 1, 3)} of {min(len(names), 3)}", *_naming(name, tokens, words, classes)]
        of_schemas[name.meaning.doc_type].update(dict.fromkeys(seen, 1.0))
    for doc_type, feature, strength in _describing(tokens, profiles):
        of_schemas[doc_type][f"{feature}, {'beside a name' if names else 'alone'}"] += strength

    # Names are weighed above, for all types alike, so here they are hidden.
    plain = [word if word[0] == "<" else token.bare for word, token in zip(words, tokens, strict=True)]
    for start, end, _ in names:
        plain[start:end] = ["<document>"] * (end - start)
    plain = ["<name>" if at and classes[at] in ("Xx", "SURNAME") else word for at, word in enumerate(plain)]
    pairs = {f"{one} {two}" for one, two in pairwise(["^", *plain])}
    of_wording = {f"says {term}" for term in (*plain, *pairs) if term.isprintable()} | {"says anything"}
    return Clues(of_schemas, of_wording, {name.meaning.doc_type for name in names})


def _names(tokens: Sequence[Token], profiles: Profiles) -> list[Found[Name]]:
    """One match for each place and type. A short name such as "SO" must be told from a word such as "số"."""
    found = {(name.start, name.meaning.doc_type): name for name in profiles.names.find_longest(tokens)}
    return list(found.values())


def _naming(
    name: Found[Name], tokens: Sequence[Token], words: Sequence[str], classes: Sequence[str]
) -> Iterator[str]:
    """Whether a name is what is asked for, or only mentioned in passing, shows in the words around it."""
    start, end, _ = name
    letters = sum(len(token.text) for token in tokens[start:end])
    size = (
        f"{min(end - start, 4)} words"
        if letters > 3
        else "initials"
        if tokens[start].text.isupper()
        else "syllable"
    )
    lead = next((at for at in range(start - 1, max(start - 6, -1), -1) if classes[at] not in _SKIPPED), None)
    before, before_class = ("^", "^") if lead is None else (words[lead], classes[lead])
    after = [*words[end : end + 2], "$", "$"]
    yield from ("name", f"name of {size}", f"name official {name.meaning.official}")
    yield f"name reading {' '.join(token.bare for token in tokens[start:end])}"
    yield from (f"name after {before}", f"name after {before_class}", f"name of {size} after {before_class}")
    yield f"name right after {words[start - 1] if start else '^'}"
    yield from (f"name before {after[0]}", f"name before {after[0]} {after[1]}")
    for at in range(start - 1, max(start - 7, -1), -1):
        if words[at] in CLAUSE_ENDS:
            break
        yield f"name in a clause with {classes[at]}"


def _describing(tokens: Sequence[Token], profiles: Profiles) -> Iterator[tuple[str, str, float]]:
    for doc_type, length in {
        (cue.meaning, min(cue.end - cue.start, 3)) for cue in profiles.cues.find(tokens)
    }:
        yield doc_type, f"cue of {length} words", 1.0
    terms = terms_of([token.bare for token in tokens])
    for part, index in profiles.terms.items():
        for term in sorted(terms & index.keys()):
            if len(holders := index[term]) <= _COMMONPLACE:
                feature, rarity = f"{'pair' if ' ' in term else 'word'} in its {part}", len(holders) ** -0.5
                for doc_type in holders:
                    yield doc_type, feature, rarity
