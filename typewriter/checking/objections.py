"""What a witness has against a payload, and the score that it all comes to."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

# How much of the score an objection takes. At a cutoff of 0.3, one strong one decides, or two weak ones.
CERTAIN = 1.0
STRONG = 0.8
DOUBTFUL = 0.75
WEAK = 0.5


class Objection(NamedTuple):
    path: str
    weight: float


def tally(objections: Iterable[Objection]) -> tuple[float, tuple[str, ...]]:
    """The score, and the paths that lowered it, worst first."""
    ranked = sorted(objections, key=lambda objection: -objection.weight)
    score = prod((1 - objection.weight for objection in ranked), start=1.0)
    return round(score, 4), tuple(dict.fromkeys(objection.path for objection in ranked))
