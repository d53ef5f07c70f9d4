"""A change in how the table is measured is never a move, and another table is never taken for this one."""

import math
from contextlib import closing
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from rules.game.history import History
from server.camera.comparison import Comparison
from server.dice import program_dice
from server.files.exports import import_game
from tests.evening import Evening, Room, apart, hill, pixels_of
from vision.simulated import OPENING, Figure

ANOTHER_TABLE = [
    replace(place, marker=figure.marker)
    for figure, place in zip(OPENING, [*OPENING[3:], *OPENING[:3]], strict=True)
]


def noisy(evening):
    return {marker for marker, model in evening.models.items() if model["noisy"]}


def shift_the_corners(evening, pixels):
    corners = np.add(evening.camera["corners"], (pixels, 0))
    assert evening.page.post("/api/calibration", json={"corners": corners.tolist()}).status_code == 200


def answer(evening, number):
    command = evening.page.state()["question"]["rows"][0]["buttons"][number]["command"]
    assert evening.page.decide("commands", command=command).status_code == 200


@pytest.mark.parametrize("layout", [{"pieces": [hill(22.4, 30.5, 12)]}, {"width": 40, "depth": 44}])
@pytest.mark.parametrize("covered", [(), ("H1",)])
def test_undoing_a_hill_or_a_size_puts_every_model_back_in_silence(evening, layout, covered):
    evening.page.post("/api/camera-height", json={"inches": 58})
    before, evening.room.covered = evening.models, covered
    evening.wait().page.do("lay_out", layout=layout)
    assert ("H1" in evening.wait().disturbed_since(before, 1), noisy(evening)) == (True, set())
    evening.undo()
    assert evening.wait().disturbed_since(before) == set()
    evening.room.covered = ()
    assert evening.wait().disturbed_since(before) == set()
    evening.page.decide("steps", kind="redo")
    assert ("H1" in evening.wait().disturbed_since(before, 1), noisy(evening)) == (True, set())


def test_a_hill_that_is_raised_while_the_camera_is_off_is_no_move(evening):
    evening.page.post("/api/camera-height", json={"inches": 58})
    before = evening.models
    evening.restart()
    evening.page.do("lay_out", layout={"pieces": [hill(22.4, 30.5, 12)]})
    evening.restart()
    assert ("H1" in evening.wait().disturbed_since(before, 1), noisy(evening)) == (True, set())


def test_recalibration_is_no_move_for_a_hidden_hero_or_a_hushed_one_or_after_an_undo(evening):
    evening.room.put("H2", 28.5, 30)
    evening.wait().page.do("set_noise", id="H2", noisy=False)
    evening.page.infect("H3")
    before, evening.room.covered = evening.models, ("H1",)
    shift_the_corners(evening.wait(), 20)
    evening.room.covered = ()
    after = evening.wait().models
    assert (evening.disturbed_since(before, 0.6), noisy(evening)) == (before.keys(), set())
    evening.undo()
    assert (evening.wait().disturbed_since(after), noisy(evening)) == (set(), set())


def test_undoing_a_token_keeps_a_later_move_whose_marker_has_since_gone(evening):
    evening.page.infect("H3")
    evening.room.put("H2", 28.5, 30)
    moved = evening.wait().models
    evening.room.lift("H2")
    evening.wait(2.5).undo()
    assert (evening.wait().disturbed_since(moved), evening.models["H3"]["tokens"]) == (set(), 0)


def test_a_model_placed_by_hand_stays_through_a_knock_and_a_restart(evening):
    evening.page.place("Z1", 5, 5)
    before = evening.models
    evening.room.knock(17, 5, 1)
    evening.restart()
    assert evening.wait().disturbed_since(before) == set()


@pytest.fixture(params=["opening", "resuming"])
def disputed(evening, request):
    """The game, under a camera that shows another table, and its models as they were."""
    state = evening.page.state()
    evening.room.camera.rearrange(ANOTHER_TABLE)
    if request.param == "opening":
        evening.page.post("/api/games", json={})
        evening.wait(1.5).page.post(f"/api/games/{state['game']}/open", json={})
    else:
        evening.restart()
    assert evening.wait().page.state()["revision"] == state["revision"]
    return evening, {model["marker"]: model for model in state["models"]}


