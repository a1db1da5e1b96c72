"""A sentence written again keeps its marks on its values."""

import random

import pytest

from training import habits
from training.corpus import parse
from training.type_names import with_a_passing_mention
from typewriter import Catalogue

LINE = (
    "payment_request Please pay {payee=Holt, Marsh & Co}, invoice {invoice_number=118}, "
    "amount {amount=$1,200}. They have rung twice"
)


@pytest.mark.parametrize("seed", range(20))
def test_habits_change_only_the_words_between_values(monkeypatch, seed):
    for share in ("ABBREVIATED", "MISTYPED", "CHATTY", "UNPUNCTUATED"):
        monkeypatch.setattr(habits, share, 1)
    example = parse(LINE, "one")
    again = habits.Habits([example], random.Random(seed)).of(example, "en")
    assert [again.text[mark.start : mark.end] for mark in again.marks] == [
        "Holt, Marsh & Co",
        "118",
        "$1,200",
    ]
    assert (again.text.count(","), again.text.count("rung")) == (2, 2)


def test_a_passing_mention_keeps_the_request_and_its_type():
    example = parse(LINE, "one")
    again = with_a_passing_mention(example, Catalogue.builtin(), random.Random(0))
    assert (again.doc_type, example.text in again.text, again.text != example.text) == (
        "payment_request",
        True,
        True,
    )
