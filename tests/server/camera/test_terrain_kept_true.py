"""Terrain that is pushed or taken away in play, from the simulated camera to the page."""

import math
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from server.graveyard import graveyard
from tests.evening import FPS, Evening, Room, hill, pixels_of
from vision.simulated import OPENING
from vision.simulated.lens import WIDTH
from vision.terrain.watch_search import Match, seek

CRYPT, NORTH_WALL = 1, 2


@pytest.fixture
def set_up(tmp_path):
    with closing(Evening(tmp_path, Room(OPENING[:12]))) as evening:
        evening.page.do("lay_out", layout=graveyard().model_dump())
        yield pass_time(evening.wait(), 3)


def pass_time(evening, seconds):
    """With a frame a second, which is quick."""
    for _ in range(seconds):
        evening.room.now_s += 1 - 1 / FPS
        evening.wait(1 / FPS)
    return evening


def outline(evening, number):
    return evening.page.state()["layout"]["pieces"][number]["polygon"]


def off(evening, number, truth):
    return max(map(math.dist, outline(evening, number), truth))


def asked(evening):
    return [card for card in evening.page.state()["notices"] if card["about"]]


def press(evening, label):
    [button] = (each for each in asked(evening)[0]["buttons"] if each["label"] == label)
    assert evening.page.decide("commands", command=button["command"]).status_code == 200


def test_a_pushed_house_is_followed_once_and_an_undo_outlasts_a_restart(set_up):
    evening = pass_time(set_up.begin(), 3)
    stood, lies = outline(evening, CRYPT), evening.room.push("crypt", -1.5, -1, 10)
    state = pass_time(evening, 8).page.state()
    assert off(evening, CRYPT, lies) < 0.3
    assert state["announcement"]["lines"] == ["The crypt has been moved, and its outline follows."]
    assert state["story"][0] == "Seen on the table: The crypt has been moved, and its outline follows."
    evening.undo()
    assert outline(pass_time(evening, 6), CRYPT) == stood
    evening.restart()
    assert outline(pass_time(evening, 7), CRYPT) == stood
    assert [card["title"] for card in asked(evening)] == ["Has the crypt been moved?"]
    press(evening, "Move its outline")
    assert (off(pass_time(evening, 3), CRYPT, lies) < 0.3, asked(evening)) == (True, [])
    lies = evening.room.push("crypt")
    assert off(pass_time(evening, 8), CRYPT, lies) < 0.3


def test_a_wall_that_has_gone_is_asked_about_until_it_is_back_or_somebody_says(set_up):
    evening = pass_time(set_up.begin(), 3)
    evening.room.take_away("north wall")
    assert asked(pass_time(evening, 8)) == []
    assert [card["about"] for card in asked(pass_time(evening, 6))] == [["north wall"]]
    evening.restart()
    assert len(asked(pass_time(evening, 5))) == 1
    evening.room.push("north wall")
    assert asked(pass_time(evening, 4)) == []
    evening.room.take_away("north wall")
    press(pass_time(evening, 14), "It has gone")
    assert len(pass_time(evening, 2).page.state()["layout"]["pieces"]) == 11
    evening.undo()
    press(pass_time(evening, 3), "The page is right")
    assert asked(pass_time(evening, 13)) == []
    evening.room.push("north wall")
    assert asked(pass_time(evening, 14)) == []


def test_a_tape_an_arm_a_lamp_and_odd_outlines_trouble_nothing(set_up):
    for polygon in [(-9, -9), (-7, -9), (-7, -7)], [(-2, -2), (50, -2), (50, 50), (-2, 50)]:
        set_up.page.do("add_piece", piece=hill(0, 0, 12) | {"polygon": polygon, "blocks_sight": False})
    evening = pass_time(set_up.begin(), 3)
    decision, tape = evening.page.state()["decision"], pixels_of([(14, 14.6), (28, 12.6)]).astype(int)
    lamp = np.linspace(0.7, 1.2, WIDTH, dtype=np.float32)[:, None] * np.float32([0.8, 1, 1.1])
    evening.room.paint = lambda picture: cv2.convertScaleAbs(
        lamp * cv2.line(picture, *tape.tolist(), (40, 200, 230), 14)
    )
    evening.room.reach_across(36, 10, 14)
    state = pass_time(evening, 14).page.state()
    assert (state["decision"], asked(evening), state["camera"]["fault"]) == (decision, [], None)


