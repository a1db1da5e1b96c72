"""The words of each language, as data: a folder a language, a TOML file a topic."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "vi")


@cache
def topic(language: str, name: str) -> Mapping[str, Any]:
    """One language's file on one topic, read on first use."""
    return tomllib.loads((Path(__file__).parent / language / f"{name}.toml").read_text("utf-8"))


@cache
def words(name: str, key: str) -> tuple[str, ...]:
    """A topic's word list in every language at once, because requests mix them."""
    return tuple(word for language in LANGUAGES for word in topic(language, name).get(key, ()))


def say(language: str, name: str, key: str, /, **values: object) -> str:
    """A topic's message in one language, with its blanks filled."""
    return str(topic(language, name)[key]).format(**values)