def test_another_table_can_be_taken_as_it_is_and_that_can_be_undone(disputed):
    evening, before = disputed
    assert "40 models stand elsewhere" in evening.page.state()["question"]["detail"]
    answer(evening, 0)
    assert max(apart(evening.models[figure.marker], figure) for figure in ANOTHER_TABLE) < 0.2
    assert (evening.wait().page.state()["question"], noisy(evening)) == (None, set())
    evening.undo()
    assert (evening.wait().disturbed_since(before), bool(evening.page.state()["question"])) == (set(), True)


@pytest.mark.parametrize("takes", [True, False])
def test_the_answer_holds_for_a_marker_that_was_hidden(evening, takes):
    before, evening.room.covered = evening.models, ("H1",)
    evening.room.camera.rearrange(ANOTHER_TABLE)
    evening.restart()
    answer(evening.wait(), 0 if takes else 1)
    evening.wait().room.covered = ()
    hero = evening.wait().models["H1"]
    assert (apart(hero, ANOTHER_TABLE[0] if takes else before["H1"]) < 0.2, hero["noisy"]) == (True, False)


def test_another_table_that_appears_after_a_dark_spell_is_held_and_is_not_asked_about_in_the_dark(evening):
    before = evening.models
    for light, asked in (0.04, False), (1, True), (0.04, False):
        evening.room.light = light
        assert bool(evening.wait(1.5).page.state()["question"]) is asked
        evening.room.camera.rearrange(ANOTHER_TABLE)
    assert evening.disturbed_since(before) == set()


