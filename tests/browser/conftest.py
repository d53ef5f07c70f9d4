import os
import shutil
import sys
from contextlib import ExitStack
from urllib.parse import urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.running import Client, running

expect.set_options(timeout=30_000)
# The first is Chromium without its windows and toolbars, and opens a page in half the time.
_BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)


@pytest.fixture(scope="package")
def chromium():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def start(tmp_path):
    """Starts `serve` or `demo`, in a folder of the test's own."""
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(running(*arguments, "--data", tmp_path))


@pytest.fixture
def visit(chromium, start):
    """Opens a page. A script's error, or a request to anywhere else, fails the test."""
    faults, contexts = [], []

    def open_page(server, path="", size=(1366, 768), **options):
        contexts.append(
            chromium.new_context(
                viewport={"width": size[0], "height": size[1]}, **{"locale": "en-GB", **options}
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        # The browser also logs each refusal by the server, which some tests ask for.
        page.on(
            "console",
            lambda line: (
                line.type == "error" and "Failed to load" not in line.text and faults.append(line.text)
            ),
        )
        page.on("response", lambda answer: answer.status in (404, 500) and faults.append(answer.url))
        page.on("request", lambda request: server.url not in request.url and faults.append(request.url))
        page.goto(server.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def guest(visit):
    """Opens a phone's page, or the TV's, by the QR code's link. Each has cookies of its own."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address")

    def open_page(server, path="phone", size=(390, 844), **options):
        link = server.share()
        path += ("&" if "?" in path else "?") + urlsplit(link).query
        return visit(Client(urljoin(link, "/")), path, size, **{"has_touch": True, **options})

    return open_page


@pytest.fixture
def barriers():
    """What axe-core finds seriously wrong with a page as it stands."""

    def find(page):
        violations = Axe().run(page).response["violations"]
        return [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]

    return find
