"""A command neither writes over what it reads, nor believes a calibration that nothing bears out."""

import json
import shutil
from pathlib import Path

import cv2
import pytest

from tests.drawn_table import drawn_table
from tests.evening import Room, apart
from tests.running import SAMPLES
from tests.server.cli.test_commands import run
from vision.frames import Frame
from vision.recorder import Recorder


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder, room = tmp_path_factory.mktemp("pictures"), Room()
    cv2.imwrite(str(folder / "photo.jpg"), room.frame().picture)
    run("calibrate", folder / "photo.jpg", "--out", folder / "table.json")
    room.cards = False
    room.knock(60)
    cv2.imwrite(str(folder / "moved.jpg"), room.frame().picture)
    cv2.imwrite(str(folder / "blurred.jpg"), cv2.blur(room.frame().picture, (150, 150)))
    return folder


@pytest.fixture(autouse=True)
def here(pictures, tmp_path, monkeypatch):
    shutil.copytree(pictures, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "read"),
    [
        ("calibrate photo.jpg --out photo.jpg", "photo.jpg"),
        ("calibrate photo.jpg --out sub/../photo.jpg", "photo.jpg"),
        ("calibrate a.view.json --out a.json", "a.view.json"),
        ("detect clip.mp4 --annotate twin.mp4", "clip.mp4"),
        ("detect photo.jpg --calibration table.png --annotate table.png", "table.png"),
    ],
)
def test_no_output_overwrites_an_input(command, read):
    Path("sub").mkdir()
    shutil.copy("photo.jpg", "a.view.json")
    shutil.copy("table.json", "table.png")
    Path("twin.mp4").hardlink_to(shutil.copy(SAMPLES / "clip.mp4", "clip.mp4"))
    before = Path(read).read_bytes()
    result = run(*command.split())
    assert Path(read).read_bytes() == before
    assert (result.exit_code, f"would overwrite {read}" in result.stderr) == (1, True)


def film(*names):
    recorder = Recorder(Path("film.mp4"), fps=2)
    for number, name in enumerate(names):
        recorder.add(Frame(cv2.imread(name), number / 2))
    recorder.close()
    return Path("film.mp4")


def test_a_name_that_ffmpeg_would_take_for_an_address_is_a_files_name():
    before = film("photo.jpg", "photo.jpg").read_bytes()
    run("detect", "film.mp4", "--annotate", "file:film.mp4")
    assert Path("film.mp4").read_bytes() == before


def worst_miss_in(line):
    figures = Room().figures
    return max(apart(model, figures[model["id"]]) for model in json.loads(line)["models"])


@pytest.mark.parametrize("view", ["missing", "of another table"])
def test_a_calibration_that_cannot_be_verified_is_refused_unless_it_is_trusted(view):
    if view == "missing":
        Path("table.view.json").unlink()
    else:
        run("calibrate", SAMPLES / "sun.jpg", "--out", "table.json")
    command = "detect", "moved.jpg", "--calibration", "table.json", "--json"
    refused = run(*command)
    assert (refused.exit_code, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "--trust-calibration" in refused.stderr
    assert json.loads(run(*command, "--trust-calibration").stdout)["models"]


def test_a_calibration_is_verified_by_its_view_or_by_the_cards():
    assert worst_miss_in(run("detect", "moved.jpg", "--calibration", "table.json", "--json").stdout) < 0.35
    Path("table.view.json").unlink()
    assert worst_miss_in(run("detect", "photo.jpg", "--calibration", "table.json", "--json").stdout) < 0.35


def test_a_video_whose_first_frame_shows_nothing_is_verified_by_a_later_one():
    result = run("detect", film("blurred.jpg", *["moved.jpg"] * 7), "--calibration", "table.json", "--json")
    assert (worst_miss_in(result.stdout.splitlines()[-1]) < 0.35, result.stderr) == (True, "")


def test_a_table_size_that_the_calibration_contradicts_is_refused():
    result = run("detect", "photo.jpg", "--calibration", "table.json", "--table", "36x36")
    assert (result.exit_code, "48x48" in result.stderr) == (1, True)


@pytest.mark.parametrize("option", ["--card-mm", "--ring-mm"])
def test_a_width_must_be_a_number(option):
    cv2.imwrite("large.jpg", drawn_table(print_scale=1.04, edges=False))
    refused = run("detect", "large.jpg", option, "NaN")
    assert (refused.exit_code, "'NaN' is not a number" in refused.stderr) == (2, True), refused.output


@pytest.mark.parametrize("command", ["calibrate", "detect", "doctor"])
def test_a_large_print_is_taken_with_its_cards_width(command):
    cv2.imwrite("large.jpg", drawn_table(print_scale=1.04, edges=False))
    refused = run(command, "large.jpg")
    assert (refused.exit_code != 0, "--card-mm" in refused.output) == (True, True)
    assert run(command, "large.jpg", "--card-mm", "93,5").exit_code == 0
