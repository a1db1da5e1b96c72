import subprocess
import sys

import pytest

from typewriter import Catalogue, Document, SaveRefused, Typewriter
from typewriter.evals.gate_view import GateView
from typewriter.models import Builtin
from typewriter.testing import ScriptedModel

IBAN, WRONG_IBAN = "DE89 3704 0044 0532 0130 00", "DE89 3704 0044 0532 0130 01"
TAX_CODE, WRONG_TAX_CODE = "0100112437", "0100112438"
NAMES = "supplier invoice_number tax_id iban account phone license_plate address notes"
VENDOR = {
    "title": "Vendor",
    "type": "object",
    "properties": {
        **{name: {"type": "string"} for name in NAMES.split()},
        "reply_to": {"type": "string", "format": "email"},
        "guest": {"type": "string", "description": "The guest's name or e-mail"},
        "currency": {"type": "string", "maxLength": 3},
    },
}
CATALOGUE = Catalogue.load({"vendor": VENDOR})
BUILTIN = Typewriter(catalogue=CATALOGUE, model=Builtin())


def quoted(text, **payload):
    drafter = Typewriter(catalogue=CATALOGUE, model=ScriptedModel("vendor", payload))
    return drafter.draft(text, doc_type="vendor")


def places(issues):
    return [(issue.code, issue.path) for issue in issues]


@pytest.mark.parametrize(
    ("text", "name", "quote", "whole"),
    [
        (f"Vendor {IBAN.lower()}", "iban", "0532 0130", IBAN.lower()),
        ("Vendor banks with VCB, 1903 4567 8901", "iban", "4567", "1903 4567 8901"),
        (f"MST {TAX_CODE} - 001", "tax_id", TAX_CODE, f"{TAX_CODE} - 001"),
        ("An Phát, 0 1 0 0 1 1 2 4 3 7", "tax_id", "0 1 0 0", "0 1 0 0 1 1 2 4 3 7"),
        ("VAT GB 731 0455 29", "tax_id", "731 0455", "GB 731 0455 29"),
        ("Ana, 555 0114", "phone", "0114", "555 0114"),
        ("Ana in AB12 CDE", "license_plate", "AB12", "AB12 CDE"),
        ("Nam, 30A 123.45", "license_plate", "30A", "30A 123.45"),
        ("MST 0100 112 437", "tax_id", "0100 112 437", "0100 112 437"),
        ("STK 0903 118 245", "iban", "0903 118 245", "0903 118 245"),
        ("invoice 0903 118 245", "invoice_number", "0903 118 245", "0903 118 245"),
        ("invoice no. 51C-123.45", "invoice_number", "51C-123.45", "51C-123.45"),
        ("Invite ana@orla.example", "guest", "ana@orla.example", "ana@orla.example"),
        ("Write to ana@orla.example", "reply_to", "ana", "ana@orla.example"),
        ("Note: call 555 0114", "notes", "call 555 0114", "call 555 0114"),
    ],
)
def test_a_quote_is_read_whole_in_a_field_that_suits_it(text, name, quote, whole):
    assert quoted(text, **{name: quote}).payload == {name: whole}


@pytest.mark.parametrize(
    ("text", "name", "quote"),
    [
        *(("Mail ana@orla.example", name, "ana@orla.example") for name in NAMES.split()[:-1]),
        *(("SĐT 0903118245", name, "0903118245") for name in ("supplier", "tax_id", "iban", "license_plate")),
        *(
            ("xe 51C-123.45", name, "51C-123.45")
            for name in ("supplier", "invoice_number", "phone", "reply_to")
        ),
        ("Ana, 0903 118 245", "invoice_number", "0903 118 245"),
        ("Ana in AB12 CDE", "invoice_number", "AB12 CDE"),
        ("MST 0312 345 678", "phone", "0312 345 678"),
        ("STK 0903118245", "phone", "0903118245"),
        ("invoice 51C-12345", "license_plate", "51C-12345"),
        ("Orla Timber", "phone", "Orla Timber"),
        ("Orla Timber", "license_plate", "Orla Timber"),
    ],
)
def test_a_value_in_another_sort_of_field_is_dropped(text, name, quote):
    draft = quoted(text, **{name: quote})
    assert (draft.payload, places(draft.issues)) == ({}, [("wrong_shape", f"/{name}")])


def test_an_iban_that_is_split_between_two_fields_goes_whole_to_one(scripted):
    halves = {"debit_account": "DE89 3704 0044", "beneficiary_account": "0532 0130 00"}
    draft = scripted(f"Bank payment order to {IBAN}", "bank_payment_order", halves)
    assert draft.payload == {"beneficiary_account": IBAN}
    assert places(draft.issues) == [("wrong_shape", "/debit_account")]


def test_the_built_in_model_tells_them_apart_by_their_labels():
    text = (
        "Supplier Orla Timber, tax code 0100 112 437, phone 0903 118 245, plate 29A 123.45, ana@orla.example"
    )
    assert BUILTIN.draft(text, doc_type="vendor").payload == {
        "supplier": "Orla Timber",
        "tax_id": "0100 112 437",
        "phone": "0903 118 245",
        "license_plate": "29A 123.45",
        "reply_to": "ana@orla.example",
    }


