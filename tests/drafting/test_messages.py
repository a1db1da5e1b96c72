from string import Formatter

import pytest

from typewriter import Catalogue, Typewriter, draft
from typewriter.languages import DEFAULT_LANGUAGE, LANGUAGES
from typewriter.testing import ScriptedModel

TO_ORLA = "Payment request to Orla for"


@pytest.mark.parametrize(
    ("text", "payload", "message"),
    [
        (f"{TO_ORLA} 900 USD", {"payee": "Orla", "amount": "900 USD", "currency": "USD"}, ""),
        (f"{TO_ORLA} paper", {"payee": "Orla"}, " Still missing: amount, currency."),
        (
            f"{TO_ORLA} 500k VND",
            {"payee": "Orla", "amount": "500k", "currency": "VND"},
            " Could not read for sure: amount.",
        ),
        (
            f"{TO_ORLA} 900 USD, approved by Ines",
            {"payee": "Orla", "amount": "900", "currency": "USD", "purpose": "gifts", "approved_by": "Ines"},
            " Left out: purpose. Left for a person to fill in: approved by.",
        ),
    ],
)
def test_a_draft_says_what_still_needs_a_person(scripted, text, payload, message):
    assert scripted(text, "payment_request", payload).message == f"Drafted the payment request.{message}"


def test_a_vietnamese_request_is_answered_in_vietnamese(scripted):
    d = scripted("Lập đề nghị thanh toán cho chị Lan", "payment_request", {"payee": "chị Lan"})
    assert d.message.startswith("Đã soạn nháp đề nghị thanh toán. Còn thiếu: số tiền")


def test_a_draft_with_nothing_left_in_it_is_empty_and_says_so(scripted):
    d = scripted("Draft a payment request", "payment_request", {"amount": "900"})
    assert (d.status, d.doc_type, d.payload) == ("empty", "payment_request", {})
    assert d.message.startswith("Nothing was drafted")


def test_an_approval_is_pointed_to_another_person_on_the_documents_page():
    assert (
        "a person other than the author approves, on the document's own page" in draft("Approve it").message
    )


def test_a_cell_is_named_with_its_row_and_a_long_list_is_cut(scripted):
    items = ["bolts", "nuts", "nails", "pins", "clips"]
    rows = [{"description": item} for item in items]
    d = scripted(f"Order {', '.join(items)}", "purchase_order", {"lines": rows})
    assert "unit price (row 1)" in d.message
    assert d.message.endswith(f" and {len(d.missing) - 6} more.")


def test_a_label_from_a_users_schema_cannot_break_the_line():
    fields = {"fee": {"type": "number", "title": "VAT\n{fee}\x1b[2J"}}
    catalogue = Catalogue.load({"memo": {"type": "object", "properties": fields, "required": ["fee"]}})
    d = Typewriter(model=ScriptedModel(doc_type="memo"), catalogue=catalogue).draft("A memo")
    assert d.message.endswith(r"Still missing: VAT {fee}\x1b[2J.")


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_every_language_has_every_message_with_the_same_blanks(language):
    def blanks(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(message) if name}
            for key, message in LANGUAGES[language].topic("messages").items()
        }

    assert blanks(language) == blanks(DEFAULT_LANGUAGE)
