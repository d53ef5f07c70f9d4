"""The table's code, as a phone, a TV and the game master meet it."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from server.files.sharing_file import LETTERS
from tests.running import Client

pytestmark = pytest.mark.usefixtures("guest")
KEYS_IN_A_ROW = 7


def type_by_remote(tv, code):
    place = LETTERS.index(tv.locator(":focus").inner_text())
    for letter in code:
        (row, column), place = divmod(place, KEYS_IN_A_ROW), LETTERS.index(letter)
        down, right = place // KEYS_IN_A_ROW - row, place % KEYS_IN_A_ROW - column
        presses = ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right
        for press in presses:
            tv.keyboard.press(f"Arrow{press}")
        tv.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("locale", "title", "refusal"),
    [("en-GB", "The table's code", "not this table's"), ("pl-PL", "Kod stołu", "nie jest kod")],
)
def test_a_remote_types_the_code(start, visit, barriers, locale, title, refusal):
    server = start("serve")
    tv = visit(Client(Client(server.share()).url), "tv?turn=90", (1920, 1080), locale=locale)
    expect(tv.get_by_role("heading")).to_have_text(title)
    assert "".join(tv.locator(".letters button").all_inner_texts()) == LETTERS
    type_by_remote(tv, "ZZBKQJ")
    expect(tv.get_by_role("alert")).to_contain_text(refusal)
    assert not barriers(tv)
    type_by_remote(tv, server.ask("sharing")["code"])
    expect(tv.locator(".frame.tv")).to_be_visible()
    assert tv.url.endswith("/tv?turn=90")


def scanned(picture):
    pixels = cv2.imdecode(np.frombuffer(picture.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(pixels, None, fx=3, fy=3))[0]


def test_a_changed_code_is_asked_for_and_one_scan_gets_in_again(start, visit, guest):
    server = start("serve")
    server.do("enlist", player={"name": "Iza"})
    page = visit(server)
    shared = page.locator(".strip").get_by_role("button", name="Shared")
    expect(page.locator(".strip")).to_be_visible()
    expect(shared).to_have_count(0)
    phone, tv, old_link = guest(server), guest(server, "tv", (1920, 1080)), server.share()
    expect(phone.get_by_text("Iza").first).to_be_visible()
    shared.click()
    old_letters = page.locator(".table-code").inner_text()
    page.get_by_role("button", name="Change the code").click()
    expect(page.get_by_text("Players keep their seats")).to_be_visible()
    page.get_by_role("button", name="Change the code").press("Enter")
    expect(page.locator(".table-code")).not_to_have_text(old_letters)
    for screen in phone, tv:
        expect(screen.get_by_role("heading", name="The table's code")).to_be_visible()
    phone.goto(old_link)
    expect(phone.get_by_role("alert")).to_contain_text("not accepted")
    phone.goto(scanned(page.locator("img.qr").first))
    expect(phone.get_by_text("Iza").first).to_be_visible()
    tv.keyboard.type(page.locator(".table-code").inner_text().lower())
    expect(tv.locator(".frame.tv")).to_be_visible()
    page.get_by_role("button", name="Off", exact=True).click()
    expect(shared).to_have_count(0)
