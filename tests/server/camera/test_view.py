"""Nothing reaches the game or the guests through a view that is not verified."""

from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.cards import Corner
from server.errors import Problem
from server.web.guard import GUESTS_DOOR
from tests.evening import Evening, Room, apart
from tests.running import SAMPLES, eventually
from tests.scoring import sample, truth
from vision.simulated import Figure
from vision.simulated.paper import card_sprite, marker_sprite


def elsewhere(picture):
    """A view of something else, of the same size."""
    return cv2.resize(sample("empty")[0][200:700, 600:1400], picture.shape[1::-1])


def set_corners(evening, corners):
    assert evening.page.post("/api/calibration", json={"corners": corners.tolist()}).status_code == 200


def is_followed(evening):
    evening.room.put("H8", 25.5, 22.0)
    return apart(evening.wait(1).models["H8"], evening.room.figures["H8"]) < 0.35


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("knock", [(30, 0), (60, 0, 90, 0.9)], ids=["shifted", "turned"])
def test_a_knock_between_two_runs_is_recovered_from_with_no_cards(evening, by_hand, knock):
    if by_hand:
        set_corners(evening, evening.room.corners)
    evening.room.cards = False
    before = evening.wait().models
    evening.close()
    evening.room.knock(*knock)
    evening.start()
    assert evening.wait().disturbed_since(before) == set()
    assert evening.camera["health"] == "watching"
    assert is_followed(evening)


def test_a_view_that_cannot_be_recovered_is_held_until_the_cards_are_back(evening):
    before, evening.room.paint = evening.models, elsewhere
    evening.restart()
    camera = evening.wait().camera
    assert (camera["health"], camera["corners"], evening.disturbed_since(before)) == (
        "uncalibrated",
        None,
        set(),
    )
    assert "positions are held. No corner card is in view; lay" in camera["fault"]
    evening.room.paint = lambda picture: picture
    assert (evening.wait().camera["health"], evening.disturbed_since(before)) == ("watching", set())


def test_cards_that_disagree_with_corners_set_by_hand_are_pointed_out_and_overrule_nothing(evening):
    corners = evening.room.corners + np.array([(25, 0), (0, 0), (0, 0), (0, 0)])
    set_corners(evening, corners)
    evening.restart()
    camera = evening.wait().camera
    assert "cards in view disagree" in camera["fault"]
    assert np.abs(camera["corners"] - corners).max() < 1
    evening.page.post("/api/calibration", json={"corners": None})
    assert evening.camera["fault"] is None


def forget_the_view(folder):
    """As the first release left it."""
    for path in (folder / "calibrations").glob("*.view.json"):
        path.unlink()


@pytest.mark.parametrize(("knock_px", "health"), [(0, "watching"), (30, "uncalibrated")])
def test_a_calibration_with_no_view_is_checked_by_the_markers(evening, knock_px, health):
    before, corners = evening.models, evening.camera["corners"]
    evening.close()
    forget_the_view(evening.folder)
    evening.room.cards = False
    evening.room.knock(knock_px)
    evening.start()
    camera = evening.wait().camera
    assert (camera["health"], evening.disturbed_since(before)) == (health, set())
    assert (camera["corners"] or camera["unverified_corners"]) == corners


def test_a_second_picture_of_the_same_name_gets_its_own_corners(page):
    for name in "standard", "sun":
        page.post("/api/footage?name=image.jpg", data=(SAMPLES / f"{name}.jpg").read_bytes())
        eventually(lambda: page.state()["camera"]["health"] == "still")
        true = {model["id"]: model for model in truth(name)["models"]}
        errors = [apart(model, true[model["id"]]) for model in page.state()["models"]]
        assert (len(errors) > 50, max(errors) < 0.2) == (True, True)
        page.post("/api/calibration", json={"corners": truth(name)["corners"]})


def test_ten_seconds_of_torn_frames_move_nothing(evening):
    before, evening.room.tearing, evening.room.cards = evening.models, True, False
    for _ in range(20):
        assert evening.wait(0.5).disturbed_since(before) == set()
    evening.room.tearing = False
    assert (evening.wait().disturbed_since(before), is_followed(evening)) == (set(), True)


@pytest.mark.parametrize("from_row", [300, 900])
def test_a_tear_that_holds_still_moves_nothing_either(evening, from_row):
    def slide(picture):
        return np.vstack([picture[:from_row], np.roll(picture[from_row:], 32, axis=1)])

    before, evening.room.paint = evening.models, slide
    assert evening.wait(3).disturbed_since(before) == set()
    assert ("arrive damaged" in (evening.camera["fault"] or "")) is (from_row == 300)


