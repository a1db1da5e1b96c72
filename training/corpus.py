"""Read the marked sentences, and write each again as people also type it."""

import random
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.languages.folding import unaccented
from typewriter.text.text import Text

FOLDER = Path(__file__).parent
_LOWERED = 0.4
NO_TYPE = "none"
_MARK = re.compile(r"\{(?:(?P<row>\d+)\.)?(?P<field>[\w.]+)(?::(?P<choice>[^={}]*))?=(?P<words>[^{}]*)\}")


class Mark(NamedTuple):
    field: str
    in_row: bool
    start: int
    end: int
    choice: str | None = None


@dataclass(frozen=True)
class Example:
    source: str
    doc_type: str
    pasted: bool
    text: str
    marks: tuple[Mark, ...]


@cache
def training_types() -> Catalogue:
    """The shipped types, and plain schemas that teach the tagger to fill a type by that type's own words."""
    return Catalogue.builtin() | Catalogue.load(FOLDER / "schemas")


def read_examples(folder: str = "sentences") -> list[Example]:
    return [
        parse(line, path.stem)
        for path in sorted((FOLDER / folder).glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line.strip()
    ]


def parse(line: str, source: str) -> Example:
    label, _, marked = (
        unicodedata.normalize("NFC", line).replace("\\n", "\n").replace("\\t", "\t").partition(" ")
    )
    text, marks, position = "", [], 0
    for found in _MARK.finditer(marked):
        text += marked[position : found.start()]
        end = len(text) + len(found["words"])
        marks.append(Mark(found["field"], bool(found["row"]), len(text), end, found["choice"]))
        text += found["words"]
        position = found.end()
    return Example(source, label.lstrip("@"), label.startswith("@"), text + marked[position:], tuple(marks))


@lru_cache(maxsize=131_072)
def language_of(text: str) -> str:
    """The language of a text. Each of a sentence's variations asks for it again."""
    return Text(text).language


def retyped(example: Example, chance: random.Random) -> Iterator[Example]:
    """The sentence, and now and then the same in lower case or without diacritics, at the same offsets."""
    text = example.text
    unmarked = "".join(
        unaccented(letter).upper() if letter.isupper() else unaccented(letter) for letter in text
    )
    variants = {text: 1.0}
    for variant, share in ((unmarked, 0.4), (text.lower(), 0.35), (unaccented(text), 0.25)):
        variants.setdefault(variant, share)
    for variant, share in variants.items():
        if len(variant) == len(text) and chance.random() < share:
            yield replace(example, text=variant)


def one_retyping(example: Example, chance: random.Random) -> Example:
    """The sentence, typed in one of those ways. Many lose their capitals, so that the words must tell."""
    one = chance.choice(list(retyped(example, chance)))
    is_lowered = chance.random() < _LOWERED and len(one.text.lower()) == len(one.text)
    return replace(one, text=one.text.lower()) if is_lowered else one
