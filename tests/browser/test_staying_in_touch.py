"""Screens that stay on, phones that do not get through, and a camera that spares the Wi-Fi."""

import base64
import time
from itertools import pairwise

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.hands import press, whole_game
from tests.browser.test_any_camera import FIGURES
from tests.evening import Room
from tests.running import Client
from vision.sources.pushed import MOST_FPS

WAKE_LOCK = """
window.locks = [];
window.refusing = true;
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    if (window.refusing) throw new DOMException("", "NotAllowedError");
    locks.push(Object.assign(new EventTarget(), { released: false }));
    return locks[locks.length - 1];
} } });
"""
CAMERA = """
const canvas = document.createElement("canvas");
let pictures = [], turn = 0;
window.film = async (jpegs) => {
    const blobs = jpegs.map((jpeg) => new Blob([Uint8Array.from(atob(jpeg), (c) => c.charCodeAt(0))]));
    pictures = await Promise.all(blobs.map((blob) => createImageBitmap(blob)));
    if (!turn) Object.assign(canvas, { width: pictures[0].width, height: pictures[0].height });
};
setInterval(() => {
    if (pictures.length) canvas.getContext("2d").drawImage(pictures[turn++ % pictures.length], 0, 0);
}, 100);
navigator.mediaDevices.getUserMedia = async ({ video }) => {
    window.asked = video;
    return canvas.captureStream();
};
window.sent = [];
const send = fetch;
window.fetch = (url, options) => {
    if (url.includes("camera/frame")) sent.push([performance.now() / 1000, options.body.length]);
    return send(url, options);
};
"""


@pytest.mark.parametrize("path", ["", "tv", "projector"])
def test_a_screen_stays_on(start, visit, path):
    page = visit(start("serve"), path)
    page.add_init_script(WAKE_LOCK)
    page.reload()
    page.wait_for_selector("#page > *", state="attached")
    page.evaluate("refusing = false")  # as WebKit does, until the page is tapped
    for _ in range(2):
        page.mouse.click(1, 1)
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2
    page.add_init_script("refusing = false")
    page.reload()
    page.wait_for_selector("#page > *", state="attached")
    assert page.evaluate("locks.length") == 1


def test_the_page_says_what_to_try_until_a_phone_gets_through(start, visit, guest, barriers):
    server = start("serve")
    link, page = server.share(), whole_game(visit(server))
    page.route(
        "**/api/sharing?*", lambda route: route.fulfill(json=server.ask("sharing") | {"on_windows": True})
    )
    press(page, "Menu")
    press(page, "TV and phones")
    expect(page.get_by_text("Windows may ask")).to_be_visible()
    advice = page.get_by_text("No phone has got through yet")
    expect(advice).to_be_hidden()
    page.evaluate("{ const now = Date.now; Date.now = () => now() + 30_000 }")
    expect(advice).to_be_visible()
    expect(page.get_by_text("Allow an app through firewall")).to_be_visible()
    assert not barriers(page)
    page.unroute_all(behavior="wait")
    Client(link)
    expect(advice).to_be_hidden()


def film(sender, room):
    """Shows the camera the table as it is, in frames that differ by their noise."""
    jpegs = [cv2.imencode(".jpg", room.frame().picture)[1] for _ in range(3)]
    sender.evaluate("(jpegs) => film(jpegs)", [base64.b64encode(jpeg).decode() for jpeg in jpegs])


def test_a_still_table_is_sent_seldom_and_a_move_at_once(start, visit):
    server, room = start("serve"), Room(FIGURES)
    sender = visit(server, "camera")
    sender.add_init_script(CAMERA)
    sender.reload()
    film(sender, room)
    press(sender, "Start the camera")
    expect(sender.get_by_role("status")).to_have_text("The table fits, and 4 markers are in view.")
    assert sender.evaluate("asked.frameRate.ideal") >= MOST_FPS

    def wait_for_gaps(are_right):
        sender.evaluate("sent.length = 0")
        deadline = time.monotonic() + 30
        while not are_right(gaps := [b - a for (a, _), (b, _) in pairwise(sender.evaluate("sent"))]):
            assert time.monotonic() < deadline, gaps
            assert server.state()["camera"]["health"] == "watching"
            sender.wait_for_timeout(200)

    wait_for_gaps(lambda gaps: len(gaps) >= 3 and all(10 / MOST_FPS < gap < 5 for gap in gaps[-3:]))
    room.put("H1", 24.5, 22)
    film(sender, room)
    wait_for_gaps(lambda gaps: any(gap < 1 for gap in gaps))

    press(sender, "Stop")
    expect(whole_game(visit(server)).locator("button.health")).to_have_text("Camera lost")
