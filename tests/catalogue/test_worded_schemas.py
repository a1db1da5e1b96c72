"""A plain schema whose descriptions are questions, and whose names end in "from" and "to"."""

import json

import pytest

from typewriter import Catalogue

ASKED = {
    "day_from": "What is the first date of the stay?",
    "time_to": "What is the end time of the visit?",
    "person_name": "What is the name of the person who comes?",
}


@pytest.fixture
def fields(tmp_path):
    properties = {name: {"type": "string", "description": text} for name, text in ASKED.items()}
    (tmp_path / "visit.json").write_text(json.dumps({"type": "object", "properties": properties}))
    return Catalogue.load(tmp_path)["visit"].fields


def test_each_field_gets_its_kind_and_role(fields):
    assert [(one.kind, *one.roles) for one in fields.values()] == [
        ("date", "start"),
        ("time", "end"),
        ("name", "person"),
    ]


def test_no_field_takes_the_synonyms_of_another_kind(fields):
    assert ("origin" in fields["day_from"].cues, "passengers" in fields["person_name"].cues) == (False, False)
