"""Learn what a turn asks for: a draft, an approval, an act or an answer."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from training.corpus import NO_TYPE, Example, retyped
from training.table import Dataset, Ints, Table, with_dropout
from typewriter.catalogue import Catalogue
from typewriter.scope.gate import parse_turn
from typewriter.scope.intent import INTENTS
from typewriter.text.text import Text

WEIGHTS_AFTER_EACH_EPOCH = (None, None, None, 30_000, None, 16_000, None, None, None, None, None, None)
BATCH = 32
RATE, L1, L2 = 0.1, 0.05, 1.0
FEATURE_DROPOUT = 0.15
# There are many marked requests, and they are easier than the look-alikes.
WEIGHT_OF_A_REQUEST = 0.3


class Turn(NamedTuple):
    features: Ints
    intent: int
    weight: float


def encode_turns(requests: Sequence[Example], turns: Sequence[Example]) -> Dataset[Turn]:
    catalogue = Catalogue.builtin()
    parsed = [
        (parse_turn(Text(text), catalogue).features, INTENTS.index(intent), weight)
        for text, intent, weight in _turns(requests, turns, catalogue)
    ]
    features = sorted({feature for seen, _, _ in parsed for feature in seen})
    numbers = {feature: number for number, feature in enumerate(features)}
    examples = [Turn(np.sort([numbers[feature] for feature in seen]), *rest) for seen, *rest in parsed]
    return Dataset(features, list(INTENTS), examples, len(examples))


def learn_turns(data: Dataset[Turn]) -> Table:
    table = Table(data.features, data.traits, rate=RATE, l1=L1, l2=L2)
    observed, labels = list(data.examples), np.arange(len(data.traits))
    chance, noise = random.Random(0), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            seen, right, weights = zip(*observed[at : at + BATCH], strict=True)
            rows, matrix = with_dropout(seen, noise, FEATURE_DROPOUT)
            block = table.block(rows, labels)
            errors = softmax(matrix @ block.weights, axis=1)
            errors[np.arange(len(seen)), right] -= 1
            table.step(block, matrix.T @ (errors * np.array(weights)[:, None]))
            table.snapshot()
        if most:
            table.prune(most)
    return table


def _turns(
    requests: Sequence[Example], turns: Sequence[Example], catalogue: Catalogue
) -> Iterator[tuple[str, str, float]]:
    for request in requests:
        if request.doc_type in catalogue and not request.pasted:
            yield request.text, "draft", WEIGHT_OF_A_REQUEST
        # Idle talk is no command. It goes on to the classifier, which finds no type for it.
        if request.doc_type == NO_TYPE and parse_turn(Text(request.text), catalogue).by_rule is None:
            yield request.text, "draft", WEIGHT_OF_A_REQUEST
    yield from ((text, "draft", 1.0) for doc_type in catalogue.values() for text in doc_type.examples)
    for turn in turns:
        chance = random.Random(turn.text)  # A new turn then does not redraw the others.
        yield from ((typed.text, typed.doc_type, 1.0) for typed in retyped(turn, chance))
