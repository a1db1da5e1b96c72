"""A correction gives the same draft in the request as it does in a follow-up."""

from datetime import date
from decimal import Decimal

import pytest

from typewriter import draft, revise

PAYMENT = "Payment request to Ana Holt for $90"
ORDER = "Purchase order to Orla Timber for 40 chairs at $20 each and 5 tables at $90 each"
VOUCHER = "Đề nghị thanh toán cho Công ty Sao Mai 5.000.000đ"


@pytest.mark.parametrize("joiner", [", ", ". ", " - ", "\n"])
@pytest.mark.parametrize(
    ("request_", "correction", "path", "value"),
    [
        (PAYMENT, "not Ana Holt, Eva Marsh", ["payee"], "Eva Marsh"),
        (PAYMENT, "Eva Marsh, not Ana Holt", ["payee"], "Eva Marsh"),
        (PAYMENT, "sorry, the payee is Eva Marsh", ["payee"], "Eva Marsh"),
        (PAYMENT, "actually make it $95", ["amount"], Decimal(95)),
        (PAYMENT, "use $95 instead of $90", ["amount"], Decimal(95)),
        (f"{PAYMENT}, due 3 September 2026", "sorry, the 5th", ["due_date"], date(2026, 9, 5)),
        (ORDER, "actually make it 45 chairs", ["lines", 0, "quantity"], Decimal(45)),
        (ORDER, "sorry, the tables are $95 each", ["lines", 1, "unit_price"], Decimal(95)),
        (VOUCHER, "à nhầm, 6.000.000đ", ["amount"], Decimal(6_000_000)),
        (VOUCHER, "không phải Công ty Sao Mai mà là Công ty Hoa Sen", ["payee"], "Công ty Hoa Sen"),
    ],
)
def test_a_correction_is_read_alike_in_either_turn(request_, correction, path, value, joiner, today):
    at_once = draft(request_ + joiner + correction, today=today)
    later = revise(draft(request_, today=today), correction, today=today)
    found = at_once.payload
    for step in path:
        found = found[step]
    assert found == value
    assert at_once.payload == later.payload
    assert at_once.check.kept


def test_a_corrected_value_points_at_the_words_that_corrected_it(today):
    text = f"{PAYMENT}, not Ana Holt, Eva Marsh"
    source = draft(text, today=today).sources["/payee"]
    assert text[source.start : source.end] == "Eva Marsh"


@pytest.mark.parametrize(
    "aside", ["sorry for the delay", "not urgent", "actually quite overdue", "my mistake for sending it late"]
)
def test_words_that_only_sound_like_a_correction_change_nothing(aside, today):
    payload = draft(f"{PAYMENT}, {aside}", today=today).payload
    assert (payload["payee"], payload["amount"]) == ("Ana Holt", 90)


def test_the_check_objects_to_a_value_that_was_taken_back_whoever_chose_it(scripted):
    text = f"{PAYMENT}, not Ana Holt, Eva Marsh"
    kept = {
        payee: scripted(text, "payment_request", {"payee": payee, "amount": "$90"}).check.kept
        for payee in ("Ana Holt", "Eva Marsh")
    }
    assert kept == {"Ana Holt": False, "Eva Marsh": True}


@pytest.mark.parametrize(
    "remark",
    [
        ". Sorry for the delay.\nTom Reed",
        ", sorry Tom",
        ". Sorry, Tom Reed is away today",
        ", actually Eva Marsh asked for it",
        ", the budget is actually $500",
        ". The old invoice was wrong, it said $70",
        ", sorry, 3 days late",
    ],
)
def test_a_name_or_a_figure_in_a_remark_displaces_nothing(remark, today):
    payload = draft(PAYMENT + remark, today=today).payload
    assert (payload["payee"], payload["amount"]) == ("Ana Holt", 90)


def test_a_bare_name_after_an_apology_is_taken_and_doubted(today):
    drafted = draft(f"{PAYMENT}, sorry, Eva Marsh", today=today)
    assert drafted.payload["payee"] == "Eva Marsh"
    assert [(issue.code, issue.path) for issue in drafted.issues] == [("uncertain_value", "/payee")]


def test_a_correction_may_lack_the_diacritics_that_the_request_has(today):
    assert draft(f"{VOUCHER}, a nham 6.000.000", today=today).payload["amount"] == 6_000_000


@pytest.mark.parametrize(
    ("request_", "remark"),
    [
        (PAYMENT, "we already paid $50"),
        (PAYMENT, "don't change it to $500"),
        (PAYMENT, "they wanted $500 but I said no"),
        (PAYMENT, "call me on 555 0114"),
        (f"{PAYMENT}, due 20 August", "I'm away until 25 August"),
        (ORDER, "cancel 5 of the chairs"),
        (ORDER, "the tables are 180 cm"),
        (ORDER, "we have 12 chairs in stock"),
        (f"{ORDER}, deposit 30%", "no need to change the deposit"),
        (VOUCHER, "trừ 500.000"),
    ],
)
def test_a_follow_up_that_only_mentions_a_figure_changes_nothing(request_, remark, today):
    first = draft(request_, today=today)
    assert revise(first, remark, today=today).payload == first.payload


def test_a_correction_that_no_word_announces_is_taken_and_doubted(today):
    drafted = draft(f"{PAYMENT}. Did I say $90? It's $95", today=today)
    assert drafted.payload["amount"] == 95
    assert "/amount" in [issue.path for issue in drafted.issues]
