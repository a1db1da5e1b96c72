"""The features that tell a request's type: its own words, and how they meet each type's schema."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import TypeName, type_cues, type_names
from typewriter.catalogue.types import DocType
from typewriter.languages import stem
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import WORD, Found, Phrases
from typewriter.support.lazy import cached
from typewriter.text.text import Text

ALWAYS = "says anything"
_HEAD, _TAIL = 240, 60  # tokens; a long request says what it is for at one of its ends
_MOST_VERBS, _OBJECT = 3, 5  # words
_COMMONPLACE = 25  # a term that more types use tells nothing
_SKIPPED = frozenset({"ARTICLE", "COURTESY", "PRONOUN", "HONORIFIC"})


class SchemaMatch(NamedTuple):
    """A way in which the request meets some types' schemas. It weighs alike for all types, a user's too."""

    feature: str
    doc_types: Sequence[str]
    strength: float = 1.0


class Part:
    """One part of every type's schema, such as its examples."""

    def __init__(self) -> None:
        self._holders: dict[str, list[str]] = defaultdict(list)  # by stem
        self._lines: dict[str, str] = {}  # by type. Pairs are too many to index, so they are looked for here.

    def add(self, doc_type: str, stems: Sequence[str]) -> None:
        self._lines[doc_type] = f" {' '.join(stems)} "
        for word in set(stems):
            self._holders[word].append(doc_type)

    def holders(self, term: str) -> Sequence[str]:
        """The types in which a stem, or a pair of them, occurs."""
        one, _, two = term.partition(" ")
        if not two:
            return self._holders.get(one, ())
        likely, pair = min(self._holders.get(one, ()), self._holders.get(two, ()), key=len), f" {term} "
        return [doc_type for doc_type in likely if pair in self._lines[doc_type]]


class Profiles:
    def __init__(self, catalogue: Catalogue) -> None:
        self.names = type_names(catalogue)
        self._catalogue = catalogue

    @property
    def cues(self) -> Phrases[str]:
        return type_cues(self._catalogue)

    @cached
    def parts(self) -> dict[str, Part]:
        parts: dict[str, Part] = defaultdict(Part)
        stem_of = cache(_stem)
        for doc_type in self._catalogue.values():
            for name, texts in _parts(doc_type).items():
                parts[name].add(doc_type.id, list(map(stem_of, WORD.findall(unaccented("\n".join(texts))))))
        return parts


class TypeFeatures:
    def __init__(self, text: Text, profiles: Profiles) -> None:
        if len(text.tokens) > _HEAD + _TAIL:
            text = text.with_tokens([*text.tokens[:_HEAD], *text.tokens[-_TAIL:]])
        self._text, self._profiles = text, profiles
        self._names = _names(text, profiles)

    def naming(self) -> list[SchemaMatch]:
        count = min(len(self._names), 3)
        found = {
            (feature, name.meaning.doc_type): None
            for rank, name in enumerate(self._names)
            for feature in (f"name {min(rank + 1, 3)} of {count}", *_naming(name, self._text))
        }
        return [SchemaMatch(feature, (doc_type,)) for feature, doc_type in found]

    def outright(self) -> str | None:
        """The type whose full name is the only one, unless a number follows or a preposition leads."""
        if len(self._names) != 1:
            return None
        (start, end, name), words, classes = self._names[0], self._text.words, self._text.classes
        is_in_passing = "PREPOSITION" in classes[max(start - 2, 0) : start] or self._text.is_negated(start)
        is_numbered = any(word in ("<code>", "<digits>", "<small>") for word in words[end : end + 2])
        return (
            name.doc_type
            if name.official and end - start > 1 and not (is_in_passing or is_numbered)
            else None
        )

    def describing(self) -> Iterator[SchemaMatch]:
        tokens, company = self._text.tokens, "beside a name" if self._names else "alone"
        cues = {(cue.meaning, min(cue.end - cue.start, 3)): None for cue in self._profiles.cues.find(tokens)}
        yield from (
            SchemaMatch(f"cue of {length} words, {company}", (doc_type,)) for doc_type, length in cues
        )
        terms = sorted(terms_of([token.unaccented for token in tokens]))
        for name, part in self._profiles.parts.items():
            for term in terms:
                if 0 < len(holders := part.holders(term)) <= _COMMONPLACE:
                    feature = f"{'pair' if ' ' in term else 'word'} in its {name}, {company}"
                    yield SchemaMatch(feature, holders, len(holders) ** -0.5)

    def wording(self) -> set[str]:
        """The request's own words, which weigh for each type that there were sentences to learn from."""
        tokens, words, classes = self._text.tokens, self._text.words, self._text.classes
        plain = [
            word if word[0] == "<" else token.unaccented for word, token in zip(words, tokens, strict=True)
        ]
        for start, end, _ in self._names:
            plain[start:end] = ["<document>"] * (end - start)
        plain = [
            "<name>" if at and classes[at] in ("Xx", "SURNAME") else word for at, word in enumerate(plain)
        ]
        pairs = (f"{one} {two}" for one, two in pairwise(["^", *plain]))
        stems = (f"{word[:5]}-" for word in plain if len(word) > 4 and word[0] != "<")
        said = {f"says {term}" for term in (*plain, *pairs, *stems) if term.isprintable()}
        return {ALWAYS, *said, *self._named(), *_asked_for(plain, classes)}

    def _named(self) -> Iterator[str]:
        """What one type's name says for every other: an "invoice" that came in is often to be paid."""
        for name in self._names:
            doc_type, (lead, lead_class) = name.meaning.doc_type, _lead(self._text, name.start)
            following = self._text.words[name.end : name.end + 1] or ["$"]
            yield from (f"names {doc_type}", f"names {doc_type} before {following[0]}")
            yield from (f"names {doc_type} after {lead}", f"names {doc_type} after {lead_class}")


