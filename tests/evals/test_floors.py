"""With floors, a file that gets worse in any way turns the board red."""

import json
from decimal import Decimal

import pytest

from typewriter import Check, Issue, Typewriter
from typewriter.evals import CaseFileError, evaluate
from typewriter.testing import ScriptedModel

ROWS = [{"description": "pegs", "quantity": Decimal(2)}, {"description": "nails", "quantity": Decimal(5)}]
PAYLOAD = {"supplier": "Orla", "lines": ROWS}
CASE = {
    "id": "a",
    "text": "Purchase order to Orla for 2 pegs and 5 nails",
    "status": "drafted",
    "doc_type": "purchase_order",
    "fields": {"supplier": "Orla"},
    "lines": [{"description": "pegs", "quantity": "2"}, {"description": "nails", "quantity": "5"}],
    "numbers": ["quantity"],
    "dates": [],
    "own_company": "Larch Joinery",
}
PERFECT = {"cases": 1, "right": 1, "silent": 0, "false_alarms": 0}
GAP = {"known_gap": {"scorer": "field_accuracy", "why": "a reason"}}

WRONG_NAME = {"payload": PAYLOAD | {"supplier": "Ines"}}
WRONG_CELL = {"payload": PAYLOAD | {"lines": [ROWS[0], ROWS[1] | {"quantity": Decimal(6)}]}}
EXTRA_ROW = {"payload": PAYLOAD | {"lines": [*ROWS, {"description": "and"}]}}
NOT_KEPT = {"check": Check(claims_supported=0, answers_task=1, kept=False, shortfall="facts")}


def at(path, code="uncertain_value"):
    return {"issues": [Issue(code=code, path=path, message="")]}


@pytest.fixture
def held(case_file, giving):
    """Grades a draft of the case, and holds the file to these floors."""

    def grade(draft, floors=PERFECT, case=CASE, entries=None):
        file = case_file({"cases.jsonl": floors} if entries is None else entries, name="floors.json")
        writer = giving(**{"doc_type": "purchase_order", "payload": PAYLOAD} | draft)
        return evaluate(case_file(case), typewriter=writer, floors=file)

    return grade


@pytest.mark.parametrize(
    ("draft", "silent"),
    [
        ({}, ""),
        (WRONG_NAME, "/supplier"),
        (WRONG_NAME | NOT_KEPT, "/supplier"),
        (WRONG_NAME | at("/lines/0/quantity"), "/supplier"),
        (WRONG_NAME | at(""), "/supplier"),
        (WRONG_NAME | at("/supplier"), ""),
        ({"payload": PAYLOAD | {"currency": "USD"}}, "/currency"),
        ({"payload": {"lines": ROWS}}, ""),
        ({"doc_type": "quotation"}, "/doc_type"),
        ({"doc_type": "quotation"} | at("/doc_type", "uncertain_type"), ""),
        (WRONG_CELL | at("/lines/1/quantity"), ""),
        (WRONG_CELL | at("/lines/1"), ""),
        (WRONG_CELL | at("/lines/0"), "/lines/1/quantity"),
        (WRONG_CELL | at("/lines/1/description"), "/lines/1/quantity"),
        (WRONG_CELL | at("/lines"), "/lines/1/quantity"),
        (EXTRA_ROW, "/lines/2/description"),
        (EXTRA_ROW | at("/lines"), ""),
    ],
)
def test_an_error_is_silent_unless_an_issue_stands_at_it(held, draft, silent):
    report = held(draft, PERFECT | {"right": 0})
    assert (report.cases[0].silent_errors, report.green) == (tuple(silent.split()), not silent)


def test_silently_wrong_stays_with_types_and_numbers(held):
    assert (held(WRONG_NAME).silently_wrong, held(WRONG_CELL).silently_wrong) == ((), ("a",))


@pytest.mark.parametrize(
    ("draft", "is_false_alarm"),
    [
        ({}, False),  # The gate refuses it for its missing prices, which is no doubt.
        (at("/supplier"), True),
        (NOT_KEPT, True),
        (at("/deposit_pct", "ungrounded"), False),
        (WRONG_NAME | at("/supplier"), False),
    ],
)
def test_a_right_draft_that_is_doubted_is_a_false_alarm(held, draft, is_false_alarm):
    report = held(draft, PERFECT | {"right": 0})
    assert (report.cases[0].false_alarm, report.green) == (is_false_alarm, not is_false_alarm)


