"""The rehearsal, by each way in which a picture arrives."""

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.drawn_sheets import as_jpeg, drawn_sheets
from tests.drawn_table import drawn_table
from tests.running import eventually


@pytest.fixture(scope="module")
def sheets():
    return as_jpeg(drawn_sheets())


def judged(page):
    return eventually(lambda: not (answer := page.get("/api/rehearsal").json)["judging"] and answer)["result"]


def test_a_photo_is_rehearsed_and_the_next_finds_the_table(page, sheets):
    assert page.post("/api/photo", data=sheets).json == {"markers": 0}
    assert judged(page)["verdict"] == "works"
    state = page.state()
    assert (state["camera"]["uncut"], state["camera"]["corners"], state["models"]) == (True, None, [])
    page.post("/api/photo", data=as_jpeg(drawn_table()))
    assert not page.state()["camera"]["uncut"]
    assert page.state()["camera"]["corners"]
    assert judged(page) is None


def test_a_phone_is_rehearsed_and_doctor_says_the_same_of_its_report(page, companion, sheets, tmp_path):
    rig = companion.evening.rig
    eventually(lambda: rig.take_frame("phone1", sheets, takes_over=True) or rig.feed.status.uncut)
    assert page.state()["camera"]["label"] == "Rehearsal"
    headline = judged(page)["headline"]
    assert headline.startswith("This will work")
    for name, content in ("report.zip", page.get("/api/report.zip").data), ("sheets.jpg", sheets):
        (tmp_path / name).write_bytes(content)
        assert CliRunner().invoke(main, ["doctor", str(tmp_path / name)]).output.splitlines()[0] == headline
