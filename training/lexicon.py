"""List the everyday words, and which of them never open or close a value."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from training.corpus import Example
from typewriter.text.text import Text
from typewriter.weights import NEVER_FIRST, NEVER_LAST

# A word that one writer alone uses is as new to the tagger as a user's will be.
_WRITERS = 3
_ENOUGH_USES = 80
_HARDLY_EVER = 0.002


def lexicon(examples: Sequence[Example]) -> str:
    """A line for each word that is typed in lower case in sentences which do use capitals."""
    writers = defaultdict(set)
    uses: Counter[str] = Counter()
    edges = {NEVER_FIRST: Counter[str](), NEVER_LAST: Counter[str]()}
    for example in examples:
        is_cased = example.text[1:] != example.text[1:].lower()
        starts, ends = {mark.start for mark in example.marks}, {mark.end for mark in example.marks}
        for token in (token for token in Text(example.text).tokens if token.text.isalpha()):
            # Any sentence may be typed again without capitals or diacritics, so names count too.
            for word in {token.normalised, token.unaccented}:
                if is_cased and token.text.islower():
                    writers[word].add(example.source)
                uses[word] += bool(example.marks)
                edges[NEVER_FIRST][word] += token.start in starts
                edges[NEVER_LAST][word] += token.end in ends

    def line(word: str) -> str:
        is_known = uses[word] >= _ENOUGH_USES
        flags = (flag for flag, seen in edges.items() if is_known and seen[word] <= uses[word] * _HARDLY_EVER)
        return " ".join([word, *flags]) + "\n"

    return "".join(line(word) for word in sorted(writers) if len(writers[word]) >= _WRITERS)
