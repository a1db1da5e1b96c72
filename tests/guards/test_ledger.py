"""A figure goes into a draft with no question only where it is whole, alone and plain."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from typewriter import SaveRefused, Typewriter, check_draft, draft, edit, revise, validate_for_save
from typewriter.testing import ScriptedModel

PAY = "Payment request to Orla Timber"
CHI = "Phiếu chi cho anh Lê Văn Tám"
ORDER = "PO to Fenn Timber for"
PRICE = "/lines/0/unit_price"


def issue_at(drafted, path):
    (issue,) = (issue for issue in drafted.issues if issue.path == path)
    return issue


def is_refused(drafted):
    try:
        validate_for_save(drafted)
    except SaveRefused:
        return True
    return False


@pytest.mark.parametrize(
    ("text", "path", "value", "working"),
    [
        (f"{PAY} for half of the $8,000 invoice", "/amount", 4000, "$8,000 ÷ 2"),
        (f"{PAY} for 14 hours at $45/hour", "/amount", 630, "14 × $45"),
        (f"{PAY} for $7,400 less $1,150 already paid", "/amount", 6250, "$7,400 − $1,150"),
        (f"{PAY} for $1,200 plus 10% VAT", "/amount", 1320, "$1,200 × (100% + 10%)"),
        (f"{PAY} for 3 days at $200 a day less $50", "/amount", 550, "3 × $200 − $50"),
        (f"{PAY} for 90 minutes at $40/hour", "/amount", 60, "90 ÷ 60 × $40"),
        (f"{PAY} for $1,000 less 10% plus $50", "/amount", 950, "$1,000 × (100% − 10%) + $50"),
        (f"{PAY} for 20% off $900", "/amount", 720, "$900 × (100% − 20%)"),
        (f"{CHI} 2 phẩy 5 triệu", "/amount", 2_500_000, None),
        (f"{CHI} 30% giá trị hợp đồng 100.000.000đ", "/amount", 30_000_000, "30% × 100.000.000đ"),
        (f"{CHI} 4 ngày công, 350.000đ/ngày", "/amount", 1_400_000, "4 × 350.000đ"),
        (f"{CHI} 1 tỷ 200.000.000đ tiền đất", "/amount", 1_200_000_000, "1 tỷ + 200.000.000đ"),
        (f"{ORDER} 40 chairs, $2,000 for the lot", PRICE, 50, "$2,000 ÷ 40"),
        (f"{ORDER} 36 tumblers at $24 a dozen", PRICE, 2, "$24 ÷ 12"),
        (f"{ORDER} 500 screws at $12 per box of 100", PRICE, Decimal("0.12"), "$12 ÷ 100"),
        (f"{ORDER} 2 tonnes of barley at $0.30/kg", PRICE, 300, "$0.30 × 1000"),
        (
            f"{ORDER} 40 chairs at £60 each, and that has the 20% VAT on it already included",
            PRICE,
            50,
            "£60 ÷ (100% + 20%)",
        ),
    ],
)
def test_an_expression_stays_as_typed_and_its_result_is_only_suggested(text, path, value, working, today):
    drafted = draft(text, today=today)
    first, source = issue_at(drafted, path).suggestions[0], drafted.sources[path]
    assert (first.value, first.working) == (value, working)
    held = drafted.payload["amount"] if path == "/amount" else drafted.payload["lines"][0]["unit_price"]
    assert held == source.quote == text[source.start : source.end]
    with pytest.raises(SaveRefused):  # Nor does it pass as a bare form.
        validate_for_save(drafted.payload, doc_type=drafted.doc_type)
    assert path not in [issue.path for issue in edit(drafted, {path: first}).issues]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (f"{CHI} 5.400.000đ (bằng chữ: bốn triệu năm trăm nghìn đồng)", {5_400_000, 4_500_000}),
        ("phieu chi cho Ut Hien 1.500.000d bang chu muoi lam trieu dong", {1_500_000, 15_000_000}),
        (f"{PAY} for $4,700 (seven thousand four hundred dollars)", {4700, 7400}),
        (f"{PAY}, invoice 218 640 USD", {218_640, 640}),
        (f"{PAY} for $4,500 or maybe $950", {4500, 950}),
    ],
)
def test_two_readings_that_disagree_are_both_suggested(text, values, today):
    drafted = draft(text, today=today)
    issue = issue_at(drafted, "/amount")
    assert (issue.code, {one.value for one in issue.suggestions}) == ("conflict", values)
    assert isinstance(drafted.payload["amount"], str)


@pytest.mark.parametrize("amount", ["1,200.00- USD", "(1,200.00) USD", "$1,200.00 CR"])
def test_an_accountants_sign_is_not_cut_off(amount, scripted):
    drafted = scripted(f"{PAY} for {amount}", "payment_request", {"amount": "1,200.00"})
    assert issue_at(drafted, "/amount").suggestions[0].value == -1200


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f"{PAY}, not for $4,500 as they claim", "/amount"),
        ("Don't make a payment request to Orla Timber for $4,500", "/amount"),
        (f"{ORDER} 40 chairs at $50 each, no 30% deposit this time", "/deposit_pct"),
        (f"{ORDER} 40 chairs at $50 each, 5% discount if they deliver early", "/discount_pct"),
        (
            f"{ORDER} 4 winches at $310 each, 2 anchors at $200 each, 10% discount on one of them only",
            "/discount_pct",
        ),
        (f"{ORDER} 40 pillows at $2 below list", PRICE),
        (f"{PAY}, they originally wanted $6,200", "/amount"),
        (f"{ORDER} 12 chairs at $189 plus $150 handling and $40 installation", "/lines"),
    ],
)
def test_a_figure_that_cannot_be_vouched_for_is_asked_about(text, path, today):
    drafted = draft(text, today=today)
    assert issue_at(drafted, path).code in ("uncertain_value", "unplaced")
    assert is_refused(drafted)


@pytest.mark.parametrize(
    "text",
    [
        "Payment request to Half Moon Bakery for $1,480",
        f"{PAY} for USD 4,300 (four thousand three hundred US dollars)",
        f"{PAY} for $1,100 including 10% VAT",
        f"{PAY} for $630, being 14 hours at $45 an hour",
        "Credit note to Pike Marine for $85, reason: billed twice",
        "Expense claim for Arlo Mbeki: taxi $38, lunch $24, parking $12. Total $74.",
        f"{ORDER} 40 chairs at $50 each, 10 tables at $120 each, VAT 10%, deposit 30%",
        f"{CHI} 12.500.000 đồng (bằng chữ: mười hai triệu năm trăm nghìn đồng chẵn)",
    ],
)
def test_what_only_looks_like_a_trap_raises_no_question(text, today):
    drafted = draft(text, today=today)
    assert [issue for issue in drafted.issues if issue.path not in ("/purpose", "/reason")] == []


def test_the_ledger_holds_for_any_model_and_for_check_draft(scripted):
    text, payload = f"{PAY} for half of the $8,000 invoice", {"payee": "Orla Timber", "amount": 8000}
    assert issue_at(scripted(text, "payment_request", payload), "/amount").code == "qualified"
    assert check_draft(text, payload, doc_type="payment_request").unsupported[0] == "/amount"
    loose = check_draft(f"{PAY} for $8,000, freight $90", payload, doc_type="payment_request")
    assert not loose.kept


def test_unplaced_lists_every_figure_that_no_field_holds(scripted):
    text = f"{PAY} for $900, account 0441000123987, 12 boxes, seen 3 May, freight $40"
    drafted = scripted(text, "payment_request", {"payee": "Orla Timber", "amount": "$900"})
    assert [one.quote for one in drafted.unplaced] == ["0441000123987", "12", "3 May", "$40"]
    assert [text[one.start : one.end] for one in drafted.unplaced] == [one.quote for one in drafted.unplaced]
    assert "“$40”" in issue_at(drafted, "/amount").message


def test_a_doubt_asks_the_fallback_and_a_conflict_does_not(today):
    def is_redone(text):
        fallback = ScriptedModel(doc_type="payment_request", payload={"payee": "Orla Timber"})
        return Typewriter(fallback=fallback).draft(text, today=today).redone

    assert is_redone(f"{PAY} for $900, freight $40")
    assert not is_redone(f"{PAY} for $4,700 (seven thousand four hundred dollars)")


@pytest.mark.parametrize(
    ("text", "payload", "other"),
    [
        (
            f"{PAY} for $900 and a cash receipt from Pike Marine for $120",
            {"payee": "Orla Timber", "amount": 900},
            "a cash receipt from Pike Marine for $120",
        ),
        (
            "Payment requests to Orla Timber and Calder Glass for $4,500 and $900 respectively",
            {"payee": "Orla Timber", "amount": 4500},
            "Payment requests to Calder Glass for $900",
        ),
        (
            "Đề nghị thanh toán cho Hòa Vinh 4.500.000đ và cho Lá Xanh 2.800.000đ",
            {"payee": "Hòa Vinh", "amount": 4_500_000},
            "Đề nghị thanh toán cho Lá Xanh 2.800.000đ",
        ),
    ],
)
def test_two_documents_never_make_one_mixed_draft(text, payload, other, today):
    drafted = draft(text, today=today)
    assert {key: drafted.payload[key] for key in payload} == payload
    issue = issue_at(drafted, "")
    assert (issue.code, [one.text for one in issue.suggestions]) == ("several_documents", [other])
    assert drafted.text == text
    assert is_refused(drafted)


def test_a_figure_that_was_not_understood_blocks_until_it_is_settled(today):
    drafted = revise(draft(f"{PAY} for $4,500", today=today), "we already paid $500")
    later = revise(drafted, "due 20 August")
    issue = issue_at(later, "/amount")
    assert (later.payload["amount"], issue.code) == (4500, "unplaced")
    assert "$4,500 − $500" in [one.working for one in issue.suggestions]
    assert is_refused(later)
    assert not is_refused(edit(later, {"/amount": later.payload["amount"]}))


def test_answering_which_row_settles_the_figure_that_waited(today):
    first = draft(f"{ORDER} 40 chairs at $50 each and 10 tables at $120 each", today=today)
    waiting = revise(first, "make the quantity 30")
    answered = revise(waiting, "the tables")
    assert (is_refused(waiting), is_refused(answered), answered.unplaced) == (True, False, ())
    assert answered.payload["lines"][1]["quantity"] == 30


def test_a_vouchers_number_is_not_its_amount(today):
    assert revise(draft(f"{CHI} 12.500.000đ", today=today), "phiếu số 45").payload["amount"] == 12_500_000


SURE = [
    (f"{PAY} for $4,500, invoice OT-12, due 20 August", "${:,}"),
    (f"{ORDER} 40 chairs at $50 each, deposit 30%", "${:,}"),
    ("Expense claim for Tess Marlin: hotel $200, taxi $24", "${:,}"),
    (f"{CHI} 4.500.000đ tiền sửa mái", "{}.000đ"),
]


@settings(max_examples=150)
@given(
    st.sampled_from(SURE),
    st.integers(301, 599),
    st.sampled_from(["{}", "and {}", "({})", "plus {},"]),
    st.data(),
)
def test_an_inserted_amount_never_leaves_a_draft_unchanged_and_unquestioned(today, sure, number, frame, data):
    text, style = sure
    before, words = draft(text, today=today), text.split()
    at = data.draw(st.integers(0, len(words)))
    after = draft(" ".join([*words[:at], frame.format(style.format(number)), *words[at:]]), today=today)
    assert not before.issues
    assert after.payload != before.payload or (after.issues and is_refused(after))


@pytest.mark.parametrize(
    ("text", "payload"),
    [
        ("Cash receipt from Govender Spares R950", {"amount": "R950"}),
        ("Cash receipt from Govender Spares, ref R2231, R950", {"amount": 950}),
    ],
)
def test_rand_is_money_and_a_reference_is_not(text, payload, scripted):
    drafted = scripted(text, "cash_receipt", {"payer": "Govender Spares", **payload})
    assert (drafted.payload["amount"], drafted.issues) == (950, ())


def test_a_huge_sum_is_worked_out_digit_for_digit(today):
    drafted = draft(f"{PAY} for half of ${'8' * 27}", today=today)
    assert issue_at(drafted, "/amount").suggestions[0].value == int("4" * 27)


def test_the_same_number_in_another_place_settles_no_doubt(today):
    drafted = draft(f"{ORDER} 40 chairs at $50 and 10 tables at $200", today=today)
    assert is_refused(revise(revise(drafted, "cancel 10 of the chairs"), "add 2 lamps at $10"))


def test_a_working_follows_its_rows_count_and_outlasts_a_currency(today):
    lot = edit(draft(f"{ORDER} 40 chairs, $2,000 for the lot", today=today), {"/lines/0/quantity": 50})
    assert issue_at(lot, PRICE).suggestions[0].working == "$2,000 ÷ 50"
    half = draft(f"{PAY} for half of the $8,000 invoice", today=today)
    assert edit(half, {"/currency": "EUR"}).payload["amount"] == half.payload["amount"]


@pytest.mark.parametrize("remark", ["it was $300 before", "last month it was $300"])
def test_a_former_figure_displaces_nothing(remark, today):
    assert revise(draft(f"{PAY} for $4,500", today=today), remark).payload["amount"] == 4500


def test_naming_its_type_confirms_that_the_first_document_is_wanted(today):
    drafted = draft(f"{PAY} for $900 and a cash receipt from Pike Marine for $120", today=today)
    assert not is_refused(edit(drafted, {"/doc_type": "payment_request"}))


def test_a_number_in_chatter_displaces_nothing_even_after_an_actually(today):
    drafted = revise(
        draft(f"{PAY} for $475", today=today), "actually shes been with us since 2009 real nice lady"
    )
    assert drafted.payload["amount"] == 475


@given(st.integers(2, 90), st.integers(100, 99_999), st.integers(1, 99), st.sampled_from(["less", "plus"]))
def test_an_expression_is_offered_as_what_it_comes_to(scripted, hours, cents, other, joint):
    rate = Decimal(cents).scaleb(-2) + 100
    text = f"{PAY} for {hours} hours at ${rate:,} an hour {joint} ${other}"
    drafted = scripted(text, "payment_request", {"amount": f"${rate:,}"})
    offered = [one.value for one in issue_at(drafted, "/amount").suggestions]
    assert (offered[0], is_refused(drafted)) == (hours * rate + (other if joint == "plus" else -other), True)


def test_a_sum_too_long_to_be_read_back_is_not_offered(scripted):
    huge = "$" + "9" * 28
    rows = [{"description": "taxi", "amount": "$24"}, {"description": "parking", "amount": huge}]
    text = f"Expense claim: taxi $24, parking {huge}. Total $30"
    issue = issue_at(scripted(text, "expense_claim", {"lines": rows, "total": "$30"}), "/total")
    assert (issue.code, issue.suggestions) == ("mismatch", ())


def test_a_dash_and_a_comma_end_the_words_beside_a_figure(scripted):
    drafted = scripted(
        f"{PAY} for $190 (one hundred and ninety- , thanks)", "payment_request", {"amount": "$190"}
    )
    assert (drafted.payload["amount"], drafted.issues) == (190, ())
