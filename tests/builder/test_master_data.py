"""The company, the suppliers and the items come from the database."""

import pytest

from typewriter.testing import ScriptedModel


@pytest.fixture
def order_of(builder_with):
    def start(supplier, item):
        row = {"description": item, "quantity": "20", "unit_price": "15,000"}
        model = ScriptedModel("purchase_order", {"supplier": supplier, "lines": [row]})
        return builder_with(model=model).start(f"Purchase order to {supplier} for 20 {item} at 15,000")

    return start


def test_where_two_records_fit_the_person_chooses(order_of):
    page = order_of("Kelvaro", "brass hinges")
    assert page.disabled["/supplier_id"] == page.fields["/lines/0/item_code"] == ""
    assert ("accept:/supplier", "Kelvaro Hardware Pte. Ltd.") in page.buttons
    page = page.press("accept:/supplier", "Kelvaro Hardware Sdn. Bhd.")
    page = page.press("accept:/lines/0/description", "Brass hinge 75mm")
    assert (page.disabled["/supplier_id"], page.fields["/lines/0/item_code"]) == ("S-0064", "HNG-75")
    assert page.notes == {}


def test_a_change_to_the_tables_counts_at_once(builder, order_of):
    page = order_of("Fenn Tools", "wood glue")
    builder.sql("INSERT INTO suppliers (code, name) VALUES ('S-0200', 'Fenn Tools')")
    builder.sql("UPDATE company SET name = 'Brill Doors'")
    issued = builder.open(page.path).press("save").preview
    assert "S-0200" in issued
    assert "Brill Doors" in issued


def test_a_name_that_is_no_records_can_be_kept_for_one_draft(builder, order_of):
    page = order_of("Fenn Tools", "wood glue").press("confirm", "no_match:/supplier")
    page = page.press(typing={"/supplier_address": "1 High Street"})
    assert page.notes == {}
    assert (
        "Fenn Tools" in page.press("save").html.partition("confirmed by the author")[2].partition("</ul>")[0]
    )
    assert builder.documents()[0].caveats == ()
    assert "/supplier" in order_of("Fenn Tools", "wood glue").notes


def test_an_account_that_is_not_the_records_always_reaches_the_approver(builder):
    typed = {"/payee": "Orla Timber", "/amount": "900000", "/bank_account": "99887766"}
    page = builder.start(doc_type="payment_request").press(typing=typed)
    assert "confirm" not in dict(page.buttons)
    builder.post(page.action, page.fields | {"confirm": "conflict:/bank_account"}).press("save")
    assert [(one.code, one.path) for one in builder.documents()[0].caveats] == [("conflict", "/bank_account")]


def test_rows_that_are_not_goods_are_not_looked_up(builder_with):
    rows = [{"description": "taxi", "amount": "200,000"}, {"description": "glue", "amount": "50,000"}]
    model = ScriptedModel("expense_claim", {"lines": rows})
    page = builder_with(model=model).start("Expense claim: taxi 200,000 and glue 50,000")
    assert page.fields["/lines/1/description"] == "glue"
    assert "/lines/0/description" not in page.notes
