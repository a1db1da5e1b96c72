"""A value stays only where the evidence states it, whatever a model answers."""

import unicodedata
from datetime import date
from decimal import Decimal

import pytest

from typewriter.models import Quote

PAYMENT, ORDER = "payment_request", "purchase_order"


def codes(result):
    return [issue.code for issue in result.issues]


@pytest.mark.parametrize(
    ("stated", "answer", "kept", "code"),
    [
        ("1,500", "500", 1500, None),
        ("1,500", "1", 1500, None),
        ("$500.75", "500", Decimal("500.75"), None),
        ("1 500 000 đ", "500", 1500000, None),
        ("-500", "500", -500, None),
        ("500k", "500", "500k", "magnitude"),
        ("500 triệu", "500", "500 triệu", "magnitude"),
        ("$500 million", "$500", "$500 million", "magnitude"),
        ("2tr5", "2", "2tr5", "magnitude"),
        ("2 triệu rưỡi", "2 triệu", "2 triệu rưỡi", "magnitude"),
        ("500-600", "500", "500-600", "range"),
        ("500 to 600", "600", "500 to 600", "range"),
        ("about 500", "500", "about 500", "approximate"),
        ("khoảng 500.000đ", "500.000đ", "khoảng 500.000đ", "approximate"),
        ("500 kg", "500", "500 kg", "unit"),
        ("500 boxes", "500 boxes", "500 boxes", "unit"),
        ("30%", "30", "30%", "wrong_mark"),
        ("five hundred dollars", "five", "five hundred dollars", "magnitude"),
        ("$500 for paint", "$500 for paint", 500, None),
        ("a total of $500", "a total of $500", 500, None),
        ("1,500", 1500, 1500, None),
        ("1,500", "1500", 1500, None),
        ("9.500.000đ", 9500000.0, 9500000, None),
        ("$12.50", 12.5, Decimal("12.50"), None),
    ],
)
def test_a_number_is_read_from_its_whole_mention(guarded, stated, answer, kept, code):
    result = guarded(f"Payment request to Orla, {stated}", PAYMENT, {"amount": answer})
    assert (result.payload, codes(result)) == ({"amount": kept}, [code] if code else [])


@pytest.mark.parametrize(
    ("stated", "answer"),
    [
        ("1,500", 500),
        ("1,500", 1.5),
        ("1,500", "1,50"),
        ("1500", "500"),
        ("1,500", "1,600"),
        ("500k", 500),
        ("500k", 500000),
        ("500k", "500,000"),
        ("500k", "500000"),
        ("about 500", 500),
        ("500-600", 550),
        ("500 kg", 500),
        ("$500", -500),
        ("$500", "€500"),
        ("2 x $40", 80),
        ("invoice INV-500", "500"),
        ("invoice INV-500", 500),
        ("invoice 0000500", 500),
        ("due 25 July", "25"),
        ("due 25/12/2026", 2026),
        ("call 0912 345 678", "345"),
        ("truck 51D-204.68", "204.68"),
    ],
)
def test_a_number_that_is_not_stated_is_dropped(guarded, stated, answer):
    result = guarded(f"Payment request to Orla, {stated}", PAYMENT, {"amount": answer})
    assert (result.payload, codes(result), result.sources) == ({}, ["ungrounded"], {})


@pytest.mark.parametrize(
    ("stated", "answer"),
    [
        ("ORLA  Timber", "orla timber"),
        ("Orla\u00a0Timber", "Orla Timber"),
        ("Công ty Hoà Thuỷ", "công ty hòa thủy"),
        (unicodedata.normalize("NFD", "Nguyễn Thị Hoà"), "Nguyễn Thị Hòa"),
        ("Nguyễn Thị Hoà", unicodedata.normalize("NFD", "Nguyễn Thị Hoà")),
        ("O’Neill & Sons", "O'Neill & Sons"),
    ],
)
def test_text_is_kept_as_the_request_types_it(guarded, stated, answer):
    text = f"😀 İ ß trả {stated}, $40"
    result = guarded(text, PAYMENT, {"payee": answer})
    source = result.sources["/payee"]
    assert result.payload["payee"] == source.quote == text[source.start : source.end] == stated


@pytest.mark.parametrize(
    ("stated", "field", "answer"),
    [
        ("to Orlando", "payee", "Orla"),
        ("to Orla", "payee", "Orla Timber"),
        ("cho chị Hoà", "payee", "Hoa"),
        ("to Orla, $40", "payee", ","),
        ("invoice 0004217", "invoice_number", "0004218"),
        ("for 1,500", "invoice_number", "500"),
        ("due 31 July", "due_date", "30 July"),
        ("due 31 July", "due_date", "2026-07-30"),
        ("due 03/04/2026", "due_date", date(2026, 4, 3)),
        ("for 500", "currency", "USD"),
        ("for $500", "currency", "EUR"),
        ("for A$500", "currency", "USD"),
        ("theo hợp đồng, 500.000", "currency", "VND"),
        ("for all of it, 500", "currency", "ALL"),
    ],
)
def test_other_values_that_are_not_stated_are_dropped(guarded, stated, field, answer):
    result = guarded(f"Payment request {stated}", PAYMENT, {field: answer})
    assert (result.payload, codes(result)) == ({}, ["ungrounded"])


