"""Name the type that a request asks for, or say which ones it is nearest to."""

from functools import lru_cache

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import type_names
from typewriter.guards.own_company import other_side
from typewriter.models.answers import Classification
from typewriter.models.builtin.type_features import SchemaMatch, TypeFeatures, profiles_of
from typewriter.models.protocol import ClassifyTask
from typewriter.text.text import Text
from typewriter.weights import UNIT, PackedWeights, load_weights, odds_from, weights_for

ANY_TYPE = "*"
NO_TYPE = "-"
_LIKELY = 0.7
_CLEAR_LEAD = 0.38
_LIKELY_BY_NAME = 0.45
_LIKELY_BY_POINTING = 0.25
_CERTAIN = 0.85
_BEYOND_DOUBT = 0.97
_CLOSE = 0.08
_HEAD_START = (
    2 * UNIT
)  # for a type named outright: over no type and, if it is a user's, over the shipped ones
_NEAR = 0.02
_PASTED_HEAD = 2_000  # characters


def classify(task: ClassifyTask) -> Classification:
    odds = type_odds(task.evidence.request.own_words, task.catalogue)
    if _points_at_something(task) and (chance := sum(odds.values())) >= _NEAR:
        # It likelier asks for a document.
        odds = {doc_type: own / chance**0.5 for doc_type, own in odds.items()}
    if task.evidence.company and max(odds.values(), default=1) < _BEYOND_DOUBT:
        odds = _on_our_side(odds, task)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)[:3]
    best = odds[ranked[0]] if ranked else 0.0
    second = odds[ranked[1]] if len(ranked) > 1 else 0.0
    is_ahead = best >= max(_LIKELY_BY_POINTING, 2 * second) or best + second >= _LIKELY
    # It asks for some document, and one type is well ahead of the rest.
    leads = best >= max(_CLEAR_LEAD, 1.5 * second) and sum(odds.values()) >= _BEYOND_DOUBT
    is_likely = best >= _LIKELY or leads or (best >= _LIKELY_BY_NAME and _is_named(ranked[0], task))
    if not (is_likely or (is_ahead and _points_at_something(task))):
        return Classification(doc_type=None, candidates=_nearest(ranked, odds, task))
    # Odds that went to "no document at all" make no other type a close one.
    is_close = len(ranked) > 1 and (best < _LIKELY_BY_NAME or (best < _CERTAIN and second >= _CLOSE))
    close = ranked[1] if is_close else None
    return Classification(doc_type=ranked[0], candidates=tuple(ranked), runner_up=close)


def _points_at_something(task: ClassifyTask) -> bool:
    layout = task.evidence.request.layout
    return bool(task.context or (layout and layout.messages) or task.evidence.request.e_invoices)


def _on_our_side(odds: dict[str, float], task: ClassifyTask) -> dict[str, float]:
    """The odds, where a page shows whether we buy or sell. The other side's go to the types on ours."""
    from typewriter.models.builtin.parties import our_side  # A sentence alone does without it.

    evidence = task.evidence
    if not _points_at_something(task) or not (side := our_side(evidence)):
        return odds
    likely = [doc_type for doc_type, chance in odds.items() if chance >= _NEAR / 4]
    sides = {doc_type: other_side(task.catalogue[doc_type]) for doc_type in likely}
    wrong, right = (
        [one for one in likely if sides[one] and (sides[one] == side) == is_ours] for is_ours in (True, False)
    )
    freed, kept = (sum(map(odds.__getitem__, types)) for types in (wrong, right))
    return (
        odds | dict.fromkeys(wrong, 0.0) | {one: odds[one] * (1 + freed / kept) for one in right}
        if kept
        else odds
    )


def _is_named(doc_type: str, task: ClassifyTask) -> bool:
    names = task.evidence.request.own_words.find_longest(type_names(task.catalogue))
    return any(name.meaning.doc_type == doc_type for name in names)


def type_odds(text: Text, catalogue: Catalogue) -> dict[str, float]:
    """The chance of each type. What they leave of 1 is the chance that it asks for none of them."""
    seen, (types, weights) = TypeFeatures(text, profiles_of(catalogue)), _weights_of(catalogue)
    scores: dict[str, float] = dict(zip(types, weights.weigh([seen.wording()]), strict=True))
    naming = seen.naming()
    if named := seen.outright():
        scores[NO_TYPE] -= _HEAD_START
        scores[named] += 0 if named in Catalogue.builtin() else _HEAD_START
    odds = _odds(_add(scores, naming))
    # A plain request by name needs no index of what every schema says.
    if not any(odds[match.doc_types[0]] >= _BEYOND_DOUBT for match in naming):
        odds = _odds(_add(scores, list(seen.describing())))
    del odds[NO_TYPE]
    return odds


def _add(scores: dict[str, float], matches: list[SchemaMatch]) -> dict[str, float]:
    for feature, doc_types, strength in matches:
        weight = _weight_for_any_type(feature) * strength
        for doc_type in doc_types:
            scores[doc_type] += weight
    return scores


@lru_cache(maxsize=4096)
def _weight_for_any_type(feature: str) -> int:
    return load_weights("types").of(feature).get(ANY_TYPE, 0)


def _odds(scores: dict[str, float]) -> dict[str, float]:
    return dict(zip(scores, odds_from(scores.values()), strict=True))


@lru_cache(maxsize=32)
def _weights_of(catalogue: Catalogue) -> tuple[tuple[str, ...], PackedWeights]:
    types = (*catalogue, NO_TYPE)
    return types, weights_for("types", types)


def _nearest(ranked: list[str], odds: dict[str, float], task: ClassifyTask) -> tuple[str, ...]:
    """The types to offer. Pasted text may suggest one but not choose it: a quote is pasted for an order."""
    pasted = type_odds(Text(task.context[-1][:_PASTED_HEAD]), task.catalogue) if task.context else {}
    suggested = [doc_type for doc_type, chance in pasted.items() if chance >= _LIKELY]
    near = [doc_type for doc_type in ranked if odds[doc_type] >= _NEAR]
    return tuple(dict.fromkeys([*suggested, *(near or ranked)]))
