"""A posted form, with the draft that it was filled from."""

from datetime import date
from decimal import Decimal

import pytest

from tests.saving.kit import TODAY, reasons, refusal, save, show
from typewriter import Check, Document, Draft, Issue, Source, TypewriterError, preview
from typewriter.results import DOUBTS

ROWS = {
    "chairs": {"description": "chairs", "quantity": "40", "unit": "pcs", "unit_price": "50"},
    "desks": {"description": "desks", "quantity": "3", "unit": "pcs", "unit_price": "200"},
    "lamps": {"description": "lamps", "quantity": "7", "unit": "pcs", "unit_price": "200"},
}
CHAIRS, DESKS, LAMPS = ROWS.values()
PRICE = "/lines/1/unit_price"


def form(*rows, **fields):
    return {"supplier": "Fenn Timber", "currency": "USD", "lines": list(rows or (CHAIRS, DESKS))} | fields


def order(*doubts, rows=(), code="uncertain_value", **more):
    """A draft of the form, with a doubt at each of these paths."""
    return Draft(
        **{
            "status": "drafted",
            "doc_type": "purchase_order",
            "payload": show(form(*rows), "purchase_order").payload,
            "message": "Drafted.",
            "issues": tuple(Issue(code=code, path=path, message=f"Is {path} so?") for path in doubts),
            "text": "40 chairs at 50 and 3 desks at 200",
            "sources": {PRICE: Source(origin="request", quote="200", start=31, end=34)},
            "today": TODAY,
        }
        | more
    )


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ([CHAIRS, DESKS], 1),
        ([CHAIRS, DESKS | {"unit_price": "$200.00"}], 1),
        ([DESKS], 0),
        ([DESKS, CHAIRS], 0),
        ([LAMPS, CHAIRS, DESKS], 2),
        ([LAMPS, DESKS | {"quantity": "4"}], 1),
        ([DESKS | {"description": "oak desks", "quantity": "40"}, CHAIRS], 0),
        ([DESKS | {"quantity": "40"}], 0),
        ([CHAIRS, DESKS | {"unit_price": "210"}], None),
        ([CHAIRS, DESKS | {"unit_price": "210"}, LAMPS], None),
        ([CHAIRS], None),
        ([CHAIRS | {"unit_price": "200"}], None),
    ],
)
def test_a_doubt_and_a_source_follow_the_value_that_was_left_alone(rows, row):
    draft, posted = order(PRICE), form(*rows)
    paths = [] if row is None else [f"/lines/{row}/unit_price"]
    assert reasons(posted, draft=draft) == [f"uncertain_value {path}" for path in paths]
    shown = show(posted, draft=draft)
    assert ("⟦200⟧" in shown.text) == bool(paths)
    assert [one.path for one in save(posted, draft=draft, digest=shown.digest).caveats] == paths


def test_of_two_equal_rows_the_doubted_one_is_taken_to_remain():
    draft = order(PRICE, rows=(DESKS, DESKS))
    assert reasons(form(DESKS), draft=draft) == ["uncertain_value /lines/0/unit_price"]


def test_a_doubt_is_found_again_in_a_long_table_whose_rows_all_changed():
    rows = [DESKS | {"description": f"desk {number}"} for number in range(500)]
    posted = form(*(row | {"quantity": "4"} for row in reversed(rows)))
    assert reasons(posted, draft=order(PRICE, rows=rows)) == ["uncertain_value /lines/498/unit_price"]


def test_a_doubt_follows_a_lists_item_past_a_blank_one():
    booking = {"guest": "Mina Roth", "nights": 2}
    draft = order("/ages/1", doc_type="booking", payload=booking | {"ages": [4, 9]}, sources={})
    posted = booking | {"ages": ["", "9"]}
    assert reasons(posted, draft=draft) == ["uncertain_value /ages/1"]
    saved = save(posted, draft=draft, digest=show(posted, draft=draft).digest)
    assert (saved.payload["ages"], saved.caveats[0].path) == ([9], "/ages/0")