@pytest.mark.parametrize(
    ("stated", "field", "answer", "kept"),
    [
        ("invoice 0004217", "invoice_number", 4217, "0004217"),
        ("invoice 0004217", "invoice_number", "4217", "0004217"),
        ("invoice LP-2291/A", "invoice_number", "2291", "LP-2291/A"),
        ("due 31 July 2027", "due_date", "31 July", date(2027, 7, 31)),
        ("due 31 July", "due_date", "2026-07-31", date(2026, 7, 31)),
        ("due 31 July", "due_date", "due 31 July", date(2026, 7, 31)),
        ("due tomorrow", "due_date", date(2026, 7, 16), date(2026, 7, 16)),
        ("due the day after tomorrow", "due_date", "tomorrow", date(2026, 7, 17)),
        ("hạn 5/8 cho anh Ba", "due_date", "5/8", date(2026, 8, 5)),
        ("cho 24 can trước 31/7", "due_date", "31/7", date(2026, 7, 31)),
        ("hạn 15/8 âm lịch", "due_date", "15/8", "15/8 âm lịch"),
        ("for $500", "currency", "USD", "USD"),
        ("for $500", "currency", "$500", "USD"),
        ("for A$500", "currency", "$", "AUD"),
        ("for 500k VND", "currency", "VND", "VND"),
        ("cho anh Ba 500.000đ", "currency", "VND", "VND"),
        ("for 500, in euros", "currency", "EUR", "EUR"),
    ],
)
def test_codes_dates_and_currencies_are_read_whole(guarded, stated, field, answer, kept):
    assert guarded(f"Payment request {stated}", PAYMENT, {field: answer}).payload == {field: kept}


@pytest.mark.parametrize(
    ("stated", "answer", "kept"),
    [
        ("is off sick", "sick", "sick"),
        ("nghỉ ốm", "sick", "sick"),
        ("nghỉ ốm", "nghỉ ốm", "sick"),
        ("has the flu", Quote("has the flu", value="sick"), "sick"),
        ("is off", "sick", None),
        ("is off", Quote("has the flu", value="sick"), None),
        ("is off", Quote("", value="sick"), None),
        ("is not sick", "sick", None),
        ("takes unpaid leave", Quote("unpaid leave", value="annual"), None),
        ("takes gardening leave", "gardening leave", "gardening leave"),
    ],
)
def test_a_choice_rests_on_words(guarded, stated, answer, kept):
    assert guarded(f"Ana {stated}", "leave_request", {"leave_type": answer}).payload.get("leave_type") == kept


def test_a_whole_mention_is_preferred_to_part_of_another(guarded):
    text = "Service invoice 1,500 with VAT of 500"
    result = guarded(text, "service_invoice", {"vat_amount": "500", "amount_pretax": "1,500"})
    assert result.payload == {"amount_pretax": 1500, "vat_amount": 500}
    assert result.sources["/vat_amount"].start == text.rindex("500")


def test_a_repeated_mention_maps_to_its_own_row(guarded):
    text = "PO: 10 chairs at $10, 10 desks at $20 and 20 lamps at $10, 10% deposit"
    cells = [("chairs", "10", "10"), ("desks", "10", "20"), ("lamps", "20", "10")]
    rows = [dict(zip(("description", "quantity", "unit_price"), row, strict=True)) for row in cells]
    sources = guarded(text, ORDER, {"lines": rows, "deposit_pct": "10"}).sources
    starts = [
        sources[f"/lines/{row}/{cell}"].start for row in range(3) for cell in ("quantity", "unit_price")
    ]
    assert starts == [4, 17, 22, 34, 42, 54]
    assert sources["/deposit_pct"].quote == "10%"


def test_a_rows_own_shorthand_is_not_cleaned_by_another_rows_number(guarded):
    rows = [{"description": "chairs", "unit_price": "500"}, {"description": "desks", "unit_price": "500"}]
    lines = guarded("PO: chairs at 500k, desks at 500", ORDER, {"lines": rows}).payload["lines"]
    assert [line["unit_price"] for line in lines] == ["500k", 500]