def test_a_saved_set_up_keeps_its_models_over_an_empty_table(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        game = evening.wait().page.state()["game"]
        evening.page.post("/api/games", json={})
        evening.room.camera.rearrange(())
        evening.wait(3).page.post(f"/api/games/{game}/open", json={})
        assert len(evening.wait().models) == len(OPENING)


@pytest.mark.parametrize("strides", [[2], [1, 1]])
def test_undoing_to_before_the_models_were_seen_and_redoing_leaves_them_on_their_markers(tmp_path, strides):
    with closing(Evening(tmp_path)) as evening:
        evening.page.do("set_clock", running=False, left_s=600)
        shift_the_corners(evening.wait(), 20)
        before = evening.begin().models
        for kind in "undo", "redo":
            for steps in strides:
                assert evening.page.decide("steps", kind=kind, steps=steps).status_code == 200
            assert evening.wait(0.25).disturbed_since(before) == set()


@pytest.mark.parametrize("mishap", ["knock", "smaller frames"])
def test_looking_for_the_cards_just_after_a_mishap_is_no_move(evening, mishap):
    before = evening.models
    if mishap == "knock":
        evening.room.knock(30)
    else:
        evening.room.paint = lambda picture: cv2.resize(picture, (1440, 810), interpolation=cv2.INTER_AREA)
    evening.wait(1 / 8 if mishap == "knock" else 1).page.post("/api/calibration", json={"corners": None})
    assert evening.wait().disturbed_since(before) == set()


def test_a_charger_is_ticked_off_and_its_fight_outlasts_a_knock_and_a_recalibration(tmp_path):
    with closing(Evening(tmp_path, Room([Figure("H1", 24, 22, 0), Figure("Z1", 24, 28, 180)]))) as evening:
        while evening.begin().page.state()["phase"] != "horde_charge":
            pass
        evening.page.do("advance", dice=[6, 6])
        evening.room.put("Z1", 24, 23.2)
        before = evening.wait().models
        assert before["Z1"]["engaged_with"] == ["H1"]
        evening.room.knock(25, 5, 1)
        assert evening.wait().disturbed_since(before) == set()
        shift_the_corners(evening, 20)
        after = evening.wait().models
        assert (after["Z1"]["engaged_with"], after["Z1"]["lies"]) == (["H1"], None)
        assert apart(after["Z1"], after["H1"]) == pytest.approx(20 / 25.4, abs=0.05)


def test_the_game_can_keep_its_places_and_is_asked_only_once(disputed):
    evening, before = disputed
    answer(evening, 1)
    evening.restart()
    state = evening.wait().page.state()
    assert (evening.disturbed_since(before), state["question"]) == (set(), None)
    assert all(model["lies"] for model in state["models"])


def test_the_question_goes_by_itself_once_the_table_is_put_right(disputed):
    evening, before = disputed
    evening.room.camera.rearrange(OPENING)
    assert (evening.wait(1.5).page.state()["question"], evening.disturbed_since(before)) == (None, set())


def test_a_horde_that_was_moved_to_its_ghosts_during_a_restart_raises_no_question(evening, monkeypatch):
    monkeypatch.setattr("server.live.host.program_dice", lambda: program_dice(Random(0)))
    while evening.page.state()["phase"] != "horde_move":
        evening.page.do("advance")
    evening.close()
    evening.start()
    orders = evening.page.state()["orders"]
    for order in orders:
        if not order["reached"]:
            evening.room.put(order["id"], *order["path"][-1], order["facing"])
    state = evening.wait().page.state()
    assert state["question"] is None
    assert sum(order["done"] for order in state["orders"]) > 20


def test_a_finished_game_is_never_changed(evening):
    evening.page.do("end_game")
    before = evening.page.state()
    evening.room.camera.rearrange(ANOTHER_TABLE)
    assert evening.wait(1.5).page.state()["revision"] == before["revision"]
    evening.undo()
    assert evening.page.state()["question"]


RED, BLUE = (40, 30, 230), (240, 130, 20)
RINGS = {
    (20, 20): RED,
    (27, 19): RED,
    (29, 24): RED,
    (26, 28): RED,
    (20, 27): RED,
    (24, 24): RED,
    (40, 22): BLUE,
}


def test_plain_rings_keep_their_names_through_recalibration_a_new_colour_and_a_restart(tmp_path):
    rings, room = dict(RINGS), Room(())

    def paint(picture):
        for at, colour in rings.items():
            cv2.circle(picture, pixels_of([at])[0].round().astype(int).tolist(), 13, colour, 3, cv2.LINE_AA)
        return picture

    def teach(side, at):
        tap = [side, (pixels_of([at])[0] + (13, 0)).round().tolist()]
        assert evening.page.post("/api/rings", json={"tap": tap}).status_code == 200

    room.paint = paint
    with closing(Evening(tmp_path, room)) as evening:
        evening.wait()
        teach("hero", (20, 20))
        teach("zombie", (40, 22))
        evening.begin()
        # Fresh names go by strength or by place, so some rings change places first.
        for old, new in ((20, 20), (18, 17)), ((26, 28), (30, 29)), ((20, 27), (20, 20)):
            rings[new] = rings.pop(old)
            evening.wait()
        before = evening.models
        assert len(before) == len(RINGS)
        rings[10, 20] = 30, 230, 240
        for happening in (
            lambda: shift_the_corners(evening, 0),
            lambda: teach("hero", (10, 20)),
            evening.restart,
        ):
            evening.wait()
            happening()
            assert evening.wait().disturbed_since(before) == set()
            assert all(model["seen"] for model in evening.models.values())


def test_a_game_with_a_correction_opens_again_from_its_export(evening):
    shift_the_corners(evening, 20)
    exported = evening.page.get(f"/api/games/{evening.page.state()['game']}/export").data
    assert History(import_game(exported)).game == evening.companion.evening.game


def test_the_pipeline_is_told_where_a_charger_may_land(evening):
    while evening.page.state()["phase"] != "horde_charge":
        evening.page.do("advance")
    charge = next(order for order in evening.page.state()["orders"] if order["action"] == "charge")
    expected = evening.companion.evening.link.expected()
    short = [math.dist((e.x, e.y), charge["path"][-1]) for e in expected.sent if e.marker == charge["id"]]
    assert short == pytest.approx([0.95], abs=0.01)
    assert {each.marker for each in expected.standing} == evening.models.keys()


@pytest.mark.parametrize(
    ("agreeing", "elsewhere", "is_held"), [(20, 10, False), (20, 11, True), (1, 1, False), (0, 1, True)]
)
def test_the_game_is_held_once_over_a_third_of_the_markers_lie_elsewhere(agreeing, elsewhere, is_held):
    markers = tuple(f"Z{number + 1}" for number in range(elsewhere))
    assert Comparison(agreeing, markers, slack_in=0.3).many_disagree is is_held
