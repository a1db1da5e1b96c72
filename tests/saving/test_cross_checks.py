from datetime import date
from decimal import Decimal

import pytest

from tests.saving.kit import CATALOGUE, LINE, NUMBER, SOUND, line, reasons, record, refusal, rows
from typewriter import Catalogue
from typewriter.guards.cross_checks import mismatches

ORDER, INVOICE, SETTLEMENT = "purchase_order", "service_invoice", "advance_settlement"
THIRDS = {"lines": [LINE | {"quantity": 1, "unit_price": 0.334}] * 3}

CASES = [
    (ORDER, {"total": 250}, []),
    (ORDER, {"total": 250.01}, ["mismatch /total"]),
    (ORDER, {"total": 249.99}, ["mismatch /total"]),
    (ORDER, {"discount_pct": 10, "vat_pct": 8, "total": 243}, []),
    (ORDER, {"discount_pct": 10, "vat_pct": 8, "total": 245}, ["mismatch /total"]),
    (ORDER, {"vat_pct": 8, "total": 250}, ["mismatch /total"]),
    (ORDER, {"vat_pct": "some", "total": 270}, ["not_a_number /vat_pct"]),
    (ORDER, {"vat_pct": [8], "total": 270}, ["not_a_number /vat_pct"]),
    (ORDER, line(quantity="2k") | {"total": 1}, ["magnitude /lines/0/quantity"]),
    (ORDER, {"lines": [LINE, LINE | {"unit_price": ""}], "total": 300}, ["missing /lines/1/unit_price"]),
    (ORDER, THIRDS | {"total": 1}, []),  # rounded at the end
    (ORDER, THIRDS | {"total": 0.99}, []),  # rounded in each row
    (ORDER, THIRDS | {"total": 1.01}, ["mismatch /total"]),
    (INVOICE, {"vat_amount": 80_000, "vat_pct": 8, "total": 1_080_000}, []),
    (INVOICE, {"vat_amount": 80_000, "total": 1_080_001}, ["mismatch /total"]),
    (INVOICE, {"vat_amount": 80_001, "vat_pct": 8}, ["mismatch /vat_amount"]),
    (INVOICE, {"total": 1_080_000}, []),
    (INVOICE, {"vat_pct": 8, "total": 1_080_000}, []),
    (INVOICE, {"vat_pct": 10, "total": 1_080_000}, ["mismatch /total"]),
    (INVOICE, {"amount_pretax": 1_234_567, "vat_pct": 10, "vat_amount": 123_457}, []),
    (INVOICE, {"amount_pretax": 1_234_567, "vat_pct": 10, "vat_amount": 123_456}, ["mismatch /vat_amount"]),
    (INVOICE, {"amount_pretax": 19, "vat_pct": 8, "vat_amount": 1, "total": 20}, []),  # worked back from 20
    (SETTLEMENT, {}, []),
    (SETTLEMENT, {"refund_amount": 70}, []),
    (SETTLEMENT, {"refund_amount": 60}, ["mismatch /advance_amount"]),
    (SETTLEMENT, {"spent_amount": 520, "extra_amount": 20}, []),
    (SETTLEMENT, {"extra_amount": 70}, ["mismatch /advance_amount"]),
    ("leave_request", {"end_date": date(2026, 8, 3)}, []),
    ("leave_request", {"end_date": date(2026, 8, 2)}, ["mismatch /end_date"]),
]


@pytest.mark.parametrize(("doc_type", "changes", "expected"), CASES)
def test_the_shipped_rules(doc_type, changes, expected):
    assert reasons(SOUND[doc_type] | changes, doc_type) == expected


@pytest.mark.parametrize(
    ("locale", "figures"), [(None, ("2,600.00 USD", "250.00 USD")), ("vi_VN", ("2.600,00 USD", "250,00 USD"))]
)
def test_a_mismatch_gives_both_figures_and_suggests_the_worked_one(locale, figures):
    [issue] = refusal(SOUND[ORDER] | {"total": 2600}, ORDER, locale=locale).issues
    assert all(figure in issue.message for figure in figures)
    assert [suggestion.value for suggestion in issue.suggestions] == [250]


def test_rules_on_rows_skip_those_with_an_empty_cell():
    row = record(low=NUMBER, high=NUMBER) | {"x-checks": [{"rule": "order", "first": "low", "then": "high"}]}
    doc_type = Catalogue.load({"bands": record(bands=rows(row))})["bands"]
    bands = [{"low": 1, "high": 1}, {"low": 5}, {"low": Decimal("2.5"), "high": 2}, {"low": "x", "high": 0}]
    assert [issue.path for issue in mismatches({"bands": bands}, doc_type)] == ["/bands/2/high"]


def test_with_no_currency_any_usual_precision_is_allowed():
    def paths(vat):
        payload = {"amount_pretax": 1_234_567, "vat_pct": 10, "vat_amount": Decimal(vat)}
        return [issue.path for issue in mismatches(payload, CATALOGUE[INVOICE])]

    assert (paths("123457"), paths("123456.7"), paths("123458")) == ([], [], ["/vat_amount"])
