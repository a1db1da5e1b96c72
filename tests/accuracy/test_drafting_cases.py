"""The shared drafting cases, one test each. `scripts/board` grades these and all the others."""

import json
from pathlib import Path

import pytest

from typewriter import Catalogue, Typewriter, draft
from typewriter.evals import evaluate

FILE = Path(__file__).parents[1] / "cases" / "drafting.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]
OUTSIDE = Path(__file__).parents[3] / "shared" / "outside"
needs_outside = pytest.mark.skipif(not OUTSIDE.exists(), reason="the outside data is not here")


@pytest.fixture(scope="module")
def results():
    return {result.id: result for result in evaluate(FILE).cases}


def as_parameter(case):
    gaps = [pytest.mark.xfail(reason=gap["why"]) for gap in case.get("known_gap", ())]
    return pytest.param(case["id"], marks=gaps[:1])


def types_of(name):
    lines = (OUTSIDE / name).read_text("utf-8").splitlines()
    return [draft(json.loads(line)["text"]).doc_type for line in lines]


@pytest.mark.parametrize("case_id", [as_parameter(case) for case in CASES])
def test_a_case_is_right_as_a_whole(case_id, results):
    assert results[case_id].faults == {}


def test_nine_in_ten_are_right(results):
    assert sum(result.right for result in results.values()) >= 0.9 * len(CASES)


@needs_outside
def test_what_asks_for_no_document_seldom_gets_a_type():
    types = types_of("not-requests.jsonl")
    assert len(types) - types.count(None) <= 0.01 * len(types)


@needs_outside
def test_requests_for_leave_in_other_peoples_words_are_found():
    types = types_of("leave-requests.jsonl")
    assert types.count("leave_request") >= 0.8 * len(types)


@needs_outside
def test_other_peoples_schemas_are_filled():
    typewriter = Typewriter(catalogue=Catalogue.load(OUTSIDE / "sgd" / "schemas"))
    report = evaluate(OUTSIDE / "sgd" / "requests.jsonl", typewriter=typewriter, pin_type=True)
    assert report.precision.rate >= 0.85
    assert report.recall.rate >= 0.65
