"""Learn what a turn asks for: a draft, an approval, an act or an answer."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from training.corpus import NO_TYPE, Example, language_of, one_retyping, retyped
from training.table import Dataset, Ints, Table, with_dropout
from training.type_names import bare_requests
from typewriter.catalogue import Catalogue
from typewriter.scope.gate import parse_turn
from typewriter.scope.intent import INTENTS
from typewriter.text.text import Text

WEIGHTS_AFTER_EACH_EPOCH = (None, None, None, 40_000, None, 20_000, None, None, None, None, None, None)
BATCH = 32
RATE, L1, L2 = 0.1, 0.05, 1.0
FEATURE_DROPOUT = 0.15
# There are many marked requests, and they are easier than the look-alikes.
WEIGHT_OF_A_REQUEST = 0.3
TERSE = 8  # words
REQUESTS_FOR_AN_ENDING = 6
WEIGHT_OF_A_COMPOUND = 0.35


class Turn(NamedTuple):
    features: Ints
    intent: int
    weight: float


def encode_turns(
    requests: Sequence[Example], turns: Sequence[Example], endings: Sequence[Example]
) -> Dataset[Turn]:
    catalogue = Catalogue.builtin()
    parsed = [
        (parse_turn(Text(text), catalogue).features, INTENTS.index(intent), weight)
        for text, intent, weight in chain(
            _turns(requests, turns, catalogue), _compounds(requests, endings, catalogue)
        )
    ]
    features = sorted({feature for seen, _, _ in parsed for feature in seen})
    numbers = {feature: number for number, feature in enumerate(features)}
    examples = [Turn(np.sort([numbers[feature] for feature in seen]), *rest) for seen, *rest in parsed]
    return Dataset(features, list(INTENTS), examples, len(examples))


def learn_turns(data: Dataset[Turn]) -> Table:
    table = Table(data.features, data.traits, rate=RATE, l1=L1, l2=L2)
    observed = list(data.examples)
    chance, noise = random.Random(0), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            seen, right, weights = zip(*observed[at : at + BATCH], strict=True)
            rows, matrix = with_dropout(seen, noise, FEATURE_DROPOUT)
            block = table.block(table.cells(rows))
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
            yield from ((text, "draft", WEIGHT_OF_A_REQUEST) for text in _cut_short(request, catalogue))
        # Idle talk is no command. It goes on to the classifier, which finds no type for it.
        if request.doc_type == NO_TYPE and parse_turn(Text(request.text), catalogue).by_rule is None:
            yield request.text, "draft", 1.0
    yield from ((text, "draft", 1.0) for doc_type in catalogue.values() for text in doc_type.examples)
    yield from ((one.text, "draft", WEIGHT_OF_A_REQUEST) for one in bare_requests(catalogue))
    for turn in turns:
        chance = random.Random(turn.text)  # A new turn then does not redraw the others.
        yield from ((typed.text, typed.doc_type, 1.0) for typed in retyped(turn, chance))


def _cut_short(request: Example, catalogue: Catalogue) -> Iterator[str]:
    """The request up to its second value, where that is terse and no command. Shortness must not tell."""
    for mark in request.marks[1:2]:
        text = request.text[: mark.end]
        if len(text.split()) <= TERSE and parse_turn(Text(text), catalogue).by_rule is None:
            yield text


def _compounds(
    requests: Sequence[Example], endings: Sequence[Example], catalogue: Catalogue
) -> Iterator[tuple[str, str, float]]:
    """Requests with closing words that make them a command, or that only sound as if they did."""
    by_language = defaultdict(list)
    for request in requests:
        if (
            request.doc_type in catalogue
            and request.marks
            and not request.pasted
            and "\n" not in request.text
        ):
            by_language[language_of(request.text)].append(request.text)
    for ending in endings:
        chance, own = random.Random(ending.text), by_language[language_of(ending.text)]
        for request in chance.choices(own, k=REQUESTS_FOR_AN_ENDING) if own else ():
            text = request.rstrip(".!? ") + " " * ending.text[0].isalnum() + ending.text
            yield one_retyping(replace(ending, text=text), chance).text, ending.doc_type, WEIGHT_OF_A_COMPOUND
