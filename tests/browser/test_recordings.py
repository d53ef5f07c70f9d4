"""Recordings on the page, which shows nothing of them to somebody who has none."""

import re

import cv2
from playwright.sync_api import expect

from tests.browser.hands import press, whole_game
from tests.running import eventually
from tests.scoring import sample
from tests.vision.sources.stand_ins import mjpeg_server


def test_a_recording_is_made_played_and_deleted(start, visit, barriers, tmp_path):
    jpeg = cv2.imencode(".jpg", cv2.resize(sample("720p")[0], (320, 180)))[1].tobytes()
    with mjpeg_server() as stream:
        stream.interval_s, stream.jpeg = 0.3, lambda _: jpeg
        server = start("serve", "--source", f"http://{stream.address}/video")
        page = whole_game(visit(server))
        press(page.get_by_role("list", name="Set-up"), "Camera", exact=False)
        tick, fold = page.get_by_label("Record the game"), page.get_by_text(re.compile(r"^Recordings \("))
        expect(tick).to_be_visible()
        expect(fold).to_be_hidden()
        tick.click()
        fold.click()
        expect(page.get_by_role("button", name="being recorded")).to_be_disabled()
        tick.click()
        [film] = tmp_path.glob("footage/*.mkv")
        press(page, f"{film.name} · 0.1 MB")
        eventually(lambda: server.state()["camera"].get("video"))

    assert not barriers(page)
    press(page, f"Delete {film.name}")
    press(page.get_by_role("dialog"), "Delete")
    expect(fold).to_be_hidden()
    assert not film.exists()
