"""The gate's promises, on generated payloads of every shipped type and of a plain schema."""

import copy
import json
import unicodedata
from datetime import date
from decimal import Decimal
from html import unescape

import jsonschema
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from tests.saving.kit import CATALOGUE, save, show
from typewriter import Document, SaveRefused
from typewriter.rendering.lettering import lines, one_line

LOCALES = st.sampled_from([None, "vi_VN", "en_US", "de_DE", "en_IN", "ar_EG", "fr"])
TYPES = st.sampled_from(sorted(CATALOGUE)) | st.sampled_from(["booking", "purchase_order"])
ODD_TEXT = st.text(st.characters(), max_size=12) | st.text("0123456789.,-k% $đ/e²\u202e\x1b<", max_size=9)
JSON_LIKE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.decimals() | st.dates() | ODD_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ODD_TEXT, inner, max_size=3),
    max_leaves=6,
)
AMOUNTS = st.integers(1, 10**9) | st.integers(1, 29)
BY_KIND = {
    "money": AMOUNTS | AMOUNTS.map("{:,}".format),
    "quantity": st.integers(1, 29) | st.sampled_from([1.125, Decimal("2.50"), "1.500", "12"]),
    "percent": st.sampled_from([0, 8, "10%", 7.5]),
    "currency": st.sampled_from(["VND", "USD", "KWD", "đồng"]),
    "date": st.dates() | st.dates(date(2000, 1, 1)).map(date.isoformat),
    "boolean": st.booleans() | st.sampled_from(["true", "false"]),
}
WORDS = st.sampled_from(["Hoà Phát", "AB-12", "<i>x</i> & y", "two\nlines", "a@b.vn"]) | st.text(
    min_size=2, max_size=9
)


def members(draw, fields, junk):
    wanted = (one for one in fields.values() if not one.human_only and (one.required or draw(st.booleans())))
    return {member.name: value_for(draw, member, junk) for member in wanted}


def value_for(draw, member, junk):
    if junk and draw(st.integers(0, 4)) == 4:
        return draw(JSON_LIKE)
    if member.kind == "table" or member.repeated:
        return [item_for(draw, member, junk) for _ in range(draw(st.integers(1, 3)))]
    return item_for(draw, member, junk)


def item_for(draw, member, junk):
    if member.fields:
        return members(draw, member.fields, junk)
    if member.choices:
        return draw(st.sampled_from(member.choices)).value
    return draw(BY_KIND.get(member.kind, WORDS))


@st.composite
def submissions(draw, *, junk):
    doc_type = draw(TYPES)
    return members(draw, CATALOGUE[doc_type].fields, junk), doc_type, draw(LOCALES)


def scalars(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from scalars(inner)
    else:
        yield value


def digits(text):
    return "".join(filter(str.isdigit, text))


def assert_it_was_shown(document, shown):
    assert (document.payload, document.digest) == (shown.payload, shown.digest)
    choices = {one.value for _, field in CATALOGUE[document.doc_type].leaves() for one in field.choices}
    for value in (
        one for one in scalars(document.payload) if one not in choices and not isinstance(one, bool)
    ):
        if isinstance(value, str):
            assert one_line(value).rstrip() in shown.text
            assert lines(value) in unescape(shown.html)
        else:
            figure = str(value.year) if isinstance(value, date) else digits(f"{Decimal(value):f}").strip("0")
            assert figure in digits(shown.text)


def assert_it_holds_to_its_schema(document):
    schema = CATALOGUE[document.doc_type].json_schema
    # A required signature comes after the save.
    schema["required"] = [
        name for name in schema["required"] if not schema["properties"][name].get("readOnly")
    ]
    stored = json.loads(document.to_json())["payload"]
    jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker(["date"])).validate(
        stored
    )


def assert_it_passes_again(document, locale):
    stored = json.loads(document.to_json(), parse_float=Decimal)["payload"]
    for payload in (document.payload, stored):
        assert save(payload, document.doc_type, locale=locale) == document
        assert document.matches(payload)
    assert Document.from_json(document.to_json()) == document


def assert_the_promises(payload, doc_type, locale):
    before = repr(payload)
    shown = show(payload, doc_type, locale=locale)
    assert not [one for one in shown.text if unicodedata.category(one) in ("Cc", "Cs") and one != "\n"]
    assert shown.html.encode()
    try:
        document, refused = save(payload, doc_type, locale=locale, digest=shown.digest), ()
    except SaveRefused as refusal:
        document, refused = None, refusal.issues
    event("saved" if document else "refused")
    assert repr(payload) == before
    if document is None:
        assert refused
        assert set(refused) <= set(shown.issues)
        return
    assert_it_was_shown(document, shown)
    assert_it_holds_to_its_schema(document)
    assert_it_passes_again(document, locale)


@settings(max_examples=150)
@given(submissions(junk=False))
def test_what_passes_was_shown_is_valid_and_passes_again(submission):
    assert_the_promises(*submission)


@settings(max_examples=150)
@given(submissions(junk=True))
def test_the_same_with_junk_in_its_fields(submission):
    assert_the_promises(*submission)


@given(JSON_LIKE, TYPES, JSON_LIKE)
def test_any_json_like_value_raises_nothing_but_save_refused(payload, doc_type, digest):
    assert show(copy.deepcopy(payload), doc_type).issues
    with pytest.raises(SaveRefused):
        save(payload, doc_type, digest=digest)
