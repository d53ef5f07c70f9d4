import json
import math
from contextlib import closing

import numpy as np
import pytest
import shapely

from calibration.alignment import aligned_by
from server.projector import projector as projector_module
from server.web.guard import GUESTS_DOOR
from tests.evening import Evening
from tests.running import eventually
from vision.simulated import SimulatedProjector
from vision.tracking.observation import NO_LIGHT

WHOLE = [(0.2, 1), (0.8, 1), (0.8, 0), (0.2, 0)]
MIRRORED = [(0.8, 1), (0.2, 1), (0.2, 0), (0.8, 0)]
COLLAR_AND_ERROR_IN = 0.87 + 0.25


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        yield evening


def align(page, marks=WHOLE, part="whole"):
    return page.post("/api/projector/corners", json={"part": part, "marks": marks})


def status(page):
    return page.get("/api/projector").json


def light(page):
    """What the page is given, in inches."""
    alignment, areas = (
        aligned_by(status(page)["corners"]),
        page.get("/api/projector/projection").json["areas"],
    )
    outlines = [shapely.Polygon(alignment.to_inches(np.array(area), (48, 48))) for area in areas]
    return shapely.union_all(shapely.make_valid(outlines))


def test_light_keeps_off_collars_landings_and_cards_and_the_pipeline_is_told_all_of_it(evening):
    page, lit_phases = evening.wait(1.5).page, set()
    align(page)
    while (state := page.state())["phase"] not in ("zombies_stand", "zombies_combat") and state["round"] < 2:
        if lit := light(page):
            lit_phases.add(state["phase"])
            ghosts = [order["ghost"] for order in state["orders"] if state["frozen"] and not order["done"]]
            spots = shapely.points([(each["x"], each["y"]) for each in state["models"] + ghosts])
            assert shapely.distance(lit, spots).min() > COLLAR_AND_ERROR_IN
            assert all(lit.distance(shapely.Point(each["x"], each["y"])) < 1.3 for each in ghosts)
            cards = [shapely.box(x, y, x + 3.6, y + 3.6) for x in (0, 44.4) for y in (0, 44.4)]
            assert not any(map(lit.intersects, cards))
            told = shapely.union_all([*map(shapely.Polygon, evening.companion.evening.projector.light.areas)])
            assert told.buffer(0.01).contains(lit)
        assert page.do("advance").status_code == 200
    assert lit_phases >= {"setup", "heroes_move", "horde_move"}


def test_a_hero_has_a_reach_and_once_noisy_an_earshot(page):
    page.begin()
    align(page)
    [hero] = [
        shapely.Point(model["x"], model["y"]) for model in page.state()["models"] if model["id"] == "H1"
    ]

    def farthest():
        return max(math.dist(hero.coords[0], at) for at in shapely.get_coordinates(light(page)))

    assert farthest() == pytest.approx(4.1, abs=0.1)
    page.do("set_noise", id="H1", noisy=True)
    assert farthest() == pytest.approx(8.6, abs=0.2)


def test_a_mirror_changes_nothing_on_the_table_not_even_a_number(page):
    page.begin()
    while page.state()["phase"] != "horde_move":
        page.do("advance")
    align(page)
    straight = light(page)
    align(page, MIRRORED)
    assert light(page).symmetric_difference(straight).area < 0.02 * straight.area


def test_nothing_is_worked_out_until_the_page_asks_and_then_once(evening, monkeypatch):
    drawn, game_light = [], projector_module.game_light
    monkeypatch.setattr(projector_module, "game_light", lambda *given: drawn.append(1) or game_light(*given))
    align(evening.page)
    evening.begin().wait()
    assert (drawn, evening.companion.evening.projector.light) == ([], NO_LIGHT)
    assert light(evening.page) == light(evening.page)
    assert drawn == [1]
    monkeypatch.setattr(projector_module, "GONE_AFTER_S", 0)
    assert evening.companion.evening.projector.light == NO_LIGHT


