"""Asking for a kit, and teaching a plain ring in its place."""

import re

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect

from tests.browser.hands import on_screen, press, whole_game
from tests.running import eventually

RED, RING, ON_RING = (50, 40, 200), (400, 300), (412, -300)


def printed(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Get the PDF").click()
    pdf = pdfium.PdfDocument(download.value.path().read_bytes())
    return " ".join(sheet.get_textpage().get_text_bounded() for sheet in pdf)


def test_the_page_offers_the_usual_kit_and_any_other(start, visit):
    page = whole_game(visit(start("serve")))
    usual = printed(page)
    assert "10 hero and 30 zombie markers" in usual
    assert "guillotine" not in usual
    page.get_by_label("Hero markers").select_option(label="7")
    page.get_by_label("Zombie markers").select_option(label="79")
    page.get_by_label("Squares, for a guillotine").check()
    expect(page.get_by_role("link", name="Get the PDF")).to_have_attribute("href", re.compile("squares=true"))
    other = printed(page)
    assert "7 hero and 79 zombie markers" in other
    assert "guillotine" in other


@pytest.fixture
def teaching(start, visit, tmp_path_factory):
    """Opens a page that waits for a tap on a thin ring, and gives a check that it learned that colour."""
    picture = np.full((1080, 1920, 3), (60, 120, 80), np.uint8)
    cv2.circle(picture, RING, 12, RED, 3)
    cv2.imwrite(str(path := tmp_path_factory.mktemp("rings") / "table.png"), picture)
    server = start("serve", "--source", path)

    def colours():
        rings = server.state()["camera"]["rings"]
        return rings and rings["colours"]

    def open_page(**options):
        eventually(lambda: server.state()["camera"]["frame_size"])
        page = whole_game(visit(server, **options))
        press(page.get_by_role("list", name="Set-up"), "Camera", exact=False)
        page.wait_for_timeout(600)  # the next may scroll to the same spot, and pass for a double tap
        page.get_by_text("Plain coloured rings").click()
        press(page, "A zombie's colour")
        expect(page.get_by_role("application")).to_be_focused()
        return page, lambda: eventually(lambda: colours() == [["zombie", list(RED)]])

    return open_page


def expect_zoom(page, zoom):
    def width_in_view():
        return float(page.get_by_role("application").get_attribute("viewBox").split()[2])

    eventually(lambda: 1920 / width_in_view() == pytest.approx(zoom, rel=0.05))


def test_the_wheel_zooms_on_a_ring_and_a_drag_is_not_a_tap(teaching, barriers):
    page, learned = teaching()
    assert not barriers(page)
    x, y = on_screen(page, *ON_RING)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -600)
    expect_zoom(page, 8)
    page.mouse.down()
    page.mouse.move(x + 90, y + 40, steps=3)
    page.mouse.up()
    page.mouse.click(x + 90, y + 40)
    learned()


def test_two_fingers_zoom_on_a_ring(teaching):
    page, learned = teaching(size=(390, 768), has_touch=True)
    screen, (x, y) = page.context.new_cdp_session(page), on_screen(page, *ON_RING)
    for kind, gap in ("touchStart", 30), ("touchMove", 90), ("touchMove", 180):
        fingers = [{"id": 0, "x": x, "y": y}, {"id": 1, "x": x + gap, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_zoom(page, 6)
    press(page, "Zoom in")
    expect_zoom(page, 12)
    press(page, "Zoom out")
    expect_zoom(page, 6)
    page.touchscreen.tap(x, y)
    learned()


def test_the_keys_alone_aim_at_a_ring(teaching):
    page, learned = teaching()
    to_near_it = ["Shift+ArrowLeft"] * 6 + ["Shift+ArrowUp"] * 2 + ["+", "Shift+ArrowUp"]
    for key in to_near_it + ["ArrowRight"] * 6:
        page.keyboard.press(key)
    expect_zoom(page, 2)
    expect(page.locator("g.sight")).to_be_visible()
    page.keyboard.press("Enter")
    learned()
