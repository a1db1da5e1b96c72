import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typewriter.text.layout import Layout
from typewriter.text.layout.labels import sense_of
from typewriter.text.text import Text


def messages(text):
    return Layout(text, is_request=False).messages


def turns(text):
    return [
        (one.author and one.author.text, " ".join(line.text for line in one.prose if line.text))
        for one in messages(text)
    ]


def cells(text):
    (grid,) = (grid for one in messages(text) for grid in one.grids)
    return [[cell and cell.text for cell in row.cells] for row in grid.rows]


def sums(text):
    whole = Text.laid_out(text, 0)
    return {
        sense: one.found.value.text for sense, one in whole.page_of(whole.layout.messages[0]).sums.items()
    }


@pytest.mark.parametrize(
    "log",
    [
        "[03/05/2026, 09:14:02] Ana Holt: 40 boxes?\n[03/05/2026, 09:20:45] Tom Reyes: make it 60",
        "3/5/26, 9:14 am - Ana Holt: 40 boxes?\n3/5/26, 9:20 am - Tom Reyes: make it 60",
        "[09:14, 03/05/2026] Ana Holt: 40 boxes?\n[09:20, 03/05/2026] Tom Reyes: make it 60",
        "09:14 Ana Holt: 40 boxes?\n09:15 Tom Reyes: image omitted\n09:20 Tom Reyes: make it 60",
        "Ana Holt  9:14 AM\n40 boxes?\n\nTom Reyes  9:20 AM\nmake it 60",
        "[Yesterday 2:31 PM] Ana Holt\n40 boxes?\n[Yesterday 2:33 PM] Tom Reyes\nmake it 60\nSeen",
        "Ana Holt, [3 May 2026 at 06:52:10]:\n40 boxes?\n\nTom Reyes, [3 May 2026 at 06:53:41]:\nmake it 60",
        "Ana Holt đã gửi\n40 boxes?\nTom Reyes đã gửi\nmake it 60\nĐã xem",
    ],
)
def test_a_chat_is_parted_into_turns_without_its_times(log):
    assert turns(log) == [("Ana Holt", "40 boxes?"), ("Tom Reyes", "make it 60")]


@pytest.mark.parametrize(
    "quoting",
    [
        "On Tue, 5 May 2026 at 16:04, Ana Holt <ana@holt.example> wrote:\n> 40 boxes?",
        "On 5 May 2026, at 4:04 pm, Ana Holt <ana@holt.example>\nwrote:\n\n40 boxes?",
        "-----Original Message-----\nFrom: Ana Holt <ana@holt.example>\nSent: 5 May 2026\n"
        "Subject: Boxes\n\n40 boxes?",
        "Vào Th 3, 5 thg 5, 2026 vào lúc 14:05 Ana Holt <ana@holt.example> đã viết:\n\n> 40 boxes?",
        "Từ: Ana Holt <ana@holt.example>\nNgày: 05/05/2026 08:30\nChủ đề: Thùng\n\n40 boxes?",
    ],
)
def test_a_quoted_mail_is_the_older_message(quoting):
    mail = f"Make it 60.\n\nRegards,\nTom Reyes\nBrill Ltd\n\nThis email is confidential.\n\n{quoting}"
    assert turns(mail) == [("Ana Holt", "40 boxes?"), (None, "Make it 60.")]
    assert [line.text for line in messages(mail)[1].signature] == ["Regards,", "Tom Reyes", "Brill Ltd"]


def test_a_form_whose_labels_recur_is_no_chat():
    page = "Seller: Brill Ltd\nAddress: 4 Mill Road\nTax code: 77\n"
    page += "Buyer: Holt Ltd\nAddress: 9 Quay\nTax code: 88"
    assert [one.medium for one in messages(page)] == ["page"]


ROWS = [["Bolt M8 x 40", "200", "0.35"], ["Hinge, brass", "12", "4.10"]]


