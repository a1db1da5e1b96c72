"""Which words a value is taken from, where a text offers more than one place."""

from datetime import date

import pytest

from typewriter.models import Quote

PAYMENT, ORDER = "payment_request", "purchase_order"


@pytest.mark.parametrize("index", [0, 1])
def test_a_quote_may_name_any_text_of_the_context(guarded, index):
    result = guarded("Pay them", PAYMENT, {"payee": Quote("Orla", index=index)}, context=["Orla", "Orla"])
    assert result.sources["/payee"].index == index


@pytest.mark.parametrize(("start", "quote"), [(4, "Orla"), (8, "ndo")])
def test_a_hint_inside_a_word_is_passed_over(guarded, start, quote):
    text = "Pay Orlando for Orla ndo"
    result = guarded(text, PAYMENT, {"payee": Quote(quote, start=start)})
    assert result.sources["/payee"].start == text.rindex(quote)


@pytest.mark.parametrize(
    ("text", "quote", "code"),
    [
        ("A-INV is due", "INV", "A-INV"),
        ("AB/INV is due", "INV", "AB/INV"),
        ("Pay INV-AB", "INV", "INV-AB"),
        ("Pay 4471 boxes", "4471", "4471"),
        ("Pay invoice 4471 today", "4471", "4471"),
    ],
)
def test_a_code_is_taken_whole(guarded, text, quote, code):
    assert guarded(text, PAYMENT, {"invoice_number": quote}).payload == {"invoice_number": code}


def test_a_unit_that_is_split_off_is_the_one_after_its_quantity(guarded):
    text = "Order boxes: 5 boxes"
    result = guarded(text, ORDER, {"lines": [{"quantity": "5 boxes"}]})
    assert result.sources["/lines/0/unit"].start == text.rindex("boxes")


@pytest.mark.parametrize(("answer", "insured"), [("yes", True), ("no", False), ("Y", True), ("off", False)])
def test_a_bare_yes_or_no(guarded, answer, insured):
    assert guarded(f"Insured? {answer}", "rental", {"insured": Quote(answer)}).payload == {"insured": insured}


@pytest.mark.parametrize("gap", ["; ", "\n", ", "])
def test_equal_cells_go_to_their_own_rows(guarded, gap):
    text = gap.join(["5 desks at $90", "5 lamps at $90", "5 chairs at $90"])
    rows = [
        {"description": name, "quantity": "5", "unit_price": "$90"} for name in ("desks", "lamps", "chairs")
    ]
    sources = guarded(text, ORDER, {"lines": rows}).sources
    starts = [sources[f"/lines/{at}/{name}"].start for at in range(3) for name in ("quantity", "unit_price")]
    assert starts == [at for at, letter in enumerate(text) if letter in "5$"]


def test_a_number_finds_a_code_with_one_leading_zero(guarded):
    assert guarded("Pay invoice 04217", PAYMENT, {"invoice_number": 4217}).payload == {
        "invoice_number": "04217"
    }


def test_a_code_runs_on_from_letters_to_digits(guarded):
    assert guarded("Pay ab-cd4", PAYMENT, {"invoice_number": "ab"}).payload == {"invoice_number": "ab-cd4"}


@pytest.mark.parametrize("text", ["No van", "Hire her a car, and not a van"])
def test_a_choice_that_is_denied_is_not_taken(guarded, text):
    assert guarded(text, "rental", {"size": Quote("van")}).payload == {}


def test_a_whole_float_finds_the_code_with_its_digits(guarded):
    assert guarded("Pay invoice 4217", PAYMENT, {"invoice_number": 4217.0}).payload == {
        "invoice_number": "4217"
    }


def test_a_due_day_lies_ahead(guarded):
    assert guarded("Pay by the 11th", PAYMENT, {"due_date": "the 11th"}).payload == {
        "due_date": date(2026, 8, 11)
    }


def test_two_fields_with_one_figure_take_a_place_each(guarded):
    sources = guarded(
        "Put $500, then $500", "service_invoice", {"amount_pretax": "$500", "total": "$500"}
    ).sources
    assert (sources["/amount_pretax"].start, sources["/total"].start) == (4, 15)


def test_half_a_measure_more_is_not_lost(guarded):
    result = guarded("Off for 3 days and a half", "leave_request", {"days": "3"})
    assert result.payload == {"days": "3 days and a half"}


@pytest.mark.parametrize("index", [1, -1, "0"])
def test_a_quote_that_names_no_text_of_the_context_is_looked_for(guarded, index):
    result = guarded("Pay them", PAYMENT, {"payee": Quote("Orla", index=index)}, context=["Orla"])
    assert result.sources["/payee"].index == 0


def test_a_grave_accent_typed_apart_is_still_part_of_its_word(guarded):
    assert guarded("Ma\u0300-AB", PAYMENT, {"invoice_number": "AB"}).payload == {
        "invoice_number": "Ma\u0300-AB"
    }


def test_a_hint_inside_a_run_of_digits_is_passed_over(guarded):
    result = guarded("Pay 1500, not 500", PAYMENT, {"amount": Quote("500", start=5)})
    assert result.payload == {"amount": 500}


def test_a_whole_date_is_preferred_to_part_of_an_earlier_one(guarded):
    result = guarded("Sent 15 August, due 5 August 2027", PAYMENT, {"due_date": "August 2027"})
    assert result.payload == {"due_date": date(2027, 8, 5)}


def test_a_date_in_a_note_is_still_free_for_its_own_field(guarded):
    text = "Pay by 31 July. Invoice of 31 July"
    result = guarded(text, PAYMENT, {"note": Quote("Pay by 31 July", start=0), "due_date": "31 July"})
    assert result.sources["/due_date"].start == text.index("31")


def test_a_currency_rests_on_its_mark_as_typed(guarded):
    result = guarded("Pay 500 bucks, then 20 bucks", PAYMENT, {"currency": "bucks"})
    assert (result.payload, result.sources["/currency"].quote) == ({"currency": "USD"}, "bucks")


@pytest.mark.parametrize("stated", ["3 ngày rưỡi", "3 working days and a half", "3 Days And A Half"])
def test_a_half_after_any_measure(guarded, stated):
    assert guarded(f"Off: {stated}", "leave_request", {"days": "3"}).payload == {"days": stated}
