"""Light falls where it is meant to, or not at all. Rendered frames only: no real projector was tried."""

import math
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
import shapely

from calibration.alignment import aligned_by
from calibration.arrays import MM_PER_INCH
from rules.commands.setup import LayOut
from server.graveyard import graveyard
from server.live.demo.projector import painted
from server.projector.labels import ring_numbers
from tests.evening import Evening, Room, hill
from tests.server.projector.test_light import align, status
from vision.simulated import Mount, SimulatedProjector, scene
from vision.simulated.lens import EYE
from vision.simulated.sculpt import Sculpture, level

FULL = {"width": 1920, "height": 1080}
WINDOWED = {"width": 1200, "height": 800, "left": 40, "top": 30}
TABLE = 48, 48


def is_lit(page, window):
    return bool(page.get("/api/projector/projection", query_string=window).json["areas"])


@pytest.mark.parametrize(
    ("aligned_in", "changed"), [(FULL, WINDOWED), (WINDOWED, WINDOWED | {"left": 90})], ids=["size", "place"]
)
def test_it_is_dark_and_says_why_while_its_window_is_not_as_it_was_aligned(tmp_path, aligned_in, changed):
    with closing(Evening(tmp_path)) as evening:
        assert not is_lit(evening.page, aligned_in)
        align(evening.page)
        evening.restart()
        page = evening.page
        assert not is_lit(page, changed)
        assert (status(page)["open"], "window" in status(page)["fault"]) == (True, True)
        assert "The projector is dark" in page.state()["fault"]
        assert (is_lit(page, aligned_in), status(page)["fault"]) == (True, None)


def test_an_alignment_made_in_no_known_window_goes_by_the_first_full_screen(page):
    align(page)
    assert [is_lit(page, each) for each in (WINDOWED, FULL, WINDOWED, FULL)] == [True, True, False, True]


def test_a_window_that_changes_while_patterns_show_ends_the_aligning(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        page = evening.wait().page
        is_lit(page, FULL)
        page.post("/api/projector/align", json={})
        evening.wait(0.25)
        is_lit(page, WINDOWED)
        assert (status(page)["task"], "window" in (status(page)["fault"] or "")) == ("game", True)


class Lit:
    """An evening under a simulated projector."""

    def __init__(self, evening, mount):
        self.evening, self.inner, self.shown = evening, evening.companion.evening, None
        evening.room.camera.projector = self.lamp = SimulatedProjector(mount, lag_s=0.5)

    def run(self, seconds):
        for _ in range(round(2 * seconds)):
            if (wanted := self.inner.projection()) is not self.shown:
                self.shown = wanted
                self.lamp.show(painted(wanted))
            self.evening.room.now_s += 3 / 8  # two frames a second are enough, and quicker
            self.evening.wait(1 / 8)
        return status(self.evening.page)


@pytest.fixture
def lit(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        lit = Lit(evening, Mount())
        lit.inner.projector.keep(lit.lamp.alignment)
        lit.inner.host.command(LayOut(layout=graveyard()))
        evening.begin()
        yield lit


@pytest.mark.parametrize(
    "knocked", [Mount(aim=(24.8, 22)), Mount(aim=(20, 25), turn=3)], ids=["nudge", "shove"]
)
def test_a_knocked_projector_goes_dark_until_it_is_put_back_and_checked(lit, knocked):
    assert (lit.run(8)["fault"], bool(lit.shown.areas)) == (None, True)
    lit.lamp.mount = knocked
    assert "has moved" in (lit.run(6)["fault"] or "")
    assert not lit.shown.areas
    lit.lamp.mount = Mount()
    lit.evening.page.post("/api/projector/show", json={"show": "check"})
    assert [lit.run(1)["fault"] for _ in range(8)][-1] is None


def test_a_knocked_camera_is_not_taken_for_a_knocked_projector(lit):
    lit.run(5)
    lit.evening.room.knock(25, 10, 2)
    assert lit.run(6)["fault"] is None


def test_light_that_was_seen_and_is_thrown_off_the_table_counts_as_a_knock(lit):
    lit.run(5)
    lit.lamp.mount = Mount(aim=(24, 60), turn=30)
    assert lit.run(4)["fault"] is None
    assert "has moved" in lit.run(6)["fault"]


def check_near(page, mount, spot):
    """The check's light, in inches on a level floor of the spot's height, near that spot."""
    page.post("/api/projector/show", json={"show": "check"})
    corners = np.array([(0, 0), (48, 0), (48, 48), (0, 48)])
    falls = aligned_by(mount.to_page(level(corners, spot[2])))
    areas = page.get("/api/projector/projection").json["areas"]
    outlines = shapely.make_valid([shapely.Polygon(falls.to_inches(np.array(area), TABLE)) for area in areas])
    return shapely.union_all(outlines).intersection(shapely.Point(spot[:2]).buffer(1.5 + spot[2]))


def test_a_hill_is_measured_while_aligning_and_its_light_allows_for_its_height(tmp_path, monkeypatch):
    mount, block = Mount(at=(60, 0, 70), aim=(26, 22), throw_ratio=0.9), Sculpture((24, 24), 0, seed=0)
    block.block(
        np.array([(-4, -4), (4, -4), (4, 4), (-4, 4)]) * MM_PER_INCH, 0, 2 * MM_PER_INCH, (90, 120, 80)
    )
    trees, light = scene._fixtures()
    monkeypatch.setattr(scene, "_fixtures", lambda: ([*trees, block.photograph()], light))
    with closing(Evening(tmp_path, Room(()))) as evening:
        lit, page = Lit(evening, mount), evening.wait().page
        page.do("lay_out", layout={"pieces": [hill(24, 24, 2)]})
        lit.inner.link.set_camera_height(EYE[2] / MM_PER_INCH)
        page.post("/api/projector/align", json={})
        while lit.run(0.5)["task"] == "align":
            assert evening.room.now_s < 25
        evening.restart()
        for spot in (24, 24, 2), (36, 24, 0):
            assert math.dist(check_near(evening.page, mount, spot).centroid.coords[0], spot[:2]) < 0.15


def test_a_hill_stays_unlit_if_its_height_cannot_be_allowed_for(page):
    page.do("lay_out", layout={"pieces": [hill(24, 24, 2)]})
    align(page, SimulatedProjector().alignment.corners)
    assert check_near(page, Mount(), (24, 24, 2)).is_empty
    assert not check_near(page, Mount(), (36, 24, 0)).is_empty
    assert status(page)["hills_are_dark"]


def test_a_turned_heros_number_is_not_that_of_a_zombie(lit):
    while lit.evening.page.state()["phase"] != "horde_move":
        lit.evening.page.do("advance")
    game = lit.inner.game
    zombie = game.fighters[game.orders[0].id]

    def number_on(marker):
        fighters = {**game.fighters, zombie.id: replace(zombie, marker=marker)}
        return ring_numbers(replace(game, fighters=fighters))[zombie.id]

    assert number_on("H7").area > 1.5 * number_on("Z7").area
