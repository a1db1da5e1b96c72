"""The chance of every span in a batch of sentences: forward-backward over a semi-Markov CRF.

Scores are indexed [sentence, last token, length - 1, slot]. The state at a position is the last slot that was
filled before it, with one more state for none yet. A token outside every span scores zero.
"""

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]


def expectations(scores: Doubles, order: Doubles) -> tuple[Doubles, Doubles]:
    """The chance of each span, and how often each slot is expected to follow each other."""
    batch, size, longest, slots = scores.shape
    potential, follows = np.exp(scores), np.exp(order)
    forward = np.zeros((batch, size + 1, slots + 1))
    forward[:, 0, slots] = 1
    # entering[:, longest + p] is the weight of all that can come before a span opening at p.
    entering = np.zeros((batch, longest + size, slots))
    for last in range(size):
        entering[:, longest + last] = forward[:, last] @ follows
        window = entering[:, last + 1 : longest + last + 1][:, ::-1]
        forward[:, last + 1] = forward[:, last]
        forward[:, last + 1, :slots] += (window * potential[:, last]).sum(axis=1)

    backward = np.ones((batch, slots + 1)) / forward[:, size].sum(axis=1, keepdims=True)
    leaving = np.zeros_like(entering)
    spans = np.zeros_like(scores)
    for last in reversed(range(size)):
        onward = potential[:, last] * backward[:, None, :slots]
        spans[:, last] = entering[:, last + 1 : longest + last + 1][:, ::-1] * onward
        leaving[:, last + 1 : longest + last + 1] += onward[:, ::-1]
        backward = backward + leaving[:, longest + last] @ follows.T
    return spans, follows * np.einsum("bpa,bps->as", forward[:, :size], leaving[:, longest:])
