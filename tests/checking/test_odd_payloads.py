from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typewriter import check_draft

LISTED = "Purchase order to Larch Ltd: 12 chairs at $40, 4 desks at $150, 7 lamps at $25"
ROWS = [("chairs", 12, 40), ("desks", 4, 150), ("lamps", 7, 25)]


def check(text, rows):
    lines = [dict(zip(("description", "quantity", "unit_price"), row, strict=True)) for row in rows]
    payload = {"supplier": "Larch Ltd", "currency": "USD", "lines": lines}
    return check_draft(text, payload, doc_type="purchase_order")


@pytest.mark.parametrize("rows", list(permutations(ROWS)))
def test_rows_may_come_in_any_order(rows):
    assert check(LISTED, rows).kept


@pytest.mark.parametrize("order", list(permutations(range(3)))[1:])
@pytest.mark.parametrize("column", [1, 2])
def test_a_figure_from_another_row_is_unsupported(column, order):
    rows = [
        (*row[:column], ROWS[at][column], *row[column + 1 :]) for row, at in zip(ROWS, order, strict=True)
    ]
    assert not check(LISTED, rows).kept


def test_a_row_is_supported_only_as_often_as_it_is_stated():
    assert check(LISTED, [*ROWS, ROWS[0]]).unsupported == ("/lines/3",)
    assert check(f"{LISTED}, 12 chairs at $40", [*ROWS, ROWS[0]]).kept


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("12 chairs and 4 desks, at $40 and $150", ROWS[:2]),
        ("12 chairs and 4 desks. The desks are $150 and the chairs $40", ROWS[:2]),
        ("12 chairs and 4 desks at $40 each", [("chairs", 12, 40), ("desks", 4, 40)]),
    ],
)
def test_a_figure_may_stand_apart_from_its_row(text, rows):
    assert check(f"Purchase order to Larch Ltd: {text}", rows).claims_supported > 0.3


@pytest.mark.parametrize("payload", [None, "Larch Ltd", 3, [], [{"supplier": "Larch Ltd"}]])
def test_what_is_no_object_is_not_kept(payload):
    result = check_draft("Draft a purchase order", payload, doc_type="purchase_order")
    assert (result.kept, result.shortfall) == (False, "facts")


_KEYS = st.sampled_from(
    ["supplier", "lines", "description", "quantity", "total", "delivery_date", "note", "/"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(LISTED.split()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner),
)


@given(_JSON)
def test_any_json_gets_a_verdict(payload):
    assert not check_draft(LISTED, payload, doc_type="purchase_order").kept
