"""What the tagger may choose from, whatever its weights. `[words]` marks a value."""

import pytest

from typewriter import Catalogue
from typewriter.models.builtin.candidates import candidates
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import slots_of
from typewriter.text.text import Text


def is_on_offer(doc_type, field, marked):
    text, slots = Text(marked.replace("[", "").replace("]", "")), slots_of(Catalogue.builtin()[doc_type])
    (slot,) = (number for number, slot in enumerate(slots.all) if slot.path[-1] == field)
    spans = candidates(Sentence(text, slots))[slot].spans()
    offered = {(text.tokens[start].start, text.tokens[end - 1].end) for start, end in spans}
    return (marked.index("["), marked.index("]") - 1) in offered


@pytest.mark.parametrize(
    ("doc_type", "field", "marked"),
    [
        ("purchase_order", "quantity", "Order [a] large desk and two chairs"),
        ("purchase_order", "item_code", "Order sku [TH-L-GR] thermal set 24 pcs"),
        ("purchase_order", "document_number", "Order desks from Orla, our ref [FR/12]"),
        ("purchase_order", "document_number", "Order desks from Orla. Letter no. [BK/77]"),
        ("purchase_order", "document_number", "dh so [0562] mua 5 cai ban cho cty"),
        ("purchase_order", "exchange_rate", "Order 5 desks at US$85 each, rate [1.38]"),
        ("purchase_order", "supplier_tax_code", "Order desks from Orla, VAT [IE4827103T]"),
        ("purchase_order", "item_code", "Order from Orla:\n1. [VP014] blue pens 20 boxes"),
        ("purchase_order", "document_number", "Order desks from Orla and number it [C/15]"),
        ("cash_receipt", "book_number", "Phiếu thu quyển [03] số 147"),
        ("journal_voucher", "exchange_rate", "Journal for USD 2,100 @ [1.3420]"),
        ("journal_voucher", "debit_account", "Dr [stock loss] Cr inventory $90"),
        ("journal_voucher", "credit_account", "debit rent credit [amount due to director] $90"),
        ("journal_voucher", "credit_account", "phiếu kế toán N642/C[334] 500.000"),
        ("replacement_invoice", "original_invoice_number", "New invoice in place of [SE/25-26/0512]"),
        ("replacement_invoice", "date", "Replacement invoice for Orla\nDate: [6 May]"),
        ("replacement_invoice", "date", "Replacement invoice for Orla, date it [today]"),
        ("advance_settlement", "advance_date", "Settle advance A-0419 of [6 May]"),
        ("cash_count_sheet", "time", "Cash count today [6pm]"),
        ("gate_pass", "vehicle_plate", "Gate pass for lorry [XE 4471 B] today"),
        ("gate_pass", "vehicle_plate", "gate pass [yk68 tzo] today"),
        ("stock_transfer_note", "from_warehouse", "Stock transfer of 5 desks from [main stockroom] to Hull"),
    ],
)
def test_a_plainly_stated_value_is_on_offer(doc_type, field, marked):
    assert is_on_offer(doc_type, field, marked)


@pytest.mark.parametrize(
    ("doc_type", "field", "marked"),
    [
        ("purchase_order", "quantity", "Raise [a] purchase order for desks"),
        ("purchase_order", "quantity", "Order cable at $4 [a] metre"),
        ("purchase_order", "quantity", "Order a van for [a] day"),
        ("purchase_order", "quantity", "Order desks, I have [a] quote"),
        ("purchase_order", "document_number", "Order desks as per their letter no. [BK/77]"),
        ("purchase_order", "document_number", "Order desks from Orla, staff no [1204]"),
        ("purchase_order", "exchange_rate", "Order 40 bags, rate [86.10], total Rs 3,444"),
        ("replacement_invoice", "date", "Replacement invoice for Orla, expiry date [6 May]"),
        ("replacement_invoice", "original_invoice_number", "New invoice in place [of 2502]"),
        ("journal_voucher", "credit_account", "Journal for a debit note and a credit [note]"),
    ],
)
def test_a_look_alike_is_not(doc_type, field, marked):
    assert not is_on_offer(doc_type, field, marked)
