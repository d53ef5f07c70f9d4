import cv2
import pytest

from tests.running import SAMPLES, eventually
from tests.scoring import cut_off_video, sample, truth
from tests.vision.sources.stand_ins import mjpeg_server


def camera_is(page, health):
    return eventually(lambda: (state := page.state())["camera"]["health"] == health and state)


def without_cards(path):
    picture = sample("standard")[0].copy()
    for corner in truth("standard")["corners"]:
        cv2.circle(picture, [round(each) for each in corner], 85, (90, 90, 90), cv2.FILLED)
    path.write_bytes(cv2.imencode(".png", picture)[1])


def test_a_calibration_is_saved_and_used_once_the_cards_are_gone(page, tmp_path):
    path = tmp_path / "table.png"
    path.write_bytes((SAMPLES / "standard.jpg").read_bytes())
    page.post("/api/camera", json={"source": str(path)})
    corners = camera_is(page, "still")["camera"]["corners"]
    without_cards(path)
    page.post("/api/camera", json={"source": str(path)})
    assert camera_is(page, "still")["camera"]["corners"] == corners
    assert page.get("/api/table.jpg").mimetype == "image/jpeg"


def test_with_no_cards_the_corners_can_be_given_by_hand(page, tmp_path):
    without_cards(tmp_path / "bare.png")
    page.post("/api/footage", query_string={"name": "../bare.png"}, data=(tmp_path / "bare.png").read_bytes())
    assert "No corner card is in view" in camera_is(page, "uncalibrated")["camera"]["fault"]
    corners = truth("standard")["corners"]
    assert "clockwise" in page.post("/api/calibration", json={"corners": corners[::-1]}).json["error"]
    page.post("/api/calibration", json={"corners": corners})
    assert len(page.state()["models"]) > 60


@pytest.mark.parametrize(
    ("source", "cause"), [("no such.jpg", "does not exist"), (__file__, "not a picture")]
)
def test_a_bad_source_is_refused_and_the_old_one_stays(page, source, cause):
    page.post("/api/camera", json={"source": str(SAMPLES / "standard.jpg")})
    assert cause in page.post("/api/camera", json={"source": source}).json["error"]
    assert camera_is(page, "still")["models"]


def test_a_stream_that_stalls_is_reported_and_reopened_while_the_game_goes_on(page):
    page.begin()
    with mjpeg_server() as stream:
        page.post("/api/camera", json={"source": f"http://{stream.address}/video"})
        camera_is(page, "uncalibrated")
        stream.stalled.set()
        assert "has stopped sending" in camera_is(page, "failed")["camera"]["fault"]
        assert page.do("advance").status_code == 200
        stream.stalled.clear()
        camera_is(page, "uncalibrated")


def test_raising_the_ground_under_a_hero_corrects_its_place_and_is_no_move(page):
    page.post("/api/camera", json={"source": str(SAMPLES / "tilted.jpg")})
    hero = next(model for model in camera_is(page, "still")["models"] if model["side"] == "hero")
    page.do("advance")
    x, y = hero["x"], hero["y"]
    hill = {"name": "hill", "kind": "hill", "blocks_sight": True, "blocks_movement": False, "height": 3}
    page.do(
        "lay_out",
        layout={
            "pieces": [hill | {"polygon": [[x - 4, y - 4], [x + 4, y - 4], [x + 4, y + 4], [x - 4, y + 4]]}]
        },
    )
    raised = next(model for model in page.state()["models"] if model["id"] == hero["id"])
    assert 0.5 < abs(raised["x"] - x) + abs(raised["y"] - y) < 4
    assert not raised["noisy"]


def test_a_video_that_is_cut_off_says_so_once_it_has_played(page, tmp_path):
    page.post("/api/camera", json={"source": str(cut_off_video(tmp_path))})
    assert "cut off" in camera_is(page, "still")["camera"]["fault"]


@pytest.mark.parametrize("typed", ['"{}"', " {} \n", " '{}' ", "“{}”", "„{}”", '" {} "', "\u202a{}"])
def test_a_path_may_come_in_quotes_or_with_stray_spaces(page, tmp_path, typed):
    path = tmp_path / "Red's table.jpg"
    path.write_bytes((SAMPLES / "720p.jpg").read_bytes())
    assert "error" not in page.post("/api/camera", json={"source": typed.format(path)}).json
    assert page.state()["camera"]["name"] == path.name
