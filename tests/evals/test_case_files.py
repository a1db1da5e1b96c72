"""A case that could pass without being graded is refused, with its line."""

import json
from pathlib import Path

import pytest

from typewriter import Catalogue
from typewriter.evals import CaseFileError, evaluate

ROOT = Path(__file__).parents[2]
GOOD = {"id": "a", "text": "Duyệt phiếu chi này giúp tôi", "status": "declined"}
DRAFT = {"id": "b", "text": "x", "status": "drafted", "doc_type": "payment_request", "fields": {}}
TRAP = {"id": "b", "text": "x", "kind": "sign", "right": {"/amount": ["1"]}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not JSON"),
        ("[]", "dictionary"),
        ("[" * 100_000, "nested too deeply"),
        ('{"id": "b", "text": "x", "status": "empty", "status": "declined"}', "'status' is there twice"),
        (GOOD, "'a' is already taken"),
        ({"id": "b", "text": "x"}, "status: Field required"),
        (DRAFT | {"feilds": {"payee": "Orla"}}, "feilds"),
        (DRAFT | {"fields": {"paye": "Orla"}}, "no field 'paye'"),
        (DRAFT | {"fields": {"payee": []}}, "cannot be empty"),
        (DRAFT | {"fields": {"payee": {"contains": " "}}}, "take some text"),
        (DRAFT | {"fields": {"due_date": "03/04/2026"}}, '"03/04/2026", as YYYY-MM-DD'),
        (DRAFT | {"fields": {"amount": "1,500"}}, '"1,500", as a plain number'),
        (DRAFT | {"doc_type": "treasure_map"}, "treasure_map"),
        (DRAFT | {"doc_type": None}, "needs a doc_type"),
        (DRAFT | {"status": "unclassified"}, "has no doc_type"),
        (DRAFT | {"locale": "xx_QQ"}, "xx_QQ"),
        (DRAFT | {"today": "03/04/2026"}, "today"),
        (DRAFT | {"min_accuracy": 75}, "min_accuracy"),
        (DRAFT | {"known_gap": {"scorer": "everything", "why": "x"}}, "scorer"),
        (DRAFT | {"known_gap": {"scorer": "field_accuracy", "why": " "}}, "why"),
        (DRAFT | {"intermittent": True}, "goes with a known_gap"),
        (DRAFT | {"fields": {"payee": "Orla"}, "numbers": ["payee"]}, "payee is under numbers"),
        (DRAFT | {"fields": {"amount": "5"}, "dates": ["amount"]}, "amount is under dates"),
        (TRAP | {"right": {}}, "right"),
        (TRAP | {"right": {"/amount": []}}, "right"),
        (TRAP | {"right": {"/amount": [""]}}, "cannot be empty"),
        (TRAP | {"right": {"/amont": [None]}}, "no type has a field at '/amont'"),
        (TRAP | {"right": {"amount": [None]}}, "no type has a field at 'amount'"),
        (TRAP | {"right": {"/lines/quantity": [None]}}, "no type has a field"),
        (TRAP | {"right": {"total": ["1,500"]}}, "as a plain number"),
        (TRAP | {"right": {"/doc_type": ["treasure_map"]}}, "treasure_map"),
        (TRAP | {"status": "drafted"}, "status"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(case_file, line, cause):
    with pytest.raises(CaseFileError, match=rf"cases\.jsonl, line 3: .*{cause}"):
        evaluate(case_file(GOOD, "", line))


def test_an_empty_file_is_refused_even_beside_a_full_one(case_file):
    with pytest.raises(CaseFileError, match=r"empty\.jsonl holds no case"):
        evaluate([case_file(GOOD), case_file(" ", name="empty.jsonl")])


@pytest.mark.parametrize("option", ["manifest", "floors", "baseline"])
def test_a_manifest_floors_file_or_baseline_of_the_wrong_shape_is_refused(case_file, option):
    with pytest.raises(CaseFileError, match=r"other\.json is not a"):
        evaluate(case_file(GOOD), **{option: case_file({"types": []}, name="other.json")})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_is_read(tmp_path, encoding, line_end):
    lines = [json.dumps(GOOD | {"id": name}, ensure_ascii=False) for name in "ab"]
    (tmp_path / "cases").write_bytes((line_end * 2).join(lines).encode(encoding))
    assert [case.text for case in evaluate(tmp_path / "cases").cases] == [GOOD["text"]] * 2


def test_our_manifest_lists_exactly_the_shipped_schemas():
    files = (ROOT / "schemas").rglob("*.json")
    types = sorted(file.stem for file in files if "properties" in json.loads(file.read_bytes()))
    assert json.loads((ROOT / "tests/cases/manifest.json").read_bytes()) == types
    assert sorted(Catalogue.builtin()) == types