@pytest.mark.parametrize(
    ("text", "answer", "kept"),
    [
        ("500 chairs, budget 500k", "500", "500k"),
        ("room 500, amount about 500", "500", "about 500"),
        ("invoice 500, $500k", "500", "$500k"),
    ],
)
def test_shorthand_is_not_cleaned_by_the_same_digits_in_another_role(guarded, text, answer, kept):
    assert guarded(text, PAYMENT, {"amount": answer}).payload == {"amount": kept}


def test_a_models_offset_is_only_a_hint(guarded):
    text = "40 for Ana, 40 for Bo"
    starts = [
        guarded(text, PAYMENT, {"amount": Quote("40", start=start)}).sources["/amount"].start
        for start in (12, 5, -9, 999)
    ]
    assert starts == [12, 0, 0, 0]


def test_the_request_outranks_the_context_and_newer_context_the_older(guarded):
    context = ["Orla, invoice A-1, $40", "Orla sent A-1 again"]
    answer = {"payee": "Orla", "invoice_number": "A-1", "amount": "$40"}
    sources = guarded("Payment request for Orla", PAYMENT, answer, context=context).sources
    assert {path: (one.origin, one.index) for path, one in sources.items()} == {
        "/payee": ("request", None),
        "/invoice_number": ("context", 1),
        "/amount": ("context", 0),
    }


def test_shorthand_in_the_request_outranks_plain_digits_in_the_context(guarded):
    assert guarded("Make it 500k", PAYMENT, {"amount": "500"}, context=["It was $500"]).payload == {
        "amount": "500k"
    }


@pytest.mark.parametrize("padding", range(20_965, 21_003, 4))
def test_a_mention_is_whole_wherever_it_stands_in_a_long_context(guarded, padding):
    context = ("x " * padding)[: padding - 1] + " about 1,500k, due 31 July 2027 " + "y " * 2_000
    answer = {"amount": "500", "due_date": "2027-07-31"}
    payload = guarded("Payment request", PAYMENT, answer, context=[context]).payload
    assert payload == {"amount": "about 1,500k", "due_date": date(2027, 7, 31)}


@pytest.mark.parametrize(
    ("stated", "row", "kept"),
    [
        ("500 metres of oak", {"quantity": "500 metres"}, {"quantity": 500, "unit": "metres"}),
        ("500 metres of oak", {"quantity": "500", "unit": "metres"}, {"quantity": 500, "unit": "metres"}),
        ("500kg of oak", {"quantity": "500", "unit": "kg"}, {"quantity": 500, "unit": "kg"}),
        ("two boxes", {"quantity": 2, "unit": "boxes"}, {"quantity": 2, "unit": "boxes"}),
        ("5 tấn, 2 kg", {"quantity": "5 tấn", "unit": "kg"}, {"quantity": "5 tấn", "unit": "kg"}),
        ("5 tấn, 2 kg", {"quantity": "5", "unit": "kg"}, {"quantity": "5 tấn", "unit": "kg"}),
        (
            "5 thousand bricks",
            {"quantity": "5", "unit": "thousand"},
            {"quantity": "5 thousand", "unit": "thousand"},
        ),
        ("5k bricks", {"quantity": "5"}, {"quantity": "5k"}),
        (
            "2 dozen eggs",
            {"quantity": "2", "description": "eggs"},
            {"quantity": 2, "unit": "dozen", "description": "eggs"},
        ),
        ("about 500 kg", {"quantity": "500", "unit": "kg"}, {"quantity": "about 500", "unit": "kg"}),
    ],
)
def test_only_a_rows_unit_is_split_off_a_number(guarded, stated, row, kept):
    assert guarded(f"Order {stated}", ORDER, {"lines": [row]}).payload == {"lines": [kept]}


def test_paths_follow_the_rows_that_move_up(guarded):
    rows = [{"description": "sofas"}, {"description": "desks", "quantity": "7", "unit_price": "2k"}]
    result = guarded("Order desks at 2k", ORDER, {"lines": rows})
    assert result.payload == {"lines": [{"description": "desks", "unit_price": "2k"}]}
    assert [(issue.code, issue.path) for issue in result.issues] == [
        ("ungrounded", "/lines"),
        ("ungrounded", "/lines/0/quantity"),
        ("magnitude", "/lines/0/unit_price"),
    ]
    assert set(result.sources) == {"/lines/0/description", "/lines/0/unit_price"}


def test_the_largest_table_is_grounded_in_the_largest_context(guarded):
    rows = [
        {"description": f"part P{at}", "quantity": "2", "unit_price": f"${at % 7 + 1}"} for at in range(2_000)
    ]
    lines = (f"2 x {row['description']} at {row['unit_price']}".ljust(499) for row in rows)
    result = guarded("Order these", ORDER, {"lines": rows}, context=["\n".join(lines)])
    assert not result.issues
    assert all(source.start // 500 == int(path.split("/")[2]) for path, source in result.sources.items())
    assert len(result.sources) == 6_000
