"""The guards keep a model's right quote, and never make another number of it."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typewriter import Catalogue
from typewriter.guards.chain import guard
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text


def suggested(kept):
    return [one.value for issue in kept.issues for one in issue.suggestions]


@pytest.mark.parametrize(
    ("words", "mark", "amount", "currency"),
    [
        ("R2 750", "R", "2750", "ZAR"),
        ("R 450", "R", "450", "ZAR"),
        ("R 45", "R", "45", "ZAR"),
        ("R450", "ZAR", "450", "ZAR"),
        ("R12 500,50", "R", "12500.50", "ZAR"),
        ("R1'100", "R", "1100", "ZAR"),
        ("450 rand", "rand", "450", "ZAR"),
        ("KSh2 500", "KSh", "2500", "KES"),
        ("TRY 4,500", "TRY", "4500", "TRY"),
        ("TRY4500", "TRY", "4500", "TRY"),
        ("RON 450", "RON", "450", "RON"),
    ],
)
def test_letters_before_a_figure_are_its_currency(guarded, words, mark, amount, currency):
    kept = guarded(f"Pay Orla {words} today", "payment_request", {"amount": words, "currency": mark})
    assert (kept.payload, kept.issues) == ({"amount": Decimal(amount), "currency": currency}, ())


def test_an_amount_that_opens_with_a_letter_is_never_cut(guarded):
    assert guarded("Pay R2 750", "payment_request", {"amount": "750"}).payload == {"amount": 2750}
    assert guarded("Pay N2 750", "payment_request", {"amount": "N2 750"}).payload == {"amount": "N2 750"}


@pytest.mark.parametrize("words", ["R2", "RS485", "R410A", "R22 100 kg", "205/55 R16", "R&D 450", "try 450"])
def test_a_code_or_a_word_is_no_currency(guarded, words):
    assert not any(mention.mark for mention in Text(words).mentions)
    assert all(guarded(words, "payment_request", {"currency": one}).payload == {} for one in ("ZAR", "TRY"))


@pytest.mark.parametrize(
    ("header", "quote", "currency"),
    [
        ("Đơn giá (đ)", "đ", "VND"),
        ("Thành tiền (đồng)", "VND", "VND"),
        ("Price each (RM/kg)", "RM", "MYR"),
        ("Price (R)", "R", "ZAR"),
        ("Price TRY", "TRY", "TRY"),
        ("Amount, euros", "euros", "EUR"),
        ("Price (USD)", "Price (USD)", "USD"),
        ("Giá trị hợp đồng", "đồng", None),
        ("Price (all)", "ALL", None),
        ("Acme (R)", "R", None),
    ],
)
def test_a_currency_in_a_columns_header(guarded, header, quote, currency):
    kept = guarded(f"Item | {header}\nBolts | 25", "purchase_order", {"currency": quote})
    assert kept.payload.get("currency") == currency


@pytest.mark.parametrize(
    "words", ["2 x 40ft containers", "2 40' HC", "2 cont 20 feet", "2x40HC", "2x20'GP", "2 x 40ft", "2×45 HQ"]
)
def test_the_count_before_a_containers_size(guarded, words):
    for quote in ("2", words):
        kept = guarded(f"Book {words} to Hull", "freight_booking_request", {"container_count": quote})
        assert (kept.payload, kept.issues) == ({"container_count": 2}, ())


@pytest.mark.parametrize("words", ["10x20ft", "2x40x60", "2x40"])
def test_a_size_is_no_count_of_containers(guarded, words):
    answer = {"container_count": words.partition("x")[0]}
    assert guarded(f"Book a {words} tent", "freight_booking_request", answer).payload == {}


@pytest.mark.parametrize(
    ("words", "quote"),
    [
        ("a day and a half", "a day and a half"),
        ("a day and a half", "half"),
        ("an hour and a half", "an hour"),
        ("1 day and a half", "1"),
        ("một ngày rưỡi", "một"),
    ],
)
def test_a_unit_and_a_half_stays_whole(guarded, words, quote):
    kept = guarded(f"Tutor: {words}", "purchase_order", {"lines": [{"quantity": quote}]})
    assert (kept.payload["lines"], suggested(kept)) == ([{"quantity": words}], [Decimal("1.5")])


@pytest.mark.parametrize(
    ("words", "days"), [("half a day", Decimal("0.5")), ("half an hour", "half an hour")]
)
def test_half_of_a_unit_is_held_to_the_fields_own(guarded, words, days):
    for quote in ("half", words):
        assert guarded(f"Off for {words}", "leave_request", {"days": quote}).payload == {"days": days}


@pytest.mark.parametrize("words", ["about\n$500", "khoảng \r\n$500", "$500\nor so", "$500 or\nso"])
def test_a_hedge_reaches_across_a_line_break(guarded, words):
    kept = guarded(f"Pay {words}", "payment_request", {"amount": "$500"})
    assert (kept.payload, [issue.code for issue in kept.issues]) == ({"amount": words}, ["approximate"])


@pytest.mark.parametrize("text", ["Pay $500\nSomething else", "Payee: Tam\n$500", "Pay $500\nOr so he says"])
def test_another_lines_own_words_are_no_hedge(guarded, text):
    assert guarded(text, "payment_request", {"amount": "$500"}).payload == {"amount": 500}


@pytest.mark.parametrize(
    ("price", "codes"),
    [(price, ["per_unit"]) for price in ("$3\nper kg", "$3 per\nkg", "$3/\nkg", "$3\n/kg", "$3 per\n100")]
    + [("$3\nPer day we need one", [])],
)
def test_a_prices_basis_reaches_across_a_line_break(guarded, price, codes):
    row = {"quantity": "2", "unit": "tonnes", "unit_price": "$3"}
    kept = guarded(f"2 tonnes of rice at {price}", "purchase_order", {"lines": [row]})
    assert [issue.code for issue in kept.issues] == codes


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("GB29 NWBK 6016 1331 9268 19", ["GB29 NWBK 6016 1331 9268 19"]),
        ("BE68 5390 0754 7034 500 chairs", ["BE68 5390 0754 7034", "500"]),
        ("BE11 5390 0754 7034 500 EUR", ["BE11 5390 0754 7034", "500 EUR"]),
        ("account no. 1903 4567 8901 23, $40", ["1903 4567 8901 23", "$40"]),
        ("STK Vietcombank: 190 345 678 901", ["190 345 678 901"]),
        ("tài khoản 125 500 250 đ", ["125 500 250 đ"]),
        ("sizes 1200 1500 1800", ["1200", "1500", "1800"]),
    ],
)
def test_an_account_number_in_groups_is_one_mention(text, mentions):
    assert [mention.wording for mention in Text(text).mentions] == mentions


@pytest.mark.parametrize(
    ("words", "quote", "value"),
    [
        ("45 ringgit and 50 sen", "45 ringgit", "45.5"),
        ("20 baht 25 satang", "20", "20.25"),
        ("75 paise", "75", "0.75"),
        ("50 xu", "50", "0.5"),
    ],
)
def test_hundredths_belong_to_their_amount(guarded, words, quote, value):
    kept = guarded(f"Pay {words}", "payment_request", {"amount": quote})
    assert (kept.payload["amount"], suggested(kept)) == (words, [Decimal(value)])


SEPARATORS = [("", "."), ("", ","), (",", "."), (".", ","), (" ", ","), (" ", "."), ("\xa0", ","), ("'", ".")]
MARKS = ["{}", "${}", "€ {}", "{} €", "{}đ", "{} VND", "USD {}", "EUR{}", "R{}", "R {}", "RM{}", "Rs. {}"]
MARKS += ["TRY {}", "RON{}", "KSh{}", "N{}", "{} pounds", "-{}", "{} kg", "{}%"]
NEIGHBOURS = ["for", "invoice", "PO-118", "A4", "R2", "12", "218", "1,500", "0912 345 678", "$40", "5%", "x"]
NEIGHBOURS += ["31 July", "about", "million", "k", "each", "per kg", "sen", "account", "40ft", "rưỡi", "to"]
# What parts two numbers. After only a space, "12" and "500" are one number, and "500" is not whole.
GAPS = [", ", "; ", ". ", "\n", "\t", " | ", ": ", " - ", " (", ") ", " and ", " for "]
FIELDS = [("payment_request", "amount"), ("leave_request", "days"), ("purchase_order", "deposit_pct")]


@st.composite
def quoted_numbers(draw):
    """A text, a whole number's words in it, and that number."""
    whole = draw(st.integers(1, 10 ** draw(st.integers(1, 10))))
    cents = draw(st.sampled_from(["", "", "5", "05", "50", "99"]))
    group, point = draw(st.sampled_from(SEPARATORS))
    mark = draw(st.sampled_from(MARKS))
    quote = mark.format(f"{whole:,}".replace(",", group) + (point + cents if cents else ""))
    before, after = draw(st.sampled_from(NEIGHBOURS)), draw(st.sampled_from(NEIGHBOURS))
    left = draw(st.sampled_from(GAPS + [" "] * 8 * (not any(map(str.isdigit, before)))))
    right = draw(st.sampled_from(GAPS + [" "] * 8 * (not after[0].isdigit())))
    number = Decimal(f"{'-' * mark.startswith('-')}{whole}.{cents}")
    return f"Note {before}{left}{quote}{right}{after}", quote, number


@given(quoted_numbers(), st.sampled_from(FIELDS), st.sampled_from([None, "en_US", "vi_VN", "en_ZA"]))
def test_no_guard_turns_a_whole_quoted_number_into_another(today, case, field, locale):
    (text, quote, number), (doc_type, name) = case, field
    evidence = Evidence.of(text, (), today, locale)
    kept = guard({name: quote}, Catalogue.builtin()[doc_type], evidence, turn="first")
    value = kept.payload.get(name)
    assert not any(issue.code == "undeclared" for issue in kept.issues)
    if isinstance(value, str):
        assert f"/{name}" in {issue.path for issue in kept.issues}
    else:
        assert value in (None, number)
