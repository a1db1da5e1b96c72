"""The gate at the edge of a rule."""

from datetime import date, time
from decimal import Decimal, localcontext
from uuid import UUID

import pytest
from pydantic import BaseModel, field_validator

from tests.saving.kit import NUMBER, SOUND, TEXT, reasons, record, refusal, rows, save, show
from typewriter import Catalogue

PAYMENT = "payment_request"
MONEY = NUMBER | {"x-kind": "money"}


def own(schema):
    return {"doc_type": "own", "catalogue": Catalogue.load({"own": schema})}


def test_a_form_is_read_in_the_given_locale_and_on_the_given_day():
    def due(text, **options):
        return save(SOUND[PAYMENT] | {"due_date": text}, PAYMENT, **options).payload["due_date"]

    assert due("03/04/2026", locale="en_US") == date(2026, 3, 4)
    assert due("03/04/2026", locale="vi_VN") == date(2026, 4, 3)
    assert due("tomorrow", today=date(2001, 2, 3)) == date(2001, 2, 4)


@pytest.mark.parametrize(
    ("name", "title", "beside", "may"),
    [
        ("exchange_rate", "Conversion", {}, True),
        ("fx", "Exchange rate", {}, True),
        ("rate", "Rate", {"quantity": NUMBER | {"x-kind": "quantity"}}, True),
        ("rate", "Rate", {"unit": TEXT | {"x-kind": "unit"}}, True),
        ("rate", "Rate", {}, False),
        ("fee", "Fee", {"quantity": NUMBER | {"x-kind": "quantity"}}, False),
    ],
)
def test_only_a_rate_may_have_more_decimals_than_its_currency(name, title, beside, may):
    schema = record(currency=TEXT, **{name: MONEY | {"title": title}}, **beside)
    found = reasons({"currency": "USD", name: Decimal("0.1234")}, **own(schema))
    assert found == ([] if may else [f"too_precise /{name}"])


def test_a_pattern_may_use_unicode_classes_in_a_schema_that_names_its_draft():
    schema = record(name=TEXT | {"pattern": r"^\p{L}+$"})
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema"
    assert reasons({"name": "Hoà"}, **own(schema)) == []
    assert reasons({"name": "H0à"}, **own(schema)) == ["out_of_range /name"]


def test_a_format_that_we_do_not_list_is_not_checked():
    assert reasons({"code": "(["}, **own(record(code=TEXT | {"format": "regex"}))) == []


class Hire(BaseModel):
    seats: int

    @field_validator("seats")
    @classmethod
    def _fits_a_van(cls, seats):
        if 10 // seats < 1:
            raise ValueError("too many")
        return seats


@pytest.mark.parametrize(("seats", "reason"), [(11, "out_of_range /seats"), (0, "out_of_range")])
def test_a_validator_that_refuses_or_breaks_has_one_code(seats, reason):
    assert reasons({"seats": seats}, "hire", catalogue=Catalogue.load(Hire)) == [reason]


def test_an_undeclared_key_does_not_hide_that_its_group_is_missing():
    schema = record(["address"], name=TEXT, address=record(city=TEXT))
    found = reasons({"name": "Lan", "address": {"town": "Huế"}}, **own(schema))
    assert found == ["missing /address", "undeclared /address/town"]


def test_two_lists_with_blanks_each_keep_their_paths():
    schema = record(sizes=rows(NUMBER), counts=rows(NUMBER))
    assert reasons({"sizes": [None, "2k"], "counts": [None, 5]}, **own(schema)) == ["magnitude /sizes/1"]


def test_every_zero_has_one_digest():
    zeros = (0, Decimal("0.00"), Decimal("-0"))
    assert len({save(SOUND["booking"] | {"hours": zero}, "booking").digest for zero in zeros}) == 1


@pytest.mark.parametrize(("address", "same"), [({"city": None}, True), ({"city": "Huế"}, False)])
def test_a_stored_row_may_gain_a_group_only_if_it_is_empty(address, same):
    assert save(SOUND["booking"], "booking").matches(SOUND["booking"] | {"address": address}) is same


def test_a_preview_says_what_drafting_left_out_and_repeats_no_fault(scripted):
    answer = {"payee": "Orla", "amount": "500k", "purpose": "paint"}
    draft = scripted("Payment request to Orla for 500k", PAYMENT, answer)
    told = [(issue.code, issue.path) for issue in show(draft).issues]
    assert told.count(("ungrounded", "/purpose")) == told.count(("magnitude", "/amount")) == 1


