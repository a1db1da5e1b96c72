"""The host's own values, and the fields that only it fills."""

import asyncio
from decimal import Decimal

import pytest

from tests.conversation.kit import TODAY, assert_sound, codes, first
from typewriter import Catalogue, Typewriter, TypewriterError, edit, preview, revise
from typewriter.testing import ScriptedModel

ORDER = {
    "type": "object",
    "properties": {
        "supplier": {"type": "string"},
        "supplier_id": {"type": "string", "x-host": True},
        "amount": {"type": "number"},
        "site": {"type": "object", "properties": {"city": {"type": "string"}, "dock": {"type": "string"}}},
    },
    "required": ["supplier_id"],
}
TEXT = "Order from Orla, supplier id S-9, amount 900, city Leeds"


def orders(**payload):
    model = ScriptedModel("order", {"supplier": "Orla", "amount": "900", **payload})
    return Typewriter(model=model, catalogue=Catalogue.load({"order": ORDER}))


def test_a_default_fills_only_what_is_declared_unstated_and_not_human_only():
    plain = first("payment")
    filled = first(
        "payment", defaults={"requested_by": "Ida", "payee": "Hale", "approved_by": "Dana", "hue": object()}
    )
    assert filled.payload == plain.payload | {"requested_by": "Ida"}
    assert filled.sources["/requested_by"].origin == "host"
    assert (filled.confidence, filled.check, filled.issues) == (plain.confidence, plain.check, ())
    assert "Dana" not in filled.to_json()
    assert [("set by the application" in preview(one).text) for one in (plain, filled)] == [False, True]
    assert_sound(filled)


def test_a_default_is_not_asked_for_and_does_not_count_after_a_follow_up():
    filled = first("no_supplier", defaults={"currency": "VND"})
    assert (filled.missing, "currency" in filled.message) == (("/supplier",), False)
    assert revise(filled, "Hale").confidence == revise(first("no_supplier"), "Hale").confidence


def test_defaults_alone_draft_nothing(scripted):
    empty = scripted("Payment request", "payment_request", {}, defaults={"currency": "VND"})
    assert (empty.status, empty.payload, empty.confidence) == ("empty", {"currency": "VND"}, 0)


@pytest.mark.parametrize(
    ("amount", "locale", "currency", "alone", "helped"),
    [("42,000", "vi_VN", "VND", "42,000", 42000), ("1.500", None, "KWD", 1500, Decimal("1.5"))],
)
def test_a_default_currency_helps_to_read_amounts(scripted, amount, locale, currency, alone, helped):
    given = f"Payment request, {amount}", "payment_request", {"amount": amount}
    assert scripted(*given, locale=locale).payload["amount"] == alone
    filled = scripted(*given, locale=locale, defaults={"currency": currency})
    assert (filled.payload["amount"], filled.issues) == (helped, ())


@pytest.mark.parametrize("quoted", [{}, {"currency": "$"}])
def test_a_default_currency_never_overrides_a_mark(scripted, quoted):
    filled = scripted(
        "Pay request, $90", "payment_request", {"amount": "90", **quoted}, defaults={"currency": "VND"}
    )
    assert (filled.payload["amount"], filled.payload.get("currency")) == (90, "USD" if quoted else None)


def test_nor_a_mark_in_a_follow_up():
    after = revise(first("no_amount", defaults={"currency": "VND"}), "$900")
    assert (after.payload["currency"], after.sources["/currency"].origin) == ("USD", "request")


def test_defaults_wait_for_a_type_and_follow_a_change_of_it(scripted):
    defaults = {"requested_by": "Ida", "currency": "EUR"}
    typed = edit(scripted("Orla, 900", None, {}, defaults=defaults), {"/doc_type": "cash_payment_voucher"})
    assert (typed.payload["currency"], "requested_by" in typed.payload) == ("EUR", False)
    assert revise(typed, "make it a payment request").payload["requested_by"] == "Ida"


def test_every_way_of_drafting_takes_them():
    writer, options = (
        orders(site={"city": "Leeds"}),
        {"defaults": {"site": {"city": "York", "dock": "4"}}, "today": TODAY},
    )
    one = writer.draft(TEXT, **options)
    assert one.payload["site"] == {"city": "Leeds", "dock": "4"}
    assert (
        [asyncio.run(writer.adraft(TEXT, **options))] == list(writer.draft_many([TEXT], **options)) == [one]
    )


@pytest.mark.parametrize("defaults", [["currency"], "VND", {1: 2}, {"amount": [1], "site": "York"}])
def test_unusable_defaults_raise(defaults):
    with pytest.raises(TypewriterError, match="default"):
        orders().draft(TEXT, defaults=defaults)


def test_no_model_and_no_follow_up_fills_a_host_field():
    writer = orders(supplier_id="S-9")
    drafted = writer.draft(TEXT)
    assert ("supplier_id" in drafted.payload, codes(drafted)) == (False, [("host_only", "/supplier_id")])
    assert writer.revise(drafted, "the supplier id is S-9").payload == drafted.payload


def test_the_host_fills_one_and_the_preview_the_gate_and_the_digest_cover_it():
    writer = orders()
    filled = writer.revise(
        writer.draft("Order from Orla, amount 900", defaults={"supplier_id": "S-1"}), "make it 950"
    )
    shown = writer.preview(filled)
    assert "S-1" in shown.text
    assert writer.validate_for_save(filled, digest=shown.digest).payload["supplier_id"] == "S-1"
    assert writer.preview(writer.edit(filled, {"/supplier_id": "S-2"})).digest != shown.digest
    assert writer.revise(filled, "remove the supplier id").payload == filled.payload
