import re
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sample_files import WRITERS, drawn, mail_with, pdf_of
from typewriter import Catalogue, Company, Draft, Typewriter, check_draft, draft, revise, validate_for_save

SELLER = "CÔNG TY TNHH THÉP & SƠN LAM VIÊN"
PRINTED = "Invoice PF-2291, Pellam, VAT IE1234567T. Due 9 September 2026. Total 2,172.00 EUR, VAT 307.70 GBP"


@pytest.fixture
def drafted(today):
    def drafted(doc_type, *context, text="From this", **options):
        return draft(text, doc_type=doc_type, context=context, today=today, **options)

    return drafted


def issues(made):
    return {issue.path: issue.code for issue in made.issues}


def changed(xml, **values):
    """The XML with a new value in the first element of each name."""
    for name, value in values.items():
        xml, count = re.subn(rf"(<(?:cbc:)?{name}\b[^>]*>)[^<]*", rf"\g<1>{value}", xml, count=1)
        assert count
    return xml


def cbc(**values):
    return "".join(f"<cbc:{name}>{value}</cbc:{name}>" for name, value in values.items())


def as_credit_note(ubl):
    reference = "<cac:InvoiceDocumentReference><cbc:ID>PF-2200</cbc:ID></cac:InvoiceDocumentReference>"
    note = ubl.replace("InvoicedQuantity", "CreditedQuantity").replace("InvoiceLine", "CreditNoteLine")
    note = re.sub(r"(</?|xsd:)Invoice\b", r"\1CreditNote", note)
    return note.replace(
        "<cac:OrderReference>",
        f"<cac:BillingReference>{reference}</cac:BillingReference><cac:OrderReference>",
    )


@pytest.mark.parametrize("locale", [None, "vi_VN", "en_US"])
@pytest.mark.parametrize("form", ["pasted", "file", "envelope", "mail"])
def test_an_hdon_is_read_exactly_however_it_comes(drafted, read, hdon, form, locale):
    wrapped = (
        f"<TDiep><TTChung><MST>0100000000</MST></TTChung><DLieu>{hdon.partition('?>')[2]}</DLieu></TDiep>"
    )
    attached = {"a.pdf": pdf_of([drawn("Total 99.000 VND", 50, 700)]), "a.xml": hdon.encode()}
    text = {
        "pasted": hdon.replace("\n", "\r\n"),
        "file": read("a.xml", hdon),
        "envelope": read("a.xml", wrapped),
        "mail": read("a.eml", bytes(mail_with("Hóa đơn 32.400.000 đ đính kèm.", attached))),
    }[form]
    made = drafted("supplier_vat_invoice", text, locale=locale)
    assert made.payload == {
        "supplier": SELLER,
        "supplier_address": "18 Đường số 7, Phường An Lạc, TP. Hồ Chí Minh",
        "supplier_tax_code": "0312345673",
        "invoice_number": "00004217",
        "invoice_series": "C26TLV",
        "date": date(2026, 7, 3),
        "amount_pretax": 30_000_000,
        "vat_pct": 8,
        "vat_amount": 2_400_000,
        "total": 32_400_000,
        "currency": "VND",
    }
    assert (made.issues, made.check.kept) == ((), True)
    assert all(text[one.start : one.end] == one.quote for one in made.sources.values())
    assert validate_for_save(Draft.from_json(made.to_json())).payload == made.payload


@pytest.mark.parametrize("locale", [None, "vi_VN", "de_DE"])
@pytest.mark.parametrize("doc_type", ["purchase_order", "goods_receipt_note", "sales_invoice"])
def test_the_rows_numbers_are_decimal_in_any_locale(drafted, hdon, ubl, doc_type, locale):
    made = [drafted(doc_type, xml, locale=locale) for xml in (hdon, ubl)]
    columns = ("description", "quantity", "unit", "unit_price")
    assert [tuple(map(row.get, columns)) for one in made for row in one.payload["lines"]] == [
        ("Thép hộp 40x80 dày 1.4 mm", Decimal("1234.5"), "kg", 20_000),
        ("Sơn lót, thùng 18 lít", 10, "Thùng", 531_000),
        ("Soft-close hinges", 400, "EA", Decimal("4.125")),
        ("Brass screws", 10, "KGM", 16),
    ]
    assert [(one.issues, one.check.kept) for one in made] == [((), True)] * 2


