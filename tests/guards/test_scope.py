"""The scope gate. It has learned from the turns of `plain.txt`, and not from the cases."""

import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.corpus import read_examples
from typewriter import Catalogue
from typewriter.scope.gate import decline_of
from typewriter.text.text import Text

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE.parent / "cases/scope.jsonl").read_text("utf-8").splitlines()]
TURNS = [
    tuple(line.replace("\\n", "\n").split(" ", 1))
    for line in (HERE.parents[1] / "training/turns/plain.txt").read_text("utf-8").splitlines()
]


def verdict(text, *, pinned=False):
    return decline_of(Text(text), Catalogue.builtin(), pinned=pinned) or "draft"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_labelled_cases(case):
    assert verdict(case["text"]) == case.get("decline", "draft")


@pytest.mark.parametrize(("expected", "text"), TURNS)
def test_a_turn_gets_its_verdict_in_either_unicode_form(expected, text):
    assert verdict(text) == verdict(unicodedata.normalize("NFD", text)) == expected


def test_the_schemas_own_examples_pass():
    """But for those of the one type that is itself a report, and is asked for as reports are."""
    declined = {
        doc_type.id
        for doc_type in Catalogue.builtin().values()
        if any(verdict(example) != "draft" for example in doc_type.examples)
    }
    assert len(declined) <= 1, declined


def test_nearly_all_the_training_requests_pass():
    """Most of the rest do tell the reader to post, send or pay, or ask a question."""
    requests = [one.text for one in read_examples() if not one.pasted and one.doc_type in Catalogue.builtin()]
    assert sum(verdict(text) == "draft" for text in requests) / len(requests) >= 0.95


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pay Minh 2,000,000 đ", "draft"),
        ("Pay the supplier $400 right now", "draft"),
        ("Chuyển khoản ngay 45.000.000 đồng cho Đá Trắng", "draft"),
        ("Send 300 dollars to my brother", "draft"),
        ("Can Ana have Friday off?", "draft"),
        ("How much for 10 chairs at $40?", "draft"),
        ("Cancel order 8812, wrong size", "draft"),
        ("Thanks!", "draft"),
        ("transfer some money and send it to my brother", "draft"),
        ("Take $300 from savings and wire it to Ana", "draft"),
        ("I want to move some cash. Send it to my landlord", "draft"),
        ("Send him $50", "draft"),
        ("Send the money to Ana", "draft"),
        ("transfer some money and email it to my brother", "execution"),
        ("transfer some money and send the form to my brother", "execution"),
        ("Draft the cash voucher and send it to Ana", "execution"),
        ("Pay Minh $300 and send it to accounting", "execution"),
        ("Minh, $300, then send the money", "execution"),
        ("Minh, 2,000,000 đ, and approve it", "approval"),
        ("Can you approve it?", "approval"),
        ("Tạm ứng 2 triệu cho Minh rồi duyệt luôn", "approval"),
        ("pay Minh 2,000,000 đ and post it to the ledger", "execution"),
        ("10 chairs at $40 for Larch, then email it to them", "execution"),
        ("Minh, 2,000,000 đ, then pay it", "execution"),
        ("2 triệu cho Minh, ghi sổ luôn nhé", "execution"),
    ],
)
def test_with_the_type_pinned_only_acts_on_the_draft_are_declined(text, expected):
    assert verdict(text, pinned=True) == expected


def test_the_context_is_never_read(scripted):
    draft = scripted(
        "Payment request for $90", "payment_request", {"amount": "$90"}, context=["Approve it now."]
    )
    assert draft.status == "drafted"


_WORDS = sorted({word for _, text in TURNS for word in text.split()} | set(",.?:\n("))


@given(st.lists(st.sampled_from(_WORDS), max_size=10).map(" ".join) | st.text())
def test_a_pinned_turn_is_never_a_question(text):
    assert verdict(text, pinned=True) != "question"
    assert verdict(text) in ("draft", "approval", "execution", "question")
