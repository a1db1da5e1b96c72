"""Values as busy people type them, quoted rightly, are read rightly or kept whole."""

from decimal import Decimal

import pytest

from typewriter.text.text import Text

ORDER, PAYMENT = "purchase_order", "payment_request"


@pytest.mark.parametrize(
    ("words", "mark", "amount", "currency"),
    [
        ("Rs. 7,80,000/-", "Rs.", "780000", "INR"),
        ("rs 12400", "rs", "12400", "INR"),
        ("N13,400", "N", "13400", "NGN"),
        ("487,300 naira", "naira", "487300", "NGN"),
        ("P520", "P", "520", "PHP"),
        ("P2,150", "P", "2150", "PHP"),
        ("R96", "R", "96", "ZAR"),
        ("KShs 9,600", "KShs", "9600", "KES"),
        ("N$54 000", "N$", "54000", "NAD"),
        ("RM 24,850", "RM", "24850", "MYR"),
    ],
)
def test_an_amount_is_read_with_its_local_mark(guarded, words, mark, amount, currency):
    kept = guarded(f"Orla's bill, total {words}", PAYMENT, {"amount": words, "currency": mark})
    assert (kept.payload, kept.issues) == ({"amount": Decimal(amount), "currency": currency}, ())


@pytest.mark.parametrize(
    ("text", "quote", "payload"),
    [
        ("Pay Orla 5,800/=", "5,800/=", {"amount": 5800}),
        ("Pay Orla 7,920 shillings", "7,920 shillings", {"amount": 7920}),
        ("Pay Orla P2,150", "P2,150", {"amount": 2150}),
        ("Pay Orla 60 pounds out the tin", "60", {"amount": 60, "currency": "GBP"}),
    ],
)
def test_no_currency_is_guessed_from_a_mark_that_several_share(guarded, text, quote, payload):
    assert guarded(text, PAYMENT, {"amount": quote}).payload == payload


@pytest.mark.parametrize(
    "text", ["N95 masks", "part P520", "N642/C334", "SKU SR-RM30", "rs485 cable", "ang 40 pcs"]
)
def test_a_code_is_no_amount(text):
    assert not any(mention.mark for mention in Text(text).mentions)


@pytest.mark.parametrize(
    ("text", "quote", "kept", "likely"),
    [
        ("Trả Lan 2 triệu 4 vì hàng lỗi", "2 triệu", "2 triệu 4", 2_400_000),
        ("DU CUOI 1 TY 150 PHAI TRA NGAY CHO LAN", "1 TY", "1 TY 150", 1_150_000_000),
        ("Trả Lan hai triệu bảy", "hai triệu bảy", "hai triệu bảy", 2_700_000),
        ("Lúa giá bảy triệu một tấn", "bảy triệu", "bảy triệu", 7_000_000),
        ("Nợ 911 Có 632 714 triệu", "714 triệu", "714 triệu", 714_000_000),
        ("Pay Orla a hundred and twenty euro", "twenty euro", "a hundred and twenty euro", 120),
        ("Pay Orla R15k", "R15k", "R15k", 15_000),
    ],
)
def test_shorthand_stays_whole_and_unread(guarded, text, quote, kept, likely):
    result = guarded(text, PAYMENT, {"amount": quote})
    assert (result.payload["amount"], result.issues[0].suggestions[0].value) == (kept, likely)


@pytest.mark.parametrize(
    ("text", "quote", "row"),
    [
        ("a large desk and two chairs", "a", {"quantity": 1}),
        ("an urn", "an", {"quantity": 1}),
        ("a hundred hinges", "a hundred", {"quantity": 100}),
        ("a dozen hinges", "a dozen", {"quantity": 12}),
        ("24 550W motors", "24", {"quantity": 24}),
        ("11.5T of sand", "11.5T", {"quantity": Decimal("11.5"), "unit": "T"}),
    ],
)
def test_a_count_is_read(guarded, text, quote, row):
    assert guarded(f"Order {text}", ORDER, {"lines": [{"quantity": quote}]}).payload["lines"] == [row]


@pytest.mark.parametrize("text", ["cable at $4 a metre", "a few chairs", "eggs at $4 a dozen please"])
def test_another_a_counts_nothing(guarded, text):
    rows = guarded(f"Order {text}", ORDER, {"lines": [{"quantity": "a"}]}).payload.get("lines", [{}])
    assert not isinstance(rows[0].get("quantity"), Decimal)
    assert all(mention.mark for mention in Text(text).mentions)


def test_a_dozen_is_not_counted_twice(guarded):
    answer = {"lines": [{"quantity": "a", "unit": "dozen"}]}
    assert guarded("Order a dozen hinges", ORDER, answer).payload["lines"] == [{"quantity": 12}]


@pytest.mark.parametrize(
    ("unit", "per", "clashes"),
    [
        ("bộ", "/cái", False),
        ("con", "/cái", False),
        ("chiếc", "/cái", False),
        ("nos", " a piece", False),
        ("sheets", " per piece", False),
        ("thùng", "/cái", True),
        ("cái", "/bộ", True),
        ("pieces", " per box", True),
        ("tonnes", " per kg", True),
    ],
)
def test_a_price_per_piece_fits_whatever_is_counted_singly(guarded, unit, per, clashes):
    row = {"quantity": "5", "unit": unit, "description": "motor", "unit_price": "$40"}
    result = guarded(f"Order 5 {unit} motor $40{per}", ORDER, {"lines": [row]})
    assert [issue.code for issue in result.issues] == ["per_unit"] * clashes


@pytest.mark.parametrize(
    ("text", "debit", "credit"),
    [
        ("Nợ TK 642/Có TK 335 500.000", "642", "335"),
        ("N642/C334 500.000", "642", "334"),
        ("500.000 n6272 c1411", "6272", "1411"),
        ("định khoản 6421/331 500.000", "6421", "331"),
        ("Dr 7601 Cr 2109 - 500.000", "7601", "2109"),
        ("Dr stock loss Cr inventory 500.000", "stock loss", "inventory"),
    ],
)
def test_the_accounts_of_an_entry_are_kept_apart(guarded, text, debit, credit):
    row = {"debit_account": debit, "credit_account": credit, "amount": "500.000"}
    assert guarded(text, "journal_voucher", {"lines": [row]}).payload["lines"] == [row | {"amount": 500_000}]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("nợ 500 có 300 000", ["500", "300 000"]),
        ("hạch toán hoá đơn số 125/331", ["125/331"]),
        ("LAP PHIEU THEO HOP DONG 45/MB CHO ANH", ["45/MB"]),
        ("invoice KKP-33871 RM 24,850", ["KKP-33871", "RM 24,850"]),
    ],
)
def test_what_only_looks_like_an_entry_or_a_price_stays_whole(text, mentions):
    assert [mention.wording for mention in Text(text).mentions] == mentions


@pytest.mark.parametrize(
    "text",
    [
        "20 Lenovo P520 per the quote",
        "masks N95 each",
        "36 lit dau may",
        "due in March on the 5th",
        "a dozen and a half",
    ],
)
def test_what_only_looks_like_a_sum_a_day_or_a_dozen_is_none(text):
    found = Text(text).mentions
    assert not any(one.mark or one.form == "date" or one.wording == "a dozen" for one in found)


def test_no_denies_in_english_and_is_a_debt_in_vietnamese():
    assert (
        len(Text("order it with no deposit").negations),
        Text("lam phieu chi no 642 co 111").negations,
    ) == (1, [])