@pytest.mark.parametrize("currency", ["KWD", "JPY", "TRY", "ALL"])
def test_and_in_any_currency(drafted, ubl, currency):
    made = drafted("payment_request", changed(ubl, PayableAmount="1.672").replace("EUR", currency))
    assert (made.payload["amount"], made.payload["currency"], made.issues) == (Decimal("1.672"), currency, ())


def test_a_payment_takes_what_is_still_due_and_the_sellers_bank(drafted, hdon, ubl):
    assert drafted("payment_request", ubl).payload == {
        "payee": "Pellam Fixings Ltd",
        "amount": 1672,
        "currency": "EUR",
        "invoice_number": "PF-2291",
        "due_date": date(2026, 8, 2),
        "bank_account": "IE29AIBK93115212345678",
        "bank": "AIBKIE2D",
        "account_holder": "Pellam Fixings",
    }
    order = drafted("bank_payment_order", hdon).payload
    assert (order["beneficiary_account"], order["beneficiary_bank"]) == (
        "0071000456789",
        "Ngân hàng Sông Hàn",
    )
    assert not order.keys() & {"bank", "debit_account", "date"}


def test_each_type_takes_its_own_party_numbers_and_total(drafted, ubl):
    service, receipt, sale = (
        drafted(one, ubl).payload for one in ("service_invoice", "goods_receipt_note", "sales_invoice")
    )
    assert (service["vat_amount"], service["total"], service["period"]) == (
        362,
        2172,
        "2026-06-01 – 2026-06-30",
    )
    assert service["supplier_address"] == "7 Canal Road, Cork, IE"
    assert (receipt["po_number"], receipt["invoice_number"], receipt["total"]) == ("PO-0118", "PF-2291", 1810)
    assert not receipt.keys() & {"date", "document_number"}
    assert (sale["customer"], sale["customer_tax_code"]) == ("Harrowgate Joinery Ltd", "IE7654321K")


def test_rates_that_differ_go_on_the_rows(drafted, hdon):
    mixed = hdon.replace("<TSuat>8%", "<TSuat>KCT", 1).replace("<TSuat>8%", "<TSuat>KHAC:5.26%", 1)
    mixed = mixed.replace("<LTSuat>", "<LTSuat><TSuat>KCT</TSuat></LTSuat><LTSuat>")
    payload = drafted("sales_invoice", mixed).payload
    rates = [(row.get("vat_pct"), row.get("vat_exemption")) for row in payload["lines"]]
    assert (rates, payload.get("vat_pct")) == ([(None, "exempt"), (Decimal("5.26"), None)], None)


def test_a_row_of_trade_discount_is_the_discount_and_no_item(drafted, hdon):
    xml = hdon.replace("<TChat>4</TChat>", "<TChat>3</TChat><ThTien>500000.000</ThTien>")
    payload = drafted("purchase_order", xml).payload
    assert (payload["discount_amount"], len(payload["lines"])) == (500_000, 2)


@pytest.mark.parametrize("amount", [24_690_000, 22_221_000])
def test_a_rows_discount_is_taken_off_once_whether_or_not_its_amount_shows_it(drafted, hdon, amount):
    row = {"TLCKhau": 10, "STCKhau": 2_469_000, "ThTien": amount, "TTCKTMai": 2_469_000}
    made = drafted("sales_invoice", changed(hdon, **row, TgTThue=2_202_480, TgTTTBSo=29_733_480))
    assert (made.payload["lines"][0]["discount_amount"], made.issues) == (2_469_000, ())


def test_a_documents_own_allowance_and_freight_add_up(drafted, ubl):
    freight = cbc(ChargeIndicator="true", AllowanceChargeReasonCode="FC")
    sums = cbc(AllowanceTotalAmount=30, ChargeTotalAmount=80)
    xml = ubl.replace(
        "<cac:TaxTotal>", f"<cac:AllowanceCharge>{freight}</cac:AllowanceCharge><cac:TaxTotal>", 1
    )
    xml = (
        xml.replace("<cbc:Prepaid", f"{sums}<cbc:Prepaid").replace("362.00", "372").replace("2172.00", "2232")
    )
    made = drafted("purchase_order", xml)
    assert (made.payload["discount_amount"], made.payload["freight"], made.issues) == (30, 80, ())


