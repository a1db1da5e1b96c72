"""Dates in running text, among things that only look like dates.

A mention is marked `[words=meaning]`. The meaning is a day (of 2026, unless it says otherwise), `?` for a
date that the reader refuses, `period` or `time`. Today is Wednesday 15 July 2026.
"""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typewriter.values.dates.find import find_dates
from typewriter.values.dates.read import read_date_in
from typewriter.values.mention import Form

ENGLISH = """
Payment request to Orla Timber, due [31 August=08-31], invoice 0004217
Deliver by [Friday=07-17] please
Going out [tomoz=07-16], counted [this arvo=07-15], stock trf [2day=07-15] for the 2 day course
Delivered to the condo [ytd=07-14], sales ytd, spent 4,000 ytd, YTD
Invoice dated [15.08=08-15] for toner, balance due 15.01, out till 3.30
Dated [May first=05-01] rig up, in June first check the stock
Pay by the [twentieth=07-20], and take the first
From the [second of May=05-02] to the [twentieth=05-20]
Off [sat 18th=07-18] ok, [Monday=07-20] 5th floor, in [saturday=07-18] 6 till 12
Away between the [29th=07-29] to the [16th of Aug=08-16]
From the [11th of August=08-11] to the [14th=08-14] no sorry the [15th of August=08-15]
Sent on [18th inst=07-18], ETD [25/11=11-25] deposit paid
Leaves [2:45p=time], weighed at [half 9=time], time [10.35 hrs=time], at [ten past four=time]
Worked 7.50 hrs, pay half 10 days later, [10:30=time] a truck came
Deliver on the [21st=07-21], gate 4
Deliver on the [3rd of September=09-03] to the 2nd floor
Invoice dated [2026-06-30=06-30] for $1,200.50
Invoice dated [30.06.2026=06-30] 1,200 EUR
Invoice dated [30/06/26=06-30], net 30
Received [07-Oct-2026=10-07] 12 boxes
Received [5 Aug=08-05] 26 boxes
Received [Aug 5=08-05] 2000 boxes
Received [5 August=08-05] 2000 bricks
Paid on [5 August=08-05], 2000 USD
Paid on [August 5, 2026=08-05]. 12 boxes came.
Paid on [Aug. 5th=08-05]
Paid on [5Aug=08-05]
Paid on [05AUG2026=08-05]
Paid on [05Aug26=08-05]
Logged at [2026-08-05=08-05]T[14:30:00=time]
Paid on [Monday, 20 July=07-20]
Paid on [Monday 21 July=?]
Paid [yesterday=07-14], receipt to follow [tomorrow=07-16]
It is due the [day after tomorrow=07-17]
Valid until [end of this month=07-31]
Valid until [end of August=08-31]
Needed [in 2 weeks=07-29]
Needed [within 10 days=07-25]
Bought [3 days ago=07-12]
Needed [next week=?]
Needed [mid-August=?]
Needed [in 5 working days=?]
Needed [next Monday=07-20]
Needed [next Friday=?]
Needed [Friday next week=07-24]
Off from [7=09-07] to [10 September=09-10]
Off [7=09-07]-[10 Sept=09-10]
Off [Sept 7=09-07]-[10=09-10]
Off [Sept 7=2027-09-07]–[10, 2027=2027-09-10]
Off from [March 12th=03-12] until the [16th=03-16]
Off from [28 December=12-28] to [3 January 2027=2027-01-03]
Off from [30=?] to [2 August=08-02]
Off [Monday=07-20] to [Wednesday=07-22]
Off [20/7=07-20] - [24/7=07-24]
Off on [3=08-03] and [4 August=08-04]
Off from [03/08/2026=?] to [05/08/2026=?]
Off from [03/08/2026=?] to [25/08/2026=08-25]
Off sick from [today=07-15]
Take 3 days from [today=07-15]
Payable [30 days from today=08-14]
One bicycle on [May 30th=05-30]
paid on [2 may=05-02] cash
Lease from [1 August=08-01] to [31 March=2027-03-31]
Rent for [June 2026=period], due [15 July=07-15]
Audit fee for [Q2 2026=period]
Subscription [06/2026=period]
Pick-up at [10:30 am=time] on the [9th of this month=07-09]
Meeting at [7 pm=time] [tomorrow=07-16]
Overtime [18:00=time]-[21:30=time] on [22 July=07-22]
Date: [14/07/2026=07-14]
Taxi [12 July=07-12] $18, lunch [13 July=07-13] $22
Counted by Thu on [14 July=07-14]
Meet on [Thu 6 Aug=08-06]
Off for 20 days beginning [September 8=09-08]
Meet on [Sat=07-18]
[Today=07-15]'s takings were 900
Order 20 lengths of 1/2 inch pipe and 3/4" valves
Order 5 sheets of 3/4 plywood
Order 1 1/2 tons of sand
Take 1/2 day off
Pay 1/3 upfront and 2/3 on delivery
Pay 1/2 now, the rest later
A 50/50 split, 24/7 support
Terms 2/10 net 30
Instalment 2/12
Invoice 12/07-0418 and INV-2026-07-15 and PO 2026/07/118
Invoice no. 15/08
Contract 12/2026/HDMB
Deliver to 12/5 Nguyen Trai Street
Deliver to 14 May Street
Deliver to 221 March Road, flat 3/2
Truck 51D-204.68 and trailer 29C-12.05
Call 0903.12.05.26 or 020-12-05
Version 2.10.24 of the software
Tyres 205/55 R16, screws 8-32
Price 12.05 each, or 10.12 in bulk
The 5 may be damaged
Pay April Jones and June Carter $40
Order from Sun Valley Foods and Friday Ltd
Payment within 30 days of delivery
Rent is paid every Monday
The 3rd floor needs a second desk
A 12 month warranty and 30 days credit
Mix at a ratio 1:20
Order 10-12 boxes
Server 10.1.12.26
"""

