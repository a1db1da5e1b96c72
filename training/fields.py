"""Learn which words fill which field."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from training.alignment import Aligned, align, renumbered
from training.corpus import Example, one_retyping, training_types
from training.lattice import Doubles, expectations
from training.table import Dataset, Floats, Ints, Numbering, Table, counts_of
from training.variation import Variation
from typewriter.models.builtin.candidates import LONGEST
from typewriter.models.builtin.scoring import REPEAT, length_feature, order_feature
from typewriter.models.builtin.slots import Slots, slots_of

# Each sentence is varied this often, and more often where its type has few.
VARIATIONS, MOST_VARIATIONS, PLENTY = 1, 5, 200
VALUES_FOR_A_TRAIT = 30
USES_FOR_A_FEATURE = 5
# A trait may weigh a feature that its values have had, or that its types' sentences have this often.
USES_FOR_A_COUNTERWEIGHT = 40
WEIGHTS_AFTER_EACH_EPOCH = (600_000, 400_000, 280_000, 220_000, None)
BATCH = 24
BATCHES_TO_A_SNAPSHOT = 25
RATE, L1, L2 = 0.11, 1.0, 1.0
FEATURE_DROPOUT = 0.28
# How often a batch is learned as if its type were a stranger's, with no weights of its own to lean on.
TRAIT_DROPOUT = 0.2

_GENERAL = ("any", "words", "figure")  # traits that may weigh any feature

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Group(NamedTuple):
    """The sentences of one type. They know a feature by its place in `features`."""

    traits: list[tuple[str, ...]]  # of each slot
    features: Ints
    structure: Ints  # see `_structure`
    sentences: list[Aligned]


def encode_fields(examples: Sequence[Example], map_: Map = map) -> Dataset[Group]:
    """The sentences and their variations, as numbers. `map_` may share the work among processes."""
    encoded = list(map_(_encode_group, _varied_by_type(examples)))
    uses: Counter[str] = Counter()
    needed = set()
    for names, group in encoded:
        uses.update(dict(zip(names, _uses(group).tolist(), strict=True)))
        own = np.concatenate([group.structure, *(one.own[:, 1] for one in group.sentences)])
        needed.update(names[number] for number in np.unique(own))
    features = sorted(needed.union(name for name, count in uses.items() if count >= USES_FOR_A_FEATURE))
    places = {name: number for number, name in enumerate(features)}
    groups = []
    while encoded:  # Letting go of each in turn halves the memory in use.
        names, (traits, _, structure, sentences) = encoded.pop()
        numbers = np.array([places.get(name, -1) for name in names])
        kept = np.sort(numbers[numbers >= 0])
        local = np.where(numbers < 0, -1, np.searchsorted(kept, numbers))
        groups.append(Group(traits, kept, local[structure], [renumbered(one, local) for one in sentences]))
    return Dataset(features, _common_traits(groups), groups, sum(len(group.sentences) for group in groups))


def learn_fields(data: Dataset[Group]) -> Table:
    groups, traits = data.examples, {trait: number for number, trait in enumerate(data.traits)}
    table = Table(data.features, data.traits, _allowed(data, traits), rate=RATE, l1=L1, l2=L2)
    columns = [
        sorted({traits[one] for own in group.traits for one in own if one in traits}) for group in groups
    ]
    memberships = [
        [_membership(group, traits, as_stranger=flag)[own] for flag in (False, True)]
        for group, own in zip(groups, columns, strict=True)
    ]
    chance, noise = random.Random(0), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        cells = [table.cells(group.features)[:, own] for group, own in zip(groups, columns, strict=True)]
        for number, (at, sentences) in enumerate(_batches(groups, chance)):
            batch = encode_batch([_with_dropout(one, noise) for one in sentences], groups[at].structure)
            block = table.block(cells[at][batch.features])
            held = memberships[at][chance.random() < TRAIT_DROPOUT]
            table.step(
                block, gradient(batch, (block.weights @ held).astype(float)).astype(np.float32) @ held.T
            )
            if most is None and number % BATCHES_TO_A_SNAPSHOT == 0:
                table.snapshot()
        if most:
            table.prune(most)
    return table


def _uses(group: Group) -> Ints:
    """How often the group's sentences have each feature that speaks to all slots."""
    shared = np.concatenate([np.zeros(0, int), *(one.shared[:, 1] for one in group.sentences)])
    return np.bincount(shared, minlength=len(group.features))


