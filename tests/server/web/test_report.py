import zipfile

import cv2
import pytest
from click.testing import CliRunner

from server.cli import main
from server.files.report import ProblemReport, write_report
from tests.running import SAMPLES, eventually
from tests.scoring import sample
from vision.tracking.observation import Sighting


def saved_report(page, source, folder):
    page.post("/api/camera", json={"source": str(source)})
    eventually(lambda: page.state()["camera"]["health"] in ("still", "uncalibrated"))
    page.do("enlist", id="H1", player={"name": "Zażółć"})
    path = folder / "report.zip"
    path.write_bytes(page.get("/api/report.zip").data)
    return path


def doctor(path, *options):
    return CliRunner().invoke(main, ["doctor", str(path), *options], catch_exceptions=False)


def made_report(folder, **facts):
    path = folder / "report.zip"
    path.write_bytes(write_report(ProblemReport(**facts), sample("standard")[0]))
    return path


def test_a_report_says_that_it_holds_a_picture_and_the_doctor_reads_it_as_the_page_did(page, tmp_path):
    path = saved_report(page, SAMPLES / "720p.jpg", tmp_path)
    count = page.state()["camera"]["markers"]
    assert (
        f"{count} markers were in view.\n1280x720 pixels; the table is found; {count} " in doctor(path).stdout
    )
    with zipfile.ZipFile(path) as archive:
        assert b"It holds a picture" in archive.read("README.txt")
        assert not any(secret.encode() in archive.read("report.json") for secret in ("Zażółć", "720p"))


def test_a_report_can_be_saved_when_the_table_is_not_found(page, tmp_path):
    (tmp_path / "part.png").write_bytes(cv2.imencode(".png", sample("standard")[0][:, :1200])[1])
    assert "Only part of the table" in doctor(saved_report(page, tmp_path / "part.png", tmp_path)).stderr


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "holds no report.json"), (b"PK\3\4", "damaged or cut off")]
)
def test_another_zip_gets_one_sentence(tmp_path, content, cause):
    path = tmp_path / "other.zip"
    zipfile.ZipFile(path, "w").close() if content is None else path.write_bytes(content)
    result = doctor(path)
    assert (result.exit_code, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1)


@pytest.mark.parametrize("is_found", [False, True])
def test_a_report_is_tried_at_another_size_of_table(tmp_path, is_found):
    calibration = sample("standard")[1].for_table((48, 36)) if is_found else None
    path = made_report(tmp_path, table=(48, 36), calibration=calibration)
    assert "nothing to fix" not in doctor(path).output
    assert "nothing to fix" in doctor(path, "--table", "48x48").output


def test_a_report_of_a_lost_view_is_not_passed(tmp_path):
    held = Sighting("H1", "hero", 10, 10, 0, seen=False)
    said = doctor(made_report(tmp_path, calibration=sample("standard")[1], sightings=(held,))).stdout
    assert ("places were being held" in said, "nothing to fix" in said) == (True, False)


def test_a_report_that_the_browser_has_unpacked_is_read(tmp_path):
    with zipfile.ZipFile(made_report(tmp_path)) as archive:
        archive.extractall(tmp_path / "report")
    assert "the table is found" in doctor(tmp_path / "report").stdout


def test_a_report_whose_picture_would_start_past_its_end_gets_one_sentence(tmp_path):
    path = made_report(tmp_path)
    data = bytearray(path.read_bytes())
    data[data.index(b"frame.png\x89PNG") - 1] = 8  # the length of its header
    path.write_bytes(data)
    assert "damaged or cut off" in doctor(path).stderr
