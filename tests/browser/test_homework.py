"""What only a browser shows of homework: that its codes scan, and that its pages fit the paper."""

import re
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from player import press, settle, status, visit


def scanned(page):
    code = page.get_by_alt_text("The link as a QR code").first
    (found,) = zxingcpp.read_barcodes(Image.open(BytesIO(code.screenshot())))
    return found.text


def sheets_printed(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.painted
def test_the_code_on_the_screen_the_worksheet_and_the_poster_opens_the_homework(page):
    page.emulate_media(color_scheme="dark")
    visit(page, "#practise?variant=international")
    page.get_by_role("button", name="Set homework").click()
    page.get_by_label("Theme").select_option(label="Coup royal")
    page.get_by_label("How many").select_option(label="12")
    settle(page)
    link = page.get_by_label("Link for your pupils", exact=True).input_value()
    assert "theme=royal&count=12" in link
    assert scanned(page) == link

    for name, sheets in ("Worksheet", 3), ("Poster", 1):
        press(page, name)
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        expect(page.get_by_role("button", name="Print")).to_be_enabled()
        assert (scanned(page), sheets_printed(page, "A4"), sheets_printed(page, "Letter")) == (link, sheets, sheets)
        page.go_back()

    visit(page, link[link.index("#") :])
    expect(page.get_by_text("Coup royal · 1 of 12")).to_be_visible()
    status(page).to_contain_text("Your turn")
