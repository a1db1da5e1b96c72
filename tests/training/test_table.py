"""Learning, pruning and averaging a table of weights."""

import numpy as np
import pytest

from training.table import Table, counts_of

ROWS = np.arange(2)


def a_table():
    return Table(["red", "blue"], ["one", "two"], rate=1, l1=1, l2=0)


def step(table, gradient):
    table.step(table.block(table.cells(ROWS)), np.array(gradient, float))
    return table.block(table.cells(ROWS)).weights


def test_a_weight_moves_against_its_gradient_once_that_outweighs_the_penalty():
    assert step(a_table(), [[3, -4], [0.5, 0]]) == pytest.approx(np.array([[-2 / 4, 3 / 5], [0, 0]]))


def test_a_pruned_weight_stays_at_zero():
    table = a_table()
    step(table, [[9, 2], [2, -9]])
    table.prune(2)
    assert np.sign(step(table, [[9, 9], [9, -9]])).tolist() == [[-1, 0], [0, 1]]


def test_the_text_holds_the_mean_of_the_snapshots_since_the_last_pruning():
    table, seen = a_table(), []
    step(table, [[3, 0], [0, 0]])
    table.snapshot()
    table.prune(4)
    for slope in (8, -30):
        seen.append(step(table, [[slope, 0], [0, 0]])[0, 0])
        table.snapshot()
    assert table.text() == f"one\nred\tone {round(np.mean(seen) * 100)}\n"


def test_only_the_allowed_cells_get_a_weight():
    allowed = counts_of(np.array([0, 1, 1]), np.array([1, 0, 0]), (2, 2))
    table = Table(["red", "blue"], ["one", "two"], allowed, rate=1, l1=1, l2=0)
    assert np.sign(step(table, [[9, 9], [-9, 9]])).tolist() == [[0, -1], [1, 0]]
