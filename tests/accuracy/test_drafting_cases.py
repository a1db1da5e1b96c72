"""Accuracy on our drafting cases and on outside data. `scripts/board` holds every case file to its floors."""

import json
from pathlib import Path

import pytest

from typewriter import Catalogue, Typewriter, draft
from typewriter.evals import evaluate
from typewriter.evals.expectations import holds

CASES = Path(__file__).parents[1] / "cases"
OUTSIDE = Path(__file__).parents[3] / "shared" / "outside"
needs_outside = pytest.mark.skipif(not OUTSIDE.exists(), reason="the outside data is not here")


def types_of(name):
    lines = (OUTSIDE / name).read_text("utf-8").splitlines()
    return [draft(json.loads(line)["text"]).doc_type for line in lines]


def test_nine_in_ten_drafting_cases_are_right():
    assert evaluate(CASES / "drafting.jsonl").overall.rate >= 0.9


def test_few_requests_get_a_wrong_type():
    cases = [json.loads(line) for line in (CASES / "types.jsonl").read_text("utf-8").splitlines()]
    found = [(draft(case["text"]).doc_type, case["doc_type"]) for case in cases]
    assert sum(got == wanted for got, wanted in found) >= 0.92 * len(cases)
    assert sum(got not in (None, wanted) for got, wanted in found) <= 0.03 * len(cases)


def test_each_case_file_has_floors_for_all_of_its_cases():
    files = [file for file in CASES.glob("*.jsonl") if file.stem not in ("numbers", "dates")]
    floors = json.loads((CASES / "floors.json").read_bytes())
    counted = {file.name: len(file.read_bytes().splitlines()) for file in files}
    assert {name: entry["cases"] for name, entry in floors.items()} == counted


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


@needs_outside
def test_customers_messages_fill_a_plain_schema():
    catalogue = Catalogue.load(OUTSIDE / "schemas" / "banking.json")
    typewriter, fields, found, wrong, stated = (
        Typewriter(catalogue=catalogue),
        catalogue["banking"].fields,
        0,
        0,
        0,
    )
    for case in map(json.loads, (OUTSIDE / "bank-requests.jsonl").read_text("utf-8").splitlines()):
        payload = typewriter.draft(
            case["text"], doc_type="banking", today=case["today"], locale=case["locale"]
        ).payload
        right = set()
        for name, value in case["fields"].items():
            values, places = (
                [value, *case.get("also", {}).get(name, [])],
                [name, *case["or_in"].get(name, [])],
            )
            holders = [place for place in places if holds(values, payload.get(place), fields.get(place))]
            right.update(holders[:1])
            found, wrong, stated = (
                found + bool(holders),
                wrong + (not holders and name in payload),
                stated + 1,
            )
        wrong += len((payload.keys() & set(case["absent"])) - right)
    assert found / (found + wrong) >= 0.78
    assert found / stated >= 0.75
