"""Redraws the pictures in the manual: `python -m tests.browser.pictures`."""

import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.browser.hands import card, move_on, press, whole_game
from tests.running import eventually, running

FOLDER = Path(__file__).parents[2] / "docs/pictures"


def visit(browser, url, width, height):
    page = browser.new_page(viewport={"width": width, "height": height}, locale="en-GB")
    page.goto(url)
    return page


def shoot(page, name):
    page.wait_for_timeout(1500)
    page.screenshot(path=FOLDER / name, quality=85)


def the_demo(browser, url):
    page, tv = visit(browser, url, 1366, 768), visit(browser, f"{url}tv", 1920, 1080)
    phone = visit(browser, f"{url}phone", 390, 768)
    press(page, "Take over")
    press(card(page, "Hammerer"), "Noisy")
    press(page, "Horde")
    shoot(page, "table.jpg")
    press(phone, "Handgunner (H2)")
    phone.wait_for_timeout(800)
    shoot(phone, "phone.jpg")
    move_on(page, "The horde moves")
    shoot(tv, "tv.jpg")


def the_projector(server):
    """As the simulated camera sees the table."""
    server.ask("demo", {"wish": "pause"})
    server.ask("demo", {"wish": "projector_on"})
    eventually(lambda: server.state()["round"])
    server.do("advance")
    time.sleep(2)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        f"{server.url}api/table.jpg"
    ) as table:
        (FOLDER / "projector.jpg").write_bytes(table.read())


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        chromium = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        with running("demo") as server:
            the_demo(chromium, server.url)
        with running("demo") as server:
            the_projector(server)
        with running("serve", "--data", data) as server:
            first_run = whole_game(visit(chromium, server.url, 1366, 768))
            press(first_run, "Choose a camera or a file")
            first_run.locator(".sketches").screenshot(path=FOLDER / "camera.png")
