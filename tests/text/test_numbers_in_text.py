import pytest

from typewriter.text.text import Text


def found(text):
    return [f"{mention.form} {text[mention.start : mention.end]}" for mention in Text(text).mentions]


@pytest.mark.parametrize(
    "amount",
    [
        "42,000 VND", "9.500.000 đ", "50.000d", "US$2,500.00", "USD1,750", "Rs.500", "RM20", "1.299,90 €",
        "1 500 000 đ", "500k", "2tr5", "1 tỷ 200 triệu đồng", "2 triệu rưỡi", "2 tấn rưỡi", "$5 m", "600m",
        "khoảng 5tr", "about $1,200", "~500", "500+", "500 or so", "500-600", "5-7 triệu", "$50 - $80",
        "between 20 and 30", "100 đến 150", "-500", "30%", "10 per cent", "forty dollars", "năm triệu đồng",
    ],
)  # fmt: skip
def test_an_amount_is_one_mention_with_all_that_changes_it(amount):
    assert found(f"we agreed on {amount}, thanks") == [f"number {amount}"]


@pytest.mark.parametrize(
    "code",
    ["PO-118", "0004217", "51D-204.68", "A4", "5W30", "10x20cm", "12/HĐ-2026", "AWG24", "RS485", "1x2"],
)
def test_a_code_holds_no_number(code):
    assert found(f"see {code} first") == [f"code {code}"]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("12x40,000", ["number 12", "number 40,000"]),
        ("hinges x12", ["number 12"]),
        ("12 $4.50", ["number 12", "number $4.50"]),
        ("500kg", ["number 500"]),
        ("45m2", ["number 45"]),
        ("a 5-day trip", ["number 5"]),
        ("5 đồng hồ", ["number 5"]),
        ("12 PEN refills", ["number 12"]),
        ("180 cu yd", ["number 180"]),
        ("kho 2 500 xô", ["number 2", "number 500"]),
        ("20 tam 150.000", ["number 20", "number 150.000"]),
        ("cho chi Thanh Tam 15 bo", ["number 15"]),
        ("-500 bricks", ["number 500"]),
        ("bolts - 200 - 1,500", ["number 200", "number 1,500"]),
        ("change it from 500 to 600", ["number 500", "number 600"]),
        ("call +84 912 345 678", ["phone +84 912 345 678"]),
        ("to ap2@orla.example", ["email ap2@orla.example"]),
        ("two desks for Hai Phong", ["count_word two"]),
        ("bảo hành 2 năm", ["number 2"]),
    ],
)
def test_what_stands_beside_a_figure_is_not_swallowed(text, mentions):
    assert found(text) == mentions


@pytest.mark.parametrize(
    ("text", "per"),
    [("18.000đ/kg", "kg"), ("$4 a metre", "metre"), ("$4 per pallet", "pallet"), ("$4 a bargain", None)],
)
def test_a_price_knows_its_unit(text, per):
    assert Text(text).mentions[0].per == per


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("pay 5,000, sorry, 6,000 today", "pay 6,000 today"),
        ("20 boxes, actually 25 boxes of toner", "25 boxes of toner"),
        ("books say 36 but actually 33", "books say 36 but actually 33"),
        ("14 bags ( should be 15 )", "14 bags ( should be 15 )"),
        ("72 lon 27k", "72 lon 27k"),
        ("pay 500, no, 600", "pay 600"),
        ("pay 500 , no . 600", "pay 500 , no . 600"),
        ("code 0319004821 , no 0007754", "code 0319004821 , no 0007754"),
    ],
)
def test_only_a_real_correction_takes_a_figure_back(text, meant):
    assert " ".join(token.text for token in Text(text).corrections.applied()) == meant
