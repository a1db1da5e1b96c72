"""Any type can be edited: rows, choices, lists and nested objects."""

from datetime import date
from decimal import Decimal

import pytest

from typewriter import Catalogue

SURVEY = {
    "properties": {
        "site": {
            "type": "object",
            "properties": {"city": {"type": "string"}, "floors": {"type": "integer", "enum": [1, 2]}},
        },
        "urgent": {"type": "boolean"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "in/out~": {"type": "string", "enum": ["in", "out"]},
        "rooms": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "name": {"type": "string"},
                    "doors": {
                        "type": "array",
                        "items": {"type": "object", "properties": {"width": {"type": "number"}}},
                    },
                },
            },
        },
        "ledger": {"type": "string", "x-host": True},
        "approved_by": {"type": "string", "readOnly": True},
    }
}


def sample(schema, path=""):
    """A value for every field that a person may fill, and what they would type for each."""
    if schema["type"] == "object":
        members = {
            name: sample(member, f"{path}/{name}")
            for name, member in schema["properties"].items()
            if not member.get("readOnly") and not member.get("x-host")
        }
        typed = {at: text for _, texts in members.values() for at, text in texts.items()}
        return {name: value for name, (value, _) in members.items()}, typed
    if schema["type"] == "array":
        row, typed = sample(schema["items"], f"{path}/0")
        return [row], typed
    if "oneOf" in schema:
        value = schema["oneOf"][-1]["const"]
    else:
        by_kind = {"date": date(2026, 8, 3), "time": "09:30", "currency": "USD", "boolean": False}
        value = by_kind.get(schema["x-kind"], "Text" if schema["type"] == "string" else 7)
    return value, {path: "false" if value is False else str(value)}


def test_every_field_of_every_type_can_be_filled(builder, catalogue):
    assert len(catalogue) >= 150
    for doc_type in catalogue.values():
        payload, typed = sample(doc_type.json_schema)
        page = builder.start(doc_type=doc_type.id)
        assert set(page.fields) == {*typed, "digest", "message"}, doc_type.id
        assert all(typed[path] in options for path, options in page.options.items()), doc_type.id
        assert page.press(typing=typed).fields.items() >= typed.items(), doc_type.id
        draft = builder.last_draft()
        assert (draft.status, draft.payload) == ("drafted", payload), doc_type.id


def descriptions(page):
    return [text for path, text in page.fields.items() if path.endswith("/description")]


def test_a_row_is_added_without_losing_what_was_typed(order):
    page = order.press("add", "/lines", typing={"/note": "Call first"})
    assert descriptions(page) == ["Oak strip", "Wood glue", ""]
    assert (page.focus, page.fields["/note"]) == ("/lines/2/description", "Call first")
    page = page.press("add", "/lines", typing={"/lines/2/description": "nails"})
    assert descriptions(page) == ["Oak strip", "Wood glue", "nails", ""]


def test_a_spare_row_does_not_stand_in_the_way_of_saving(builder, ready):
    ready.press("add", "/lines").press("save")
    assert len(builder.payloads()[0]["lines"]) == 2


def test_removing_a_row_keeps_the_changes_to_later_ones(order):
    typed = {"/lines/0/unit": "m", "/lines/1/quantity": "25", "/lines/2/description": "nails"}
    page = order.press("add", "/lines").press("remove", "/lines/0", typing=typed)
    assert descriptions(page) == ["Wood glue", "nails"]
    assert (page.fields["/lines/0/quantity"], page.fields["/lines/0/unit"]) == ("25", "")
    assert "/lines/0/unit_price" not in page.notes


def test_a_row_that_is_emptied_goes_too(order):
    emptied = {path: "" for path in order.fields if path.startswith("/lines/0/")}
    page = order.press("add", "/lines").press(
        "remove", "/lines/1", typing=emptied | {"/lines/2/description": "nails"}
    )
    assert descriptions(page) == ["nails"]