def test_the_alignment_outlives_a_knock_and_a_restart(evening):
    corners = align(evening.wait().page).json["corners"]
    evening.room.knock(25, 10, 2)
    evening.wait(2).restart()
    assert status(evening.page)["corners"] == corners == [list(corner) for corner in WHOLE]


@pytest.mark.parametrize("content", ["{", '{"version": 1, "corners": [[0, 0], [0, 0], [0, 0], [0, 0]]}'])
def test_a_damaged_file_counts_as_none(evening, content):
    (evening.folder / "projector.json").write_text(content)
    evening.restart()
    assert status(evening.page)["corners"] is None
    assert align(evening.page).json["fault"] is None


def test_a_newer_file_is_left_as_it_is_and_the_page_says_so(evening):
    path = evening.folder / "projector.json"
    path.write_text('{"version": 2, "mesh": []}')
    evening.restart()
    answer = align(evening.page).json
    assert answer["corners"]
    assert "newer Geheimnisnacht" in answer["fault"]
    assert json.loads(path.read_text())["version"] == 2


def test_crossed_marks_and_aligning_with_no_camera_are_refused(page):
    assert "cross" in align(page, [WHOLE[1], WHOLE[0], *WHOLE[2:]]).json["error"]
    assert "by hand" in page.post("/api/projector/align", json={}).json["error"]
    assert status(page)["corners"] is None
    assert page.get("/projector", environ_base={GUESTS_DOOR: True}).status_code == 403


def test_a_failed_alignment_says_why_and_keeps_the_old_one(evening):
    page, before = evening.page, evening.wait(1.5).models
    corners = align(page).json["corners"]
    page.post("/api/projector/align", json={})
    while status(page)["task"] == "align":
        assert evening.room.now_s < 22
        page.get("/api/projector/projection")  # the page is open, but no projector throws it
        evening.wait(0.25)
    assert "projector" in status(page)["fault"]
    assert status(page)["corners"] == corners
    assert not page.get("/api/projector/projection").json["pattern"]
    assert not evening.wait().disturbed_since(before)


def test_patterns_go_out_when_the_camera_does(evening):
    page = evening.wait().page
    page.post("/api/projector/align", json={})
    page.get("/api/projector/projection")
    evening.wait(0.25)
    assert page.get("/api/projector/projection").json["pattern"]
    page.post("/api/camera", json={"source": None})
    assert not page.get("/api/projector/projection").json["pattern"]
    assert "camera stopped" in status(page)["fault"]


def test_the_demo_has_a_projector_of_its_own(page):
    page.post("/api/demo", json={"wish": "enter"})
    page.post("/api/demo", json={"wish": "projector_on"})
    assert page.state()["demo"]["projector"]
    assert np.allclose(status(page)["corners"], SimulatedProjector().alignment.corners)
    eventually(lambda: status(page)["open"])
    assert page.get("/api/projector/projection").json["areas"] == []
    page.post("/api/demo", json={"wish": "leave"})
    assert status(page)["corners"] is None


def begin_aligning(evening):
    page = evening.begin().page
    page.post("/api/projector/align", json={})
    page.get("/api/projector/projection")
    evening.wait(0.25)
    assert page.get("/api/projector/projection").json["pattern"]
    return page


def test_the_page_says_that_positions_are_held_while_patterns_show(evening):
    state = begin_aligning(evening).state()
    assert "Positions are held" in state["fault"]
    assert state["panel"]["warning"]


def test_aligning_ends_and_says_why_when_the_projectors_page_is_closed(evening, monkeypatch):
    page = begin_aligning(evening)
    monkeypatch.setattr(projector_module, "GONE_AFTER_S", 0)
    evening.wait(0.25)
    assert (status(page)["task"], "was closed" in status(page)["fault"]) == ("game", True)


def test_an_alignment_is_only_for_the_size_of_table_that_it_was_made_on(page):
    align(page)
    page.do("resize", width=72)
    assert (status(page)["corners"], page.get("/api/projector/projection").json["areas"]) == (None, [])
    page.do("resize", width=48)
    assert status(page)["corners"]
