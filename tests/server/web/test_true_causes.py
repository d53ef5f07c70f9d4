"""What the page is told when the camera's side goes wrong in an ordinary way."""

from contextlib import closing

import cv2
import pytest

from server.live.companion import Companion
from tests.drawn_table import drawn_table
from tests.page import page_of
from tests.running import SAMPLES, eventually
from tests.scoring import sample
from vision.frames import SourceError


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def camera_is(page, health):
    return eventually(lambda: (camera := page.state()["camera"])["health"] == health and camera)


def test_a_photo_with_no_cards_is_not_sent_to_set_corners_by_hand(page):
    picture = sample("standard")[0].copy()
    for corner in sample("standard")[1].corners:
        cv2.circle(picture, [round(each) for each in corner], 85, (90, 90, 90), cv2.FILLED)
    error = page.post("/api/photo", data=jpeg(picture)).json["error"]
    assert ("take another" in error, "card" in error, "by hand" in error) == (True, True, False)


def test_a_photo_of_grey_markers_is_refused(page):
    grey = cv2.cvtColor(sample("standard")[0], cv2.COLOR_BGR2GRAY)[..., None] * (
        0.8,
        0.9,
        1,
    )  # by a warm lamp
    assert "markers have no colour" in page.post("/api/photo", data=jpeg(grey.astype("uint8"))).json.get(
        "error", ""
    )


def test_a_photo_of_an_empty_table_is_not_blurred(page):
    assert page.post("/api/photo", data=jpeg(drawn_table())).json == {"markers": 0}


def test_photos_of_a_large_print_are_taken_once_a_card_is_measured_and_after_a_restart(tmp_path):
    photo = drawn_table(print_scale=1.04, edges=False)
    with closing(Companion(tmp_path)) as companion:
        page = page_of(companion)
        assert "printed too large" in page.post("/api/photo", data=jpeg(photo)).json["error"]
        assert page.post("/api/card-width", json={"card_mm": 9.4}).status_code == 400
        assert page.post("/api/card-width", json={"card_mm": 94}).status_code == 200
    with closing(Companion(tmp_path)) as companion:
        assert page_of(companion).post("/api/photo", data=jpeg(photo)).json == {"markers": 0}


def test_the_check_goes_by_the_size_that_was_typed_after_the_photo(page):
    page.post("/api/photo", data=jpeg(sample("standard")[0]))
    assert page.do("resize", width=72).status_code == 200
    assert ["width and depth" in each for each in page.get("/api/checkup").json["findings"]] == [True]


def test_a_browser_that_falls_silent_is_not_said_to_have_moved(page, companion):
    frame, rig = jpeg(sample("720p")[0]), companion.evening.rig
    eventually(lambda: rig.take_frame("laptop1", frame, takes_over=True) or rig.feed.status.markers)
    rig.feed.on_failure(SourceError("No pictures are coming."))
    assert page.get("/api/checkup").json["findings"] == ["No pictures are coming."]


@pytest.mark.parametrize("uploaded", [True, False])
def test_a_picture_is_there_again_after_a_restart(tmp_path, uploaded):
    with closing(Companion(tmp_path)) as companion:
        if uploaded:
            page_of(companion).post("/api/footage?name=720p.jpg", data=(SAMPLES / "720p.jpg").read_bytes())
        else:
            companion.evening.choose_source(str(SAMPLES / "720p.jpg"))
    with closing(Companion(tmp_path)) as companion:
        companion.evening.choose_last_camera()
        assert companion.evening.camera_status.name == "720p.jpg"
        assert camera_is(page_of(companion), "still")["markers"] == 61


def test_a_video_is_there_again_after_a_restart_and_waits_to_be_played(tmp_path):
    with closing(Companion(tmp_path)) as companion:
        companion.evening.choose_source(str(SAMPLES / "clip.mp4"))
    with closing(Companion(tmp_path)) as companion:
        companion.evening.choose_last_camera()
        page = page_of(companion)
        assert page.state()["camera"].get("video", {}).get("speed") == 0
        eventually(lambda: page.state()["camera"]["frame_size"])


def test_a_second_file_of_the_same_name_is_told_from_the_first(page):
    openings = set()
    for dimming in 1, 2:
        page.post("/api/footage?name=image.jpg", data=jpeg(drawn_table(cards=False) // dimming))
        openings.add(page.state()["camera"].get("opening"))
    assert len(openings) == 2
