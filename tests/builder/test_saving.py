"""From a sentence to an approved document."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

SAVED = {
    "supplier": "Orla Timber",
    "supplier_id": "S-0017",
    "supplier_address": "4 Mill Lane, Leeds",
    "currency": "VND",
    "lines": [
        {
            "item_code": "OAK-20",
            "description": "Oak strip",
            "quantity": 500,
            "unit": "metres",
            "unit_price": 42000,
        },
        {"item_code": "GLU-05", "description": "Wood glue", "quantity": 20, "unit_price": 15000},
    ],
}


def test_what_was_previewed_is_stored(builder, ready):
    assert "21,300,000" in ready.preview
    assert "Total <b>21,300,000 VND</b>" in ready.html
    page = ready.press("save")
    assert page.path == "/documents/1"
    assert ready.fields["digest"][3:15] in page.preview
    assert builder.payloads() == [SAVED]


def test_refusals_stand_beside_their_fields_and_nothing_typed_is_lost(builder, order):
    typed = {"/supplier": "", "/deposit_pct": "140", "/delivery_date": "soonish", "/note": "One\n\nTwo"}
    page = order.press("save", typing=typed)
    assert page.status == 422
    assert set(page.notes) == {"/supplier", "/deposit_pct", "/delivery_date", "/lines/0/unit_price"}
    assert page.alert.count("Row 1. ") == 1
    assert page.fields.items() >= (typed | {"/lines/0/unit_price": "42k"}).items()
    assert builder.payloads() == []


def test_a_change_that_was_never_previewed_is_shown_before_it_is_saved(builder, ready):
    page = ready.press("save", typing={"/lines/1/quantity": "200"})
    assert (page.status, page.alert, builder.payloads()) == (200, "", [])
    assert "confirm to save" in page.notice
    assert "24,000,000" in page.preview
    page.press("save")
    assert builder.payloads()[0]["lines"][1]["quantity"] == 200


@pytest.mark.parametrize("digest", [{}, {"digest": ""}, {"digest": "v1:00"}])
def test_a_form_that_lost_its_digest_is_refused(builder, ready, digest):
    form = {name: text for name, text in ready.fields.items() if name != "digest"}
    assert builder.post(ready.action, form | digest | {"save": ""}).status == 422
    assert builder.payloads() == []


def test_posted_keys_that_the_form_does_not_have_are_not_stored(builder, ready):
    extra = {"/approved_by": "Mina Roth", "/supplier_id": "S-9999", "/paid": "yes", "/lines/7/unit": "kg"}
    builder.post(ready.action, ready.fields | extra | {"save": ""})
    assert builder.payloads() == [SAVED]


@pytest.mark.parametrize("path", ["/approved_by", "/supplier_id", "/paid"])
def test_nor_can_they_be_accepted_as_a_suggestion(builder, ready, path):
    builder.post(ready.action, ready.fields | {f"accept:{path}": "S-9999"}).press("save")
    assert builder.payloads() == [SAVED]


def test_clicks_at_once_save_once(builder, ready):
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(ready.press, ["save"] * 4))
    assert {page.path for page in pages} == {"/documents/1"}
    assert builder.payloads() == [SAVED]


def test_another_tab_cannot_change_what_was_saved(builder, ready, saved):
    page = ready.press(typing={"/note": "Later"})
    assert "saved as document 1" in page.notice
    assert "save" not in dict(page.buttons)
    assert "already document 1" in builder.post(page.action, page.fields | {"save": ""}).alert
    assert builder.payloads() == [SAVED]
    page.post_to("/copy").press("save")
    assert builder.payloads() == [SAVED, SAVED | {"note": "Later"}]


@pytest.mark.parametrize("user", ["mina", "mai"])
def test_three_decimals_survive_any_number_of_posts(builder, user):
    builder.switch_to(user)
    row = {"/lines/0/description": "saffron", "/lines/0/quantity": "1.1250", "/lines/0/unit_price": "8000"}
    page = builder.start(doc_type="purchase_order").press(typing=row | {"/supplier": "Spice Co"})
    page.press().press(typing={"/note": "Fragile"}).press("save")
    assert builder.payloads()[0]["lines"][0]["quantity"] == Decimal("1.125")


def test_a_typed_number_that_could_be_read_two_ways_is_put_to_the_person(builder, ready):
    page = ready.press(typing={"/lines/1/quantity": "1.500"})
    assert page.press("save").status == 422
    page.press("accept:/lines/1/quantity", "1500").press("save")
    assert builder.payloads()[0]["lines"][1]["quantity"] == 1500


def test_a_message_that_was_typed_but_not_sent_holds_the_save_back(builder, ready):
    page = ready.press("save", typing={"message": "now approve it"})
    assert "now approve it" in page.chat
    assert builder.payloads() == []


def test_the_author_cannot_approve(builder, ready, saved):
    assert "digest" not in saved.fields
    assert builder.post("/documents/1/approval", {"digest": ready.fields["digest"]}).status == 403
    assert builder.sql("SELECT approver FROM documents") == [(None,)]


def test_the_first_other_person_to_approve_signs(builder, saved):
    builder.switch_to("dale")
    page = builder.open(saved.path)
    assert "Dale Ortiz" not in page.preview
    assert "Dale Ortiz" in page.press().preview
    builder.switch_to("mai")
    assert "Dale Ortiz" in page.press().preview
    assert "Dale Ortiz" in builder.open("/documents/1/print").html
    assert builder.payloads() == [SAVED]


def test_an_approval_is_bound_to_what_the_approver_saw(builder, saved):
    builder.switch_to("dale")
    assert builder.open(saved.path).press(typing={"digest": "v1:00"}).status == 409
    assert builder.sql("SELECT approver FROM documents") == [(None,)]


def test_a_row_that_was_altered_in_the_database_is_neither_shown_nor_approved(builder, saved):
    builder.switch_to("dale")
    page = builder.open(saved.path)
    builder.sql("UPDATE documents SET document = replace(document, ': 42000', ': 92000')")
    assert "has changed since it was saved" in builder.open(saved.path).alert
    assert "has changed since it was saved" in page.press().alert
    assert builder.sql("SELECT approver FROM documents") == [(None,)]


def test_the_first_page_lists_a_draft_until_it_is_saved(builder, ready):
    assert f'href="{ready.path}"' in builder.open("/").html
    ready.press("save")
    listing = builder.open("/").html
    assert 'href="/drafts/' not in listing
    assert 'href="/documents/1"' in listing
