"""Learn which type a request asks for: a softmax over the catalogue and "none"."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from training.corpus import NO_TYPE as UNTYPED
from training.corpus import Example, one_retyping
from training.table import Dataset, Floats, Ints, Numbering, Table, counts_of
from training.type_names import bare_requests, with_a_passing_mention
from typewriter.catalogue import Catalogue
from typewriter.models.builtin.classifier import ANY_TYPE, NO_TYPE
from typewriter.models.builtin.type_features import ALWAYS, Profiles, TypeFeatures, profiles_of
from typewriter.text.text import Text

WEIGHTS_AFTER_EACH_EPOCH = (None, None, 200_000, None, 110_000, 80_000, 64_000, None, None, None)
BATCH = 64
PASSING_MENTIONS = 0.2
USES_FOR_A_COUNTERWEIGHT = 60
RATE, L1, L2 = 0.6, 0.1, 0.5
# How often a sentence is learned from its schema's clues alone, as a user's own type must be.
WORDING_DROPOUT = 0.15
# How often a named type has to win by its name, against what the wording says for other types.
STRANGER_SHARE = 0.4
FEATURE_DROPOUT = 0.4  # of the wording


class Observed(NamedTuple):
    label: int
    weight: float
    schema_cells: Ints  # rows of (type, feature)
    schema_values: Floats
    wording: Ints
    is_named: bool


def encode_types(examples: Sequence[Example]) -> Dataset[Observed]:
    catalogue, features, traits = Catalogue.builtin(), Numbering(), Numbering()
    traits.of([*catalogue, NO_TYPE, ANY_TYPE])
    features.of([ALWAYS])
    requests = [
        typed
        for one in examples
        if not one.pasted and (one.doc_type in catalogue or one.doc_type == UNTYPED)
        for typed in dict.fromkeys([one, one_retyping(one, random.Random(one.text))])
    ]
    requests += [
        with_a_passing_mention(one, catalogue, chance)
        for one in requests
        if one.doc_type != UNTYPED and (chance := random.Random(f"+{one.text}")).random() < PASSING_MENTIONS
    ]
    requests += bare_requests(catalogue)
    counts = Counter(example.doc_type for example in requests)
    usual = len(requests) / len(counts)
    observed = [
        one
        for example in requests
        # Types with few sentences count for more, so that they are not outvoted.
        for one in _observe(
            example, (usual / counts[example.doc_type]) ** 0.45, profiles_of(catalogue), features, traits
        )
    ]
    names = [ALWAYS, *sorted(features.keys() - {ALWAYS})]
    numbers = np.argsort(features.of(names))
    return Dataset(names, list(traits), [_renumbered(one, numbers) for one in observed], len(observed))


def learn_types(data: Dataset[Observed]) -> Table:
    table = Table(data.features, data.traits, _allowed(data), rate=RATE, l1=L1, l2=L2)
    observed, chance, noise = list(data.examples), random.Random(0), np.random.default_rng(0)
    no_type, bare = data.traits.index(NO_TYPE), np.array([data.features.index(ALWAYS)])
    last_pruning = max(epoch for epoch, most in enumerate(WEIGHTS_AFTER_EACH_EPOCH) if most)
    for epoch, most in enumerate(WEIGHTS_AFTER_EACH_EPOCH):
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            batch = observed[at : at + BATCH]
            bared = [one.label != no_type and chance.random() < WORDING_DROPOUT for one in batch]
            batch = [
                one._replace(wording=bare) if drop else one for one, drop in zip(batch, bared, strict=True)
            ]
            strangers = [
                at for at, one in enumerate(batch) if one.is_named and chance.random() < STRANGER_SHARE
            ]
            _learn_batch(table, batch, strangers, len(data.traits) - 1, noise)
            if epoch > last_pruning:
                table.snapshot()
        if most:
            table.prune(most)
    return table


def _allowed(data: Dataset[Observed]) -> csr_array:
    """Features by traits: a wording may weigh for the types that have had it, and a common one for all."""
    shape, labels = (len(data.features), len(data.traits)), len(data.traits) - 1
    wordings = np.concatenate([one.wording for one in data.examples])
    owners = np.repeat([one.label for one in data.examples], [len(one.wording) for one in data.examples])
    common = np.flatnonzero(np.bincount(wordings) >= USES_FOR_A_COUNTERWEIGHT)
    clues = np.unique(np.concatenate([one.schema_cells[:, 1] for one in data.examples]))
    rows = np.concatenate([wordings, np.repeat(common, labels), clues])
    columns = np.concatenate([owners, np.tile(np.arange(labels), len(common)), np.full(len(clues), labels)])
    return counts_of(rows, columns, shape)


def _observe(
    example: Example, weight: float, profiles: Profiles, features: Numbering, traits: Numbering
) -> Iterator[Observed]:
    """The request and, more faintly, the same without its type's name, which teaches how it is described."""
    text = Text(example.text)
    tokens = text.tokens
    label = traits[NO_TYPE if example.doc_type == UNTYPED else example.doc_type]
    own_name = {
        at
        for start, end, name in profiles.names.find_longest(tokens)
        if name.doc_type == example.doc_type
        for at in range(start, end)
    }
    versions = [(tokens, weight)]
    if own_name and len(example.marks) > 2:
        versions.append((tuple(token for at, token in enumerate(tokens) if at not in own_name), weight * 0.3))
    for version, share in versions:
        seen = TypeFeatures(text.with_tokens(version), profiles)
        is_named = bool(own_name) and version is tokens
        naming, wording = seen.naming(), np.array(features.of(seen.wording()))
        # The classifier stops at the names where they leave no doubt, so it learns to do so.
        for clues in ([*naming, *seen.describing()], *([naming] if is_named else [])):
            cells = [
                (traits[doc_type], features[clue.feature]) for clue in clues for doc_type in clue.doc_types
            ]
            values = np.array([clue.strength for clue in clues for _ in clue.doc_types], np.float32)
            yield Observed(label, share, np.array(cells, np.intp).reshape(-1, 2), values, wording, is_named)


