"""Requests as busy people type them: rows, types named in passing, choices, and the scope gate."""

from datetime import date

import pytest

from typewriter import draft

TODAY = date(2026, 7, 15)


def rows_of(text, *columns):
    return [tuple(row.get(column) for column in columns) for row in draft(text, today=TODAY).payload["lines"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "Order from Orla Timber 30 metres of oak strip at 42k a metre, 20 hinges at 15,000 each",
            [("oak strip", 30, "42k"), ("hinges", 20, 15000)],
        ),
        (
            "len don dat hang ncc Kim Khi Duyen Ha thep hop 40x80 sl 150 cay dg 312.000",
            [("thep hop 40x80", 150, 312000)],
        ),
        (
            "Purchase requisition for a large desk and two chairs",
            [("large desk", 1, None), ("chairs", 2, None)],
        ),
        ("PO to Holt Ltd 6 chairs at $40 tell them use the back gate cheers", [("chairs", 6, 40)]),
        ("PO to Holt for a chair x4 at $40 each", [("chair", 4, 40)]),
    ],
)
def test_rows_of_goods(text, rows):
    assert rows_of(text, "description", "quantity", "unit_price") == rows


def test_rows_of_costs_and_of_a_ledger():
    claim = "Expense claim for Ana Ruiz: a train fare of $52 and a hotel night of $140"
    assert rows_of(claim, "description", "amount") == [("train fare", 52), ("hotel night", 140)]
    entry = "Lập phiếu kế toán trích trước phí kiểm toán Nợ TK 642/Có TK 335: 60.000.000 đồng"
    assert rows_of(entry, "debit_account", "credit_account", "amount") == [("642", "335", 60_000_000)]


def test_a_row_that_lacks_only_its_price_casts_no_doubt_on_its_neighbour():
    d = draft("Purchase order to Holt Ltd for 5 chairs and 2 desks at $40 each")
    assert ("/lines/0/unit_price" in d.missing, d.issues) == (True, ())


@pytest.mark.parametrize(
    ("text", "doc_type"),
    [
        (
            "12 pallets came in from Holt against purchase order 118, invoice to follow, book them in",
            "goods_receipt_note",
        ),
        (
            "Holt sent us their tax invoice 4471 for $880 plus VAT, put it in for the input credit",
            "supplier_vat_invoice",
        ),
        ("có báo giá rồi, đặt bên Hoà Phát 20 cây thép, hoá đơn họ gửi sau", "purchase_order"),
        ("Phiền cô lập cho tôi một tờ phiếu xuất kho.", "goods_issue_note"),
        ("overtime Tom 3 hours", "overtime_request"),
        ("pay req Orla $900", "payment_request"),
        ("hach toan giup em but toan nay: no 642 co 111 so tien 300.000", "journal_voucher"),
    ],
)
def test_the_type_is_the_one_asked_for(text, doc_type):
    assert draft(text).doc_type == doc_type


@pytest.mark.parametrize(
    ("text", "decline"),
    [
        (
            "Lập đề nghị thanh toán 6.100.000 đồng cho Nhựa Tân Việt và chuyển tiền cho họ chiều nay",
            "execution",
        ),
        ("write up the invoice, then do the posting", "execution"),
        ("hạch toán phiếu chi PC-118 giúp chị", "execution"),
        ("any idea if holt have paid us yet", "question"),
        ("hoa don cua hoa phat tra chua e", "question"),
    ],
)
def test_a_command_or_a_question_is_declined(text, decline):
    assert draft(text).decline == decline


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Debit note to Holt for $90, they charged us too much", "charge_type", "overcharge"),
        ("NDA with Acme, it does not need to bind both sides", "mutual", None),
        ("Leave request for Tom 3 May to 5 May, he is not sick", "leave_type", None),
    ],
)
def test_a_choice_may_be_implied_but_never_against_a_denial(text, field, value):
    assert draft(text).payload.get(field) == value


def test_a_mended_account_number_does_not_become_the_amount():
    text = (
        "Lệnh FT27008551 hôm 8/1 chuyển 27.500.000đ cho Vận tải Cát Hải gõ nhầm stk 3210044871, "
        "đúng phải là 3210044817. Làm giấy tra soát gửi MSB"
    )
    assert draft(text).payload["amount"] == 27_500_000


def test_the_word_for_a_set_off_does_not_make_its_amount_a_deduction(scripted):
    text = "Bên Gia Thuỵ nợ mình 64.000.000đ. Hai bên cấn trừ 41.500.000đ, soạn biên bản bù trừ công nợ"
    answer = {"receivable_amount": "64.000.000đ", "offset_amount": "41.500.000đ"}
    assert scripted(text, "debt_offset_record", answer).payload["offset_amount"] == 41_500_000


def test_a_hotline_is_no_bank_account():
    notice = "Cap nuoc An Luu: tien nuoc T12 la 1.863.400d, han thanh toan 15/01. Chi tiet lien he 19005518"
    assert "bank_account" not in draft("đề nghị thanh toán theo tin nhắn", context=[notice]).payload