VIETNAMESE = """
Nghỉ [28=07-28] với [29/7=07-29], nghỉ [21=08-21] vs [22/8=08-22]
Làm phiếu [bữa ni=07-15] luôn, [chiều ni=07-15] giao, [mai=07-16] chú ký
Hẹn [12 tây=07-12] trả, giao 12 Tây Sơn, 12 tay áo
Hạn [20.8=08-20], mua que han 3.2 giá rẻ
Giao ngày [hai mươi tháng mười=10-20], từ [mùng một tháng chín=09-01], tới [mùng năm tháng tới=08-05]
Ăn ngày hai bữa, 2 sep thong nhat roi
Lúc [1 rưỡi=time], [7 rưỡi sáng=time], [sáng mai=07-16] [6h=time]
Lập phiếu thu 4.500.000đ ngày [12/6=06-12], lý do thu nợ [tháng 5=period]
Giao trước [25/8=08-25] người nhận là anh Tư
Giao ngày [5 tháng 8 năm 2026=08-05] tại kho
giao ngay [5 thang 8=08-05] nhe
Giao [ngày mai=07-16] cho chị Mai
giao [mai=07-16] nhé
[Mai=07-16] em nghỉ
Giao [thứ sáu tuần sau=07-24]
Giao [thứ 6=07-17] nhé
Giao [thứ 6 tuần này=07-17]
Giao [chủ nhật=07-19]
Hạn [cuối tháng=07-31]
Hạn [cuối tháng 8=08-31]
Hạn [cuối tháng sau=08-31]
Hạn ngày [10 tháng sau=08-10]
Hạn [10 ngày nữa=07-25]
Thanh toán [trong 30 ngày=08-14]
Giao [đầu tháng 9=?]
Giao [tuần sau=?]
Giao ngày [15/8 âm lịch=?]
Giao ngày [20=07-20] nhé
Nghỉ từ [27/7=07-27] đến [29/7=07-29]
Nghỉ từ [3=08-03] đến [5/8=08-05]
Nghỉ từ ngày [3=08-03] đến ngày [5 tháng 8=08-05]
Nghỉ [3=08-03]-[5/8=08-05]
Nghỉ 3 ngày từ [10/8=08-10]
Nghỉ 2 ngày [20=07-20] và [21/7=07-21]
Nghỉ từ [28/12=12-28] đến [3/1/2027=2027-01-03]
Nghỉ thai sản từ [1/9=09-01] đến [28/2=2027-02-28]
Hoá đơn số 0006125 ngày [02.07.2026=07-02]
Hoá đơn ngày [2-7-2026=07-02], 9.900.000đ
Ngày [30/6=06-30] 500.000đ tiền điện
Tiền điện [tháng 6/2026=period]
Tiền điện [T6/2026=period]
Báo cáo [quý II/2026=period]
Họp lúc [8h30=time] [sáng mai=07-16]
Tăng ca từ [18h=time] đến [21h=time] [hôm qua=07-14]
Kiểm kê [hôm nay=07-15], 12 thùng
Ngày [31/6=?] giao hàng
Ống 1/2 và van 3/4
Đá 1/2 lấy 5 khối
Nghỉ 1/2 ngày
Thanh toán đợt 2/3
Thanh toán đợt thứ hai
Cọc 1/3 giá trị hợp đồng
Giao tại 12/5 Nguyễn Trãi, Q1
Giao đến 25/3 Lê Lợi
Địa chỉ: 45/2 Trần Hưng Đạo
Giao ở hẻm 12/3
Kho ở đường 3/2, quận 10
Kho ở đường 30 tháng 4
Hợp đồng số 12/2026/HĐMB
Quyết định 15/7/QĐ-GĐ
Xe 51D-204.68 và 29H1-123.45
Chi cho chị Mai 2 triệu
Chi cho Công ty Sao Mai
Phiếu thu 2 triệu của anh Ba
phieu thu 5 trieu cua anh nam
Mua một bộ bàn ghế
Bảo hành 12 tháng, công nợ 30 ngày
Thuê 6 tháng 5 triệu
Tiền công 1 ngày 300k
Thanh toán 30 ngày sau khi giao
Thuê xe trong 3 ngày
mua 2 may cham cong
Giá giữ tới [hết tháng 7=07-31]
Nghỉ từ [20=07-20] đến hết [24/7=07-24]
giao [22/7=07-22] goi chu Bay
Ngày chi: [15/07=07-15]
[10h=time] [mai=07-16] shipper ghé lấy
Trả 1/2 trước
Soạn báo giá cho cô Thu rồi in
Lập phiếu thu ngày [14/7/2026=07-14]
phiếu thu [14/7=07-14] của chị Thu ngày [3 tháng 8=08-03]
thue 12 thang tu [1/6=06-01]
xin nghỉ tang 03 ngày kể từ [hôm nay=07-15]
Giao trước [thứ bảy=07-18]
Chuyển khoản trước [thứ hai tuần sau=07-20]
Nghỉ từ [thứ hai=07-20] tới [thứ sáu=07-24]
Nghỉ từ [thứ năm=07-16] tới hết [thứ bảy=07-18]
Giao [thứ sáu tới=07-17]
Làm phiếu thu ngày [5 May=05-05]
di [22/8=08-22] ve [24/8=08-24]
Thuê bảo vệ 24/7
Gói 500g, hộp 20g
"""

