"""Learn how often the tagger is wrong, from its tags on sentences that it has not learned from."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from training.alignment import marked_tokens, sentence_of, slot_of
from training.corpus import Example, training_types
from training.table import Dataset, Ints, Table, with_dropout
from typewriter.catalogue.types import Kind
from typewriter.models.builtin.beam import Tag
from typewriter.models.builtin.risks import passed_over, taken
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import slots_of
from typewriter.models.builtin.tagger import tags_in

EPOCHS, BATCH = 20, 32
RATE, L1, L2 = 0.1, 0.5, 10.0
_TITLES = frozenset({"ARTICLE", "HONORIFIC", "FIRM", "TEAM", "PLACE", "NUMBERING"})
_MOST_PADDING = 4  # words that a text may have beyond its mark


class Verified(NamedTuple):
    features: Ints
    is_wrong: int


def encode_risks(held_out: Sequence[Example]) -> Dataset[Verified]:
    seen = [one for example in held_out for one in _suspects(example)]
    features = sorted({feature for own, _ in seen for feature in own})
    numbers = {feature: number for number, feature in enumerate(features)}
    examples = [Verified(np.sort([numbers[feature] for feature in own]), is_wrong) for own, is_wrong in seen]
    return Dataset(features, ["wrong"], examples, len(examples))


def learn_risks(data: Dataset[Verified]) -> Table:
    table = Table(data.features, data.traits, rate=RATE, l1=L1, l2=L2)
    observed, chance, noise = list(data.examples), random.Random(0), np.random.default_rng(0)
    for epoch in range(EPOCHS):
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            seen, right = zip(*observed[at : at + BATCH], strict=True)
            rows, matrix = with_dropout(seen, noise, 0)
            block = table.block(table.cells(rows))
            table.step(block, matrix.T @ (expit(matrix @ block.weights) - np.array(right)[:, None]))
        if epoch >= EPOCHS // 2:
            table.snapshot()
    return table


def _suspects(example: Example) -> Iterator[tuple[list[str], bool]]:
    """The features of each value and each gap, and whether it is a mistake."""
    slots = slots_of(training_types()[example.doc_type])
    sentence = sentence_of(example, slots)
    found = tags_in(sentence)
    marks = [(slot_of(mark, slots), marked_tokens(mark, sentence)) for mark in example.marks]
    for tag in found.chosen:
        is_right = any(slot == tag.slot and _agrees(tag, held, sentence) for slot, held in marks)
        yield taken(tag, found, sentence).features, not is_right
    for suspect in passed_over(found, sentence):
        own = {at for tag in found.chosen if tag.slot == suspect.tag.slot for at in range(tag.start, tag.end)}
        yield suspect.features, any(slot == suspect.tag.slot and own.isdisjoint(held) for slot, held in marks)


def _agrees(tag: Tag, held: list[int], sentence: Sentence) -> bool:
    """Whether a clerk would take the span for the marked value."""
    kind, own = sentence.slots.all[tag.slot].field.kind, range(tag.start, tag.end)
    if kind in (Kind.CHOICE, Kind.BOOLEAN):
        return True
    tagged, marked = (
        {
            sentence.tokens[at].unaccented
            for at in some
            if sentence.classes[at] not in _TITLES or len(some) == 1
        }
        for some in (own, held)
    )
    if kind is Kind.TEXT:
        return 2 * len(tagged & marked) >= len(marked) > 0 and len(tagged - marked) <= _MOST_PADDING
    return (
        tagged == marked
        if kind in (Kind.NAME, Kind.IDENTIFIER, Kind.UNIT)
        else bool(tagged) and tagged <= marked
    )
