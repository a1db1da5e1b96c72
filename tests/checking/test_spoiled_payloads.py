"""The answer check on the drafting cases' right payloads, and on the same payloads spoiled."""

from pathlib import Path

import pytest

from benchmarks.answer_check import RIGHT, checks_by_kind
from benchmarks.spoiling import SHORTFALLS

SWAPS = "swapped roles"


@pytest.fixture(scope="module")
def checks():
    return checks_by_kind([Path(__file__).parents[1] / "cases" / "drafting.jsonl"])


def share_kept(checks):
    return sum(check.kept for check in checks) / len(checks)


def test_right_payloads_are_kept(checks):
    assert share_kept(checks[RIGHT]) >= 0.95


def test_spoiled_payloads_are_caught(checks):
    assert share_kept([check for kind in SHORTFALLS.keys() - {SWAPS} for check in checks[kind]]) <= 0.02
    assert share_kept(checks[SWAPS]) <= 0.2


@pytest.mark.parametrize(("kind", "shortfall"), SHORTFALLS.items())
def test_the_right_shortfall_is_named(checks, kind, shortfall):
    named = [check.shortfall for check in checks[kind] if not check.kept]
    assert named.count(shortfall) >= 0.85 * len(named) > 0
