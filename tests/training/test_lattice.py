"""The lattice and the tagger's gradient, against every labelling of a short sentence written out."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from training.alignment import Aligned
from training.fields import encode_batch, gradient
from training.lattice import expectations
from typewriter.models.builtin.candidates import LONGEST

SLOTS, WORDS = 2, 5
# After the words' features come those of each length, of following each slot or none, and of a repeat.
LENGTH, ORDER, REPEAT = WORDS, WORDS + LONGEST, WORDS + LONGEST + SLOTS + 1


def labellings(spans, start=0):
    """Each list of (last token, length - 1, slot) spans in which none overlaps another."""
    yield []
    for span in spans:
        if span[0] - span[1] >= start:
            yield from ([span, *rest] for rest in labellings(spans, span[0] + 1))


def transitions(labelling):
    return pairwise([SLOTS, *(slot for _, _, slot in labelling)])


def some_spans(size, noise):
    spans = [
        (last, extent, slot) for last in range(size) for extent in range(last + 1) for slot in range(SLOTS)
    ]
    return [span for span in spans if span[1] < 3 and noise.random() < 0.75]


@pytest.mark.parametrize("seed", range(5))
def test_the_expectations_are_those_of_every_labelling(seed):
    noise = np.random.default_rng(seed)
    batch = [some_spans(size, noise) for size in (5, 3, 1, 0)]
    scores, order = np.full((len(batch), 5, 3, SLOTS), -np.inf), noise.normal(size=(SLOTS + 1, SLOTS))
    by_span, by_order = np.zeros_like(scores), np.zeros_like(order)
    for at, spans in enumerate(batch):
        for span in spans:
            scores[at][span] = noise.normal()
        every = list(labellings(spans))
        totals = [
            sum(scores[at][span] for span in one) + sum(order[pair] for pair in transitions(one))
            for one in every
        ]
        for one, chance in zip(every, np.exp(totals - logsumexp(totals)), strict=True):
            for span, pair in zip(one, transitions(one), strict=True):
                by_span[at][span] += chance
                by_order[pair] += chance

    found_by_span, found_by_order = expectations(scores, order)
    assert found_by_span == pytest.approx(by_span)
    assert found_by_order == pytest.approx(by_order)


def a_sentence(size, noise, *, marked):
    spans = some_spans(size, noise)
    every = list(labellings(spans))
    right = every[noise.integers(1, len(every))] if marked else []
    shared = noise.integers([3 * size, WORDS], size=(8 * size, 2))
    own = noise.integers([3 * size, WORDS, SLOTS], size=(3 * size, 3))
    return Aligned(size, shared, own, np.array(spans), np.array(right, int).reshape(-1, 3))


def score(sentence, labelling, weights):
    total = 0.0
    for (last, extent, slot), (previous, _) in zip(labelling, transitions(labelling), strict=True):
        first = last - extent
        places = {3 * first, *(3 * token + 1 for token in range(first + 1, last + 1)), 3 * last + 2}
        features = [feature for place, feature in sentence.shared if place in places]
        features += [feature for place, feature, owner in sentence.own if place in places and owner == slot]
        features += [LENGTH + extent, ORDER + previous, *([REPEAT] if previous == slot else [])]
        total += weights[features, slot].sum()
    return total


def loss(sentences, weights):
    return sum(
        logsumexp([score(one, labelling, weights) for labelling in labellings(one.possible.tolist())])
        - score(one, one.right.tolist(), weights)
        for one in sentences
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_is_the_slope_of_the_loss(seed):
    noise = np.random.default_rng(seed)
    sentences = [
        a_sentence(size, noise, marked=marked) for size, marked in ((3, True), (2, False), (4, True))
    ]
    weights = noise.normal(scale=0.5, size=(REPEAT + 1, SLOTS))
    slopes = np.zeros_like(weights)
    for cell in np.ndindex(weights.shape):
        nudge = np.zeros_like(weights)
        nudge[cell] = 1e-5
        slopes[cell] = (loss(sentences, weights + nudge) - loss(sentences, weights - nudge)) / 2e-5

    batch = encode_batch(sentences, np.arange(LENGTH, REPEAT + 1))
    assert gradient(batch, weights[batch.features]) == pytest.approx(slopes[batch.features], abs=1e-6)