def _renumbered(one: Observed, numbers: Ints) -> Observed:
    """The example with each feature's new number. Sorting it makes the order of finding them irrelevant."""
    cells = np.column_stack([one.schema_cells[:, 0], numbers[one.schema_cells[:, 1]]])
    order = np.lexsort((one.schema_values, *cells.T))
    return one._replace(
        schema_cells=cells[order],
        schema_values=one.schema_values[order],
        wording=np.sort(numbers[one.wording]),
    )


def _learn_batch(
    table: Table, batch: list[Observed], strangers: list[int], labels: int, noise: np.random.Generator
) -> None:
    cells = np.concatenate([one.schema_cells for one in batch])
    places = np.repeat(np.arange(len(batch)), [len(one.schema_cells) for one in batch]) * labels + cells[:, 0]
    schema_rows, local = np.unique(cells[:, 1], return_inverse=True)
    values = np.concatenate([one.schema_values for one in batch])
    schemas = csr_array((values, (places, local)), shape=(len(batch) * labels, len(schema_rows)))

    owners = np.repeat(np.arange(len(batch)), [len(one.wording) for one in batch])
    wording_rows, local = np.unique(np.concatenate([one.wording for one in batch]), return_inverse=True)
    kept = (noise.random(len(local)) >= FEATURE_DROPOUT) / np.float32(1 - FEATURE_DROPOUT)
    wording = csr_array((kept.astype(np.float32), (owners, local)), shape=(len(batch), len(wording_rows)))

    shared = table.block(table.cells(schema_rows)[:, labels:])
    particular = table.block(table.cells(wording_rows)[:, :labels])
    heard = np.ones((len(batch), labels), np.float32)
    heard[strangers, [batch[at].label for at in strangers]] = 0
    by_schema = (schemas @ shared.weights).reshape(len(batch), labels)
    errors = softmax(by_schema + wording @ particular.weights * heard, axis=1)
    errors[np.arange(len(batch)), [one.label for one in batch]] -= 1
    errors *= np.array([[one.weight] for one in batch], np.float32)
    table.step(shared, schemas.T @ errors.reshape(-1, 1))
    table.step(particular, wording.T @ (errors * heard))
