"""One request for each kind of wording that Builtin has a rule for."""

from datetime import date

import pytest

from typewriter import Catalogue, Typewriter, draft


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Payment request to Ana Holt, sorry, to Eva Marsh for $90", "payee", "Eva Marsh"),
        ("Payment request to Orla Timber Co., due 3 August, $90", "payee", "Orla Timber Co."),
        ("Advance request for Seo Min-jun, $300", "requested_by", "Seo Min-jun"),
        ("Repair request, urgent. Asset: wheel balancer. Fault: will not spin.", "asset", "wheel balancer"),
        ("Cash receipt from Mr. Ito, $40", "payer", "Ito"),
        ("Payment request to Orla Timber for INR 3 lakh", "amount", "3 lakh"),
        ("Please make payment request to Orla Timber, $90", "amount", 90),
        ("Leave request for Ana Holt from 3 August, put it down as unpaid", "leave_type", "unpaid"),
    ],
)
def test_a_header_field(text, field, value):
    assert draft(text, today=date(2026, 7, 15)).payload[field] == value


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Purchase order to Orla: 6 linen runners at $12", [("linen runners", 6, 12)]),
        ("Quotation for Larch: brass hinges 14 x 35,000", [("brass hinges", 14, 35000)]),
        ("PO to Orla: 300 M8 nuts @ $1.20, no make it 400", [("M8 nuts", 400, pytest.approx(1.2))]),
        ("Purchase order to Orla\n- 5 pumps at $90\nno hoses this time", [("pumps", 5, 90)]),
    ],
)
def test_rows(text, rows):
    lines = draft(text).payload["lines"]
    assert [(row["description"], row["quantity"], float(row["unit_price"])) for row in lines] == rows


def test_a_request_changes_the_row_of_its_context_that_it_names():
    quote = "Quote from Orla Timber\n40 fence posts at $9 each\n25 gate hinges at $4 each"
    d = draft("Purchase order from this, but 60 fence posts instead of 40", context=[quote])
    assert [row["quantity"] for row in d.payload["lines"]] == [60, 25]


def test_close_neighbours_with_nothing_between_them_are_both_offered():
    d = draft("Make a return note for 5 chairs")
    others = [one.value for issue in d.issues if issue.code == "uncertain_type" for one in issue.suggestions]
    assert {"sales_return_note", "purchase_return_note"} <= {d.doc_type, *others, *d.candidates}


def test_a_users_type_wins_by_its_name_among_the_shipped_ones():
    hire = {"title": "Van hire", "type": "object", "properties": {"driver": {"type": "string"}}}
    typewriter = Typewriter(catalogue=Catalogue.builtin() | Catalogue.load({"van_hire": hire}))
    assert typewriter.draft("Van hire: driver Mai Tran, pickup 3 August, two days").doc_type == "van_hire"


@pytest.mark.parametrize(
    "text",
    [
        "Quotation for Larch: 20 hinges at $15, deposit 30%",
        "Quotation for Larch: 20 hinges at $15, 30% deposit, delivery 20 August",
        "Báo giá cho Minh Long 20 cái ghế giá 150.000đ, cọc 30%, giao 20/8",
        "Sales invoice for Larch: 20 hinges at $15, commission 5%, deposit $40",
    ],
)
def test_a_figure_for_a_fact_that_the_type_lacks_fills_no_other_field(text):
    assert draft(text).payload.keys() == {"customer", "currency", "lines"}


@pytest.mark.parametrize(
    "ending", ["total after discount $270", "total $270 shipping included", "total $270 discount 10%"]
)
def test_a_total_stays_one_beside_such_words(ending):
    assert draft(f"Quotation for Larch: 20 hinges at $15, {ending}").payload["total"] == 270


def test_a_placeholder_is_no_value():
    assert draft("Payment request\nPayee: tbd\nAmount: $500\nPurpose: n/a").payload.keys() == {
        "amount",
        "currency",
    }


def test_a_fact_is_found_in_a_long_context_and_the_cut_is_told():
    filler = "Thanks again for a pleasant meeting. " * 1000
    d = draft("Payment request from this", context=[f"{filler}\nPlease pay Orla Timber $2,875.\n{filler}"])
    assert d.payload["amount"] == 2875
    assert "context_cut" in {issue.code for issue in d.issues}


@pytest.mark.parametrize("is_pasted", [False, True])
@pytest.mark.parametrize(("count", "is_cut"), [(100, False), (1_200, True)])
def test_a_list_too_long_to_be_read_to_its_end_is_told(count, is_cut, is_pasted):
    rows = "\n".join(f"{at % 90 + 1} hinges at ${at + 5}" for at in range(count))

    d = draft("PO to Holt", context=[rows]) if is_pasted else draft(f"PO to Holt:\n{rows}")

    assert (len(d.payload["lines"]) < count) is is_cut
    assert ("context_cut" in {issue.code for issue in d.issues}) is is_cut


def test_thousands_of_bare_figures_are_not_refused_as_a_table():
    assert not draft("Purchase order to Orla: " + "1 " * 8000).check.kept
    assert not draft("Purchase order to Orla: " + "12, " * 3000).check.kept


def test_a_table_that_is_read_in_parts_loses_no_row():
    lines = "\n".join(f"{count} oak pegs at ${count + 7}" for count in range(1, 401))
    payload = draft(f"Purchase order to Orla Timber:\n{lines}\nDeposit 30%").payload
    assert (payload["supplier"], payload["deposit_pct"]) == ("Orla Timber", 30)
    assert [(row["quantity"], row["unit_price"]) for row in payload["lines"]] == [
        (n, n + 7) for n in range(1, 401)
    ]
