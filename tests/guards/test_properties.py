"""What holds of the guards whatever a model answers."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conversation.kit import flat
from tests.guards.kit import posted
from typewriter.models import Quote

# Each wording, with the numbers that it may be read as. No two share a number.
WORDINGS = {
    "1,500": {1500, Decimal("1.5")}, "$12.50": {Decimal("12.5")}, "9.500.000đ": {9_500_000}, "30%": {30},
    "1.125": {1125, Decimal("1.125")}, "7 kg": {7}, "three": {3}, "18.000đ/kg": {18_000}, "4 tấn": {4},
    "500k": set(), "2tr5": set(), "about 640": set(), "81-95": set(), "6 triệu": set(),
    "INV-0417": set(), "0004217": set(), "25 July 2026": set(), "03/04/2026": set(), "0912 345 678": set(),
    "Orla Timber": set(), "approved by Ines": set(), "in VND": set(), "ĐVT: nghìn đồng": set(),
    "off sick": set(), "not insured": set(), "Wednesday to Friday": set(), "van": set(),
    "1,750 KWD": {Decimal("1.75")},
}  # fmt: skip
TYPES = st.sampled_from(["payment_request", "purchase_order", "leave_request", "rental"])
LOCALES = st.sampled_from([None, "en_US", "vi_VN", "de_DE"])
NUMBERS = st.sampled_from([500, 500_000, 1500, 1.5, 12.5, 30, 7, 3, 2, 640, 81, 417, 4217, 25, 2026, 345, 6])
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.decimals() | st.dates() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@st.composite
def quotes(draw, text):
    """Any stretch of a text, as a string or with a hint."""
    start = draw(st.integers(0, len(text) - 1))
    words = text[start : start + draw(st.integers(1, 14))]
    return draw(st.sampled_from([words, Quote(words, start=start), Quote(words, value=True, index=0)]))


def answers(fields, leaves):
    def of(member):
        item = answers(member.fields, leaves) if member.fields else leaves
        return st.lists(item, max_size=3) if member.repeated or member.kind == "table" else item

    return st.fixed_dictionaries(
        {}, optional={"extra": leaves} | {name: of(one) for name, one in fields.items()}
    )


def drawn(data, doc_type):
    stated = data.draw(st.lists(st.sampled_from(sorted(WORDINGS)), min_size=1, max_size=5))
    text = "; ".join(stated)
    leaves = st.sampled_from(stated) | quotes(text) | NUMBERS | NUMBERS.map(str) | JUNK
    return stated, text, data.draw(answers(doc_type.fields, leaves))


@settings(max_examples=200)
@given(data=st.data(), type_id=TYPES, locale=LOCALES)
def test_only_declared_fields_and_stated_numbers_are_kept(guarded, catalogue, data, type_id, locale):
    stated, text, answer = drawn(data, catalogue[type_id])
    result = guarded(text, type_id, answer, locale=locale)
    for cell in result.cells:
        assert cell.is_draftable
        if type(cell.value) in (int, Decimal) and not cell.field.choices:
            assert any(cell.value in WORDINGS[wording] for wording in stated)
        assert not isinstance(cell.value, float)
    assert {cell.path for cell in result.cells} == set(result.sources) == set(flat(result.payload))
    assert all(text[source.start : source.end] == source.quote for source in result.sources.values())
    assert 0 <= result.confidence <= 1


@settings(max_examples=200)
@given(data=st.data(), type_id=TYPES, locale=LOCALES)
def test_coercing_a_draft_again_changes_nothing(guarded, catalogue, today, data, type_id, locale):
    _, text, answer = drawn(data, catalogue[type_id])
    payload = guarded(text, type_id, answer, locale=locale, language="en").payload
    assert posted(payload, catalogue[type_id], locale, today, "en").payload == payload


@given(data=st.data(), type_id=TYPES, locale=LOCALES)
def test_coercing_a_form_twice_equals_coercing_it_once(catalogue, today, data, type_id, locale):
    doc_type = catalogue[type_id]
    leaves = st.sampled_from([*WORDINGS, "VND", "USD", "kg", "€5", Decimal("1.125"), "", None]) | NUMBERS
    once = posted(data.draw(answers(doc_type.fields, leaves)), doc_type, locale, today, "en")
    twice = posted(once.payload, doc_type, locale, today, "en")
    assert (twice.payload, twice.unread) == (once.payload, once.unread)
