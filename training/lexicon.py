"""List the everyday words, so that the tagger can tell "Hull Shop" from "Mick Halloran"."""

from collections import defaultdict
from collections.abc import Sequence

from training.corpus import Example
from typewriter.text.text import Text

# A word that one writer alone uses is as new to the tagger as a user's will be.
_WRITERS = 3


def lexicon(examples: Sequence[Example]) -> str:
    """A line for each word that is typed in lower case in sentences which do use capitals."""
    writers = defaultdict(set)
    for example in examples:
        if example.text[1:] != example.text[1:].lower():
            for token in Text(example.text).tokens:
                if token.text.islower() and token.text.isalpha():
                    writers[token.normalised].add(example.source)
                    writers[token.unaccented].add(example.source)
    return "".join(f"{word}\n" for word in sorted(writers) if len(writers[word]) >= _WRITERS)
