import pytest
from pydantic import BaseModel

from typewriter import Catalogue, Typewriter


class KennelBooking(BaseModel):
    owner: str
    allergies: list[str] = []
    vaccinated: bool | None = None


WRITER = Typewriter(catalogue=Catalogue.load(KennelBooking))
TEXT = "Kennel booking, owner Dana Whitlock, not vaccinated. Allergies: chicken, wheat and soy"
RIGHT = {"owner": "Dana Whitlock", "vaccinated": False, "allergies": ["chicken", "wheat", "soy"]}


def check(text, payload):
    return WRITER.check_draft(text, payload, doc_type="kennel_booking")


@pytest.mark.parametrize(
    "ending", ["", ", thanks", ". Biscuit is friendly", ", and he barks at the other dogs"]
)
def test_a_whole_payload_is_kept(ending):
    assert check(TEXT + ending, RIGHT).kept


@pytest.mark.parametrize(
    "change",
    [
        {"owner": "Dana"},
        {"vaccinated": None},
        {"allergies": ["chicken"]},
        {"allergies": ["chicken", "wheat"]},
    ],
)
def test_half_a_name_an_unanswered_flag_and_a_short_list_fall_short(change):
    result = check(TEXT, RIGHT | change)
    assert (result.shortfall, result.lacking) == ("coverage", tuple(f"/{name}" for name in change))
