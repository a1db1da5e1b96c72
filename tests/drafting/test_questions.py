"""Which doubts are asked about, where, and in what words."""

import pytest

from typewriter import SaveRefused, Typewriter, check_draft, validate_for_save
from typewriter.models import Doubt
from typewriter.testing import ScriptedModel

TEXT = "Payment request to Orla Timber for $900 for fence posts, as Ines Holt said"
QUOTES = {"payee": "Orla Timber", "amount": "$900", "currency": "$", "purpose": "fence posts"}


def doubting(*doubts, cutoff=0.3):
    return Typewriter(model=ScriptedModel("payment_request", QUOTES, reasons=doubts), cutoff=cutoff).draft(
        TEXT
    )


def asked(d):
    return [issue.path for issue in d.issues]


@pytest.mark.parametrize(
    ("path", "chance", "is_asked"),
    [
        ("/amount", 0.05, False),
        ("/amount", 0.2, True),
        ("/payee", 0.2, False),
        ("/payee", 0.45, True),
        ("/purpose", 0.45, False),
        ("/purpose", 0.6, True),
        ("/requested_by", 0.5, False),
        ("/requested_by", 0.7, True),
        ("/purpose", None, True),
        ("/purpose", "likely", True),
    ],
)
def test_the_dearer_a_mistake_the_smaller_the_chance_that_is_asked_about(path, chance, is_asked):
    d = doubting(Doubt(path, "misplaced", "Orla", chance))
    assert (asked(d), d.check.kept) == ([path] * is_asked, not is_asked)


@pytest.mark.parametrize(("cutoff", "paths"), [(0, []), (0.3, ["/amount"]), (0.65, ["/amount", "/payee"])])
def test_the_cutoff_decides_which_are_asked(cutoff, paths):
    doubts = Doubt("/amount", "misplaced", "$900", 0.3), Doubt("/payee", "misplaced", "Orla Timber", 0.25)
    assert asked(doubting(*doubts, cutoff=cutoff)) == paths


def test_slight_chances_do_not_add_up_to_a_question():
    assert asked(doubting(*(Doubt(path, "misplaced", "Orla", 0.35) for path in ("/payee", "/purpose")))) == []


def test_a_question_quotes_the_rival_and_offers_it():
    (issue,) = doubting(Doubt("/payee", "rival", "Ines Holt", 0.5)).issues
    assert issue.message == "Payee: “Ines Holt” may be the value instead. Please check."
    assert [one.text for one in issue.suggestions] == ["Ines Holt"]


def test_it_is_said_once():
    d = doubting(Doubt("/payee", "rival", "Ines Holt", 0.5))
    assert d.message == "Drafted the payment request. Please check: payee."
    with pytest.raises(SaveRefused) as refused:
        validate_for_save(d)
    assert [(issue.code, issue.path) for issue in refused.value.issues] == [("uncertain_value", "/payee")]


def test_a_type_that_the_request_does_not_ask_for_is_questioned(scripted):
    d = scripted("Draft a cash receipt from Orla Timber", "payment_request", {"payee": "Orla Timber"})
    assert [(one.code, one.suggestions[0].value) for one in d.issues] == [("uncertain_type", "cash_receipt")]


@pytest.mark.parametrize(
    "text",
    [
        "Orla Timber want their $900, it matches the purchase order",
        "Orla Timber want their $900. Bank payment order later",
        "Orla Timber đòi $900, làm giấy xin trả nha, uỷ nhiệm chi làm sau",
    ],
)
def test_a_type_named_in_passing_is_no_objection(text):
    payload = {"payee": "Orla Timber", "amount": 900, "currency": "USD"}
    assert check_draft(text, payload, doc_type="payment_request").kept