def test_with_every_row_removed_a_blank_one_is_offered(order):
    page = order.press("remove", "/lines/1").press("remove", "/lines/0")
    assert descriptions(page) == [""]
    assert "/lines" in page.notes


def test_a_long_table_can_be_posted(builder_with):
    builder = builder_with(catalogue=Catalogue.load({"survey": SURVEY}))
    page = builder.start(doc_type="survey")
    tags = {f"/tags/{row}": f"tag {row}" for row in range(1100)}
    assert builder.post(page.action, page.fields | tags).fields.items() >= tags.items()


def test_nested_objects_lists_and_choices(builder_with):
    builder = builder_with(catalogue=Catalogue.load({"survey": SURVEY}))
    page = builder.start(doc_type="survey")
    assert page.options["/site/floors"] == ["", "1", "2"]
    first = {"/site/city": "Huế", "/site/floors": "2", "/urgent": "false", "/in~1out~0": "out"}
    page = page.press("add", "/tags", typing=first | {"/tags/0": "damp", "/rooms/0/doors/0/width": "0.9"})
    page = page.press("add", "/rooms/0/doors", typing={"/tags/1": "old"})
    page = page.press("remove", "/tags/0", typing={"/rooms/0/doors/1/width": "1.2"})
    page.press("save")
    assert builder.payloads() == [
        {
            "site": {"city": "Huế", "floors": 2},
            "urgent": False,
            "tags": ["old"],
            "in/out~": "out",
            "rooms": [{"doors": [{"width": Decimal("0.9")}, {"width": Decimal("1.2")}]}],
        }
    ]


def test_an_unread_choice_stays_until_one_is_picked(builder):
    page = builder.start(doc_type="leave_request").press(typing={"/leave_type": "gardening"})
    page = page.press(typing={"/employee": "Lan"})
    assert page.fields["/leave_type"] == "gardening"
    assert "/leave_type" in page.notes
    assert "/leave_type" not in page.press(typing={"/leave_type": "sick"}).notes


def test_fields_that_were_not_touched_keep_their_sources(order):
    page = order.press(typing={"/lines/1/quantity": "25"})
    assert ">Orla Timber</mark>" in page.preview
    assert page.preview.count('"tag from_person"') == 1


@pytest.mark.parametrize(("user", "label"), [("mina", "Unit price"), ("mai", "Đơn giá")])
def test_labels_are_in_the_users_language(builder, user, label):
    builder.switch_to(user)
    assert f">{label}</label>" in builder.start(doc_type="purchase_order").html


@pytest.mark.parametrize("name", ["/ledger", "accept:/ledger"])
def test_no_post_fills_a_host_field(builder_with, name):
    builder = builder_with(catalogue=Catalogue.load({"survey": SURVEY}))
    page = builder.start(doc_type="survey")
    builder.post(page.action, page.fields | {"/site/city": "Huế", name: "L-1"}).press("save")
    assert builder.payloads() == [{"site": {"city": "Huế"}}]


@pytest.mark.parametrize(("user", "shown"), [("mina", "12,500,000.1250"), ("mai", "12.500.000,1250")])
def test_figures_are_grouped_and_read_back_the_same(builder, user, shown):
    builder.switch_to(user)
    page = builder.start(doc_type="purchase_order").press(
        typing={"/currency": "USD", "/lines/0/unit_price": "12500000.125"}
    )
    assert page.fields["/lines/0/unit_price"] == shown
    assert page.press().path == page.path  # Nothing changed, so there is no new step.
    page.press(typing={"/lines/0/unit_price": shown.replace("12", "13", 1)})
    assert builder.last_draft().payload["lines"][0]["unit_price"] == Decimal("13500000.125")


def test_enter_comes_back_to_the_field_that_was_changed(order):
    assert order.press(typing={"/lines/1/quantity": "25"}).focus == "/lines/1/quantity"
