import copy
import pickle
from datetime import date, datetime
from decimal import Decimal, localcontext
from types import MappingProxyType

import pytest
from pydantic import BaseModel, field_validator, model_validator

from tests.saving.kit import LINE, SOUND, TEXT, line, reasons, record, refusal, save, show
from typewriter import Catalogue, InputTooLarge, UnknownDocType, UnknownLocale

PAY, ORDER = "payment_request", "purchase_order"

# The type, what differs from its sound payload, and every reason.
CASES = [
    (PAY, {"payee": "  "}, ["missing /payee"]),
    (PAY, {"payee": "\u200b\u3164"}, ["missing /payee"]),
    (PAY, {"payee": None}, ["missing /payee"]),
    (PAY, {"payee": ["Orla"]}, ["wrong_shape /payee"]),
    (PAY, {"payee": "Orla \ud83d"}, ["wrong_shape /payee"]),
    (PAY, {"amount": "500k"}, ["magnitude /amount"]),
    (PAY, {"amount": "100-200"}, ["range /amount"]),
    (PAY, {"amount": "30%"}, ["wrong_mark /amount"]),
    (PAY, {"amount": "$20"}, ["wrong_mark /amount"]),
    *((PAY, {"amount": junk}, ["not_a_number /amount"]) for junk in (True, float("nan"), float("inf"), [1])),
    (PAY, {"amount": Decimal("sNaN")}, ["not_a_number /amount"]),
    (PAY, {"amount": 10**40}, ["not_a_number /amount"]),
    (PAY, {"amount": -5}, ["out_of_range /amount"]),
    (PAY, {"amount": 0}, ["out_of_range /amount"]),
    (PAY, {"amount": 1.5}, ["too_precise /amount"]),
    (PAY, {"amount": Decimal("1500.00")}, []),
    (PAY, {"amount": 0.1 + 0.2, "currency": "USD"}, ["too_precise /amount"]),
    (PAY, {"amount": 1.125, "currency": "KWD"}, []),
    (PAY, {"amount": "1.125"}, []),
    (PAY, {"amount": "1.125", "currency": "USD"}, ["ambiguous /amount"]),
    (PAY, {"currency": "XYZ"}, ["not_a_currency /currency"]),
    (PAY, {"due_date": "03/04/2026"}, ["ambiguous /due_date"]),
    (PAY, {"due_date": "soon"}, ["not_a_date /due_date"]),
    (PAY, {"due_date": 0.5, "currency": 0.5}, ["not_a_date /due_date", "wrong_shape /currency"]),
    (PAY, {"due_date": 20260803}, ["not_a_date /due_date"]),
    (PAY, {"approved_by": "Minh"}, ["human_only /approved_by"]),
    (PAY, {"approved_by": ""}, []),
    (PAY, {"a/b": None}, ["undeclared /a~1b"]),
    (PAY, {7: 1, "payee": ""}, ["missing /payee", "undeclared"]),
    (ORDER, {"deposit_pct": "140%"}, ["out_of_range /deposit_pct"]),
    (ORDER, {"lines": []}, ["missing /lines"]),
    (ORDER, {"lines": "two"}, ["wrong_shape /lines"]),
    (ORDER, {"lines": LINE}, ["wrong_shape /lines"]),
    (ORDER, {"lines": [None, LINE, 5]}, ["wrong_shape /lines/0", "wrong_shape /lines/2"]),
    (ORDER, {"lines": [LINE, {"unit": ""}]}, [f"missing /lines/1/{name}" for name in LINE if name != "unit"]),
    (ORDER, line(bank="x"), ["undeclared /lines/0/bank"]),
    (ORDER, line(unit=""), []),
    (ORDER, line(unit_price=0.0125), []),
    (ORDER, line(quantity="1.125"), ["ambiguous /lines/0/quantity"]),
    (ORDER, line(quantity=1.125), []),
    (ORDER, line(unit="tấn", unit_price="18/kg"), ["per_unit /lines/0/unit_price"]),
    ("business_trip_request", {"budget": "500 USD"}, ["missing /currency"]),
    ("business_trip_request", {"budget": "500"}, []),
    ("leave_request", {"leave_type": "gardening"}, ["not_a_choice /leave_type"]),
    ("booking", {"guest": "M"}, ["out_of_range /guest"]),
    ("booking", {"guest": "M" * 21}, ["out_of_range /guest"]),
    ("booking", {"code": "ab-1", "email": "nobody"}, ["out_of_range /code", "out_of_range /email"]),
    ("booking", {"nights": "2.5"}, ["not_an_integer /nights"]),
    ("booking", {"nights": 30}, ["out_of_range /nights"]),
    ("booking", {"hours": 1.3}, ["out_of_range /hours"]),
    ("booking", {"hours": 1.75}, []),
    ("booking", {"stars": 2}, ["not_a_choice /stars"]),
    ("booking", {"address": {"street": "Elm"}}, ["missing /address/city"]),
    ("booking", {"address": {"city": "Huế", "zip": 1}}, ["undeclared /address/zip"]),
    ("booking", {"address": {"city": ""}, "tags": [""], "meals": []}, []),
    ("booking", {"tags": ["a", "a"]}, ["out_of_range /tags"]),
    ("booking", {"tags": list("abcd")}, ["out_of_range /tags"]),
    ("booking", {"ages": ["", {}, -1]}, ["out_of_range /ages/2", "wrong_shape /ages/1"]),
    ("booking", {"meals": [{"dish": ""}]}, ["missing /meals/0"]),
    ("booking", {"meals": [{"sides": [{"grams": "2k"}]}]}, ["magnitude /meals/0/sides/0/grams"]),
    ("booking", {"cars": [{"plate": "51D", "checked_by": "Lan"}]}, ["human_only /cars/0/checked_by"]),
]