def _asked_for(words: Sequence[str], classes: Sequence[str]) -> Iterator[str]:
    """The words after "draw up" and its like, which describe the document that is wanted."""
    verbs = [at for at, name in enumerate(classes) if name == "DRAFTING"]
    for at in verbs[-_MOST_VERBS:]:
        yield from (f"asks for {word}" for word in words[at + 1 : at + 1 + _OBJECT] if word.isalpha())


def _lead(text: Text, start: int) -> tuple[str, str]:
    """The last word that says something before a name, and its class."""
    places = (at for at in range(start - 1, max(start - 6, -1), -1) if text.classes[at] not in _SKIPPED)
    at = next(places, None)
    return ("^", "^") if at is None else (text.words[at], text.classes[at])


def _names(text: Text, profiles: Profiles) -> list[Found[TypeName]]:
    """One match for each place and type, less those that only echo part of an earlier, longer name."""
    found = {(name.start, name.meaning.doc_type): name for name in text.find_longest(profiles.names)}
    names = list(found.values())
    wordings = [
        f" {' '.join(token.unaccented for token in text.tokens[start:end])} " for start, end, _ in names
    ]
    return [
        name
        for name, words in zip(names, wordings, strict=True)
        if words == wordings[0] or words not in wordings[0]
    ]


def _naming(name: Found[TypeName], text: Text) -> Iterator[str]:
    """The features of the words around a name, which tell whether it is asked for or only mentioned."""
    (start, end, _), tokens, words, classes = name, text.tokens, text.words, text.classes
    letters = sum(len(token.text) for token in tokens[start:end])
    size = (
        f"{min(end - start, 4)} words"
        if letters > 3
        else "initials"
        if tokens[start].text.isupper()
        else "syllable"
    )
    before, before_class = _lead(text, start)
    after = [*words[end : end + 2], "$", "$"]
    yield from ("name", f"name of {size}", f"name official {name.meaning.official}")
    yield f"name reading {' '.join(token.unaccented for token in tokens[start:end])}"
    yield from (f"name after {before}", f"name after {before_class}", f"name of {size} after {before_class}")
    yield f"name right after {words[start - 1] if start else '^'}"
    yield from (f"name before {after[0]}", f"name before {after[0]} {after[1]}")
    yield f"name after {' '.join(words[max(start - 2, 0) : start])} _"
    yield f"name {min(len(words) - end, 12) // 3} from the end, {min(start, 12) // 3} from the start"
    yield from (f"name soon before {word}" for word in words[end : min(end + 5, text.clause_at(start).stop)])
    yield from (
        f"name soon after {word}" for word in words[max(start - 4, text.clause_at(start).start) : start]
    )
    for at in reversed(range(max(start - 6, text.clause_at(start).start), start)):
        yield f"name in a clause with {classes[at]}"


@lru_cache(maxsize=32)
def profiles_of(catalogue: Catalogue) -> Profiles:
    return Profiles(catalogue)


def terms_of(words: Sequence[str]) -> set[str]:
    """The words' stems and pairs of stems, since a Vietnamese word is mostly two syllables."""
    stems = list(map(_stem, words))
    singles = {word for word in stems if word.isalpha()}
    return singles | {f"{one} {two}" for one, two in pairwise(stems) if one in singles and two in singles}


def _stem(word: str) -> str:
    return stem(word) if len(word) > 4 else word


def _parts(doc_type: DocType) -> dict[str, Iterable[str]]:
    return {
        "names": doc_type.names,
        "purpose": (doc_type.description, *doc_type.cues),
        "examples": doc_type.examples,
    }
