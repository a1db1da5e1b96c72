"""Turn a marked sentence into the tagger's own terms: features by number, and marks as candidate spans."""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from training.corpus import Example, Mark
from training.table import Ints, Numbering
from typewriter.models.builtin.candidates import candidates
from typewriter.models.builtin.cue_features import cue_features
from typewriter.models.builtin.features import features
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slots
from typewriter.models.builtin.tagger import for_tagging
from typewriter.text.layout.grids import find_grids
from typewriter.text.layout.lines import lines_of
from typewriter.text.text import Text
from typewriter.values.mention import Span

_LONGEST_SENTENCE = 130  # tokens; longer ones could overflow the lattice


class Aligned(NamedTuple):
    size: int
    shared: Ints  # rows of (3 * token + place, feature)
    own: Ints  # rows of (3 * token + place, feature, slot)
    possible: Ints  # rows of (last token, length - 1, slot)
    right: Ints  # likewise, in the order of the text


def sentence_of(example: Example, slots: Slots) -> Sentence:
    text = Text(example.text)
    return Sentence(text.with_tokens(for_tagging(text)), slots, pasted=example.pasted)


def align(example: Example, slots: Slots, numbering: Numbering) -> Aligned | None:
    """The sentence, or None where it is of no use. A marked value that is on no slot's offer is left out."""
    sentence = sentence_of(example, slots)
    has_a_table = "\n" in example.text and any(
        find_grids(list(lines_of(example.text)))
    )  # The tagger sees none.
    if not slots.all or len(sentence.tokens) > _LONGEST_SENTENCE or has_a_table:
        return None
    possible = candidates(sentence)
    right = []
    for mark in example.marks:
        if (slot := slot_of(mark, slots)) is None:
            continue
        if span := _span_of(mark, sentence, possible[slot].spans()):
            right.append((span[1] - 1, span[1] - span[0] - 1, slot))
    right.sort()
    if any(later[0] - later[1] <= earlier[0] for earlier, later in pairwise(right)):
        return None

    seen, own = features(sentence, possible), []
    for place, at, slot, feature in cue_features(sentence):
        if slot is None and seen[place][at]:
            seen[place][at].append(feature)
        elif slot is not None:
            own.append((3 * at + place, numbering[feature], slot))
    by_place = list(chain.from_iterable(zip(*seen, strict=True)))
    numbers = np.fromiter(map(numbering.__getitem__, chain.from_iterable(by_place)), np.int32)
    places = np.repeat(np.arange(len(by_place), dtype=np.int32), list(map(len, by_place)))
    spans = [
        (end - 1, end - start - 1, slot)
        for slot, found in enumerate(possible)
        for start, end in found.spans()
    ]
    return Aligned(
        len(sentence.tokens),
        np.column_stack([places, numbers]),
        _rows(own, np.int32),
        _rows(spans, np.int16),
        _rows(right, np.int16),
    )


def renumbered(one: Aligned, numbers: Ints) -> Aligned:
    """The sentence with each feature's new number, less the features whose new number is negative.

    Its rows are sorted, so that the order in which they were found has no effect on the weights.
    """
    shared, own = one.shared.copy(), one.own.copy()
    shared[:, 1], own[:, 1] = numbers[shared[:, 1]], numbers[own[:, 1]]
    return Aligned(
        one.size, _sorted(shared[shared[:, 1] >= 0]), _sorted(own), _sorted(one.possible), one.right
    )


def _sorted(rows: Ints) -> Ints:
    return rows[np.lexsort(rows.T[::-1])]


def _rows(rows: list[tuple[int, int, int]], kind: type[np.signedinteger]) -> Ints:
    return np.fromiter(chain.from_iterable(rows), kind).reshape(-1, 3)


def slot_of(mark: Mark, slots: Slots) -> int | None:
    path = tuple(mark.field.split("."))
    for number, slot in enumerate(slots.all):
        if slot.path[-len(path) :] == path and bool(slot.table) == mark.in_row:
            return slots.tagged_as.get(number, number)
    return None


def marked_tokens(mark: Mark, sentence: Sentence) -> list[int]:
    return [
        at for at, token in enumerate(sentence.tokens) if token.start < mark.end and token.end > mark.start
    ]


def _span_of(mark: Mark, sentence: Sentence, possible: list[Span]) -> Span | None:
    """The longest candidate among the marked tokens, or else the shortest one that takes them all in."""
    marked = marked_tokens(mark, sentence)
    if not marked:
        return None
    inside = [span for span in possible if marked[0] <= span[0] and span[1] <= marked[-1] + 1]
    around = [span for span in possible if span[0] <= marked[0] and marked[-1] < span[1]]
    if inside:
        return max(inside, key=lambda span: span[1] - span[0])
    return min(around, key=lambda span: span[1] - span[0], default=None)
