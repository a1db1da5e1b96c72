"""Learn what a plain figure looks like, from pairs of requests that differ in little else."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from training.corpus import Example, one_retyping, training_types
from training.table import Dataset, Ints, Table, with_dropout
from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.guards.ledger.plain import NEW_WORD, features_of, plain_words, role_of
from typewriter.text.text import Text

WEIGHTS_AFTER_EACH_EPOCH = (None, None, None, 30_000, None, None, 16_000, *[None] * 5)
BATCH = 32
RATE, L1, L2 = 0.22, 0.05, 1.0
FEATURE_DROPOUT = 0.35
USES_FOR_A_WORD = 3
# The tagger's sentences are many, and every figure in them is plain.
WEIGHT_OF_A_REQUEST = 0.2
# A pair is learned again with the words that set it apart as if never seen. So a new wording counts against.
WEIGHT_AS_NEW = 0.35


class Figure(NamedTuple):
    features: Ints
    is_doubtful: int
    weight: float


class _Marked(NamedTuple):
    text: Text
    at: int
    role: str
    is_doubtful: bool
    weight: float
    as_new: frozenset[str] = frozenset()


def encode_plain(requests: Sequence[Example], pairs: Sequence[Example]) -> tuple[Dataset[Figure], str]:
    """The figures as numbers, and a line for each word that they have met."""
    marked = [*_of_pairs(pairs), *_of_requests(requests)]
    texts = {id(one.text): one.text for one in marked if not one.as_new}
    words = {key: plain_words(text, None) for key, text in texts.items()}
    uses = Counter(word for own in words.values() for word in set(own))
    seen = []
    for one in marked:
        own = [
            word if word[0] == "<" or (uses[word] >= USES_FOR_A_WORD and word not in one.as_new) else NEW_WORD
            for word in words[id(one.text)]
        ]
        seen.append(features_of(one.text, own, one.at, one.role))
    counts = Counter(feature for own in seen for feature in own)
    features = sorted(feature for feature, count in counts.items() if count > 1)
    numbers = {feature: number for number, feature in enumerate(features)}
    examples = [
        Figure(np.sort([numbers[name] for name in own if name in numbers]), one.is_doubtful, one.weight)
        for own, one in zip(seen, marked, strict=True)
    ]
    known = sorted(word for word, count in uses.items() if count >= USES_FOR_A_WORD and word.isprintable())
    return Dataset(features, ["doubt"], examples, len(examples)), "".join(f"{word}\n" for word in known)


def learn_plain(data: Dataset[Figure]) -> Table:
    table = Table(data.features, data.traits, rate=RATE, l1=L1, l2=L2)
    observed, chance, noise = list(data.examples), random.Random(0), np.random.default_rng(0)
    for most in WEIGHTS_AFTER_EACH_EPOCH:
        chance.shuffle(observed)
        for at in range(0, len(observed), BATCH):
            seen, right, weights = zip(*observed[at : at + BATCH], strict=True)
            rows, matrix = with_dropout(seen, noise, FEATURE_DROPOUT)
            block = table.block(table.cells(rows))
            errors = (expit(matrix @ block.weights)[:, 0] - right) * weights
            table.step(block, matrix.T @ errors[:, None])
            table.snapshot()
        if most:
            table.prune(most)
    return table


def _of_pairs(pairs: Sequence[Example]) -> Iterator[_Marked]:
    for doubtful, plain in zip(pairs[::2], pairs[1::2], strict=True):
        if (doubtful.doc_type, plain.doc_type) != ("doubt", "plain"):
            raise ValueError(
                f"These lines of {plain.source}.txt are not a doubt and then a plain one: {plain.text!r}"
            )
        chance = random.Random(plain.text)  # A new pair then does not redraw the others.
        texts = [Text(one_retyping(one, random.Random(plain.text)).text) for one in (doubtful, plain)]
        telling = sorted(set(plain_words(texts[0], None)) - set(plain_words(texts[1], None)))
        for example, text in zip((doubtful, plain), texts, strict=True):
            for mark in example.marks:
                if (at := _figure_in(text, mark.start, mark.end)) is not None:
                    one = _Marked(
                        text,
                        at,
                        mark.field,
                        example is doubtful,
                        1.0 if example is doubtful else 1 + WEIGHT_AS_NEW,
                    )
                    yield one
                    if one.is_doubtful and telling:
                        hidden = frozenset(chance.sample(telling, (len(telling) + 1) // 2))
                        yield one._replace(weight=WEIGHT_AS_NEW, as_new=hidden)


def _of_requests(requests: Sequence[Example]) -> Iterator[_Marked]:
    catalogue = training_types()
    for request in requests:
        if request.doc_type not in catalogue or not request.marks:
            continue
        text, leaves = (
            Text(one_retyping(request, random.Random(request.text)).text),
            list(catalogue[request.doc_type].root.leaves()),
        )
        fields = {(bool(parents), member.name): member for parents, member in leaves}
        for mark in request.marks:
            member = fields.get((mark.in_row, mark.field))
            if (
                member
                and member.kind in (*NUMERIC, Kind.DATE)
                and (at := _figure_in(text, mark.start, mark.end)) is not None
            ):
                yield _Marked(text, at, role_of(member), False, WEIGHT_OF_A_REQUEST)


def _figure_in(text: Text, start: int, end: int) -> int | None:
    return next((at for at in text.tokens_in(start, end) if text.tokens[at].mention), None)
