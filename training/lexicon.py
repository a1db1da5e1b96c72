"""List the everyday words, so that the tagger can tell "Hull Shop" from "Mick Halloran"."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from training.corpus import Example
from typewriter.text.text import Text

# A word that one writer alone uses is as new to the tagger as a user's will be.
_WRITERS = 3


def write_lexicon(examples: Sequence[Example], path: Path) -> None:
    """Words that are typed in lower case in sentences which do use capitals."""
    writers = defaultdict(set)
    for example in examples:
        if example.text[1:] != example.text[1:].lower():
            for token in Text(example.text).tokens:
                if token.text.islower() and token.text.isalpha():
                    writers[token.normalised].add(example.source)
                    writers[token.unaccented].add(example.source)
    path.write_text(
        "".join(f"{word}\n" for word in sorted(writers) if len(writers[word]) >= _WRITERS), "utf-8"
    )
