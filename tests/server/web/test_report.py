import zipfile

import cv2
import pytest
from click.testing import CliRunner

from server.cli import main
from tests.running import SAMPLES, eventually
from tests.scoring import sample


def saved_report(page, source, folder):
    page.post("/api/camera", json={"source": str(source)})
    eventually(lambda: page.state()["camera"]["health"] in ("still", "uncalibrated"))
    page.do("enlist", id="H1", player={"name": "Zażółć"})
    path = folder / "report.zip"
    path.write_bytes(page.get("/api/report.zip").data)
    return path


def doctor(path):
    return CliRunner().invoke(main, ["doctor", str(path)], catch_exceptions=False)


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
