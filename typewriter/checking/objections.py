"""What a witness has against a payload, and the score that it all comes to."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.payload.cells import Cell
from typewriter.payload.quote import Doubt

# How much of the score an objection takes. At a cutoff of 0.3, one strong one decides, or two weak ones.
CERTAIN = 1.0
STRONG = 0.8
DOUBTFUL = 0.75
WEAK = 0.5
SLIGHT = 0.3
# What a mistake costs, as a power of the chance that there is none. At a cutoff of 0.3, a number is asked
# about from a chance of 16%, a date from 21%, a choice from 33%, a name from 39%, and other
# words from 55%.
_WRONG = dict.fromkeys(NUMERIC, 7.0) | {Kind.DATE: 5.0, Kind.CHOICE: 3.0}
_WRONG |= {Kind.NAME: 2.4, Kind.IDENTIFIER: 2.4}
_WRONG_WORDS = 1.5
_ROWS_LEFT_OUT, _LEFT_OUT, _REMARK_LEFT_OUT = 3.5, 2.5, 1.3


class Objection(NamedTuple):
    path: str
    weight: float
    reason: str = ""  # one of `REASONS`, where the witness can say why
    words: str = ""  # those to quote for it; for the type, the id of another
    is_a_chance: bool = False  # It is a model's own estimate, which other objections do not add to.


def at_risk(doubt: Doubt, cell: Cell) -> Objection:
    """The objection that a model's chance of a mistake comes to. A slight one counts for a sum or a date."""
    weight = 1 - (1 - (doubt.chance or 0)) ** _cost(cell)
    return Objection(doubt.path, weight, doubt.reason, doubt.quote, is_a_chance=True)


def _cost(cell: Cell) -> float:
    field = cell.field
    if field.fields:
        return _ROWS_LEFT_OUT
    if cell.value is None:
        return _LEFT_OUT if field.required or field.kind in NUMERIC else _REMARK_LEFT_OUT
    return _WRONG.get(field.kind, _WRONG_WORDS)


def tally(objections: Iterable[Objection]) -> tuple[float, tuple[str, ...]]:
    """The score, and the paths that lowered it, worst first."""
    ranked = sorted(objections, key=lambda objection: -objection.weight)
    score = prod((1 - one.weight for one in ranked if not one.is_a_chance), start=1.0)
    score = min(score, 1 - ranked[0].weight) if ranked else score
    return round(score, 4), tuple(dict.fromkeys(objection.path for objection in ranked))