def test_a_torn_first_frame_calibrates_nothing(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        evening.room.paint = lambda picture: np.vstack([picture[:500], np.roll(picture[500:], 16, axis=1)])
        evening.wait(1 / 8).room.paint = lambda picture: picture
        models = evening.wait(1).models
        assert max(apart(models[marker], figure) for marker, figure in evening.room.figures.items()) < 0.2


def test_the_dark_is_named_and_the_light_is_noticed_at_once(evening):
    before, evening.room.light = evening.models, 0.04
    camera = evening.wait(1.5).camera
    assert (camera["label"], "put a light on" in camera["fault"]) == ("Too dark", True)
    evening.room.light = 1
    assert evening.wait(0.5).camera["label"] == "Watching"
    assert (evening.disturbed_since(before), all(m["seen"] for m in evening.models.values())) == (set(), True)


def test_guests_are_shown_nothing_of_a_view_that_is_not_the_table(evening):
    def guests_picture():
        return evening.page.get("/api/table.jpg", environ_base={GUESTS_DOOR: True}).data

    table, evening.room.paint = guests_picture(), elsewhere
    assert table
    for _ in range(20):
        evening.wait(1 / 8)
        assert guests_picture() in (table, b"")
    assert (evening.camera["label"], guests_picture()) == ("View lost", b"")


def test_an_error_in_the_rules_is_reported_and_the_camera_goes_on(evening, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("server.live.host.read_table", lambda *_, **__: 1 / 0)
        evening.room.put("H2", 28.5, 29)
        assert "could not take in" in evening.wait().camera["fault"]
    assert (is_followed(evening), evening.camera["fault"]) == (True, None)
    assert apart(evening.models["H2"], evening.room.figures["H2"]) < 0.2


def test_an_error_in_reading_a_fast_camera_is_reported_after_every_frame(evening, monkeypatch):
    monkeypatch.setattr("vision.pipeline.Pipeline._fit_to", lambda *_: 1 / 0)
    frame = evening.room.frame()
    for number in range(4):
        evening.source.show(replace(frame, time_s=frame.time_s + number / 30))
        assert "Reading the table has failed" in evening.camera["fault"]


def test_no_camera_takes_the_nameless_models_out_of_the_set_up(page):
    page.post("/api/camera", json={"source": str(SAMPLES / "standard.jpg")})
    eventually(lambda: len(page.state()["models"]) > 60)
    page.do("enlist", id="H2", player={"name": "Red"})
    page.post("/api/camera", json={"source": None})
    assert [model["name"] for model in page.state()["models"]] == ["Red"]


@pytest.mark.parametrize("cards", [True, False])
def test_a_noisy_camera_over_a_plain_cloth_follows_a_rank_that_is_moved_along_it(tmp_path, cards):
    rank = [Figure(f"Z{n}", 14 + 3 * n, 24, 0) for n in range(1, 5)]
    room, grain = Room(()), np.random.default_rng(0).integers(0, 25, (1200, 1920, 3), np.uint8)
    bare = room.camera.frame_at(0).picture
    cloth = cv2.fillConvexPoly(np.full_like(bare, 30), room.corners.round().astype(np.int32), (60, 110, 70))
    papers = [marker_sprite(figure) for figure in rank]

    def paint(_):
        picture, top = cloth.copy(), room.chance.integers(120)
        for sprite in [*papers, *(map(card_sprite, Corner) if cards else ())]:
            sprite.paste_on(picture)
        return cv2.add(picture, grain[top : top + 1080])

    room.paint = paint
    with closing(Evening(tmp_path, room)) as evening:
        evening.wait()
        if not cards:
            set_corners(evening, room.corners)
        assert len(evening.wait().models) == len(rank)
        before = evening.models
        papers[:] = [marker_sprite(replace(figure, x=figure.x + 1.5)) for figure in rank]
        after = evening.wait(1.5).models
        assert [apart(before[m], after[m]) for m in before] == pytest.approx([1.5] * len(rank), abs=0.1)
        assert evening.camera["health"] == "watching"


def test_a_calibration_that_cannot_be_saved_is_reported_and_saved_once_it_can_be(evening, monkeypatch):
    def fail(*_):
        raise Problem("The disk is full.")

    corners = evening.room.corners + np.array([3, 0])
    with monkeypatch.context() as full:
        full.setattr("server.files.calibration_file.CameraMemory.keep_location", fail)
        set_corners(evening, corners)
        assert "not saved" in (evening.wait().camera["fault"] or "")
    evening.restart()
    assert np.abs(evening.wait().camera["corners"] - corners).max() < 1


def test_a_recording_that_a_full_disk_has_stopped_is_reported_before_the_corners(evening, monkeypatch):
    def fail(*_):
        raise Problem("The disk is full.")

    monkeypatch.setattr("server.files.calibration_file.CameraMemory.keep_location", fail)
    monkeypatch.setattr("vision.recorder.KEEP_FREE_BYTES", np.inf)
    set_corners(evening, evening.room.corners + np.array([3, 0]))
    evening.page.post("/api/recording", json={"on": True})
    assert "Recording has stopped" in evening.wait(0.25).camera["fault"]