def test_a_price_for_several_units_stays_as_typed_with_the_price_of_one_suggested(drafted, ubl):
    made = drafted("purchase_order", changed(ubl.replace(">16.000<", ">1600<"), BaseQuantity=100))
    (issue,) = made.issues
    assert (issue.code, issue.suggestions[0].value) == ("qualified", 16)
    assert made.payload["lines"][1]["unit_price"] == "1600 ÷ 100"


def test_a_credit_note_fills_a_credit_note_and_is_doubted_as_a_payment(drafted, ubl):
    made = drafted("credit_note", as_credit_note(ubl))
    numbers = made.payload["document_number"], made.payload["invoice_number"]
    assert (numbers, made.payload["amount"], made.issues) == (("PF-2291", "PF-2200"), 1672, ())
    assert issues(drafted("payment_request", as_credit_note(ubl))) == {"/amount": "uncertain_value"}
    assert issues(drafted("credit_note", ubl)) == {"/amount": "uncertain_value"}


def test_a_plain_schema_is_filled_by_its_names(ubl, today):
    def record(**fields):
        return {"type": "object", "properties": fields}

    text, number, day = {"type": "string"}, {"type": "number"}, {"type": "string", "format": "date"}
    row = record(
        line_no={"type": "integer"}, sku=text, product=text, qty=number, price=number, line_total=number
    )
    schema = record(
        vendor=record(name=text, vat_number=text), number=text, date=day, due_date=day, paid_on=day,
        subtotal=number, tax=number, total=number, amount_paid=number, balance_due=number, iban=text,
        items={"type": "array", "items": row},
    )  # fmt: skip
    writer = Typewriter(catalogue=Catalogue.load({"vendor_bill": schema}))
    payload = dict(writer.draft("From this", doc_type="vendor_bill", context=[ubl], today=today).payload)
    assert payload.pop("items")[0] == {
        "sku": "H-110", "product": "Soft-close hinges", "qty": 400, "price": Decimal("4.125"),
        "line_total": 1650,
    }  # fmt: skip
    assert payload == {
        "vendor": {"name": "Pellam Fixings Ltd", "vat_number": "IE1234567T"},
        "number": "PF-2291", "date": date(2026, 7, 3), "due_date": date(2026, 8, 2),
        "subtotal": 1810, "tax": 362, "total": 2172, "amount_paid": 500, "balance_due": 1672,
        "iban": "IE29AIBK93115212345678",
    }  # fmt: skip


def test_a_vietnamese_plain_schema_too(hdon, today):
    names = {"so_hoa_don": "string", "nguoi_ban": "string", "ma_so_thue": "string", "tong_tien": "number"}
    schema = {"type": "object", "properties": {name: {"type": kind} for name, kind in names.items()}}
    writer = Typewriter(catalogue=Catalogue.load({"hoa_don_mua": schema}))
    made = writer.draft("Nhập", doc_type="hoa_don_mua", context=[hdon], today=today)
    assert list(made.payload.values()) == ["00004217", SELLER, "0312345673", 32_400_000]


def test_the_request_and_a_follow_up_outrank_the_file(drafted, ubl):
    made = drafted("payment_request", ubl, text="Payment request to Pellam for 1,000 EUR, due 20 August")
    assert (made.payload["amount"], made.payload["due_date"], made.issues) == (1000, date(2026, 8, 20), ())
    assert revise(drafted("payment_request", ubl), "amount is 900").payload["amount"] == 900


@pytest.mark.parametrize(
    ("text", "path", "code"),
    [
        ("Payment request for half of this invoice", "/amount", "unplaced"),
        ("Đề nghị thanh toán một nửa hóa đơn này", "/amount", "unplaced"),
        ("Payment request for this invoice, 30% only", "/amount", "unplaced"),
        ("Payment request for this invoice in USD", "/amount", "wrong_mark"),
        ("Payment request to Orla Timber for this invoice", "/bank_account", "uncertain_value"),
    ],
)
def test_a_request_that_changes_what_the_file_says_is_asked_about(drafted, ubl, text, path, code):
    assert issues(drafted("payment_request", ubl, text=text)) == {path: code}


