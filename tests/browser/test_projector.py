"""The projector's real page, thrown by screenshots on the simulated table."""

import math
from contextlib import closing, contextmanager

import cv2
import numpy as np
from playwright.sync_api import expect

from calibration.alignment import aligned_by
from server.web.listener import Listener
from tests.browser.hands import press
from tests.evening import Evening, Room
from tests.running import Client, eventually
from vision.simulated import Figure, Mount, SimulatedProjector

TABLE = 48, 48
PAGE_SIZE = 1280, 720
FIGURES = [
    Figure("H1", 24, 24, 0),
    Figure("H2", 27, 21, 90),
    Figure("Z1", 22, 44, 90),
    Figure("Z2", 18, 4, 270),
    Figure("Z3", 44, 30, 0),
    Figure("Z4", 4, 20, 180),
]
RING_IN = 1.33


def screenshot(page):
    return cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)


@contextmanager
def served(evening):
    with closing(evening), closing(Listener("127.0.0.1", 0)) as listener:
        listener.serve(evening.page.application, 5)
        yield Client(listener.url)


class Beam:
    """Carries the page's picture to the simulated projector."""

    def __init__(self, evening, page, lamp):
        self.evening, self.page, self.lamp = evening, page, lamp
        self.version = self.picture = None

    def run(self, seconds):
        for _ in range(round(4 * seconds)):
            wanted = self.evening.companion.evening.projection()
            if wanted.version != self.version:
                self.version = wanted.version
                self.page.wait_for_selector(
                    f"[data-version='{self.version}'], img[src*='{self.version}']", state="attached"
                )
                self.page.evaluate("document.querySelector('img')?.decode()")
                self.picture = screenshot(self.page)
                self.lamp.show(self.picture)
            self.evening.wait(0.25)

    def rings(self):
        """Where the light on the table shows a ring, and which way its nose points. It asks no game."""
        scale = 20
        east, north = np.meshgrid(*[np.arange(48 * scale) / scale] * 2)
        pixels = self.lamp.alignment.to_page(np.dstack([east, north]), TABLE) * PAGE_SIZE - 0.5
        lit = cv2.remap(self.picture, pixels.astype(np.float32), None, cv2.INTER_LINEAR) > 127
        for outline in cv2.findContours(lit.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            middle, radius = cv2.minEnclosingCircle(outline)
            if 1.1 < radius / scale < 1.4 and cv2.contourArea(outline) > 0.9 * math.pi * radius**2:
                turns = np.radians(np.arange(360))
                ways = np.column_stack([np.sin(turns), np.cos(turns)])

                def is_lit(away, middle=middle, ways=ways):
                    x, y = (middle + ways * away * scale).round().astype(int).clip(0, len(lit) - 1).T
                    return lit[y, x]

                # A nose is broad at its foot and ends, where a route is narrow and goes on.
                breadth = sum(np.roll(is_lit(RING_IN + 0.2), by) for by in range(-12, 13))
                facing = math.degrees(math.atan2(*ways[breadth == breadth.max()].mean(0))) % 360
                yield middle[0] / scale, middle[1] / scale, facing


def test_it_aligns_and_a_horde_phase_is_moved_by_its_light(tmp_path, visit):
    lamp = SimulatedProjector(Mount(mirrored=True), lag_s=0.5)
    evening = Evening(tmp_path, Room(FIGURES))
    evening.room.camera.projector = lamp
    with served(evening) as server:
        before = evening.wait(1.5).models
        assert server.ask("projector/align", {})["corners"] is None
        evening.wait(0.5)
        beam, began_s = Beam(evening, visit(server, "projector", PAGE_SIZE), lamp), evening.room.now_s
        while (status := server.ask("projector"))["task"] == "align":
            assert evening.room.now_s - began_s < 20
            beam.run(0.25)
        assert status["fault"] is None
        spots = np.random.default_rng(0).uniform(0, 48, (200, 2))
        fall_on = lamp.alignment.to_inches(aligned_by(status["corners"]).to_page(spots, TABLE), TABLE)
        assert np.linalg.norm(fall_on - spots, axis=1).max() < 0.25

        beam.run(5)
        while evening.page.state()["phase"] != "horde_move":
            assert beam.picture.any() or evening.page.state()["phase"] not in ("setup", "heroes_move")
            assert not evening.disturbed_since(before)
            assert evening.page.do("advance").status_code == 200
            beam.run(1)
        assert not evening.disturbed_since(before)

        for left in 4, 3, 2, 1:
            rings = list(beam.rings())
            assert len(rings) == left
            x, y, facing = rings[0]
            zombie = min(evening.room.figures.values(), key=lambda each: math.dist((each.x, each.y), (x, y)))
            evening.room.put(zombie.marker, x, y, facing)
            beam.run(1.5)
            assert sum(not order["done"] for order in evening.page.state()["orders"]) == left - 1
        assert not beam.picture.any()
        assert evening.disturbed_since(before) == {"Z1", "Z2", "Z3", "Z4"}
        assert all(model["seen"] for model in evening.models.values())


def test_it_is_aligned_by_hand_and_goes_dark_without_the_server(start, visit, barriers):
    server = start("serve")
    page, projector = visit(server), visit(server, "projector", PAGE_SIZE)
    press(page, "Menu")
    press(page, "Projector")
    expect(page.get_by_role("button", name="Align by the camera")).to_be_disabled()
    expect(page.get_by_text("not aligned yet")).to_be_visible()
    assert not screenshot(projector).any()

    press(page, "Align by hand")
    page.get_by_label("A part that the projector reaches").select_option(label="The south half")
    pad = page.locator("svg.pad").bounding_box()

    def on_pad(x, y):
        return pad["x"] + x * pad["width"], pad["y"] + y * pad["height"]

    page.mouse.move(*on_pad(0.3, 0.8))
    page.mouse.down()
    page.mouse.move(*on_pad(0.1, 0.9), steps=3)
    page.mouse.up()
    for number, spot in ("2", (0.9, 0.9)), ("3", (0.9, 0.2)), ("4", (0.15, 0.2)):
        press(page.get_by_role("dialog"), number)
        page.mouse.click(*on_pad(*spot))
    for _ in range(5):
        page.keyboard.press("Shift+ArrowLeft")
    eventually(lambda: screenshot(projector)[144 - 15, 128 - 6 : 128 + 6].any())
    assert not barriers(page)
    press(page, "Keep this alignment")

    expect(page.get_by_text("It lights 64% of the table")).to_be_visible()
    corners = server.ask("projector")["corners"]
    assert np.allclose(corners, [(0.1, 0.9), (0.9, 0.9), (0.9, -0.5), (0.1, -0.5)], atol=0.02)
    expect(projector.locator("path")).to_be_attached()
    projector.set_viewport_size({"width": 1000, "height": 720})
    eventually(lambda: not screenshot(projector).any())
    expect(page.get_by_role("dialog").get_by_text("The projector is dark")).to_be_visible()
    projector.set_viewport_size(dict(zip(("width", "height"), PAGE_SIZE, strict=True)))
    eventually(lambda: screenshot(projector).any())
    server.stop()
    eventually(lambda: not screenshot(projector).any())
    server.restart()
    eventually(lambda: screenshot(projector).any())