def test_a_phone_number_does_not_put_the_amount_in_doubt():
    draft = Typewriter(model=Builtin()).draft("Payment request to Orla Timber for $900, call me on 555 0114")
    assert (draft.payload["amount"], draft.issues) == (900, ())


@pytest.mark.parametrize(
    "form",
    [
        {"iban": WRONG_IBAN},
        {"account": WRONG_IBAN},
        {"iban": WRONG_IBAN.replace(" ", "").lower()},
        {"iban": IBAN[:-3]},
        {"iban": IBAN + " 12"},
        {"tax_id": WRONG_TAX_CODE},
        {"tax_id": f"MST {WRONG_TAX_CODE}"},
        {"tax_id": f"{WRONG_TAX_CODE}001"},
        {"tax_id": f"{TAX_CODE}-01"},
        {"tax_id": " ".join(WRONG_TAX_CODE)},
        {"tax_id": WRONG_TAX_CODE, "currency": "USD"},
        {"tax_id": f"{WRONG_TAX_CODE}-001", "currency": "EUR"},
    ],
)
def test_a_failed_check_is_refused_until_a_person_has_seen_it(form):
    doubts = [("uncertain_value", f"/{next(iter(form))}")]
    with pytest.raises(SaveRefused) as refusal:
        BUILTIN.validate_for_save(form, doc_type="vendor")
    page = BUILTIN.preview(form, doc_type="vendor")
    document = BUILTIN.validate_for_save(form, doc_type="vendor", digest=page.digest)
    assert places(refusal.value.issues) == places(page.issues) == places(document.caveats) == doubts
    assert BUILTIN.validate_for_save(document, digest=document.digest) == document
    assert places(BUILTIN.preview(document).issues) == doubts


@pytest.mark.parametrize(
    "form",
    [
        *({"iban": one} for one in (IBAN, f"{IBAN} (Commerzbank)", "642", "0071 0012 34567", "VA12345678")),
        *({"tax_id": one} for one in (TAX_CODE, f"{TAX_CODE} - 001", "079085001234", "84-2210937")),
        *({"tax_id": one} for one in ("PL5260250274", "BE 0412.345.678", "526-025-02-74", "201412345K")),
        {"tax_id": "5260250274", "currency": "PLN"},
        {"tax_id": "5260250274", "address": "Prosta 1, Warsaw, Poland"},
        {"invoice_number": WRONG_TAX_CODE},
    ],
)
def test_what_is_right_or_has_no_check_passes(form):
    assert BUILTIN.validate_for_save(form, doc_type="vendor").caveats == ()


@pytest.mark.parametrize("text", ["Vendor with NIP 5260250274", "A vendor from Poland, tax id 5260250274"])
def test_the_request_can_show_that_a_tax_number_is_foreign(text):
    draft = quoted(text, tax_id="5260250274")
    assert draft.issues == BUILTIN.validate_for_save({"tax_id": "5260250274"}, draft=draft).caveats == ()


def test_a_draft_a_follow_up_and_an_edit_are_checked_alike():
    doubt = [("uncertain_value", "/tax_id")]
    wrong = BUILTIN.draft(f"Vendor, tax id {WRONG_TAX_CODE}", doc_type="vendor")
    right = BUILTIN.revise(wrong, f"change the tax id to {TAX_CODE}")
    assert (places(wrong.issues), right.issues) == (doubt, ())
    assert places(BUILTIN.revise(right, "tax id is 0100 112 438").issues) == doubt
    assert places(BUILTIN.edit(right, {"/tax_id": WRONG_TAX_CODE}).issues) == doubt
    assert places(BUILTIN.preview(wrong).issues) == doubt
    assert places(BUILTIN.preview({"tax_id": WRONG_TAX_CODE}, draft=right).issues) == doubt
    assert BUILTIN.preview({"tax_id": TAX_CODE}, draft=wrong).issues == ()


def test_a_document_saved_before_there_was_a_check_passes_as_it_is():
    payload = {"tax_id": WRONG_TAX_CODE}
    digest = BUILTIN.preview(payload, doc_type="vendor").digest
    saved = Document(doc_type="vendor", payload=payload, digest=digest)
    assert BUILTIN.validate_for_save(saved) == BUILTIN.validate_for_save(saved, digest=digest) == saved
    assert WRONG_TAX_CODE in BUILTIN.preview(saved).text


def test_a_failed_check_asks_no_fallback_and_is_no_false_alarm():
    fallback = ScriptedModel("vendor")
    drafter = Typewriter(catalogue=CATALOGUE, model=Builtin(), fallback=fallback)
    draft = drafter.draft(f"Vendor Orla Timber, IBAN {WRONG_IBAN}", doc_type="vendor")
    gate = GateView(draft, drafter)
    assert (fallback.calls, gate.is_doubted, gate.is_doubted_needlessly) == (0, True, False)


def test_stdnum_is_not_imported_for_a_draft_with_nothing_to_check():
    program = "import sys, typewriter; typewriter.draft('Pay $90, PO12'); print('stdnum' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
