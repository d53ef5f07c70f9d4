"""A round from the browser's camera, and a round from photos."""

import base64
from urllib.request import urlopen

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM
from tests.browser.hands import card, move_on, press, whole_game
from tests.evening import Room
from tests.running import eventually
from vision.simulated import Figure

FIGURES = Figure("H1", 24, 22, 0), Figure("Z1", 44, 17, 90), Figure("Z2", 24, 3, 180), Figure("Z3", 4, 26, 0)
HIDDEN_TAB = "window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0"


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def play_a_round(server, page, room, show):
    """`show` lets the program see the table as it now is."""
    show()
    expect(page.locator("g.model")).to_have_count(len(FIGURES))
    move_on(page, "Heroes move")
    room.put("H1", 26, 24)
    show()
    expect(page.locator(".earshot")).to_be_visible()
    move_on(page, "The horde moves")
    for order in server.state()["orders"]:
        room.put(order["id"], *order["path"][-1], order["facing"])
    show()
    expect(page.locator("div.turn")).to_contain_text("Round 2")


@pytest.mark.parametrize("secure", [False, True], ids=["on the laptop", "by https"])
def test_a_round_from_the_browsers_camera(start, visit, chromium, barriers, tmp_path, secure):
    server, room, film = start("serve"), Room(FIGURES), tmp_path / "camera.mjpeg"
    url = (
        server.ask("phone-camera", {"address": "127.0.0.1"})["url"] if secure else f"{server.url}camera?start"
    )
    film.write_bytes(jpeg(room.frame().picture))
    flags = (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        "--disable-background-networking",
    )
    with chromium.browser_type.launch(
        executable_path=CHROMIUM, args=[*flags, f"--use-file-for-fake-video-capture={film}"]
    ) as device:
        sender = device.new_context(ignore_https_errors=True, locale="en-GB").new_page()
        sender.goto(url)
        expect(sender.get_by_role("status")).to_have_text("The table fits, and 4 markers are in view.")
        assert not barriers(sender)

        def show():
            """Chromium reads its film when the camera is opened."""
            press(sender, "Stop")
            film.with_suffix(".new").write_bytes(jpeg(room.frame().picture))
            film.with_suffix(".new").replace(film)
            press(sender, "Start the camera")

        play_a_round(server, whole_game(visit(server)), room, show)

        # With the timers of a hidden tab, it still comes back from an outage.
        sender.evaluate(HIDDEN_TAB)
        sender.route("**/frame?*", lambda route: route.abort(), times=2)
        for _ in range(4):
            sender.wait_for_event("requestfinished")
        server.ask("camera", {"source": None})
        assert sender.wait_for_event("response", lambda answer: answer.status == (403 if secure else 409))


def test_a_round_from_photos_on_a_phone(start, visit, barriers):
    server, room, sides = start("serve"), Room(FIGURES), iter(range(9))
    page = whole_game(visit(server, size=(390, 844), has_touch=True, is_mobile=True))
    page.locator("button.advance").click()
    press(page, "Photos by hand")

    def send(picture):
        file = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": jpeg(picture)}
        page.get_by_label("Take a photo").set_input_files(file)

    def show():
        expect(page.locator("section.photo.wanted")).to_be_visible()
        is_the_hordes = server.state()["frozen"]
        send(np.rot90(room.frame().picture, next(sides)))
        if is_the_hordes:
            expect(page.locator(".announcement")).to_contain_text("The horde has moved.")
        else:
            expect(page.get_by_role("status")).to_have_text("The photo is taken in.")
        if not server.state()["round"]:
            press(page, "Deploy", exact=False)

    send(room.frame().picture[:, :1150])
    expect(page.get_by_role("alert")).to_contain_text("Only part of the table is in the picture")
    assert not barriers(page)
    play_a_round(server, page, room, show)


def test_a_photo_that_is_dropped_on_the_page_becomes_the_source(start, visit):
    server = start("serve")
    page = visit(server)
    expect(page.locator("button.advance")).to_be_visible()
    script = """(encoded) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], "a.jpg"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, base64.b64encode(jpeg(Room(FIGURES).frame().picture)).decode())
    expect(page.locator("button.health")).to_have_text("Photos")
    expect(page.locator("g.model")).to_have_count(len(FIGURES))


def test_the_advice_fits_the_camera_and_the_table(start, visit, barriers):
    server = start("serve")
    page = whole_game(visit(server))
    page.locator("button.advance").click()
    advice = card(page, "Where it must be")
    press(page, "A phone on a stand")
    expect(advice).to_contain_text("At least 1.22 m above")
    expect(page.get_by_text("warns once that the connection is not private")).to_be_visible()
    assert server.ask("phone-camera")["url"] is None
    press(page, "A webcam")
    expect(advice).to_contain_text("At least 1.54 m above")
    expect(advice).to_contain_text("2.39 m above the middle, or just under the ceiling and")
    server.do("lay_out", layout={"width": 24, "depth": 24})
    expect(advice).to_contain_text("At least 1.19 m above")
    assert not barriers(page)


def test_the_browsers_camera_is_offered_when_a_webcam_will_not_open(start, visit):
    server = start("serve", "--source", "97")
    eventually(lambda: server.state()["camera"]["health"] == "failed")
    expect(whole_game(visit(server)).get_by_role("link", name="Use the browser's camera")).to_be_visible()


def test_what_a_photo_leaves_open_is_in_sight_on_a_small_phone(start, visit):
    server, room = start("serve"), Room(FIGURES)
    urlopen(f"{server.url}api/photo", jpeg(room.frame().picture)).close()
    server.do("advance")
    page = visit(server, size=(360, 640), has_touch=True, is_mobile=True)
    expect(page.locator("section.photo.wanted > .button")).to_be_in_viewport(ratio=0.9)
    room.lift("Z1")
    urlopen(f"{server.url}api/photo", jpeg(room.frame().picture)).close()
    expect(page.get_by_role("heading", name="Who killed Z1?")).to_be_in_viewport(ratio=0.9)
