import json

import pytest

from tests.conversation.kit import DRAFTS, HERE
from typewriter import Typewriter
from typewriter.evals import evaluate
from typewriter.testing import ScriptedModel

TAXI, HOTEL, DINNER = ({**row, "amount": row["amount"][1:]} for row in DRAFTS["claim"]["payload"]["lines"])
FIELDS = {"claimant": "Ida Brandt", "currency": "USD"}


def board(tmp_path, follow_ups, **expected):
    start = DRAFTS["claim"]
    case = {"id": "claim", "text": start["text"], "follow_ups": follow_ups, "status": "drafted", **expected}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case), "utf-8")
    model = ScriptedModel(start["doc_type"], start["payload"])
    return evaluate(tmp_path / "cases.jsonl", typewriter=Typewriter(model=model))


@pytest.mark.parametrize(
    ("follow_ups", "is_right", "changed"),
    [
        (["hotel 1", "drop the taxi", "hotel 240"], True, ()),
        (["hm"], False, ()),
        (["drop the hotel"], False, ("lines/description", "lines/amount")),
        (["drop the taxi", "hotel 260"], False, ("lines/amount",)),
        (["drop the taxi", "department is Legal"], False, ("department",)),
    ],
)
def test_the_last_draft_is_graded_and_unnamed_changes_are_listed(tmp_path, follow_ups, is_right, changed):
    report = board(tmp_path, follow_ups, doc_type="expense_claim", fields=FIELDS, lines=[HOTEL, DINNER])
    assert (report.green, report.cases[0].changed_unnamed) == (is_right, changed)
    assert (report.conversations, report.changed_unnamed) == (1, ("claim",) if changed else ())


@pytest.mark.parametrize(
    "kept", [{}, {"doc_type": "expense_claim", "fields": FIELDS, "lines": [TAXI, HOTEL, DINNER]}]
)
def test_a_conversation_may_end_declined(tmp_path, kept):
    report = board(tmp_path, ["now approve it"], status="declined", decline="approval", **kept)
    assert (report.green, report.silently_wrong, report.changed_unnamed, report.calls) == (True, (), (), 2)


def test_a_follow_up_that_raises_fails_its_case(tmp_path):
    report = board(tmp_path, ["x" * 50_001, "hm"], doc_type="expense_claim", fields=FIELDS)
    assert "50,001 characters" in report.cases[0].faults["status_correct"]


@pytest.mark.parametrize("number", [1, 2])
def test_our_own_conversations_meet_the_bar(number):
    report = evaluate(HERE.parent / "cases" / f"conversations-{number}.jsonl")
    assert report.overall.rate >= 0.85
    assert len(report.changed_unnamed) * 60 <= report.conversations
