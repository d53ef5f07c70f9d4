"""A game from photos, each from another side."""

import cv2
import numpy as np
import pytest

from tests.evening import Room, apart, hill
from tests.running import SAMPLES, eventually
from tests.scoring import sample
from vision.simulated import OPENING


@pytest.fixture
def room():
    return Room()


def send(page, picture, quarters=0):
    return page.post("/api/photo", data=cv2.imencode(".jpg", np.rot90(picture, quarters))[1].tobytes())


def models(page):
    return {model["marker"]: model for model in page.state()["models"]}


@pytest.fixture
def begun(page, room):
    assert send(page, room.frame().picture).json == {"markers": len(OPENING)}
    assert page.do("advance").status_code == 200
    return models(page)


@pytest.mark.parametrize("cards", [True, False])
def test_a_photo_from_another_side_moves_only_what_was_moved(page, room, begun, cards):
    room.put("H2", 28.5, 30)
    room.cards = cards
    assert send(page, room.frame().picture, quarters=1).status_code == 200
    now = models(page)
    assert {marker for marker in now if apart(now[marker], begun[marker]) > 0.2} == {"H2"}
    assert {marker for marker in now if now[marker]["noisy"]} == {"H2"}


def test_a_hero_on_a_hill_is_not_moved_by_the_side_that_it_is_seen_from(page):
    """The second picture is the first, warped to another viewpoint, with the hero hidden."""
    picture, calibration = sample("tilted")
    send(page, picture)
    hero = models(page)["H2"]
    page.do("lay_out", layout={"pieces": [hill(hero["x"], hero["y"])]})
    page.do("advance")
    before, pixel = models(page)["H2"], calibration.to_pixels(np.array([hero["x"], hero["y"]]))
    hidden = cv2.circle(picture.copy(), pixel.round().astype(int).tolist(), 45, (60, 60, 60), cv2.FILLED)
    upright = cv2.getPerspectiveTransform(
        np.float32(calibration.corners), np.float32([(150, 1400), (1450, 1400), (1400, 100), (200, 100)])
    )
    assert send(page, cv2.warpPerspective(hidden, upright, (1600, 1500))).status_code == 200
    after = models(page)["H2"]
    assert (apart(before, hero) > 1, apart(before, after), after["noisy"]) == (True, 0, False)


def test_a_marker_that_one_photo_misses_keeps_its_place_and_a_second_fills_it_in(page, room, begun):
    room.put("H2", 28.5, 30)
    room.covered = ("H2",)
    send(page, room.frame().picture)
    assert apart(models(page)["H2"], begun["H2"]) == 0
    assert "Not seen, and left in place: H2." in page.state()["photo"]["text"]
    room.covered = ("Z9",)
    send(page, room.frame().picture, quarters=2)
    assert apart(models(page)["H2"], room.figures["H2"]) < 0.2
    assert all(model["seen"] for model in models(page).values())


def test_in_set_up_a_hidden_model_stays_and_one_that_is_taken_away_leaves(page, room):
    send(page, room.frame().picture)
    room.covered = ("Z9",)
    room.lift("Z22")
    send(page, room.frame().picture, quarters=1)
    assert ("Z9" in models(page), "Z22" in models(page)) == (True, False)


def test_every_hero_may_move_between_two_photos_but_a_photo_of_another_table_is_held(page):
    room = Room(OPENING[:12])
    send(page, room.frame().picture)
    page.do("advance")
    for hero in OPENING[:8]:
        room.put(hero.marker, hero.x + 1.5, hero.y - 1.5)
    send(page, room.frame().picture, quarters=1)
    moved = models(page)
    assert sum(model["noisy"] for model in moved.values()) == 8
    send(page, sample("sun")[0])
    assert page.state()["question"]
    assert max(apart(model, moved[marker]) for marker, model in models(page).items()) == 0


def test_after_an_undone_phase_a_photo_is_asked_for_again_and_counts(page, room, begun):
    room.put("H2", 28.5, 30)
    picture = room.frame().picture
    send(page, picture)
    page.decide("steps", kind="undo")
    page.do("advance")
    assert (apart(models(page)["H2"], begun["H2"]), page.state()["photo"]["wanted"]) == (0, True)
    send(page, picture)
    assert apart(models(page)["H2"], room.figures["H2"]) < 0.2


def test_a_retake_that_finds_a_models_place_bare_names_it(page, room, begun):
    send(page, room.frame().picture)
    room.lift("H2")
    send(page, room.frame().picture)
    assert "left in place: H2." in page.state()["photo"]["text"]


def test_a_new_game_does_not_begin_with_the_last_games_photo(page, room, begun):
    page.post("/api/games", json={})
    assert models(page) == {}
    send(page, room.frame().picture)
    assert len(models(page)) == len(OPENING)


def test_a_new_game_does_not_take_a_photo_that_was_on_its_way(page, room, begun):
    feed = page.application.extensions["companion"].evening.rig.feed
    photo = feed.examine(room.frame().picture)
    page.post("/api/games", json={})
    feed.take(photo)
    assert models(page) == {}


def test_a_round_asks_for_two_photos(page, room, begun):
    asked_in = []
    while (state := page.state())["round"] == 1:
        if state["photo"]["wanted"]:
            asked_in.append(state["phase"])
            if state["phase"] == "horde_move":
                send(page, room.frame().picture)
                assert page.state()["photo"]["wanted"], "that one was too early"
                order = next(order for order in state["orders"] if order["action"] == "advance")
                room.put(order["id"], **order["ghost"])
            send(page, room.frame().picture)
            assert not page.state()["photo"]["wanted"]
        page.do("advance")
    assert asked_in == ["heroes_move", "horde_move"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.5), "blurred; hold the phone still"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 9), "blurred; hold the phone still"),
        (lambda picture: cv2.blur(picture, (21, 1)), "blurred; hold the phone still"),
        (lambda picture: picture[:, :1150], "Only part of the table"),
        (lambda picture: picture[200:900], "Only part of the table"),
        (lambda picture: picture // 20, "too dark"),
        (lambda picture: cv2.flip(picture, 1), "mirrored"),
    ],
)
@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_photo_that_cannot_be_used_says_why_and_changes_nothing(page, room, spoil, cause, is_the_first):
    if not is_the_first:
        send(page, room.frame().picture)
    before = eventually(lambda: not (state := page.state())["planning"] and state)
    room.put("H2", 28.5, 30)
    answer = send(page, spoil(room.frame().picture))
    assert (answer.status_code, cause in answer.json["error"]) == (400, True), answer.json
    assert page.state() == before


def test_what_is_no_photo_is_refused_and_a_working_camera_is_not_pushed_aside(page, evening):
    assert "picture" in page.post("/api/photo", data=b"bring dice").json["error"]
    answer = evening.page.post("/api/photo", data=(SAMPLES / "standard.jpg").read_bytes())
    assert (answer.status_code, evening.camera["health"]) == (409, "watching")
