"""What becomes of a saved document, and how it is found again."""

import re

import pytest

from examples.builder import home


def states(builder):
    return builder.sql("SELECT state, reason FROM documents")


def listed(page):
    return [int(number) for number in re.findall(r'href="/documents/(\d+)"', page.html)]


def pay(builder, payee, amount):
    return (
        builder.start(doc_type="payment_request")
        .press(typing={"/payee": payee, "/amount": amount})
        .press("save")
    )


def test_the_issued_page_has_the_letterhead_and_the_state(builder, saved):
    assert "Harlow Joinery Vietnam" in saved.preview
    assert "Awaiting approval" in saved.preview
    builder.switch_to("dale")
    approved = builder.open(saved.path).press()
    assert "Approved ·" in approved.preview
    assert not re.search("Saved|Awaiting", approved.html)


@pytest.mark.parametrize(("author", "viewer", "language"), [("mina", "mai", "en"), ("mai", "dale", "vi")])
def test_a_document_stays_in_its_authors_language(builder, author, viewer, language):
    builder.switch_to(author)
    saved = pay(builder, "Orla Timber", "900000")
    builder.switch_to(viewer)
    assert builder.open(saved.path).preview == saved.preview
    assert f'<html lang="{language}">' in saved.preview


def test_a_rejection_needs_a_reason_and_its_author_can_correct_it(builder, ready):
    saved = ready.press(typing={"/delivery_date": "2027-03-05"}).press("save")
    builder.switch_to("dale")
    page = builder.open(saved.path)
    assert page.post_to("/rejection", reason=" ").status == 422
    assert states(builder) == [("waiting", "")]
    assert "· Rejected" in page.post_to("/rejection", reason="Too <b>dear</b>").preview
    builder.switch_to("mina")
    page = builder.open(saved.path)
    assert "Too &lt;b&gt;dear" in page.html
    page.post_to("/drafts/3/copy").press(typing={"/lines/0/unit_price": "40,000"}).press("save")
    assert states(builder) == [("rejected", "Too <b>dear</b>"), ("waiting", "")]
    assert str(builder.payloads()[1]["delivery_date"]) == "2027-03-05"


def test_a_withdrawn_document_cannot_be_approved_from_a_page_that_was_open(builder, saved):
    builder.switch_to("dale")
    open_page = builder.open(saved.path)
    builder.switch_to("mina")
    assert "· Withdrawn" in saved.post_to("/withdrawal").preview
    builder.switch_to("dale")
    assert open_page.press().status == 409
    late = open_page.post_to("/rejection", reason="Too dear")
    assert (late.status, late.fields["reason"]) == (409, "Too dear")
    assert states(builder) == [("withdrawn", "")]


def test_an_approval_stands(builder, saved):
    builder.switch_to("dale")
    builder.open(saved.path).press()
    builder.switch_to("mina")
    assert saved.post_to("/withdrawal").status == 409
    assert states(builder) == [("approved", "")]


@pytest.mark.parametrize(("user", "action"), [("dale", "withdrawal"), ("mina", "rejection")])
def test_only_the_author_withdraws_and_only_another_rejects(builder, saved, user, action):
    builder.switch_to(user)
    assert builder.post(f"{saved.path}/{action}", {"reason": "No"}).status == 403
    assert states(builder) == [("waiting", "")]


def test_an_altered_document_can_still_be_withdrawn(builder, saved):
    builder.sql("UPDATE documents SET document = replace(document, ': 42000', ': 92000')")
    builder.open(saved.path).post_to("/withdrawal")
    assert states(builder) == [("withdrawn", "")]


def test_a_copy_is_the_copiers_own_and_leaves_the_dates_behind(builder, ready):
    saved = ready.press(typing={"/delivery_date": "2027-03-05"}).press("save")
    builder.switch_to("dale")
    builder.open(saved.path).post_to("/copy").press("save")
    first, second = builder.payloads()
    assert second == {name: value for name, value in first.items() if name != "delivery_date"}
    assert builder.sql("SELECT author FROM documents") == [("mina",), ("dale",)]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("minh phat", [2]),
        ("ORLA", [1]),
        ("21.300.000", [1]),
        ("777,000", [2]),
        ("đơn đặt hàng glue", [1]),
        ("orla phát", []),
        ("%", []),
        ("' OR 1 --\0", []),
    ],
)
def test_search(builder, saved, search, found):
    pay(builder, "Công ty Minh Phát", "777000")
    assert (
        listed(builder.open(str(builder.client.base_url.copy_with(path="/", params={"q": search})))) == found
    )


def test_the_list_has_party_amount_and_state_with_the_waiting_ones_first(builder, monkeypatch):
    monkeypatch.setattr(home, "PAGE_SIZE", 2)
    pages = [pay(builder, "Holt Plastics", f"{number}50000") for number in (1, 2, 3)]
    pages[2].post_to("/withdrawal")
    first, second = builder.open("/?q=holt"), builder.open("/?q=holt&page=2")
    assert (listed(first), listed(second)) == ([2, 1], [3])
    assert "/?q=holt&amp;page=2" in first.html
    assert 'rel="next"' not in second.html
    assert all(text in second.html for text in ("Holt Plastics", "350,000 VND", "Withdrawn"))


def test_a_deleted_draft_is_gone_and_its_address_is_never_used_again(builder, ready):
    builder.open("/").post_to("/deletion")
    assert builder.sql("SELECT * FROM steps") == builder.sql("SELECT * FROM threads") == []
    builder.start(doc_type="quotation").press(typing={"/note": "Another"})
    assert ready.press("save").status == 404


def test_a_saved_draft_cannot_be_deleted(builder, ready, saved):
    assert builder.post(f"{ready.path}/deletion", {}).status == 409
    assert builder.open(saved.path).status == 200
