"""The chance that a value is wrong, or that an empty field was stated, and the words to quote for it.

The tagger's own odds are too sure of themselves. These chances are learned on text that it has not seen.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.models.builtin.beam import Assignment, Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot
from typewriter.weights import chance_from, weights_for

# A feature holds for each of these steps that some odds have reached, so that a chance rises by steps.
_STEPS = (0.001, 0.004, 0.015, 0.04, 0.08, 0.14, 0.22, 0.32, 0.44, 0.56, 0.7)
_WORTH_WEIGHING = 0.05
_WORTH_QUOTING = 0.1


class Risk(NamedTuple):
    """What may be wrong with one field."""

    reason: str  # one of `REASONS`
    words: str
    chance: float


class Suspect(NamedTuple):
    """A span that was taken and may be wrong, or was passed over and may be right."""

    tag: Tag
    features: list[str]
    rival: Tag | None = None  # another span for its slot


def risk_of(suspect: Suspect, sentence: Sentence, *, is_taken: bool) -> Risk:
    (score,) = weights_for("risks", ("wrong",)).weigh([suspect.features])
    reason = "left_out" if not is_taken else "rival" if suspect.rival else "misplaced"
    start, end, _, _ = suspect.rival or suspect.tag
    words = sentence.text.string[sentence.tokens[start].start : sentence.tokens[end - 1].end]
    return Risk(reason, words, chance_from(score))


def taken(tag: Tag, found: Assignment, sentence: Sentence) -> Suspect:
    """A value, with what speaks against it."""
    slot = sentence.slots.all[tag.slot]
    overlapping = [one for one in found.passed_over_at(tag) if one[:3] != tag[:3]]
    others = found.passed_over if slot.once else overlapping
    rivals = [one for one in others if one.slot == tag.slot and one[:3] != tag[:3]]
    edges = sum(one.odds for one in overlapping if one.slot == tag.slot)
    roles = sum(one.odds for one in overlapping if one.slot != tag.slot)
    features = [
        *_about(slot, sentence, "taken"),
        *_steps("against", 1 - tag.odds, slot, sentence),
        *(f"other edges {step}" for step in _STEPS if edges >= step),
        *(f"other roles {step}" for step in _STEPS if roles >= step),
        f"taken, {_family(slot)} as {sentence.shapes[tag.end - 1]}, learned {sentence.slots.is_learned}",
        f"taken, {_family(slot)} of {min(tag.end - tag.start, 6)}",
        f"taken, {_family(slot)}, cued {tag.slot in sentence.cues_ending.get(tag.start, ())}",
    ]
    rival = max(rivals, key=lambda one: one.odds, default=None)
    return Suspect(tag, features, rival if rival and rival.odds >= _WORTH_QUOTING else None)


def passed_over(found: Assignment, sentence: Sentence) -> Iterator[Suspect]:
    """For each empty field, and each column, the likeliest span that it did not get."""
    slots, filled = sentence.slots.all, {tag.slot for tag in found.chosen}
    holders = {at: tag.slot for tag in found.chosen for at in range(tag.start, tag.end)}
    lost: dict[int, list[Tag]] = defaultdict(list)
    for tag in found.passed_over:
        is_held = any(holders.get(at) == tag.slot for at in range(tag.start, tag.end))
        if tag.slot not in filled or (slots[tag.slot].table and not is_held):
            lost[tag.slot].append(tag)
    for number, tags in lost.items():
        best, slot = max(tags, key=lambda tag: tag.odds), slots[number]
        if (odds := sum(tag.odds for tag in tags)) >= _WORTH_WEIGHING:
            is_free = holders.keys().isdisjoint(range(best.start, best.end))
            features = [*_about(slot, sentence, "lost"), *_steps("for", odds, slot, sentence)]
            yield Suspect(best, [*features, f"lost, free {is_free}"])


def _about(slot: Slot, sentence: Sentence, fate: str) -> Sequence[str]:
    return (
        fate,
        f"{fate}, {slot.field.kind}, in a row {bool(slot.table)}",
        f"{fate}, {_family(slot)}, required {slot.field.required}",
        f"{fate}, needs a cue {slot.field.needs_cue}",
        f"{fate}, learned {sentence.slots.is_learned}",
    )


def _steps(name: str, odds: float, slot: Slot, sentence: Sentence) -> Iterator[str]:
    for step in _STEPS:
        if odds >= step:
            yield from (f"{name} {step}", f"{name} {step}, {_family(slot)}")
            yield f"{name} {step}, learned {sentence.slots.is_learned}"


def _family(slot: Slot) -> str:
    kind = slot.field.kind
    return (
        "figure"
        if kind in NUMERIC or kind in (Kind.DATE, Kind.TIME)
        else "text"
        if kind is Kind.TEXT
        else "name"
    )
