"""Name the type that a request asks for, or say which ones it is nearest to."""

from functools import lru_cache

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import type_names
from typewriter.models.answers import Classification
from typewriter.models.builtin.type_features import SchemaMatch, TypeFeatures, profiles_of
from typewriter.models.protocol import ClassifyTask
from typewriter.text.text import Text
from typewriter.weights import UNIT, PackedWeights, load_weights, odds_from

ANY_TYPE = "*"
NO_TYPE = "-"
_LIKELY = 0.7
_LIKELY_BY_NAME = 0.45
_CERTAIN = 0.85
_BEYOND_DOUBT = 0.97
_CLOSE = 0.08
_HEAD_START = 2 * UNIT  # for a type named outright, against a neighbour with more sentences to learn from
_NEAR = 0.02
_PASTED_HEAD = 2_000  # characters


def classify(task: ClassifyTask) -> Classification:
    odds = type_odds(task.evidence.request, task.catalogue)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    best = odds[ranked[0]] if ranked else 0.0
    if best < _LIKELY and not (best >= _LIKELY_BY_NAME and _is_named(ranked[0], task)):
        return Classification(doc_type=None, candidates=_nearest(ranked[:3], odds, task))
    # Odds that went to "no document at all" make no other type a close one.
    is_close = len(ranked) > 1 and best < _CERTAIN and odds[ranked[1]] >= _CLOSE
    close = ranked[1] if is_close else None
    return Classification(doc_type=ranked[0], candidates=tuple(ranked[:3]), runner_up=close)


def _is_named(doc_type: str, task: ClassifyTask) -> bool:
    names = task.evidence.request.find_longest(type_names(task.catalogue))
    return any(name.meaning.doc_type == doc_type for name in names)


def type_odds(text: Text, catalogue: Catalogue) -> dict[str, float]:
    """The chance of each type. What they leave of 1 is the chance that it asks for none of them."""
    clues, (by_type, any_type) = TypeFeatures(text, profiles_of(catalogue)), _scales(catalogue)
    scores = dict(zip([*catalogue, NO_TYPE], map(float, by_type.weigh([clues.wording()])), strict=True))
    naming = clues.naming()
    if named := clues.outright():
        scores[named] += _HEAD_START
    odds = _odds(_add(scores, naming, any_type))
    # A plain request by name needs no index of what every schema says.
    if not any(odds[clue.doc_types[0]] >= _BEYOND_DOUBT for clue in naming):
        odds = _odds(_add(scores, list(clues.describing()), any_type))
    del odds[NO_TYPE]
    return odds


def _add(scores: dict[str, float], clues: list[SchemaMatch], scales: PackedWeights) -> dict[str, float]:
    for clue, weight in zip(clues, scales.weigh([clue.feature] for clue in clues), strict=True):
        for doc_type in clue.doc_types:
            scores[doc_type] += weight * clue.strength
    return scores


def _odds(scores: dict[str, float]) -> dict[str, float]:
    return dict(zip(scores, odds_from(scores.values()), strict=True))


@lru_cache(maxsize=32)
def _scales(catalogue: Catalogue) -> tuple[PackedWeights, PackedWeights]:
    weights = load_weights("types")
    return PackedWeights(weights, [[doc_type] for doc_type in (*catalogue, NO_TYPE)]), PackedWeights(
        weights, [[ANY_TYPE]]
    )


def _nearest(ranked: list[str], odds: dict[str, float], task: ClassifyTask) -> tuple[str, ...]:
    """A pasted text suggests a type but never chooses it: a supplier's quote is pasted to make an order."""
    pasted = type_odds(Text(task.context[-1][:_PASTED_HEAD]), task.catalogue) if task.context else {}
    suggested = [doc_type for doc_type, chance in pasted.items() if chance >= _LIKELY]
    near = [doc_type for doc_type in ranked if odds[doc_type] >= _NEAR]
    return tuple(dict.fromkeys([*suggested, *(near or ranked)]))
