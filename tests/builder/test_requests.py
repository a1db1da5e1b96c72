"""Posts from elsewhere, addresses that lead nowhere, and text that is not markup."""

import pytest


@pytest.mark.parametrize(
    "origin", ["http://other.example", "http://127.0.0.1:9", "https://127.0.0.1", "null", None]
)
def test_no_form_takes_a_post_from_another_origin(builder, ready, origin):
    builder.switch_to("mina")
    before = builder.database.read_bytes()
    for path in ("/user", "/drafts", ready.action, f"{ready.path}/deletion", "/documents/1/approval"):
        form = ready.fields | {"save": "", "user": "dale", "doc_type": "quotation"}
        request = builder.client.build_request("POST", path, data=form, headers={"Origin": origin or ""})
        if origin is None:
            del request.headers["Origin"]
        response = builder.client.send(request)
        assert (response.status_code, response.text[:8]) == (403, "Refused:")
    assert builder.database.read_bytes() == before
    assert builder.client.cookies["builder_user"] == "mina"


def test_it_answers_only_to_this_machines_names(builder):
    assert builder.client.get("/", headers={"Host": "other.example"}).status_code == 400
    assert builder.client.get("/", headers={"Host": "localhost:8000"}).status_code == 200


def test_pages_run_no_inline_script_and_cannot_be_framed_by_another_site(builder):
    policy = builder.client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self';" in policy
    assert "frame-ancestors 'self'" in policy


def test_a_draft_is_its_authors_alone(builder, ready):
    builder.switch_to("dale")
    assert builder.open(ready.path).status == builder.open(f"{ready.path}/print").status == 403
    assert builder.post(ready.action, ready.fields | {"save": ""}).status == 403
    for action in ("copy", "deletion"):
        assert builder.post(f"{ready.path}/{action}", {}).status == 403
    assert ready.path not in builder.open("/").html


@pytest.mark.parametrize("path", ["/drafts/9", "/documents/9", "/drafts/x", f"/documents/{2**64}", "/docs"])
def test_an_address_that_leads_nowhere(builder, path):
    page = builder.open(path)
    assert page.status == 404
    assert page.alert


def test_the_user_switch_takes_known_users_and_returns_only_to_its_own_pages(builder):
    assert builder.switch_to("nobody").status == 422
    response = builder.client.post("/user", data={"user": "mai", "document": "../x"}, follow_redirects=False)
    assert response.headers["Location"] == "/"


@pytest.mark.parametrize(
    ("message", "doc_type", "cause"),
    [(" ", "", "Describe"), ("x" * 50_001, "", "50,000"), ("for Orla Timber", "nope", "nope")],
    ids=["blank", "too long", "unknown type"],
)
def test_a_request_that_cannot_be_drafted_says_why(builder, message, doc_type, cause):
    page = builder.start(message, doc_type)
    assert page.status == 422
    assert cause in page.alert
    assert page.fields["message"].strip() == message.strip()


def test_a_follow_up_that_fails_loses_nothing(order):
    typed = {"message": "x" * 50_001, "/note": "Call first"}
    page = order.press(typing=typed)
    assert "50,000" in page.alert
    assert page.fields.items() >= typed.items()


def test_markup_stays_text(builder):
    markup = "\"'></textarea><img src=x>{{ 7 * 7 }}"
    page = builder.start(f"Payment request {markup}", "payment_request")
    page = page.press(typing={"/payee": markup, "/note": markup, "/amount": markup})
    assert page.fields["/payee"] == page.fields["/note"] == markup
    assert markup in page.notes["/amount"]
    for html in (page.html, page.preview, builder.open("/").html):
        assert "<img" not in html
