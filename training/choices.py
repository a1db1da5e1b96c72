"""Learn which words imply a choice, from those that the sentences mark for it."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from training.corpus import Example
from training.table import Dataset, Ints, Table, counts_of, with_dropout
from typewriter.catalogue import Catalogue
from typewriter.kinds.choice import choices_of
from typewriter.models.builtin.implied_choices import ALWAYS, open_choices, trait_of, wordings_in
from typewriter.models.builtin.slots import slots_of
from typewriter.text.text import Text

EPOCHS, BATCH = 12, 16
RATE, L1, L2 = 1.2, 0.3, 0.1
FEATURE_DROPOUT = 0.1
MARKS_FOR_A_WORDING = 2


class Choosing(NamedTuple):
    features: Ints
    offered: Ints  # the traits of its type's choices
    chosen: Ints
    marked: Ints  # rows of a feature within a mark, and that mark's trait


def encode_choices(examples: Sequence[Example]) -> Dataset[Choosing]:
    catalogue, seen = Catalogue.builtin(), []
    for example in (one for one in examples if one.doc_type in catalogue and one.marks and not one.pasted):
        slots = slots_of(catalogue[example.doc_type])
        if not (fields := {slots.all[at].field.name: slots.all[at].field for at in open_choices(slots)}):
            continue
        text = Text(example.text)
        wordings = wordings_in(text)
        marks = {
            trait_of(fields[mark.field], mark.choice): text.tokens_in(mark.start, mark.end)
            for mark in example.marks
            if mark.choice and mark.field in fields
        }
        offered = {trait_of(field, choice.value) for field in fields.values() for choice in choices_of(field)}
        marked = [
            (words, trait)
            for words, (start, end) in wordings.items()
            for trait, held in marks.items()
            if start in held and end - 1 in held and trait in offered
        ]
        seen.append((wordings, offered, offered & marks.keys(), marked))
    uses = Counter(pair for *_, marked in seen for pair in marked)
    telling = {pair for pair, count in uses.items() if count >= MARKS_FOR_A_WORDING}
    features = {name: at for at, name in enumerate([ALWAYS, *sorted({words for words, _ in telling})])}
    traits = {name: at for at, name in enumerate(sorted(set().union(*(one[1] for one in seen))))}
    choosings = [
        Choosing(
            np.sort([features[words] for words in (ALWAYS, *wordings) if words in features]),
            np.sort([traits[trait] for trait in offered]),
            np.array(sorted(traits[trait] for trait in chosen), int),
            np.array([(features[one[0]], traits[one[1]]) for one in marked if one in telling], int).reshape(
                -1, 2
            ),
        )
        for wordings, offered, chosen, marked in seen
    ]
    return Dataset(list(features), list(traits), choosings, len(choosings))


def learn_choices(data: Dataset[Choosing]) -> Table:
    """A yes or no for each value. Only the words that have been marked for it may weigh."""
    count = len(data.traits)
    pairs = np.concatenate([[(0, trait) for trait in range(count)], *(one.marked for one in data.examples)])
    allowed = counts_of(pairs[:, 0], pairs[:, 1], (len(data.features), count))
    table = Table(data.features, data.traits, allowed, rate=RATE, l1=L1, l2=L2)
    observed, chance, noise = list(data.examples), random.Random(0), np.random.default_rng(0)
    for epoch in range(EPOCHS):
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            batch = observed[at : at + BATCH]
            rows, matrix = with_dropout([one.features for one in batch], noise, FEATURE_DROPOUT)
            block = table.block(table.cells(rows))
            odds, errors = expit(matrix @ block.weights), np.zeros((len(batch), count))
            for row, one in enumerate(batch):
                errors[row, one.offered] = odds[row, one.offered]
                errors[row, one.chosen] -= 1
            table.step(block, matrix.T @ errors)
        if epoch >= EPOCHS // 2:
            table.snapshot()
    return table
