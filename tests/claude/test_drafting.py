"""Claude as a draft's model, fallback and judge. Whatever it answers goes through the guards."""

import asyncio
from datetime import date
from decimal import Decimal

import pytest

from tests.claude.service import CATALOGUE, TODAY, chosen, extracting, item, message, quoted, refusal, scored
from typewriter import ModelError, Typewriter
from typewriter.testing import ScriptedModel

PAYMENT = "Payment request to Orla Ltd for $40"
RIGHT = {"payee": "Orla Ltd", "amount": "$40", "currency": "$"}
ITS_QUOTES = quoted(*(item(f"/{name}", quote) for name, quote in RIGHT.items()))


def drafted(service, text, *replies, catalogue=None, **options):
    return Typewriter(model=service.claude(*replies), catalogue=catalogue).draft(text, today=TODAY, **options)


def codes(draft):
    return {(issue.code, issue.path) for issue in draft.issues}


def test_quotes_become_typed_values_with_their_sources(service):
    answer = quoted(
        item("/payee", "Hoà Phát", source="context-0"),
        item("/amount", "9.500.000đ"),
        item("/currency", "đ"),
        item("/due_date", "ngày mai"),
    )
    text, context = "Lập đề nghị thanh toán 9.500.000đ, hạn ngày mai", ["Nhà cung cấp là Hoà Phát"]
    draft = drafted(service, text, chosen("payment_request"), answer, context=context)
    assert draft.payload == {
        "payee": "Hoà Phát",
        "amount": Decimal(9_500_000),
        "currency": "VND",
        "due_date": date(2026, 7, 16),
    }
    assert (draft.sources["/payee"].index, draft.model, draft.usage.calls) == (0, "claude-haiku-5-5", 2)


def test_groups_lists_tables_choices_and_booleans(service):
    text = (
        "Event in Leeds for Ada and Bo, round tables, not catered: 12 chairs at 40, 3 desks at 90, a porter"
    )
    answer = quoted(
        item("/venue/city", "Leeds"),
        *map(item, ["/guests/0", "/guests/1"], ["Ada", "Bo"]),
        *map(item, ["/lines/1/quantity", "/lines/1/item", "/lines/1/price"], ["12", "chairs", "40"]),
        *map(item, ["/lines/2/quantity", "/lines/2/item", "/lines/2/price"], ["3", "desks", "90"]),
        item("/staff/0/role", "porter"),
        item("/seating", "round tables", "Banquet"),
        item("/catered", "not catered", "false"),
    )
    assert drafted(service, text, answer, catalogue=CATALOGUE, doc_type="event_order").payload == {
        "venue": {"city": "Leeds"},
        "guests": ["Ada", "Bo"],
        "lines": [
            {"item": "chairs", "quantity": 12, "price": 40},
            {"item": "desks", "quantity": 3, "price": 90},
        ],
        "staff": [{"role": "porter"}],
        "seating": "banquet",
        "catered": False,
    }


def test_a_wrong_answer_is_dropped_and_reported(service):
    answer = quoted(
        item("/customer", "Invented Ltd"),
        item("/approved_by", "Ines"),
        item("/tenant_code", "Ines"),
        item("/margin/net", "Ines"),
        item("/lines/0/price", "500", "500000"),
        item("/venue/city", "Leeds"),
        item("/venue/city", "York"),
    )
    text = "Event at 500k in Leeds or York, contact Ines"
    draft = drafted(service, text, answer, catalogue=CATALOGUE, doc_type="event_order")
    assert draft.payload == {"lines": [{"price": "500k"}]}
    assert codes(draft) >= {
        ("ungrounded", "/customer"),
        ("human_only", "/approved_by"),
        ("host_only", "/tenant_code"),
        ("undeclared", "/margin"),
        ("magnitude", "/lines/0/price"),
        ("uncertain_value", "/venue/city"),
    }


def test_a_declined_request_is_never_sent(service):
    assert drafted(service, "Approve payment request PR-118", chosen()).status == "declined"
    assert not service.requests


def test_a_cut_off_reply_raises(service):
    cut_off = message(quoted(item("/payee", "Orla")), stop_reason="max_tokens")
    with pytest.raises(ModelError, match="cut off"):
        drafted(service, "Payment request to Orla for $40", cut_off, doc_type="payment_request")


def after(payload, **roles):
    return Typewriter(model=ScriptedModel(doc_type="payment_request", payload=payload), **roles)


def test_a_draft_records_its_tokens_and_a_cut_the_same_from_async(service):
    writer = Typewriter(model=service.claude(ITS_QUOTES))
    given = {"doc_type": "payment_request", "today": TODAY, "context": ["Thanks. " * 2_000]}
    draft = writer.draft(PAYMENT, **given)
    assert (draft.usage.input_tokens, draft.usage.output_tokens) == (10, 5)
    assert "context_cut" in {issue.code for issue in draft.issues}
    assert asyncio.run(writer.adraft(PAYMENT, **given)) == draft


def test_as_the_fallback_it_is_sent_nothing_when_the_first_draft_is_kept(service):
    assert after(RIGHT, fallback=service.claude(chosen())).draft(PAYMENT).check.kept
    assert not service.requests


def test_as_the_fallback_it_is_told_the_shortfall_in_every_prompt(service):
    draft = after({}, fallback=service.claude(chosen("payment_request"), ITS_QUOTES)).draft(PAYMENT)
    assert (draft.payload["amount"], draft.model) == (40, "claude-haiku-5-5")
    assert ['"coverage"' in body["messages"][0]["content"] for body in service.bodies] == [True, True]


def test_as_the_fallback_its_failure_leaves_the_first_draft(service):
    draft = after({"payee": "Orla Ltd"}, fallback=service.claude(refusal(401))).draft(PAYMENT)
    assert draft.payload["payee"] == "Orla Ltd"
    assert "model_failed" in {issue.code for issue in draft.issues}


def test_as_the_judge_its_lower_score_counts(service):
    check = after(RIGHT, judge=service.claude(scored(0.05, 1, ["/payee"]))).draft(PAYMENT).check
    assert (check.claims_supported, check.kept, check.shortfall) == (0.05, False, "facts")
    assert '/payee = "Orla Ltd"' in service.turn


def test_workings_and_reasons_follow_their_rows(service):
    answer = {
        "items": [item("/lines/3/description", "chairs"), item("/lines/3/quantity", "40")],
        "workings": [{"field": "/lines/3/unit_price", "operation": "Divide", "quotes": ["$2,000", "40"]}],
        "doubts": [{"field": "/lines/3/description", "reason": "Rival", "quote": "or stools"}],
    }
    draft = drafted(service, "Order 40 chairs, or stools, $2,000 in all", answer, doc_type="purchase_order")
    issues = {issue.path: issue for issue in draft.issues}
    assert [one.working for one in issues["/lines/0/unit_price"].suggestions] == ["$2,000 ÷ 40"]
    assert "“or stools” may be the value instead" in issues["/lines/0/description"].message


def test_further_requests_are_passed_on_as_quoted(service):
    answer = {**quoted(), "other_requests": [" a memo for Ana ", "", "a memo for Ana"]}
    assert service.claude(answer).extract(extracting()).other_requests == ("a memo for Ana",)