@pytest.mark.parametrize(("doc_type", "changes", "expected"), CASES)
def test_the_reasons(doc_type, changes, expected):
    assert reasons(SOUND[doc_type] | changes, doc_type) == expected


@pytest.mark.parametrize(("doc_type", "changes", "expected"), [case for case in CASES if case[2]])
def test_each_reason_is_told_in_both_languages(doc_type, changes, expected):
    english = refusal(SOUND[doc_type] | changes, doc_type).issues
    vietnamese = show(SOUND[doc_type] | changes, doc_type, locale="vi").issues
    assert {issue.message for issue in english}.isdisjoint(issue.message for issue in vietnamese)


def test_every_reason_comes_at_once():
    form = {"currency": "VND", "deposit_pct": "140", "approved_by": "x", "id": 1, **line(quantity="2k")}
    assert reasons(form, ORDER, digest=None) == [
        "changed",
        "human_only /approved_by",
        "magnitude /lines/0/quantity",
        "missing /supplier",
        "out_of_range /deposit_pct",
        "undeclared /id",
    ]


def test_a_form_of_strings_is_typed_and_left_as_it_was():
    form = {"guest": "Mina", "nights": "2", "stars": "4", "breakfast": "false", "arrival": "3 August"}
    form |= {"deposit": "about 500k", "ages": ["7", " ", "9"], "guest_id": "G-1", "email": ""}
    before = copy.deepcopy(form)
    assert save(MappingProxyType(form), "booking").payload == {
        "guest": "Mina",
        "nights": 2,
        "stars": 4,
        "breakfast": False,
        "arrival": date(2026, 8, 3),
        "deposit": "about 500k",
        "ages": [7, 9],
        "guest_id": "G-1",
    }
    assert form == before


@pytest.mark.parametrize("locale", [None, "vi_VN", "en_US", "de_DE"])
@pytest.mark.parametrize("number", [1.125, Decimal("1.125")])
def test_a_number_is_never_read_again_as_text(number, locale):
    saved = save(SOUND[ORDER] | line(quantity=number), ORDER, locale=locale)
    assert saved.payload["lines"][0]["quantity"] == Decimal("1.125")


def test_a_two_way_number_passes_once_it_was_previewed():
    form = SOUND[ORDER] | line(quantity="1.125")
    assert {one.value for one in refusal(form, ORDER).issues[0].suggestions} == {1125, Decimal("1.125")}
    assert save(form, ORDER, digest=show(form, ORDER).digest).payload["lines"][0]["quantity"] == 1125


def test_money_may_be_negative_where_its_schema_allows():
    count = {"book_balance": 100, "counted_amount": 90, "difference": -10, "currency": "USD"}
    assert not [one for one in reasons(count, "cash_count_sheet") if not one.startswith("missing")]


@pytest.mark.parametrize("payload", [None, [], "text", 5, True])
def test_what_is_no_mapping_is_refused(payload):
    assert reasons(payload, PAY) == ["wrong_shape"]


def test_an_empty_document_is_refused_though_nothing_is_required():
    assert reasons({"text": ""}, "memo", catalogue=Catalogue.load({"memo": record(text=TEXT)})) == ["missing"]


def test_a_pattern_may_name_unicode_classes():
    catalogue = Catalogue.load({"memo": record(to={"type": "string", "pattern": r"^\p{L}+$"})})
    assert reasons({"to": "Huế"}, "memo", catalogue=catalogue) == []
    assert reasons({"to": "H2"}, "memo", catalogue=catalogue) == ["out_of_range /to"]


