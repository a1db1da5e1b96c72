"""The features that tell a request's type."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from typewriter.mentions.scan import Token
from typewriter.mentions.type_names import Name
from typewriter.mentions.wording import CLAUSE_ENDS, Wording, describe
from typewriter.models.builtin.profiles import Profiles, terms_of
from typewriter.values.phrases import Found

ALWAYS = "says anything"
_HEAD, _TAIL = 240, 60  # tokens; a long request says what it is for at one of its ends
_COMMONPLACE = 25  # a term that more types use tells nothing
_SKIPPED = frozenset({"ARTICLE", "COURTESY", "PRONOUN", "HONORIFIC"})


class Clue(NamedTuple):
    """A way in which the request meets some types' schemas. It weighs alike for all types, a user's too."""

    feature: str
    doc_types: Sequence[str]
    strength: float = 1.0


class Clues:
    def __init__(self, wording: Wording, profiles: Profiles) -> None:
        if len(wording.tokens) > _HEAD + _TAIL:
            wording = describe([*wording.tokens[:_HEAD], *wording.tokens[-_TAIL:]])
        self._wording, self._profiles = wording, profiles
        self._names = _names(wording.tokens, profiles)

    def naming(self) -> list[Clue]:
        tokens, words, _, classes, _ = self._wording
        count = min(len(self._names), 3)
        found = {
            (feature, name.meaning.doc_type): None
            for rank, name in enumerate(self._names)
            for feature in (f"name {min(rank + 1, 3)} of {count}", *_naming(name, tokens, words, classes))
        }
        return [Clue(feature, (doc_type,)) for feature, doc_type in found]

    def outright(self) -> str | None:
        """The type whose full name is the only one, unless a number follows or a preposition leads."""
        if len(self._names) != 1:
            return None
        (start, end, name), (_, words, _, classes, _) = self._names[0], self._wording
        is_in_passing = (
            "PREPOSITION" in classes[max(start - 2, 0) : start]
            or "NEGATION" in classes[max(start - 3, 0) : start]
        )
        is_numbered = any(word in ("<code>", "<digits>", "<small>") for word in words[end : end + 2])
        return (
            name.doc_type
            if name.official and end - start > 1 and not (is_in_passing or is_numbered)
            else None
        )

    def describing(self) -> Iterator[Clue]:
        tokens, company = self._wording.tokens, "beside a name" if self._names else "alone"
        cues = {(cue.meaning, min(cue.end - cue.start, 3)): None for cue in self._profiles.cues.find(tokens)}
        yield from (Clue(f"cue of {length} words, {company}", (doc_type,)) for doc_type, length in cues)
        terms = sorted(terms_of([token.bare for token in tokens]))
        for name, part in self._profiles.parts.items():
            for term in terms:
                if 0 < len(holders := part.holders(term)) <= _COMMONPLACE:
                    feature = f"{'pair' if ' ' in term else 'word'} in its {name}, {company}"
                    yield Clue(feature, holders, len(holders) ** -0.5)

    def wording(self) -> set[str]:
        """The request's own words, which weigh for each type that there were sentences to learn from."""
        tokens, words, _, classes, _ = self._wording
        plain = [word if word[0] == "<" else token.bare for word, token in zip(words, tokens, strict=True)]
        for start, end, _ in self._names:
            plain[start:end] = ["<document>"] * (end - start)
        plain = [
            "<name>" if at and classes[at] in ("Xx", "SURNAME") else word for at, word in enumerate(plain)
        ]
        pairs = (f"{one} {two}" for one, two in pairwise(["^", *plain]))
        stems = (f"{word[:5]}-" for word in plain if len(word) > 4 and word[0] != "<")
        return {f"says {term}" for term in (*plain, *pairs, *stems) if term.isprintable()} | {ALWAYS}


def _names(tokens: Sequence[Token], profiles: Profiles) -> list[Found[Name]]:
    """One match for each place and type, less those that only echo part of an earlier, longer name."""
    found = {(name.start, name.meaning.doc_type): name for name in profiles.names.find_longest(tokens)}
    names = list(found.values())
    wordings = [f" {' '.join(token.bare for token in tokens[start:end])} " for start, end, _ in names]
    return [
        name
        for name, words in zip(names, wordings, strict=True)
        if words == wordings[0] or words not in wordings[0]
    ]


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
