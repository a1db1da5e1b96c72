import pytest

from typewriter import Catalogue, SaveRefused, Typewriter


@pytest.mark.parametrize("locale", ["en_US", "vi_VN"])
@pytest.mark.parametrize(("form", "example"), [("time", "14:30"), ("date-time", "2026-08-03T14:30")])
def test_a_refused_time_is_shown_a_form_that_would_be_saved(form, example, locale):
    schema = {"type": "object", "properties": {"at": {"type": "string", "format": form}}}
    writer = Typewriter(catalogue=Catalogue.load({"visit": schema}))
    with pytest.raises(SaveRefused) as refusal:
        writer.validate_for_save({"at": "9:30am"}, doc_type="visit", locale=locale)
    assert example in refusal.value.issues[0].message
    assert writer.validate_for_save({"at": example}, doc_type="visit").payload == {"at": example}