def test_the_callers_own_mistakes_raise():
    with pytest.raises(TypeError, match="doc_type="):
        save(SOUND[PAY])
    with pytest.raises(UnknownDocType):
        save(SOUND[PAY], "no_such_type")
    with pytest.raises(UnknownLocale):
        save(SOUND[PAY], PAY, locale="xx_XX")


class Hire(BaseModel):
    driver: str
    seats: int
    adults: int = 1

    @field_validator("driver")
    @classmethod
    def _known(cls, name):
        if {"Lan": False, "Bao": True}[name]:
            raise ValueError("is banned")
        return name

    @model_validator(mode="after")
    def _fits(self):
        if self.adults > self.seats:
            raise ValueError("too few seats")
        return self


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"driver": "Bao"}, "/driver", "is banned"),
        ({"adults": 9}, "", "too few seats"),
        ({"driver": "Who"}, "", "KeyError"),
        ({"seats": "2k"}, "/seats", "shorthand"),
    ],
)
def test_a_classs_own_validators_run(changes, path, words):
    sound, catalogue = {"driver": "Lan", "seats": "4"}, Catalogue.load(Hire)
    assert save(sound, "hire", catalogue).payload == {"driver": "Lan", "seats": 4}
    [issue] = refusal(sound | changes, "hire", catalogue=catalogue).issues
    assert issue.path == path
    assert words in issue.message


def test_a_moment_keeps_its_time_unless_the_field_is_a_date():
    fields = {name: {"type": "string", "format": name} for name in ("date", "date-time")}
    moment = datetime(2026, 8, 3, 14, 30)
    saved = save(dict.fromkeys(fields, moment), "visit", Catalogue.load({"visit": record(**fields)}))
    assert saved.payload == {"date": date(2026, 8, 3), "date-time": "2026-08-03T14:30:00"}


@pytest.mark.parametrize(
    ("form", "sound", "unsound"),
    [
        ("time", ["00:00", "14:30:05.25", "14:30:00+07:00"], ["soon", "7 pm", "25:00", "14", "2026-08-03"]),
        (
            "date-time",
            ["2026-08-03T14:30", "2026-08-03T14:30:00Z"],
            ["Friday at 3", "2026-08-03", "2026-02-30T10:00", "03/04/2026 10:00"],
        ),
    ],
)
def test_a_time_or_a_moment_must_be_one(form, sound, unsound):
    catalogue = Catalogue.load({"visit": record(at={"type": "string", "format": form})})
    verdicts = [reasons({"at": text}, "visit", catalogue=catalogue) for text in sound + unsound]
    assert verdicts == [[]] * len(sound) + [["out_of_range /at"]] * len(unsound)


def nested(depth, width=1):
    value = "x"
    for _ in range(depth):
        value = [value] * width
    return value


def looped():
    value = {}
    value["again"] = value
    return value


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"lines": [LINE] * 2001}, "too_large /lines"),
        ({"note": nested(32)}, "too_large /note"),
        ({"note": nested(5000)}, "too_large /note"),
        ({"note": looped()}, "too_large /note"),
        ({"note": nested(30, width=2)}, "too_large"),
        ({"note": "x" * 1_000_001}, "too_large"),
    ],
)
def test_past_a_limit_the_refusal_is_also_input_too_large(changes, expected):
    payload = SOUND[ORDER] | changes
    assert isinstance(refusal(payload, ORDER), InputTooLarge)
    assert reasons(payload, ORDER) == [expected]
    assert [issue.code for issue in show(payload, ORDER).issues] == ["too_large"]


def test_at_a_limit_nothing_is_too_large():
    assert reasons(SOUND[ORDER] | {"lines": [LINE] * 2000, "note": nested(31)}, ORDER) == [
        "wrong_shape /note"
    ]


def test_the_hosts_decimal_precision_changes_nothing():
    payload = SOUND[ORDER] | line(quantity=123_456_789) | {"total": Decimal("154320986.25")}
    expected = show(payload, ORDER)
    with localcontext(prec=3):
        assert show(payload, ORDER) == expected
    assert not expected.issues


def test_a_refusal_pickles_and_quotes_no_value():
    refused = refusal(SOUND[PAY] | {"amount": "secret 5k"}, PAY)
    assert "at /amount" in str(refused)
    assert "secret" not in str(refused) + repr(refused) + repr(refused.issues)
    assert pickle.loads(pickle.dumps(refused)).issues == refused.issues
