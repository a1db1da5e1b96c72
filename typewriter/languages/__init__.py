"""Each language's words and habits, as data: a folder a language, a TOML file a topic.

This is the only loader. No other module names a language or holds one of its words.

>>> LANGUAGES["vi"].day_first, "muoi" in vocabulary("numbers").meanings("counts"), singular("boxes")
(True, True, 'box')
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from typewriter.languages.folding import normalised, unaccented

DEFAULT_LANGUAGE = "en"  # of a schema's titles, and of a message that another language lacks
_STEM_LENGTH = 5


class Language:
    """One language. `language.toml` holds its habits, and the English one says what each means."""

    def __init__(self, folder: Path) -> None:
        self.code = folder.name
        self._folder = folder
        self._topics: dict[str, Mapping[str, Any]] = {}
        habits = self.topic("language")
        self.name: str = habits.get("name", self.code)
        self.date_label: str = habits["date_label"]
        self.day_first: bool = habits.get("day_first", False)
        self.numbers_its_months: bool = habits.get("numbers_its_months", False)
        self.drops_diacritics: bool = habits.get("drops_diacritics", False)
        self.firm_word_last: bool = habits.get("firm_word_last", False)
        self.plural_endings: Mapping[str, str] = habits.get("plural_endings", {})
        self.inflections: list[str] = habits.get("inflections", [])

    def topic(self, name: str) -> Mapping[str, Any]:
        """Its file on one topic, read on first use. A file that it lacks is empty."""
        if name not in self._topics:
            path = self._folder / f"{name}.toml"
            self._topics[name] = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        return self._topics[name]

    def messages(self, topic: str) -> Mapping[str, str]:
        """A topic's messages, with English for any that it lacks."""
        return {**LANGUAGES[DEFAULT_LANGUAGE].topic(topic), **self.topic(topic)}


_FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/language.toml"))
LANGUAGES = {
    folder.name: Language(folder) for folder in sorted(_FOLDERS, key=lambda one: one.name != DEFAULT_LANGUAGE)
}


class Vocabulary:
    """One topic's word lists in every language at once, because requests mix them.

    A key names a list or a table of lists. "context.cues" is the list `cues` of the table `context`.
    """

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self.words = cache(self._words)
        self.listed = cache(self._listed)
        self.meanings = cache(self._meanings)

    def _words(self, key: str) -> tuple[str, ...]:
        """A list's phrases, as they are written."""
        return tuple(word for _, found in self._by_language(key) for word in found)

    def _listed(self, key: str) -> frozenset[str]:
        """A list's phrases, in every spelling that they may be typed in."""
        return frozenset(form for phrase in self.words(key) for form in self._spellings(phrase))

    def _meanings(self, key: str) -> dict[str, str]:
        """A table turned round: each spelling, with the name of the list that holds it."""
        pairs = [(phrase, name) for _, name, phrase in self.entries(key)]
        # "mười" and "mươi" are both "muoi" without diacritics. A phrase's own spelling wins.
        return {form: name for phrase, name in pairs for form in self._spellings(phrase)} | {
            normalised(phrase): name for phrase, name in pairs
        }

    def entries(self, key: str = "") -> Iterator[tuple[str, str, str]]:
        """Each phrase of a table, after its language and the name of its list. By default, of the topic."""
        for language, table in self._by_language(key):
            for name, phrases in table.items():
                yield from ((language, name, phrase) for phrase in phrases)

    def pattern(self, *keys: str) -> str:
        """A regular expression for any spelling in these lists."""
        return any_of({form for key in keys for form in self.listed(key)})

    def _spellings(self, phrase: str) -> tuple[str, ...]:
        forms = phrase.lower(), normalised(phrase)
        return forms if phrase in self.words("only_as_spelt") else (*forms, unaccented(phrase))

    def _by_language(self, key: str) -> Iterator[tuple[str, Any]]:
        for code, language in LANGUAGES.items():
            found: Any = language.topic(self._topic)
            for step in filter(None, key.split(".")):
                found = found.get(step, {})
            if found:
                yield code, found.split() if isinstance(found, str) else found


@cache
def vocabulary(topic: str) -> Vocabulary:
    """The word lists of one topic. Nothing is read until a list is asked for."""
    return Vocabulary(topic)


NUMBER_WORDS, DATE_WORDS, GUARD_WORDS, CHECK_WORDS = map(
    vocabulary, ("numbers", "dates", "guards", "checking")
)


def say(language: str, topic: str, key: str, /, **values: object) -> str:
    """A topic's message in one language, with its blanks filled."""
    message = LANGUAGES[language].topic(topic).get(key) or LANGUAGES[DEFAULT_LANGUAGE].topic(topic)[key]
    return str(message).format(**values)


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for any of the phrases, which tries the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))


def singular(word: str, shortest: int = 4) -> str:
    """The word without a plural's ending. One of under `shortest` letters is left as it is."""
    for language in LANGUAGES.values() if len(word) >= shortest else ():
        for ending, replacement in language.plural_endings.items():
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
    return word


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The first letters of a word, which its other forms share: "deliv" for "delivered" and "delivery"."""
    for language in LANGUAGES.values():
        for ending in language.inflections:
            word = word.removesuffix(ending)
    return word[:_STEM_LENGTH]
