"""Recordings, and the copies of uploads: the large files of the data folder."""

import cv2
import pytest

from tests.page import page_over
from tests.running import eventually
from tests.scoring import sample

PICTURE = cv2.imencode(".jpg", cv2.resize(sample("720p")[0], (320, 180)))[1].tobytes()


@pytest.fixture
def footage(companion):
    return companion.evening.shelf.footage.path


def choose(page, source):
    assert page.post("/api/camera", json={"source": source}).status_code == 200


def film_a_frame(page, companion):
    """Gives the path of the recording that has it."""
    rig = companion.evening.rig
    rig.take_frame("phone", PICTURE, takes_over=False)
    eventually(lambda: page.state()["camera"]["frame_size"])
    return page.state()["camera"]["recording"]


@pytest.fixture
def recording(page, companion):
    choose(page, "browser:phone")
    page.post("/api/recording", json={"on": True})
    return film_a_frame(page, companion)


def listed(page):
    return page.get("/api/recordings").json["recordings"]


@pytest.mark.parametrize("between", [[], ["photos:"], [None], ["browser:tablet"]])
def test_recording_goes_on_in_a_new_file_when_the_camera_is_chosen_again(
    page, companion, footage, recording, between
):
    for source in *between, "browser:phone":
        choose(page, source)
    second = film_a_frame(page, companion)
    assert sorted(map(str, footage.glob("*.mkv"))) == [recording, second]


def test_a_recording_that_was_stopped_stays_stopped(page, recording):
    choose(page, "browser:phone")
    page.post("/api/recording", json={"on": False})
    choose(page, "browser:phone")
    assert page.state()["camera"]["recording"] is None


def test_a_second_tick_goes_on_with_the_same_file(page, recording):
    page.post("/api/recording", json={"on": True})
    assert page.state()["camera"]["recording"] == recording


def test_a_recording_is_listed_and_can_be_deleted_once_it_has_ended(page, footage, recording):
    [running] = listed(page)
    assert (running["path"], running["is_running"]) == (recording, True)
    delete = f"/api/recordings/{running['name']}/delete"
    assert "still being recorded" in page.post(delete).json["error"]
    page.post("/api/recording", json={"on": False})
    assert listed(page)[0]["size_bytes"] == (footage / running["name"]).stat().st_size > 0
    choose(page, recording)
    assert [page.post(delete).status_code for _ in range(2)] == [200, 200]
    assert (listed(page), list(footage.glob("*.mkv")), page.state()["camera"]["health"]) == ([], [], "off")


def test_only_a_recording_can_be_deleted(page, footage):
    (footage / "notes.txt").touch()
    (footage / "folder.mkv").mkdir()
    for name in "notes.txt", "folder.mkv", "..":
        page.post(f"/api/recordings/{name}/delete")
    assert (listed(page), len(list(footage.iterdir()))) == ([], 2)


def upload(page):
    assert page.post("/api/footage?name=table.jpg", data=PICTURE).status_code == 200


@pytest.mark.parametrize("source", [None, "photos:", "browser:phone"])
def test_an_upload_is_kept_only_while_it_is_the_source(page, footage, source):
    upload(page)
    copy = footage / "opened" / "table.jpg"
    choose(page, str(footage / "opened" / ".." / "opened" / "table.jpg"))
    page.post("/api/camera", json={"source": "no such file.jpg"})
    assert copy.exists()
    choose(page, source)
    assert not copy.exists()


def test_uploads_that_a_crash_has_left_go_at_the_next_start(tmp_path):
    (opened := tmp_path / "footage" / "opened").mkdir(parents=True)
    for name in "game.mp4", ".draft":
        (opened / name).touch()
    with page_over(tmp_path):
        assert not list(opened.iterdir())
