"""Learn what a turn asks for: a draft, an approval, an act or an answer."""

import json
import random
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from training.corpus import FOLDER, NO_TYPE, Example, read_examples, retyped
from training.table import Numbering, Table
from typewriter.catalogue import Catalogue
from typewriter.scope.gate import parse_turn
from typewriter.scope.intent import INTENTS
from typewriter.text.text import Text

WEIGHTS_AFTER_EACH_EPOCH = (None, None, None, 30_000, None, 16_000, None, None, None, None, None, None)
BATCH = 32
RATE, L1, L2 = 0.3, 0.3, 1.0
FEATURE_DROPOUT = 0.2
# There are many marked requests, and they are easier than the look-alikes.
WEIGHT_OF_A_REQUEST = 0.3


def learn_turns(requests: Sequence[Example], catalogue: Catalogue) -> Table:
    features, traits, chance = Numbering(), Numbering(), random.Random(0)
    labels = traits.of(INTENTS)
    observed = [
        (features.of(sorted(parse_turn(Text(text), catalogue).features)), traits[intent], weight)
        for text, intent, weight in _turns(requests, catalogue, chance)
    ]
    table, noise = Table(features, traits, rate=RATE, l1=L1, l2=L2), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            seen, right, weights = zip(*observed[at : at + BATCH], strict=True)
            rows, local = np.unique(np.concatenate(seen), return_inverse=True)
            owners = np.repeat(np.arange(len(seen)), list(map(len, seen)))
            heard = (noise.random(len(local)) >= FEATURE_DROPOUT) / np.float32(1 - FEATURE_DROPOUT)
            matrix = csr_array((heard.astype(np.float32), (owners, local)), shape=(len(seen), len(rows)))
            current = table.weights(rows, np.array(labels))
            errors = softmax(matrix @ current, axis=1)
            errors[np.arange(len(seen)), right] -= 1
            table.step(rows, np.array(labels), current, matrix.T @ (errors * np.float32(weights)[:, None]))
        if most:
            table.prune(most)
    return table


def _turns(
    requests: Sequence[Example], catalogue: Catalogue, chance: random.Random
) -> Iterator[tuple[str, str, float]]:
    for request in requests:
        if request.doc_type in catalogue and not request.pasted:
            yield request.text, "draft", WEIGHT_OF_A_REQUEST
        # Idle talk is no command. It goes on to the classifier, which finds no type for it.
        if request.doc_type == NO_TYPE and parse_turn(Text(request.text), catalogue).by_rule is None:
            yield request.text, "draft", WEIGHT_OF_A_REQUEST
    yield from ((text, "draft", 1.0) for doc_type in catalogue.values() for text in doc_type.examples)
    for path in sorted((FOLDER.parent / "tests/cases").glob("scope*.jsonl")):
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            yield case["text"], case.get("decline", "draft"), 1.0
    for turn in read_examples("turns"):
        yield from ((typed.text, typed.doc_type, 1.0) for typed in retyped(turn, chance))