def test_a_covering_mail_with_another_amount_is_asked_about(drafted, read, ubl):
    mail = read("a.eml", bytes(mail_with("Please pay just 1,200 EUR.", {"a.xml": ubl.encode()})))
    (issue,) = drafted("payment_request", mail).issues
    assert (issue.code, [one.value for one in issue.suggestions]) == ("conflict", [1672, 1200])


def test_a_printed_copy_changes_nothing_and_a_later_mail_does(drafted, ubl):
    alone = drafted("payment_request", ubl)
    for context in ([ubl, PRINTED], [PRINTED, ubl]):
        made = drafted("payment_request", *context)
        assert (made.payload, made.issues) == (alone.payload, ())
    later = drafted("payment_request", ubl, "It is now due on 9 September 2026.")
    assert later.payload["due_date"] == date(2026, 9, 9)


def test_of_two_invoices_one_is_taken_whole_and_doubted_unless_it_is_named(drafted, hdon, ubl):
    made = drafted("payment_request", ubl, hdon)
    assert (made.payload, issues(made)) == (
        drafted("payment_request", hdon).payload,
        {"/amount": "uncertain_value"},
    )
    made = drafted("payment_request", ubl, hdon, text="Payment request for invoice PF-2291")
    assert (made.payload["amount"], made.issues) == (1672, ())


def test_totals_that_do_not_add_up_are_still_caught(drafted, hdon):
    assert issues(drafted("supplier_vat_invoice", changed(hdon, TgTTTBSo=33_400_000))) == {
        "/total": "mismatch"
    }


def test_pasted_xml_that_is_cut_off_fills_nothing(drafted, hdon):
    assert drafted("purchase_order", hdon[:-400]).payload == {}


def test_a_long_invoice_keeps_every_row(drafted, read):
    made = drafted("purchase_order", read("a.xml", WRITERS["xml"](300)))
    assert ([row["quantity"] for row in made.payload["lines"]], made.issues) == (list(range(1, 301)), ())


def test_any_models_quotes_are_read_as_decimal_and_grounded(scripted, hdon):
    row = {"description": "Sơn lót, thùng 18 lít", "quantity": "10.000", "unit_price": "777"}
    made = scripted("PO from this", "purchase_order", {"lines": [row]}, context=[hdon], locale="vi_VN")
    assert made.payload["lines"][0]["quantity"] == 10
    assert issues(made)["/lines/0/unit_price"] == "ungrounded"


def test_the_answer_check_knows_which_element_a_field_is_for(ubl, today):
    def is_kept(payee, amount):
        payload = {"payee": payee, "amount": amount, "currency": "EUR"}
        return check_draft(
            "Payment request for this", payload, "payment_request", context=[ubl], today=today
        ).kept

    assert is_kept("Pellam Fixings Ltd", 1672)
    assert not is_kept("Pellam Fixings Ltd", 2172)
    assert not is_kept("Harrowgate Joinery Ltd", 1672)


@pytest.mark.parametrize("company", [Company("Pellam Fixings Ltd."), Company("PF", tax_code="IE 1234567T")])
def test_our_own_firm_is_never_the_other_party(ubl, today, company):
    writer = Typewriter(company=company)
    paid, sold = (
        writer.draft("From this", doc_type=one, context=[ubl], today=today).payload
        for one in ("payment_request", "sales_invoice")
    )
    assert not paid.keys() & {"payee", "bank_account", "bank"}
    assert sold["customer"] == "Harrowgate Joinery Ltd"


def test_an_e_invoice_in_the_request_is_read_as_in_the_context(ubl, today):
    apart = Typewriter().draft("Payment request for this", context=[ubl], today=today)
    together = Typewriter().draft(f"Payment request for this\n\n{ubl}", today=today)
    assert (together.payload, together.issues) == (apart.payload, apart.issues)
    assert together.payload["amount"] == 1672


@given(st.integers(1, 10**12), st.integers(0, 4), st.sampled_from([None, "vi_VN", "en_US", "de_DE"]))
def test_a_dot_in_an_element_is_the_decimal_point_in_every_locale(ubl, digits, decimals, locale):
    price = Decimal(digits).scaleb(-decimals)
    xml = changed(ubl, PriceAmount=f"{price:f}")
    made = draft("From this", doc_type="purchase_order", context=[xml], locale=locale)
    assert made.payload["lines"][0]["unit_price"] == price
