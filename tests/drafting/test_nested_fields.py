from pydantic import BaseModel

from typewriter import Catalogue, Typewriter
from typewriter.testing import ScriptedModel


class Person(BaseModel):
    name: str
    phone: str | None = None


class Visit(BaseModel):
    guest: Person
    host: Person


CATALOGUE = Catalogue.load(Visit)
TEXT = "Visit. Host: Ken Ito. Guest: Maria Lopez."
RIGHT = {"host": {"name": "Ken Ito"}, "guest": {"name": "Maria Lopez"}}


def test_a_groups_name_says_whose_name_follows():
    assert Typewriter(catalogue=CATALOGUE).draft(TEXT, doc_type="visit").payload == RIGHT


def test_the_check_catches_two_groups_swapped():
    check = Typewriter(catalogue=CATALOGUE).check_draft
    assert check(TEXT, RIGHT, doc_type="visit").kept
    assert (
        check(TEXT, {"host": RIGHT["guest"], "guest": RIGHT["host"]}, doc_type="visit").shortfall == "facts"
    )


def test_a_message_tells_apart_fields_with_one_label():
    writer = Typewriter(model=ScriptedModel(doc_type="visit", payload={}), catalogue=CATALOGUE)
    assert "Still missing: guest name, host name." in writer.draft("A visit").message