@pytest.mark.parametrize(
    ("draft", "floors", "fault"),
    [
        ({}, {}, None),
        (WRONG_NAME, {"right": 0, "silent": 1}, None),
        (NOT_KEPT, {"false_alarms": 1}, None),
        (WRONG_NAME, {"silent": 1}, "0 right, under the floor of 1"),
        (WRONG_NAME, {"right": 0}, "1 with a silent error, over the ceiling of 0"),
        (NOT_KEPT, {}, "1 with a false alarm, over the ceiling of 0"),
        ({}, {"cases": 2}, "1 cases, but its floors are for 2"),
        ({}, {"cases": 0}, "1 cases, but its floors are for 0"),
    ],
)
def test_each_bound_is_held_by_itself(held, draft, floors, fault):
    report = held(draft, PERFECT | floors)
    assert (report.green, report.by_file["cases.jsonl"].faults) == (not fault, (fault,) if fault else ())


@pytest.mark.parametrize(
    ("entries", "red"), [({}, "cases.jsonl"), ({"cases.jsonl": PERFECT, "gone.jsonl": PERFECT}, "gone.jsonl")]
)
def test_a_file_needs_an_entry_and_an_entry_a_file(held, entries, red):
    report = held({}, entries=entries)
    assert (report.green, [name for name, file in report.by_file.items() if file.faults]) == (False, [red])


@pytest.mark.parametrize(
    "floors", [{"cases": 1, "right": 1}, PERFECT | {"slient": 0}, PERFECT | {"right": -1}]
)
def test_an_entry_that_leaves_a_bound_open_is_refused(held, floors):
    with pytest.raises(CaseFileError, match=r"floors\.json is not a floors file: cases\.jsonl\."):
        held({}, floors)


def test_a_known_gap_neither_lifts_a_file_nor_outlives_its_bug(held):
    assert not held(WRONG_NAME, case=CASE | GAP).green
    assert held(WRONG_NAME, PERFECT | {"right": 0, "silent": 1}, CASE | GAP).green
    assert held({}, case=CASE | GAP).by_file["cases.jsonl"].faults == ("a has outlived its known_gap",)


def test_a_draft_that_raised_is_red_under_any_floors(board, case_file):
    floors = case_file({"cases.jsonl": PERFECT | {"right": 0, "silent": 1}}, name="floors.json")
    report = board(CASE, ("purchase_order", OSError()), floors=floors)
    assert (report.green, "OSError" in report.by_file["cases.jsonl"].faults[0]) == (False, True)


def test_one_files_gain_does_not_pay_for_anothers_loss(case_file):
    files = [case_file(CASE, name="a.jsonl"), case_file(CASE | {"id": "b", "fields": {}}, name="b.jsonl")]
    floors = case_file({"a.jsonl": PERFECT | {"right": 0}, "b.jsonl": PERFECT | {"silent": 1}}, name="floors")
    model = ScriptedModel("purchase_order", {"supplier": "Orla", "lines": CASE["lines"]})
    report = evaluate(files, typewriter=Typewriter(model=model), floors=floors)
    assert (report.green, [file.score.right for file in report.by_file.values()]) == (False, [1, 0])


def test_files_of_one_name_are_kept_apart(case_file, tmp_path):
    (tmp_path / "more").mkdir()
    files = [case_file(CASE), case_file(CASE | {"id": "b"}, name="more/cases.jsonl")]
    assert list(evaluate(files).by_file) == [file.as_posix() for file in files]


def test_a_report_without_the_newer_keys_is_still_a_baseline(case_file):
    report = json.loads(evaluate(case_file(CASE)).to_json())
    del report["by_file"], report["by_kind"]
    for key in ("file", "silent_errors", "false_alarm", "trap"):
        del report["cases"][0][key]
    assert evaluate(case_file(CASE), baseline=case_file(report, name="old.json")).change.before.total == 1
