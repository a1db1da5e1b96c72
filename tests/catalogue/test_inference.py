"""Kinds, roles and cues for schemas that have none of our x- keys."""

import csv
from pathlib import Path

import pytest

from typewriter import Catalogue

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
CASES = list(
    csv.DictReader(Path(__file__).with_name("inference.tsv").read_text("utf-8").splitlines(), delimiter="\t")
)


def sense(field):
    return " ".join([field.kind, *field.roles])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_fields_words_give_its_kind_and_roles(load, case):
    form = load({case["name"]: {"type": case["type"], "description": case["description"]}})
    assert sense(form.fields[case["name"]]) == case["expected"]


@pytest.mark.parametrize(
    ("name", "schema", "kind", "as_typed"),
    [
        ("price", TEXT, "money", True),
        ("price", {**TEXT, "x-kind": "money"}, "money", True),
        ("price", NUMBER, "money", False),
        ("day", TEXT, "date", True),
        ("day", {**TEXT, "x-kind": "date"}, "date", False),
        ("price", {**TEXT, "format": "date"}, "date", False),
        ("day", {**TEXT, "format": "time"}, "time", True),
        ("owner", {**TEXT, "format": "email"}, "identifier", True),
        ("currency", TEXT, "currency", True),
        ("currency", {**TEXT, "pattern": "^[A-Z]{3}$"}, "currency", False),
        ("discount", {**NUMBER, "maximum": 100}, "percent", False),
        ("weight", {**NUMBER, "maximum": 100}, "quantity", False),
        ("fee", {**NUMBER, "maximum": 100}, "money", False),
        ("phone", {"type": "integer"}, "quantity", False),
        ("f1", {**TEXT, "title": "Ngày giao"}, "date", True),
    ],
)
def test_the_declared_type_comes_first(load, name, schema, kind, as_typed):
    field = load({name: schema}).fields[name]
    assert (field.kind, field.as_typed) == (kind, as_typed)


def test_a_field_takes_its_sense_from_what_is_around_it(load):
    row = {"properties": {"name": TEXT, "unit": TEXT}}
    form = load({"supplier": {"properties": {"name": TEXT}}, "rows": {"items": row}})
    assert [sense(field) for _, field in form.leaves()] == ["name company seller", "text item", "unit"]
    assert load({"demurrage": NUMBER}).fields["demurrage"].kind == "quantity"
    assert load({"demurrage": NUMBER, "currency": TEXT}).fields["demurrage"].kind == "money"


def test_only_one_field_of_the_header_takes_notes(load):
    form = load({"rows": {"items": {"properties": {"note": TEXT}}}, "remarks": TEXT, "notes": TEXT})
    assert [field.name for _, field in form.leaves() if "note" in field.roles] == ["remarks"]


def test_our_own_keys_outrank_what_is_inferred(load):
    hints = {"x-kind": "identifier", "x-roles": ["own"], "x-cues": {"vi": ["mã giá"]}}
    field = load({"price": {**TEXT, **hints}}).fields["price"]
    assert sense(field) == "identifier own"
    assert "mã giá" in field.cues


@pytest.mark.parametrize(
    ("name", "schema", "cues"),
    [
        ("vendorName", TEXT, {"vendor name", "vendor", "supplier", "nhà cung cấp"}),
        ("nha_cung_cap", TEXT, {"supplier", "nhà cung cấp"}),
        ("pickup_date", TEXT, {"pickup", "pick up"}),
        ("n", {**TEXT, "description": "Number of crates to send"}, {"crates", "crate"}),
        ("needsParking", {"type": "boolean"}, {"parking"}),
        ("gluten_free", {"type": "boolean"}, {"gluten free", "gluten-free"}),
    ],
)
def test_a_field_is_cued_by_its_words_and_their_synonyms(load, name, schema, cues):
    assert cues <= {cue.lower() for cue in load({name: schema}).fields[name].cues}


def test_the_forms_own_subject_never_says_yes(load):
    shared = {"type": "boolean", "description": "Whether the ride is shared"}
    cues = load({"shared_ride": shared}, title="Book a ride").fields["shared_ride"].cues
    assert "shared" in cues
    assert "ride" not in cues


@pytest.mark.parametrize(
    ("name", "values", "wording", "meant"),
    [
        ("fare", ["FirstClass", "second_class"], "first class", "FirstClass"),
        ("seats", ["1", "2"], "two", "2"),
        ("seats", [1, 3], "ba", 3),
        ("vat_rate", [5, 10], "10%", 10),
        ("is_furnished", ["True", "False"], "furnished", "True"),
        ("is_furnished", ["True", "False"], "not furnished", "False"),
        ("has_garden", ["yes", "no"], "without a garden", "no"),
    ],
)
def test_a_choice_is_cued_as_people_say_it(load, name, values, wording, meant):
    choices = load({name: {"enum": values}}).fields[name].choices
    assert [choice.value for choice in choices if wording in map(str.lower, choice.cues)] == [meant]


def test_a_type_answers_to_its_title_and_its_id():
    slip = Catalogue.load({"tool_loan": {"title": "BorrowingSlip", "properties": {"tool": TEXT}}})[
        "tool_loan"
    ]
    assert slip.names == ("Borrowing slip", "tool loan")


@pytest.mark.parametrize(("name", "cue"), [("đã_thanh_toán", "thanh toán"), ("cần_lắp_đặt", "lắp đặt")])
def test_a_vietnamese_flag_with_no_known_noun_is_cued_without_its_padding(load, name, cue):
    assert cue in load({name: {"type": "boolean"}}).fields[name].cues
