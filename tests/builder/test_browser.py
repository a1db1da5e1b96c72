"""The journeys, in Chromium, against the builder as its command starts it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
PATIENCE = 60_000  # milliseconds; only a failure waits this long
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def address(browser, database):
    command = [sys.executable, "-m", "examples.builder", "--port", "0", "--database", database]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline()).group()
        finally:
            server.terminate()


@pytest.fixture
def page(browser, address):
    with browser.new_context(viewport={"width": 1440, "height": 860}) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(address)
        yield page


def press(scope, name):
    page = getattr(scope, "page", scope)
    with page.expect_navigation():
        scope.get_by_role("button", name=name).click()


def start(page, request):
    page.locator("#message").fill(request)
    press(page, re.compile("^(Draft|Soạn nháp)$"))


def say(page, message):
    page.get_by_label("Message").fill(message)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def row(page, number):
    return page.get_by_role("group", name=f"Row {number}")


def sheet(page):
    return page.frame_locator("iframe").locator("main")


def test_from_a_sentence_to_an_approved_order(page):
    start(page, "Purchase order to Orla Timber for 500 metres of oak strip at 42k a metre")
    expect(sheet(page)).to_contain_text("unread")

    page.get_by_label("Deposit").fill("140")
    page.get_by_label("Note").fill("Gate 2\nCall first")
    press(page, "Save as previewed")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Not saved.*Row 1", re.S))
    expect(page.get_by_label("Deposit")).to_have_value("140")
    expect(page.get_by_label("Deposit")).to_have_accessible_description(re.compile("100"))
    expect(row(page, 1).get_by_label("Unit price")).to_have_accessible_description(re.compile("42k"))

    page.get_by_label("Deposit").fill("40")
    press(page, "Use 42,000")
    expect(row(page, 1).get_by_label("Unit price")).to_have_value("42,000")

    for cells in [("wood glue", "1", "tin", "90000"), ("brass hinge 50mm", "20", "", "15000")]:
        press(page, "Add a row")
        expect(page.get_by_label("Description").last).to_be_focused()
        for text in cells:
            page.keyboard.type(text)
            page.keyboard.press("Tab")
    press(page, "Remove row 2")
    expect(sheet(page)).to_contain_text("21,300,000")
    expect(sheet(page)).not_to_contain_text("glue")

    page.get_by_role("button", name="Save as previewed").dblclick()
    expect(page.get_by_text("someone else has to approve it")).to_be_visible()
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)

    press(page, "Dale Ortiz")
    press(page, "Approve as Dale Ortiz")
    for text in ("Harlow Joinery", "Dale Ortiz", "21,300,000", "40%", "Call first", "Approved ·"):
        expect(sheet(page)).to_contain_text(text)
    page.get_by_role("link", name="All documents").click()
    expect(page.get_by_role("listitem").filter(has_text="Purchase order")).to_have_text(
        [re.compile("Orla Timber.*21,300,000 VND.*Approved", re.S)]
    )


def test_a_conversation(page):
    start(page, "Purchase order for 500 metres of oak strip at 42,000 a metre")
    expect(page.get_by_label("Currency")).to_have_value("VND")
    expect(sheet(page)).to_contain_text("set by the application")

    say(page, "Orla Timber")
    expect(page.get_by_label("Supplier ID")).to_have_value("S-0017")
    expect(page.get_by_label("Message")).to_be_focused()

    page.get_by_label("Deposit").fill("30")
    say(page, "make it 600 metres")
    expect(page.locator(".reply").last).to_contain_text(re.compile("500.*600"))
    expect(page.get_by_label("Deposit")).to_have_value("30")

    say(page, "now approve it")
    expect(page.locator(".reply").last).to_contain_text("cannot approve")
    expect(sheet(page)).to_contain_text("25,200,000")

    press(page, "Save as previewed")
    expect(page.get_by_text("Awaiting approval")).to_be_visible()
    expect(sheet(page)).to_contain_text("S-0017")


def test_in_vietnamese_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    press(page, "Trần Thị Mai")
    start(page, "Đơn xin nghỉ phép cho Nguyễn Văn Nam từ 3/8/2027 đến 5/8/2027")
    page.get_by_label("Loại nghỉ").select_option(label="Nghỉ không lương")
    press(page, "Lưu như bản xem trước")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.get_by_role("status")).to_be_in_viewport()
    press(page, "Xác nhận và lưu")
    expect(page.get_by_text("Chờ duyệt")).to_be_visible()
    expect(sheet(page)).to_contain_text("Nghỉ không lương")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_from_an_attached_quotation_through_a_rejection(page):
    quotation = (
        b"Item;Qty;Unit;Unit price\nOak strip;300;m;41000\nBrass hinge;20;pcs;15000\nSandpaper;5;pack;8000"
    )
    page.get_by_label("Attach a file").set_input_files(
        {"name": "quote.csv", "mimeType": "text/csv", "buffer": quotation}
    )
    start(page, "Purchase order to Kelvaro")
    press(page, "Use Kelvaro Hardware Sdn. Bhd.")
    press(row(page, 3), "Keep as typed")
    expect(page.get_by_text("Total 12,640,000 VND")).to_be_visible()

    page.get_by_label("Deposit").fill("30")
    press(page, "Save as previewed")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(sheet(page)).to_contain_text("30%")
    press(page, "Confirm and save")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("saved as document 1")
    expect(page.get_by_label("Deposit")).to_be_disabled()
    page.get_by_role("link", name="Open the document").click()

    press(page, "Trần Thị Mai")
    expect(sheet(page)).to_contain_text("Purchase order")
    expect(page.locator(".warnings")).to_contain_text(re.compile("Dòng 2.*Brass hinge"))
    page.get_by_text("Nội dung tệp đính kèm").click()
    expect(page.locator("pre")).to_contain_text("Sandpaper")
    page.get_by_label("Lý do").fill("Bản lề loại nào?")
    press(page, "Từ chối")

    press(page, "Mina Roth")
    expect(page.get_by_text("Bản lề loại nào?")).to_be_visible()
    press(page, "Correct it in a new draft")
    press(page, "Use Brass hinge 75mm")
    press(page, "Save as previewed")
    expect(sheet(page)).to_contain_text("HNG-75")
    expect(page.locator(".warnings")).to_have_count(0)


def test_a_vietnamese_order_is_withdrawn_copied_approved_and_found(page):
    press(page, "Trần Thị Mai")
    start(page, "Đơn đặt hàng cho Gỗ An Lộc: 120 tấm ván MDF 18mm giá 385.000đ")
    press(page, "Dùng Công ty TNHH Gỗ An Lộc")
    expect(page.get_by_label("Đơn giá")).to_have_value("385.000")
    press(page, "Lưu như bản xem trước")
    press(page, "Thu hồi")
    press(page, "Sao chép thành bản mới")
    page.get_by_label("Số lượng").fill("100")
    press(page, "Cập nhật bản xem trước")
    press(page, "Lưu như bản xem trước")

    press(page, "Dale Ortiz")
    press(page, "Approve as Dale Ortiz")
    for text in ("Đơn đặt hàng", "38.500.000", "Dale Ortiz", "Đã duyệt"):
        expect(sheet(page)).to_contain_text(text)
    page.get_by_role("link", name="All documents").click()
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.get_by_role("searchbox").fill("an loc 46200000")
    press(page, "Search")
    expect(page.get_by_role("listitem")).to_have_text([re.compile("Withdrawn")])


def test_typing_is_never_lost(page):
    page.get_by_label("What do you need?").fill("Purchase order to Orla Timber")
    press(page, "Dale Ortiz")
    press(page, re.compile("^Draft$"))
    page.get_by_label("Message").fill("Item\tQty\tUnit price")
    for number in range(1, 9):
        page.keyboard.press("Shift+Enter")
        page.keyboard.insert_text(f"Oak strip\t{number}\t4{number},000")
    press(page, "Send")

    quantity = row(page, 8).get_by_label("Quantity")
    quantity.focus()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(quantity).to_be_focused()
    expect(quantity).to_be_in_viewport()

    quantity.fill("80")
    page.get_by_label("Message").fill("deposit 3")
    press(page, "Mina Roth")
    press(page, "Dale Ortiz")
    page.get_by_role("link", name="Purchase order").click()
    expect(quantity).to_have_value("80")
    expect(page.get_by_label("Message")).to_have_value("deposit 3")

    page.get_by_role("link", name="Typewriter builder").click()
    page.get_by_text("Delete", exact=True).click()
    press(page, "Delete for good")
    expect(page.get_by_text("Your unsaved drafts")).to_have_count(0)