@pytest.mark.parametrize(
    "table",
    [
        "Item\tQty\tPrice\nBolt M8 x 40\t200\t0.35\nHinge, brass\t12\t4.10\n\tTotal\t119.20",
        "| Item | Qty | Price |\n|---|--:|--:|\n| Bolt M8 x 40 | 200 | 0.35 |\n| Hinge, brass | 12 | 4.10 |",
        'May order,,\nItem,Qty,Price\nBolt M8 x 40,200,0.35\n"Hinge, brass",12,4.10\n,,\nTotal,,119.20',
        "Item;Qty;Price\r\nBolt M8 x 40;200;0.35\r\nHinge, brass;12;4.10\r\n",
        "Item            Qty   Price\nBolt M8 x 40    200    0.35\nHinge, brass     12    4.10\n"
        "    VAT 20%     23.84",
        "Item Qty Price\nBolt M8 x 40 200 0.35\nHinge, brass 12 4.10\nSubtotal 119.20",
        "Bolt M8 x 40 ........ 200 ...... 0.35\nHinge, brass ........ 12 ....... 4.10",
    ],
)
def test_a_table_is_found_however_its_cells_are_parted(table):
    assert cells(table) == ROWS


def test_the_commas_between_cells_are_in_no_number():
    text = Text.laid_out("Item,Qty,Price\nBolt,450,200\nNut,1,500", 0)
    assert [one.wording for one in text.mentions] == ["450", "200", "1", "500"]


@pytest.mark.parametrize(
    ("label", "sense"),
    [
        ("Total sales (excluding GST)", "subtotal"),
        ("Total incl. VAT", "gross"),
        ("Total VAT", "tax"),
        ("Total items", "other"),
        ("Change due", "change"),
        ("Cộng tiền hàng (Total amount)", "subtotal"),
        ("Còn phải thanh toán", "due"),
        ("So du", "balance"),
    ],
)
def test_a_label_says_what_an_amount_is(label, sense):
    assert sense_of(label, "sums") == sense


def test_arithmetic_tells_the_total_from_what_was_paid_and_what_is_left():
    page = "INVOICE\nSubtotal  1,000.00\nVAT 20%  200.00\nTotal  1,200.00\n"
    page += "Paid 3 May  500.00\nBalance due  700.00"
    assert sums(page) == {"subtotal": "1,000.00", "tax": "200.00", "total": "1,200.00", "due": "700.00"}


def test_a_till_s_total_is_the_cash_less_the_change():
    page = "CORNER SHOP\nTOTAL 14.38\nROUNDING 0.02\nNETT 14.40\nCASH 20.00\nCHANGE 5.60"
    assert sums(page)["total"] == "14.40"


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
def test_a_wrapped_line_reads_on(ending):
    request = "A quotation for Nordkapp Workwear AB for 750 aprons at EUR 3.40 each, valid until 4 September"
    text = Text.laid_out(ending.join(textwrap.wrap(request, 54)))
    assert [token.text for token in text.tokens] == [token.text for token in Text(request).tokens]


def test_the_rows_of_a_list_are_not_joined():
    rows = "400 soft-close hinges in brushed nickel at £4.10 each\n"
    rows += "120 drawer runners 450mm full extension at £7.25 each"
    assert Text.laid_out(rows).string == rows


PIECES = [
    *(
        "From: a@b.example",
        "Subject: x",
        "> ",
        "On 3 May, Ana wrote:",
        "[09:14] Ana: ",
        "Thanks,",
        "--",
        "Item",
        "Qty",
    ),
    *(
        "Price",
        "Total",
        "12",
        "4.10",
        "1.500",
        "20%",
        "3/5/2026",
        "Brill Ltd",
        "SD 5,000",
        "(",
        ")",
        ":",
        '"',
        "....",
    ),
    *("\n", "\n", "\n", "\r\n", "\f", "\t", "|", ",", ";", " ", "   ", "ế", "e\u0302\u0301"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.booleans())
def test_laying_out_moves_and_changes_no_letter_or_digit(text, is_request):
    plain = Layout(text, is_request=is_request).string
    assert len(plain) == len(text)
    assert all(new == old or new.isspace() for old, new in zip(text, plain, strict=True))
    assert list(filter(str.isdigit, plain)) == list(filter(str.isdigit, text))


ANY_ROW = st.tuples(
    st.sampled_from(["Oak strip", "Hinge 40 mm", "Thép tấm", "A4 paper"]),
    st.integers(1, 9_999).map(str),
    st.integers(1, 10**8).map(lambda cents: f"{cents // 100:,}.{cents % 100:02}"),
)


@given(
    st.lists(ANY_ROW.map(list), min_size=2, max_size=6), st.sampled_from(["{}\t", "{} | ", "{:16}", "{};"])
)
def test_a_table_has_the_same_cells_however_they_are_parted(rows, cell):
    lines = (["Description", "Qty", "Unit price"], *rows)
    assert cells("\n".join("".join(map(cell.format, line[:-1])) + line[-1] for line in lines)) == rows