_MARK = re.compile(r"\[([^=\]]+)=([^\]]+)\]")
_SENTENCES = [
    (line, language)
    for language, block in (("en", ENGLISH), ("vi", VIETNAMESE))
    for line in block.strip().splitlines()
]


def _meaning(mention, language, today):
    if mention.form is not Form.DATE:
        return mention.form.value
    day = read_date_in(mention.wording, today, language=language).value
    return day.isoformat().removeprefix("2026-") if day else "?"


@pytest.mark.parametrize(("marked", "language"), _SENTENCES)
def test_a_sentence_has_just_the_marked_mentions(marked, language, today):
    text = _MARK.sub(r"\1", marked)
    found = [(text[each.start : each.end], _meaning(each, language, today)) for each in find_dates(text)]
    assert found == _MARK.findall(marked)


_PARTS = sorted({part for line, _ in _SENTENCES for part in re.findall(r"\w+|\W", _MARK.sub(r"\1", line))})


@given(st.lists(st.sampled_from(_PARTS) | st.sampled_from([" ", "/", "-", " to ", "5", "12"])).map("".join))
def test_mentions_are_in_order_and_never_overlap(text):
    found = find_dates(text)
    assert all(text[each.start : each.end] == each.verbatim != "" for each in found)
    assert all(left.end <= right.start for left, right in pairwise(found))


@pytest.mark.parametrize(("unit", "each"), [("5 Aug to ", 1), ("1/", 0), ("1-", 0), ("the ", 0), ("1 ", 0)])
def test_a_long_repetitive_text_is_read_to_its_end(unit, each):
    repeats = 50_000 // len(unit)
    assert len(find_dates(unit * repeats + "; tomorrow")) == each * repeats + 1
