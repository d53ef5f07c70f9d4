"""The camera check keeps up with the page, and a lost browser camera has a way back."""

import urllib.request

import cv2
from playwright.sync_api import expect

from tests.browser.hands import press, whole_game
from tests.drawn_table import drawn_table
from tests.running import SAMPLES


def test_a_wrong_width_is_noticed_at_once(start, visit):
    server = start("serve")
    server.ask("camera", {"source": str(SAMPLES / "720p.jpg")})
    page = whole_game(visit(server))
    press(page.get_by_role("list", name="Set-up"), "Table", exact=False)
    expect(page.get_by_text("There is nothing to fix.")).to_be_visible()
    page.get_by_label("Width, inches").fill("72")
    press(page, "Set")
    expect(page.get_by_text("check the table's width and depth")).to_be_visible()


def test_a_large_print_has_a_way_through(start, visit, tmp_path):
    cv2.imwrite(str(tmp_path / "large.jpg"), drawn_table(print_scale=1.04, edges=False))
    server = start("serve")
    server.ask("camera", {"source": str(tmp_path / "large.jpg")})
    page = whole_game(visit(server))
    press(page.get_by_role("list", name="Set-up"), "Table", exact=False)
    expect(page.get_by_label("Notices")).to_contain_text("printed too large; measure one")
    page.get_by_text("Cards printed too large?", exact=True).click()
    page.get_by_label("The cards' width, mm").fill("9,4")
    press(page, "Use this width")
    page.get_by_label("The cards' width, mm").fill("94")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The table is found, and saved")).to_be_visible()


def test_a_lost_browser_camera_has_a_way_back(start, visit):
    server = start("serve")
    address = f"{server.url}api/camera/frame?device=laptop1&begin=true"
    frame = urllib.request.Request(
        address, (SAMPLES / "720p.jpg").read_bytes(), {"Content-Type": "image/jpeg"}
    )
    urllib.request.urlopen(frame, timeout=30).close()
    page = visit(server)
    notices = page.get_by_label("Notices")
    expect(notices).to_contain_text("No pictures are coming")
    expect(notices.get_by_role("link", name="Use the browser's camera")).to_be_visible()
    press(page, "Scan the phone's code again")
    expect(page.get_by_text("It needs no app.")).to_be_visible()


def test_a_second_picture_of_the_same_name_takes_the_firsts_place(start, visit):
    page = whole_game(visit(start("serve")))
    page.locator("button.advance").click()

    def show(sample):
        file = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": (SAMPLES / sample).read_bytes()}
        page.locator("input[type=file]").set_input_files(file)

    show("720p.jpg")
    expect(page.get_by_text("Still picture · 1280\N{MULTIPLICATION SIGN}720")).to_be_visible()
    first = page.locator("svg.corners image").get_attribute("href")
    show("empty.jpg")
    expect(page.get_by_text("Still picture · 1920\N{MULTIPLICATION SIGN}1080")).to_be_visible()
    assert page.locator("svg.corners image").get_attribute("href") != first