@pytest.mark.parametrize("path", ["", "/lines", "/doc_type"])
def test_a_doubt_about_a_table_or_the_document_stays(path):
    assert reasons(form(LAMPS, supplier="Orla"), draft=order(path)) == [f"uncertain_value {path}".strip()]


def test_a_doubt_about_an_empty_field_stays_until_it_is_filled():
    assert reasons(form(note=""), draft=order("/note")) == ["uncertain_value /note"]
    assert reasons(form(note="Fragile"), draft=order("/note")) == []


def test_a_textareas_line_breaks_are_no_change():
    draft = order("/note")
    draft.payload["note"] = "One\nTwo"
    assert reasons(form(note="One\r\nTwo"), draft=draft) == ["uncertain_value /note"]


def test_only_a_changed_value_is_marked_as_the_persons():
    shown = show(form(supplier="Orla"), draft=order())
    assert [" ".join(line.split()) for line in shown.text.splitlines() if "[edited]" in line] == [
        "Supplier: Orla [edited]"
    ]


@pytest.mark.parametrize(
    ("unsupported", "posted", "stands"),
    [
        ((PRICE,), form(DESKS, CHAIRS), True),
        ((PRICE,), form(CHAIRS, DESKS | {"unit_price": "210"}), False),
        ((PRICE, "/supplier"), form(CHAIRS), True),
        ((PRICE, "/supplier"), form(CHAIRS, supplier="Orla"), False),
        ((), form(LAMPS, supplier="Orla"), True),
    ],
)
def test_the_checks_objection_stands_until_its_values_are_changed(unsupported, posted, stands):
    check = Check(claims_supported=0, answers_task=1, kept=False, shortfall="facts", unsupported=unsupported)
    assert reasons(posted, draft=order(check=check)) == ["check_failed"] * stands


def test_the_locale_the_day_and_the_language_are_the_drafts():
    draft = order(locale="vi_VN", language="vi", today=date(2026, 3, 1))
    shown = preview(form(CHAIRS | {"quantity": "1.500"}, delivery_date="ngày mai"), draft=draft)
    assert (shown.payload["lines"][0]["quantity"], shown.payload["delivery_date"]) == (1500, date(2026, 3, 2))
    assert "Bản nháp" in shown.text
    assert "(Draft)" in preview(form(), draft=draft, locale="en_GB").text


def test_another_type_keeps_the_doubts_of_the_fields_that_it_shares():
    posted = {"supplier": "Fenn Timber", "amount_pretax": "100", "currency": "USD"}
    draft = order("/supplier", PRICE, "/doc_type")
    assert reasons(posted, "service_invoice", draft=draft) == ["uncertain_value /supplier"]


def test_a_form_that_a_person_filled_from_an_empty_draft_is_saved(scripted):
    draft = scripted("A purchase order", "purchase_order", {})
    assert (draft.status, reasons(form(), draft=draft)) == ("empty", [])


def test_text_that_drafting_refused_is_not_read_quietly_from_a_form(scripted):
    posted = {"employee": "Lan", "start_date": "03/04/2026"}
    draft = scripted("Leave request for Lan from 03/04/2026", "leave_request", posted)
    assert "ambiguous /start_date" in reasons(posted, draft=draft, locale="en_US")


@pytest.mark.parametrize("call", [show, save])
@pytest.mark.parametrize(
    ("subject", "draft", "message"),
    [
        (form(), order().to_json(), "must be a Draft, not str. Draft.from_json"),
        (form(), form(), "must be a Draft, not dict"),
        (order(), order(), "Pass a Draft without it"),
        (save(order()), order(), "Pass a Document without it"),
        (form(), order(status="unclassified", doc_type=None), "unclassified and has no type"),
    ],
    ids=["json", "payload", "two drafts", "document", "no type"],
)
def test_a_bad_argument_is_named(call, subject, draft, message):
    with pytest.raises(TypeError, match=message) as raised:
        call(subject, draft=draft)
    assert isinstance(raised.value, TypewriterError)