def _allowed(data: Dataset[Group], traits: dict[str, int]) -> csr_array:
    """Features by traits: where a weight may be. All the pairs would be a hundred times as many."""
    shape = (len(data.features), len(traits))
    borne, met = csr_array(shape, dtype=np.int32), csr_array(shape, dtype=np.int32)
    for group in data.examples:
        size = len(group.features)
        spread = counts_of(group.features, np.arange(size), (shape[0], size))
        held = csr_array(_membership(group, traits, as_stranger=False).T.astype(np.int32))
        pairs = np.concatenate([np.zeros((0, 2), int), *map(_borne_by_values, group.sentences)])
        borne += spread @ (counts_of(pairs[:, 0], pairs[:, 1], (size, len(group.traits))) @ held)
        uses = _uses(group)
        uses[np.concatenate([group.structure, *(one.own[:, 1] for one in group.sentences)])] += (
            USES_FOR_A_COUNTERWEIGHT
        )
        uses[uses < USES_FOR_A_FEATURE] = 0
        met += spread @ (csr_array(uses[:, None]) @ csr_array(held.sum(axis=0)[None] > 0))
    general = [traits[trait] for trait in _GENERAL if trait in traits]
    always = counts_of(np.repeat(np.arange(shape[0]), len(general)), np.tile(general, shape[0]), shape)
    return (borne + always > 0) + (met >= USES_FOR_A_COUNTERWEIGHT)


def _borne_by_values(one: Aligned) -> Ints:
    """Rows of a feature and a slot, for each feature of a marked value."""
    slots = np.full(3 * one.size, -1)
    for last, extent, slot in one.right.tolist():
        first = last - extent
        slots[[3 * first, *range(3 * first + 4, 3 * last + 2, 3), 3 * last + 2]] = slot
    owners = slots[one.shared[:, 0]]
    return np.column_stack([one.shared[:, 1], owners])[owners >= 0]


