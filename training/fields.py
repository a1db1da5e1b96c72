"""Learn which words fill which field."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from training.alignment import Aligned, align
from training.corpus import Example
from training.lattice import Doubles, expectations
from training.table import Ints, Numbering, Table
from typewriter.catalogue.types import DocType
from typewriter.models.builtin.candidates import LONGEST
from typewriter.models.builtin.scoring import REPEAT, length_feature, order_feature
from typewriter.models.builtin.slots import Slots, slots_of

VARIATIONS = 5  # of each sentence
WEIGHTS_AFTER_EACH_EPOCH = (300_000, 160_000, 100_000, None)
BATCH = 12
RATE, L1, L2 = 0.15, 2.0, 1.0
FEATURE_DROPOUT = 0.15
# How often a batch is learned as if its type were a stranger's, with no weights of its own to lean on.
TRAIT_DROPOUT = 0.3
VALUES_FOR_A_TRAIT = 150
USES_FOR_A_FEATURE = 9


def learn_fields(examples: Sequence[Example], types: Mapping[str, DocType]) -> Table:
    features = Numbering()
    by_type: dict[Slots, list[Aligned]] = defaultdict(list)
    for example in examples:
        if example.doc_type in types:
            slots = slots_of(types[example.doc_type])
            if aligned := align(example, slots, features):
                by_type[slots].append(aligned)
    print(f"fields: {sum(map(len, by_type.values()))} of {len(examples)} sentences can be learned from")

    traits = _common_traits(by_type)
    structure = {slots: _structure(slots, features) for slots in by_type}
    uses = np.bincount(np.concatenate([one.shared[:, 2] for group in by_type.values() for one in group]))
    common = np.zeros(len(features), bool)
    common[: len(uses)] = uses >= USES_FOR_A_FEATURE
    table = Table(features, traits, rate=RATE, l1=L1, l2=L2)
    chance, noise = random.Random(0), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        for slots, batch in _batches(by_type, chance):
            shared = np.concatenate([_numbered(at, one.shared) for at, one in enumerate(batch)])
            shared = shared[common[shared[:, 3]] & (noise.random(len(shared)) >= FEATURE_DROPOUT)]
            membership = _membership(slots, traits, as_stranger=chance.random() < TRAIT_DROPOUT)
            _learn_batch(table, batch, shared, structure[slots], membership)
        if most:
            table.prune(most)
    return table


def _common_traits(by_type: Mapping[Slots, list[Aligned]]) -> Numbering:
    values = Counter(
        trait
        for slots, group in by_type.items()
        for one in group
        for slot in one.right[:, 2]
        for trait in slots.all[slot].traits
    )
    traits = Numbering()
    traits.of(trait for trait, count in values.items() if count >= VALUES_FOR_A_TRAIT)
    return traits


def _structure(slots: Slots, features: Numbering) -> Ints:
    """The features of each length, of following each slot or none, and of a repeat."""
    lengths = [length_feature(length + 1) for length in range(LONGEST)]
    return np.array(features.of([*lengths, *map(order_feature, (*slots.all, None)), REPEAT]))


def _batches(
    by_type: Mapping[Slots, list[Aligned]], chance: random.Random
) -> Iterator[tuple[Slots, list[Aligned]]]:
    batches = []
    for slots, group in by_type.items():
        # Like lengths together, to waste little on padding.
        ordered = sorted(group, key=lambda one: one.size * chance.uniform(0.7, 1.3))
        batches += [(slots, ordered[at : at + BATCH]) for at in range(0, len(ordered), BATCH)]
    chance.shuffle(batches)
    yield from batches


def _membership(slots: Slots, traits: Numbering, *, as_stranger: bool) -> Doubles:
    matrix = np.zeros((len(traits), len(slots.all)))
    for number, slot in enumerate(slots.all):
        held = slot.traits[:-2] if as_stranger else slot.traits
        matrix[[traits[trait] for trait in held if trait in traits], number] = 1
    return matrix


def _numbered(sentence: int, rows: Ints) -> Ints:
    return np.column_stack([np.full(len(rows), sentence), rows])


def _learn_batch(
    table: Table, batch: list[Aligned], shared: Ints, structure: Ints, membership: Doubles
) -> None:
    size, slots = max(one.size for one in batch), membership.shape[1]
    own = np.concatenate([_numbered(at, one.own) for at, one in enumerate(batch)])
    rows, local = np.unique(np.concatenate([shared[:, 3], own[:, 3], structure]), return_inverse=True)
    shared_ids, own_ids, structure_ids = np.split(local, [len(shared), len(shared) + len(own)])
    length_ids, order_ids, repeat_id = structure_ids[:LONGEST], structure_ids[LONGEST:-1], structure_ids[-1]
    columns = np.flatnonzero(membership.any(axis=1))
    weights = table.weights(rows, columns)
    by_slot = weights @ membership[columns]

    places = np.ravel_multi_index(tuple(shared[:, :3].T), (len(batch), size, 3))
    seen = csr_array((np.ones(len(shared)), (places, shared_ids)), shape=(len(batch) * size * 3, len(rows)))
    totals = (seen @ by_slot).reshape(len(batch), size, 3, slots)
    own_cells = (own[:, 0], own[:, 1], own[:, 2], own[:, 4])
    np.add.at(totals, own_cells, by_slot[own_ids, own[:, 4]])
    order = by_slot[order_ids] + np.eye(slots + 1, slots) * by_slot[repeat_id]

    by_place, by_length, by_order = _errors(batch, totals, by_slot[length_ids], order)
    gradient = seen.T @ by_place.reshape(-1, slots)
    np.add.at(gradient, (own_ids, own[:, 4]), by_place[own_cells])
    np.add.at(gradient, length_ids, by_length)
    np.add.at(gradient, order_ids, by_order)
    gradient[repeat_id] += by_order.diagonal()
    table.step(rows, columns, weights, (gradient @ membership[columns].T).astype(np.float32))


def _errors(batch: list[Aligned], totals: Doubles, lengths: Doubles, order: Doubles) -> tuple[Doubles, ...]:
    """Expected less marked counts: for each token and place, for each length, and for each order of slots."""
    _, size, _, slots = totals.shape
    sentence, last, extent, slot = np.concatenate(
        [_numbered(at, one.possible) for at, one in enumerate(batch)]
    ).T
    first, running = last - extent, totals[:, :, 1].cumsum(axis=1)
    scores = np.full((len(batch), size, LONGEST, slots), -np.inf)
    inside = running[sentence, last, slot] - running[sentence, first, slot]
    edges = totals[sentence, first, 0, slot] + totals[sentence, last, 2, slot]
    scores[sentence, last, extent, slot] = edges + inside + lengths[extent, slot]

    spans, by_order = expectations(scores, order)
    for at, one in enumerate(batch):
        spans[at][tuple(one.right.T)] -= 1
        np.subtract.at(by_order, (np.roll(np.append(one.right[:, 2], slots), 1)[:-1], one.right[:, 2]), 1)
    by_place = np.zeros_like(totals)
    np.add.at(by_place, (sentence, first, 0, slot), spans[sentence, last, extent, slot])
    by_place[:, :, 2] = spans.sum(axis=2)
    # A span goes on through a token if it opened before it and has not closed before it.
    by_place[:, 1:, 1] = (by_place[:, :, 0] - by_place[:, :, 2]).cumsum(axis=1)[:, :-1]
    return by_place, spans.sum(axis=(0, 1)), by_order
