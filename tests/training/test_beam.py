"""The beam search, against every assignment written out."""

import random
from collections import Counter, namedtuple
from itertools import pairwise
from math import exp

import pytest

from typewriter import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.models.builtin.beam import assign
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import slots_of
from typewriter.text.text import Text
from typewriter.weights import UNIT

SLOTS = slots_of(Catalogue.builtin()["purchase_order"])
# Rivals for free text or a unit share their odds. Those for these slots do not.
HEADERS = [at for at, slot in enumerate(SLOTS.all) if slot.once and slot.field.kind in (Kind.NAME, Kind.DATE)]
CELL = next(at for at, slot in enumerate(SLOTS.all) if slot.table and slot.field.kind is Kind.QUANTITY)
TEXT = next(at for at, slot in enumerate(SLOTS.all) if slot.field.kind is Kind.TEXT)
NO_ORDER = [[0] * len(SLOTS.all)] * (len(SLOTS.all) + 1)


Scored = namedtuple("Scored", "start end slot score")


def assigned(scored, order=NO_ORDER):
    """`order[a][b]` is for slot b after slot a."""
    return assign(scored, Sentence(Text("zork " * 40), SLOTS), list(zip(*order, strict=True)))


def a_problem(seed, *, tokens, spans):
    chance = random.Random(seed)
    places = [
        (start, start + length, slot)
        for start in range(tokens)
        for length in (1, 2, 3)
        for slot in (*HEADERS[:2], CELL)
    ]
    scored = [Scored(*place, chance.randint(-2 * UNIT, 3 * UNIT)) for place in chance.sample(places, spans)]
    return scored, [[chance.randint(-UNIT // 2, UNIT // 2) for _ in row] for row in NO_ORDER]


def assignments(scored, start=0):
    yield []
    for span in scored:
        if span.start >= start:
            others = [one for one in scored if one.slot != span.slot or not SLOTS.all[span.slot].once]
            yield from ([span, *rest] for rest in assignments(others, span.end))


def total(spans, order):
    slots = [-1, *(span.slot for span in spans)]
    return sum(span.score for span in spans) + sum(order[one][two] for one, two in pairwise(slots))


def exact_odds(scored, order):
    weights = [(one, exp(total(one, order) / UNIT)) for one in assignments(scored)]
    whole = sum(weight for _, weight in weights)
    return {span[:3]: sum(weight for one, weight in weights if span in one) / whole for span in scored}


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_are_those_of_every_assignment(seed):
    scored, order = a_problem(seed, tokens=7, spans=12)
    chosen, passed_over = assigned(scored, order)
    odds = {tag[:3]: tag.odds for tag in (*chosen, *passed_over)}
    for span, share in exact_odds(scored, order).items():
        assert odds.get(span, 0) == pytest.approx(share, abs=1e-3)


@pytest.mark.parametrize("seed", range(60))
def test_every_span_that_is_likelier_than_not_is_taken(seed):
    scored, order = a_problem(seed, tokens=7, spans=12)
    likely = {span for span, share in exact_odds(scored, order).items() if share > 0.501}
    assert likely <= {tag[:3] for tag in assigned(scored, order).chosen}


def test_a_text_is_taken_although_its_odds_are_split_among_its_edges():
    spans = [Scored(start, end, TEXT, -UNIT) for start in (0, 1) for end in (4, 5, 6)]
    (tag,), _ = assigned(spans)
    assert tag.odds == pytest.approx(6 / (6 + exp(1)))


@pytest.mark.parametrize("seed", range(20))
def test_in_a_crowd_no_spans_overlap_and_no_header_field_is_filled_twice(seed):
    chosen, passed_over = assigned(*a_problem(seed, tokens=30, spans=150))
    assert all(one.end <= two.start for one, two in pairwise(chosen))
    filled = Counter(tag.slot for tag in chosen)
    assert filled.pop(CELL) > 1
    assert set(filled.values()) <= {1}
    assert all(0 < tag.odds < 1 + 1e-9 for tag in (*chosen, *passed_over))


def test_a_header_field_waits_for_its_better_span():
    chosen, passed_over = assigned([Scored(0, 1, HEADERS[0], 5 * UNIT), Scored(8, 9, HEADERS[0], 6 * UNIT)])
    assert ([tag.start for tag in chosen], [tag.start for tag in passed_over]) == ([8], [0])


@pytest.mark.parametrize(("slot", "odds"), [(TEXT, 1), (HEADERS[0], 0.5)])
def test_a_word_more_or_less_casts_doubt_on_a_name_and_none_on_free_text(slot, odds):
    chosen, _ = assigned([Scored(0, 3, slot, 9 * UNIT), Scored(0, 4, slot, 9 * UNIT)])
    assert [tag.odds for tag in chosen] == [pytest.approx(odds, abs=1e-3)]


def test_no_spans_give_no_tags():
    assert assigned([]) == ([], [])


@pytest.mark.parametrize("seed", range(5))
def test_the_spans_passed_over_at_a_tag_are_all_that_overlap_it(seed):
    found = assigned(*a_problem(seed, tokens=36, spans=120))

    near = [found.passed_over_at(tag) for tag in found.chosen]

    assert any(near)
    assert near == [
        [one for one in found.passed_over if one.start < tag.end and tag.start < one.end]
        for tag in found.chosen
    ]
