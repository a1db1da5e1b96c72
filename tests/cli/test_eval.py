import json
from functools import partial
from pathlib import Path

import anthropic
import httpx2
import pytest

from typewriter.models import Builtin, Claude, Extraction

SGD = Path(__file__).parents[3] / "shared/outside/sgd"
CASE = {
    "id": "a",
    "text": "Payment request to Orla Timber for 900 USD",
    "tags": ["plain"],
    "status": "drafted",
    "doc_type": "payment_request",
    "fields": {"payee": "Orla Timber", "amount": "900", "currency": "USD"},
}


@pytest.fixture
def cases(tmp_path):
    def write(case):
        (tmp_path / "cases.jsonl").write_text(json.dumps(case))
        return tmp_path / "cases.jsonl"

    return write


def test_green_exits_with_0_after_the_summary(run, cases):
    code, out, _ = run("eval", cases(CASE), "--repeats", 2)
    assert code == 0
    for told in ("plain", "field_accuracy", "Field precision", "6/6", "redone", "Flaky", "Tokens", "GREEN"):
        assert told in out


def test_red_exits_with_1_and_shows_the_payload_beside_the_expected_one(run, cases):
    code, out, _ = run("eval", cases(CASE | {"id": "a\x1b[2J", "fields": CASE["fields"] | {"amount": "901"}}))
    assert (code, "\x1b" in out) == (1, False)
    assert any('"amount": "901"' in line and '"amount": 900' in line for line in out.splitlines())


@pytest.mark.parametrize(
    ("amount", "right", "silent", "code", "told"),
    [
        ("900", 1, 0, 0, "GREEN: 1 of 1 files"),
        ("900", 0, 1, 0, 'could be raised to {"cases": 1, "right": 1, "silent": 0'),
        ("901", 0, 1, 0, "0 / 0 1 / 1 0 / 0"),
        ("901", 1, 1, 1, "0 right, under the floor of 1"),
        ("901", 0, 0, 1, "wrong with no issue there: /amount"),
    ],
)
def test_floors_decide_the_exit_code(run, cases, tmp_path, amount, right, silent, code, told):
    floors = {"cases.jsonl": {"cases": 1, "right": right, "silent": silent, "false_alarms": 0}}
    (tmp_path / "floors.json").write_text(json.dumps(floors))
    file = cases(CASE | {"fields": CASE["fields"] | {"amount": amount}})
    exited, out, _ = run("eval", file, "--floors", tmp_path / "floors.json")
    assert (exited, told in " ".join(out.split()), "FAIL a" in out) == (code, True, bool(code))
    assert ("could be raised" in out) == ("could be raised" in told)


def test_traps_are_counted_by_kind(run, cases):
    trap = {"id": "a", "kind": "deduction", "text": CASE["text"], "right": {"/amount": ["800"]}}
    code, out, _ = run("eval", cases(trap))
    assert (code, "deduction 0 0 0 1" in " ".join(out.split())) == (1, True)


def test_a_bad_file_exits_with_2_and_names_the_line(run, cases):
    code, out, err = run("eval", cases({"id": "a"}), "--json")
    assert (code, out, "line 1" in err) == (2, "", True)


def test_a_json_report_serves_as_the_next_runs_baseline(run, cases, tmp_path):
    (tmp_path / "before.json").write_text(run("eval", cases(CASE | {"fields": {}}), "--json")[1])
    report = json.loads(run("eval", cases(CASE), "--json", "--baseline", tmp_path / "before.json")[1])
    assert (report["green"], report["change"]["fixed"]) == (True, ["a"])


def test_a_users_own_type_is_graded_and_can_be_pinned(run, cases, tmp_path, monkeypatch):
    monkeypatch.setattr(Builtin, "extract", lambda self, task: Extraction(payload={"amount": "90"}))
    schema = tmp_path / "levy.json"
    schema.write_text(json.dumps({"type": "object", "properties": {"amount": {"type": "number"}}}))
    file = cases(CASE | {"text": "Is the amount 90?", "doc_type": "levy", "fields": {"amount": "90"}})
    assert run("eval", file)[0] == 2
    assert run("eval", file, "--schemas", schema)[0] == 1
    assert run("eval", file, "--schemas", schema, "--pin-type")[0] == 0


@pytest.mark.skipif(not SGD.is_dir(), reason="The outside data is not here.")
def test_outside_cases_are_graded_against_their_own_schemas(run):
    _, out, _ = run("eval", SGD / "requests.jsonl", "--schemas", SGD / "schemas", "--pin-type", "--json")
    report = json.loads(out)
    assert report["overall"]["total"] == len((SGD / "requests.jsonl").read_bytes().splitlines())
    assert report["precision"]["passed"] == report["recall"]["passed"] > 0


@pytest.fixture
def keyless(monkeypatch):
    """The real SDK with no key, on a transport that reaches nothing."""
    transport = httpx2.MockTransport(lambda request: pytest.fail("A request was sent with no key."))
    client = partial(
        anthropic.Anthropic, base_url="http://127.0.0.1", http_client=httpx2.Client(transport=transport)
    )
    monkeypatch.setattr("typewriter.drafting.settings._claude", lambda: Claude(client=client))


def test_a_model_with_no_key_stops_the_board(run, cases, keyless):
    code, out, err = run("eval", cases(CASE), "--model", "claude", "--repeats", 3)
    assert (code, out, err.count("ANTHROPIC_API_KEY")) == (2, "", 1)


def test_a_fallback_that_gave_no_answer_is_counted(run, cases, keyless):
    file = cases(CASE | {"text": "Draft a payment request", "status": "empty", "fields": {}})
    assert json.loads(run("eval", file, "--model", "auto", "--json")[1])["model_failures"] == 1
    assert "gave no answer" in run("eval", file, "--model", "auto")[1]