def test_set_up_follows_a_plain_push_and_asks_nothing(set_up):
    lies = set_up.room.push("crypt", 1.5, -1)
    set_up.room.take_away("north wall")
    assert (off(pass_time(set_up, 14), CRYPT, lies) < 0.3, asked(set_up)) == (True, [])
    set_up.room.push("north wall")
    decision = pass_time(set_up, 3).begin().page.state()["decision"]
    assert (pass_time(set_up, 14).page.state()["decision"], asked(set_up)) == (decision, [])


def test_a_piece_that_is_pushed_in_the_dark_is_followed_and_a_knock_moves_no_other(set_up):
    evening = pass_time(set_up.begin(), 3)
    before = evening.page.state()["layout"]["pieces"]
    evening.room.light = 0.02
    lies = pass_time(evening, 3).room.push("north wall", 1, -1)
    evening.room.knock(25, -15, 1.5)
    evening.room.light = 0.7
    after = pass_time(evening, 14).page.state()["layout"]["pieces"]
    assert [new["name"] for old, new in zip(before, after, strict=True) if old != new] == ["north wall"]
    assert (off(evening, NORTH_WALL, lies) < 0.3, asked(evening)) == (True, [])


def test_a_faint_likeness_far_away_is_asked_about_and_one_near_by_is_followed(set_up, monkeypatch):
    def faintly(*arguments):
        return (match := seek(*arguments)) and replace(match, likeness=0.6)

    monkeypatch.setattr("vision.terrain.watch.seek", faintly)
    evening = pass_time(set_up.begin(), 3)
    lies = evening.room.push("north wall", 1.5)
    assert off(pass_time(evening, 8), NORTH_WALL, lies) < 0.3
    evening.room.push("north wall", -7, -6)
    assert off(pass_time(evening, 15), NORTH_WALL, lies) < 0.3
    assert [card["about"] for card in asked(evening)] == [["north wall"]]


def test_an_arm_that_hides_one_end_of_a_wall_does_not_push_it_along(set_up):
    evening = pass_time(set_up.begin(), 3)
    layout = evening.page.state()["layout"]
    for spot in [(x, 21.7) for x in (19.2, 17, 21) for _ in range(2)]:
        evening.room.reach_across(*spot, 9)
        assert pass_time(evening, 12).page.state()["layout"] == layout, spot


def test_a_model_that_is_half_hidden_under_a_tree_does_not_move_it(set_up):
    evening = pass_time(set_up.begin(), 3)
    layout, zombie = evening.page.state()["layout"], OPENING[11].marker
    for x, y in (42.1, 29.6), (42.2, 28.4), (42.6, 29.7), (42, 29):
        evening.room.put(zombie, 45.2, 32, 250)
        pass_time(evening, 4).room.put(zombie, x, y, 250)
        assert pass_time(evening, 8).page.state()["layout"] == layout, (x, y)


def test_a_piece_under_an_arm_is_not_taken_to_be_its_likeness_far_away(set_up, monkeypatch):
    sought = []

    def far_away(place, *_):
        sought.append(place)
        return Match(place.origin, np.array([*place.origin + np.array([0, 240]), 0]), 0.5, 0.8)

    monkeypatch.setattr("vision.terrain.watch.seek", far_away)
    # As for a sleeve that has the mat's own colour.
    monkeypatch.setattr("vision.terrain.watch.Place.without_covers", lambda _, change, __: change)
    evening = pass_time(set_up.begin(), 3)
    layout = evening.page.state()["layout"]
    evening.room.reach_across(28.6, 36, 10)
    assert pass_time(evening, 13).page.state()["layout"] == layout
    assert sought