@pytest.mark.parametrize("posted", [None, "text", {"lines": "x"}, {"lines": [3, {"quantity": [1]}]}])
def test_a_malformed_form_is_refused_as_it_is_without_its_draft(posted):
    assert reasons(posted, draft=order(PRICE)) == reasons(posted, "purchase_order") != []


@pytest.mark.parametrize("code", sorted(DOUBTS))
def test_every_doubt_reaches_the_approver(code):
    draft = order(PRICE, code=code)
    assert reasons(draft) == reasons(form(), draft=draft) == [f"{code} {PRICE}"]
    saved = Document.from_json(save(form(), draft=draft, digest=show(draft).digest).to_json())
    shown = show(saved)
    assert saved.caveats == shown.issues == draft.issues
    assert all(draft.issues[0].message in page for page in (shown.text, shown.html))
    assert ("2,600.00" in shown.text) == (code not in ("per_unit", "qualified"))
    assert save(saved, digest=saved.digest) == saved


@pytest.fixture
def steel(scripted):
    row = {"description": "steel", "quantity": "2", "unit": "tonnes", "unit_price": "$0.30"}
    answer = {"supplier": "Fenn Timber", "currency": "$", "lines": [row]}
    return scripted("PO to Fenn Timber for 2 tonnes of steel at $0.30/kg", "purchase_order", answer)


def steel_form(**changes):
    return form(
        {"description": "steel", "quantity": "2", "unit": "tonnes", "unit_price": "$0.30/kg"} | changes
    )


def test_a_price_per_another_unit_is_not_saved_until_a_person_picks(steel):
    shown = show(steel_form(), draft=steel)
    (issue,) = refusal(steel_form(), draft=steel, digest=shown.digest).issues
    assert (issue,) == steel.issues == shown.issues
    assert "0.60" not in shown.text
    picked = save(steel_form(unit_price=issue.suggestions[0].text), draft=steel)
    assert (picked.payload["lines"][0]["unit_price"], picked.caveats) == (300, ())


def test_a_new_unit_outdates_what_was_worked_out_for_the_old_one(steel):
    assert save(steel_form(unit="kg"), draft=steel).payload["lines"][0]["unit_price"] == Decimal("0.3")
    (issue,) = refusal(steel_form(unit="g"), draft=steel).issues
    assert (issue.code, issue.suggestions) == ("per_unit", ())


@pytest.mark.parametrize(
    ("words", "quote", "code"),
    [
        ("half of the $8,000 invoice", "$8,000", "qualified"),
        ("$5,400 (four thousand five hundred dollars)", "$5,400", "conflict"),
    ],
)
def test_an_expression_is_refused_with_the_drafts_own_issue(scripted, words, quote, code):
    answer = {"payee": "Orla Timber", "amount": quote, "currency": "$"}
    draft = scripted(f"Payment request to Orla Timber for {words}", "payment_request", answer)
    (own,) = draft.issues
    assert (own.code, len(own.suggestions)) == (code, 2)
    for subject, options in ((draft, {}), (draft.payload, {"draft": draft})):
        shown = show(subject, **options)
        assert [one for one in shown.issues if one.path == "/amount"] == [own]
        assert refusal(subject, digest=shown.digest, **options).issues == (own,)


def test_the_preview_shows_the_working_and_the_unplaced_figures(scripted):
    answer = {"payee": "Orla Timber", "amount": "$8,000", "currency": "$"}
    draft = scripted(
        "Payment request to Orla Timber for $8,000. The crane was $300", "payment_request", answer
    )
    for shown in (show(draft), show(draft.payload, draft=draft)):
        assert all("8,300 ($8,000 + $300)" in page for page in (shown.text, shown.html))
        assert "Figures that drafting did not place:\n  - $300" in shown.text
        assert "<li><bdi>$300</bdi></li>" in shown.html
    assert "did not place" not in show(order()).text + show(order()).html
