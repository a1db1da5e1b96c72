import pytest

from typewriter import Catalogue
from typewriter.payload.cells import Cell, cell_at

ORDER = Catalogue.builtin()["purchase_order"]


def test_putting_a_value_makes_what_leads_to_it():
    payload = {}
    Cell.document(ORDER, payload).at("/lines/1/quantity").put(3)
    assert payload == {"lines": [None, {"quantity": 3}]}


def test_a_dash_is_the_row_after_the_last():
    cell = Cell.document(ORDER, {"lines": [{"quantity": 3}]}).at("/lines/-/unit")
    assert (cell.path, cell.row_number, cell.record.path) == ("/lines/1/unit", 2, "/lines/1")


@pytest.mark.parametrize(
    "path", ["/colour", "/lines/x", "/lines/0/colour", "/supplier/0", "/lines/1/quantity"]
)
def test_there_is_no_cell_at_an_undeclared_place_or_in_a_missing_row(path):
    assert cell_at(path, ORDER, {"supplier": "Orla", "lines": [{"quantity": 3}]}) is None


def test_a_cell_has_its_own_source_and_issues_however_it_is_reached(scripted):
    drafted = scripted(
        "Order 5k pens", "purchase_order", {"lines": [{"quantity": "5k", "description": "pens"}]}
    )
    document = Cell.document(ORDER, drafted.payload, drafted.sources, drafted.issues)
    for cell in document.at("/lines/0/quantity"), document.to("lines").to(0).to("quantity"):
        assert (cell.source.start, cell.source.end) == (6, 8)
        assert [issue.path for issue in cell.issues] == ["/lines/0/quantity"]
    assert document.at("/lines/0/description").issues == []


def test_leaves_come_in_the_schemas_order():
    document = Cell.document(ORDER, {"lines": [{"quantity": 3, "description": "pens"}], "supplier": "Orla"})
    assert [cell.path for cell in document.leaves()] == [
        "/supplier",
        "/lines/0/description",
        "/lines/0/quantity",
    ]