def test_a_draft_that_records_no_language_is_answered_in_that_of_its_request(scripted):
    draft = scripted("Lập đề nghị thanh toán cho anh Minh", PAYMENT, {"payee": "Minh"})
    assert "Số tiền" in show(draft.model_copy(update={"language": None})).text


def test_a_drafts_own_day_counts_unless_another_is_given(scripted):
    draft = scripted("Payment request to Orla for 500 USD", PAYMENT, {"payee": "Orla", "amount": "500"})
    draft.payload["due_date"] = "tomorrow"
    assert show(draft, today=None).payload["due_date"] == date(2026, 7, 16)
    assert show(draft, today=date(2001, 2, 3)).payload["due_date"] == date(2001, 2, 4)


@pytest.mark.parametrize(("tags", "same"), [([], True), (["late"], False)])
def test_a_stored_row_may_gain_a_list_only_if_it_is_empty(tags, same):
    assert save(SOUND["booking"], "booking").matches(SOUND["booking"] | {"tags": tags}) is same


def test_with_two_currencies_neither_is_taken_for_an_amounts_own():
    currency = TEXT | {"x-kind": "currency"}
    schema = record(sold=currency, bought=currency, amount=MONEY)
    assert reasons({"sold": "VND", "bought": "USD", "amount": Decimal("1.5")}, **own(schema)) == []


def test_a_required_currency_is_missing_once_and_the_amounts_mark_is_offered():
    schema = record(["currency"], currency=TEXT, amount=MONEY)
    [issue] = refusal({"amount": "€500"}, **own(schema)).issues
    assert (issue.code, [one.text for one in issue.suggestions]) == ("missing", ["EUR"])


@pytest.mark.parametrize(
    ("prices", "vat", "least", "most"),
    [(["17.5", "14.5"], 0, 15, 17), (["2.5", "21.5"], 0, 11, 13), (["10.5", "30"], 10, 21, 23)],
)
def test_a_half_may_be_rounded_either_way_at_each_step(prices, vat, least, most):
    lines = [{"description": "tea", "quantity": 1, "unit_price": Decimal(price)} for price in prices]
    order = {"supplier": "Fenn", "currency": "JPY", "lines": lines, "discount_pct": 50, "vat_pct": vat}
    saved = [total for total in range(9, 26) if not reasons(order | {"total": total}, "purchase_order")]
    assert saved == list(range(least, most + 1))


def test_a_uuid_and_a_time_of_day_are_saved_as_their_text():
    key = "12345678-1234-5678-1234-567812345678"
    saved = save({"key": UUID(key), "slot": time(14, 30)}, **own(record(key=TEXT, slot=TEXT)))
    assert saved.payload == {"key": key, "slot": "14:30:00"}


def test_a_step_is_checked_whatever_precision_the_host_has_set():
    with localcontext(prec=2):
        assert reasons(SOUND["booking"] | {"hours": Decimal("1000.25")}, "booking") == []


def test_a_worked_out_quantity_may_be_rounded_to_two_decimals():
    quantity = NUMBER | {"x-kind": "quantity"}
    schema = record(gross=quantity, loss_pct=NUMBER | {"x-kind": "percent"}, loss=quantity)
    schema["x-checks"] = [{"rule": "rate", "amount": "loss", "base": "gross", "rate": "loss_pct"}]
    found = [reasons({"gross": 1.1, "loss_pct": 33.3, "loss": loss}, **own(schema)) for loss in (0.37, 0.38)]
    assert found == [[], ["mismatch /loss"]]


def test_an_unknown_currency_sets_no_limit_on_decimals():
    changes = {"currency": "XYZ", "amount": Decimal("1.2345")}
    assert reasons(SOUND[PAYMENT] | changes, PAYMENT) == ["not_a_currency /currency"]


def test_a_preview_repeats_no_fault_that_a_change_has_mended(scripted):
    draft = scripted("Payment request to Orla for 500k", PAYMENT, {"payee": "Orla", "amount": "500k"})
    draft.payload["amount"] = Decimal(500_000)
    assert "magnitude" not in [issue.code for issue in show(draft).issues]