def _varied_by_type(examples: Sequence[Example]) -> Iterator[list[Example]]:
    marked = [example for example in examples if example.doc_type in training_types()]
    by_type = defaultdict(list)
    for example in marked:
        by_type[example.doc_type].append(example)
    chance = random.Random()
    variation = Variation(marked, training_types(), chance)
    for doc_type, group in sorted(by_type.items()):
        chance.seed(doc_type)  # A change to one type then does not redraw the variations of all the others.
        times = min(max(PLENTY // len(group), VARIATIONS), MOST_VARIATIONS)
        yield group + [one_retyping(variation.of(one), chance) for one in group for _ in range(times)]


def _encode_group(examples: list[Example]) -> tuple[list[str], Group]:
    """The names of the features in one type's sentences, and the sentences numbered by those names."""
    slots, features = slots_of(training_types()[examples[0].doc_type]), Numbering()
    sentences = [aligned for example in examples if (aligned := align(example, slots, features))]
    structure = _structure(slots, features)
    traits = [slot.traits for slot in slots.all]
    return list(features), Group(traits, np.arange(len(features)), structure, sentences)


def _common_traits(groups: list[Group]) -> list[str]:
    values = Counter(
        trait
        for group in groups
        for one in group.sentences
        for slot in one.right[:, 2]
        for trait in group.traits[slot]
    )
    return sorted(trait for trait, count in values.items() if count >= VALUES_FOR_A_TRAIT)


def _structure(slots: Slots, features: Numbering) -> Ints:
    """The features of each length, of following each slot or none, and of a repeat."""
    lengths = [length_feature(length + 1) for length in range(LONGEST)]
    return np.array(features.of([*lengths, *map(order_feature, (*slots.all, None)), REPEAT]))


def _batches(groups: list[Group], chance: random.Random) -> list[tuple[int, list[Aligned]]]:
    batches = []
    for number, group in enumerate(groups):
        # Like lengths together, to waste little on padding.
        ordered = sorted(group.sentences, key=lambda one: one.size * chance.uniform(0.7, 1.3))
        batches += [(number, ordered[at : at + BATCH]) for at in range(0, len(ordered), BATCH)]
    chance.shuffle(batches)
    return batches


def _with_dropout(one: Aligned, noise: np.random.Generator) -> Aligned:
    return one._replace(shared=one.shared.compress(noise.random(len(one.shared)) >= FEATURE_DROPOUT, axis=0))


def _membership(group: Group, traits: dict[str, int], *, as_stranger: bool) -> Floats:
    matrix = np.zeros((len(traits), len(group.traits)), np.float32)
    for slot, own in enumerate(group.traits):
        held = own[:-2] if as_stranger else own
        matrix[[traits[trait] for trait in held if trait in traits], slot] = 1
    return matrix


def _stacked(parts: list[Ints]) -> Ints:
    """The columns of all the sentences' rows, after one that says whose each row is."""
    owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    return np.vstack([owners, np.concatenate(parts).T])


class Batch(NamedTuple):
    """Sentences of one type, padded to one size. A feature is known by its place in `features`."""

    sentences: list[Aligned]
    features: Ints
    shared: csr_array  # (sentence, token, place) by feature
    own: tuple[Ints, Ints, Ints]  # (sentence, token, place), feature and slot
    structure: Ints


def encode_batch(sentences: list[Aligned], structure: Ints) -> Batch:
    places = 3 * max(one.size for one in sentences)
    shared, own = _stacked([one.shared for one in sentences]), _stacked([one.own for one in sentences])
    features, local = np.unique(np.concatenate([shared[2], own[2], structure]), return_inverse=True)
    shared_ids, own_ids, structure_ids = np.split(local, [shared.shape[1], -len(structure)])
    seen = csr_array(
        (np.ones(len(shared_ids)), (shared[0] * places + shared[1], shared_ids)),
        shape=(len(sentences) * places, len(features)),
    )
    return Batch(sentences, features, seen, (own[0] * places + own[1], own_ids, own[3]), structure_ids)


def gradient(batch: Batch, weights: Doubles) -> Doubles:
    """The gradient of the marks' negative log-likelihood. Like the weights, it is features by slots."""
    slots, (own_places, own_ids, own_slots) = weights.shape[1], batch.own
    length_ids, order_ids, repeat_id = np.split(batch.structure, [LONGEST, -1])
    totals = batch.shared @ weights
    np.add.at(totals, (own_places, own_slots), weights[own_ids, own_slots])
    order = weights[order_ids] + np.eye(slots + 1, slots) * weights[repeat_id]

    by_place, by_length, by_order = _errors(
        batch.sentences, totals.reshape(len(batch.sentences), -1, 3, slots), weights[length_ids], order
    )
    by_place = by_place.reshape(-1, slots)
    slopes: Doubles = batch.shared.T @ by_place
    np.add.at(slopes, (own_ids, own_slots), by_place[own_places, own_slots])
    np.add.at(slopes, length_ids, by_length)
    np.add.at(slopes, order_ids, by_order)
    slopes[repeat_id] += by_order.diagonal()
    return slopes


def _errors(batch: list[Aligned], totals: Doubles, lengths: Doubles, order: Doubles) -> tuple[Doubles, ...]:
    """Expected less marked counts: for each token and place, for each length, and for each order of slots."""
    _, size, _, slots = totals.shape
    sentence, last, extent, slot = _stacked([one.possible for one in batch])
    first, running = last - extent, totals[:, :, 1].cumsum(axis=1)
    scores = np.full((len(batch), size, LONGEST, slots), -np.inf)
    inside = running[sentence, last, slot] - running[sentence, first, slot]
    edges = totals[sentence, first, 0, slot] + totals[sentence, last, 2, slot]
    scores[sentence, last, extent, slot] = edges + inside + lengths[extent, slot]

    right = _stacked([one.right for one in batch])
    spans, by_order = expectations(scores, order)
    spans[tuple(right)] -= 1
    is_first = np.diff(right[0], prepend=-1) > 0
    np.subtract.at(by_order, (np.where(is_first, slots, np.roll(right[3], 1)), right[3]), 1)
    by_place = np.zeros_like(totals)
    np.add.at(by_place, (sentence, first, 0, slot), spans[sentence, last, extent, slot])
    by_place[:, :, 2] = spans.sum(axis=2)
    # A span goes on through a token if it opened before it and has not closed before it.
    by_place[:, 1:, 1] = (by_place[:, :, 0] - by_place[:, :, 2]).cumsum(axis=1)[:, :-1]
    return by_place, spans.sum(axis=(0, 1)), by_order
