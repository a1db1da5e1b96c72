"""The words of a schema, and what each language's `inference.toml` says about them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.languages import LANGUAGES, singular, vocabulary
from typewriter.languages.folding import normalised, unaccented
from typewriter.languages.phrases import Phrases

_WORD = re.compile(r"[^\W_]+|%")
_SENTENCE_END = re.compile(r"[.;:!?]\s|[,(\n]")
_MOST_CHARACTERS = 300  # What a field holds is said well before this.


class SchemaWord(NamedTuple):
    unaccented: str
    normalised: str


class Sense(NamedTuple):
    kind: Kind
    roles: tuple[str, ...] = ()


def split(text: str) -> list[str]:
    """The words of a name or a sentence, in lower case.

    >>> split("pickupVATRate"), split("số_tiền")
    (['pickup', 'vat', 'rate'], ['số', 'tiền'])
    """
    return [word.lower() for word in _as_written(text)]


def _as_written(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text[:_MOST_CHARACTERS])
    return [part for word in _WORD.findall(text) for part in _humps(word)]


def _humps(word: str) -> list[str]:
    if word[1:].islower():
        return [word]
    return "".join(
        " " + letter if _opens_word(word, at) else letter for at, letter in enumerate(word)
    ).split()


def _opens_word(text: str, at: int) -> bool:
    if not at or not text[at].isupper():
        return False
    return text[at - 1].islower() or (text[at - 1].isupper() and text[at + 1 : at + 3].islower())


def humanised(name: str) -> str:
    """A name from a program as a label. Anything else is left as it was written."""
    if " " in name or name.isupper():
        return name
    label = " ".join(word if word.isupper() else word.lower() for word in _as_written(name))
    return label[:1].upper() + label[1:] or name


def opening(text: str) -> str:
    """A description up to its first pause, without the "What is" of a question."""
    return _questions().sub("", _SENTENCE_END.split(text, maxsplit=1)[0])


@cache
def _questions() -> re.Pattern[str]:
    phrases = vocabulary("inference").pattern("questions")
    return re.compile(rf"^(?:{phrases}) | (?:{phrases})\??$", re.IGNORECASE)


class Lexicon:
    """One language's word lists, ready to be searched."""

    def __init__(self, language: str) -> None:
        self._lists = lists = LANGUAGES[language].topic("inference")
        self.head_first: bool = lists["head_first"]
        self.heads, self.leanings, self.measures = map(self._senses, ("heads", "leanings", "measures"))
        self.roles, self.edge_roles = self._roles("roles"), self._roles("edge_roles")
        self.naming = Phrases((phrase, None) for phrase in lists["naming"])
        self.counting = Phrases((phrase, None) for phrase in lists["counting"])
        self.synonyms = Phrases((word, key) for key, group in lists["synonyms"].items() for word in group)
        nouns = (noun for part in ("heads", "leanings") for group in lists[part].values() for noun in group)
        self._nouns = {word for noun in nouns for word in unaccented(noun).split()}

    def words(self, text: str) -> list[SchemaWord]:
        """The text's words. A plural that is not listed as such is looked up by its singular."""
        found = (self._listed_form(word) for word in split(text))
        return [SchemaWord(unaccented(word), normalised(word)) for word in found]

    def lists(self, key: str, word: SchemaWord) -> bool:
        """Whether the word is on a plain list. Typed without diacritics, it may stand for any spelling."""
        return any(word.normalised in (entry, unaccented(entry)) for entry in self._lists[key])

    def familiarity(self, words: Sequence[SchemaWord]) -> int:
        found = [*self.heads.find(words), *self.leanings.find(words), *self.counting.find(words)]
        return len({at for start, end, _ in found for at in range(start, end)})

    def own_padding(self, words: Sequence[SchemaWord]) -> int:
        """How many are this language's padding beyond doubt, as "đã" is and "can" is not."""
        return sum(
            word.normalised != word.unaccented and self.lists("yes_no_padding", word) for word in words
        )

    def _listed_form(self, word: str) -> str:
        return singular(word) if word not in self._nouns and singular(word) in self._nouns else word

    def _senses(self, part: str) -> Phrases[Sense]:
        keyed = ((key.split(), group) for key, group in self._lists[part].items())
        return Phrases((word, Sense(Kind(key[0]), tuple(key[1:]))) for key, group in keyed for word in group)

    def _roles(self, part: str) -> Phrases[list[str]]:
        return Phrases((word, key.split()) for key, group in self._lists[part].items() for word in group)


@cache
def lexicons() -> tuple[Lexicon, ...]:
    return tuple(Lexicon(code) for code, language in LANGUAGES.items() if language.topic("inference"))


@lru_cache(maxsize=64)  # Each of a field's texts is read several times in a row.
def read(text: str) -> tuple[Lexicon, list[SchemaWord]]:
    """The text's words, with the lexicon of the language that knows most of them."""
    readings = [(lexicon, lexicon.words(text)) for lexicon in lexicons()]
    return max(
        readings, key=lambda reading: (reading[0].familiarity(reading[1]), reading[0].own_padding(reading[1]))
    )
