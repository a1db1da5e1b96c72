"""Name the type that a request asks for, or say which ones it is nearest to."""

from math import exp

from typewriter.answers import Classification
from typewriter.catalogue import Catalogue
from typewriter.mentions.wording import wording_of
from typewriter.models.builtin.clues import clues
from typewriter.models.builtin.profiles import profiles_of
from typewriter.models.builtin.weights import learned
from typewriter.models.protocol import ClassifyTask

ANY_TYPE = "*"
NO_TYPE = "-"
_LIKELY = 0.55
_CERTAIN = 0.85
_NEAR = 0.02
_PASTED_HEAD = 2_000  # characters


def classify(task: ClassifyTask) -> Classification:
    odds = type_odds(task.text, task.catalogue)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    best = odds[ranked[0]] if ranked else 0.0
    if best < _LIKELY:
        return Classification(doc_type=None, candidates=_nearest(ranked[:3], odds, task))
    close = ranked[1] if best < _CERTAIN and len(ranked) > 1 else None
    return Classification(doc_type=ranked[0], candidates=tuple(ranked[:3]), runner_up=close)


def type_odds(text: str, catalogue: Catalogue) -> dict[str, float]:
    """The chance of each type. What they leave of 1 is the chance that it asks for none of them."""
    weights = learned("types")
    seen = clues(wording_of(text), profiles_of(catalogue))
    scores = dict.fromkeys([*catalogue, NO_TYPE], 0.0)
    for doc_type, features in seen.of_schemas.items():
        scores[doc_type] += sum(weights[name].get(ANY_TYPE, 0.0) * value for name, value in features.items())
    for feature in sorted(seen.of_wording):
        for doc_type, weight in weights[feature].items():
            if doc_type in scores:
                scores[doc_type] += weight
    top = max(scores.values())
    shares = {doc_type: exp(score - top) for doc_type, score in scores.items()}
    total = sum(shares.values())
    return {doc_type: shares[doc_type] / total for doc_type in catalogue}


def _nearest(ranked: list[str], odds: dict[str, float], task: ClassifyTask) -> tuple[str, ...]:
    """A pasted text may suggest a type but never chooses it: a supplier's quote is pasted to make an order."""
    pasted = type_odds(task.context[-1][:_PASTED_HEAD], task.catalogue) if task.context else {}
    suggested = [doc_type for doc_type, chance in pasted.items() if chance >= _LIKELY]
    near = [doc_type for doc_type in ranked if odds[doc_type] >= _NEAR]
    return tuple(dict.fromkeys([*suggested, *(near or ranked)]))
