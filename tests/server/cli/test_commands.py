import json
import socket

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from server.cli import main
from tests.running import SAMPLES
from tests.scoring import cut_off_video, truth
from tests.vision.sources.stand_ins import mjpeg_server, self_signed

STANDARD = str(SAMPLES / "standard.jpg")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def orders_for(tmp_path, models):
    keys = "id", "x", "y", "facing"
    entries = [
        {key: m[key] for key in keys} | {"side": "hero" if m["id"][0] == "H" else "zombie"} for m in models
    ]
    (tmp_path / "table.json").write_text(json.dumps({"models": entries}))
    return {
        order["id"]: order
        for order in json.loads(run("orders", tmp_path / "table.json", "--json").stdout)["orders"]
    }


def test_a_frame_gives_the_orders_that_the_true_table_does(tmp_path):
    run("calibrate", STANDARD, "--out", tmp_path / "calibration.json")
    seen = json.loads(
        run("detect", STANDARD, "--calibration", tmp_path / "calibration.json", "--json").stdout
    )["models"]
    true = [model for model in truth("standard")["models"] if model["id"] in {each["id"] for each in seen}]
    from_camera, from_truth = orders_for(tmp_path, seen), orders_for(tmp_path, true)
    agree = [
        (order["action"], order["target"]) == (from_camera[zombie]["action"], from_camera[zombie]["target"])
        for zombie, order in from_truth.items()
    ]
    assert len(agree) > 40
    assert np.mean(agree) >= 0.95  # a millimetre can tip a tie or the edge of an arc


def test_a_picture_is_annotated(tmp_path):
    run("detect", STANDARD, "--annotate", tmp_path / "seen.png")
    assert 0.002 < (cv2.imread(str(tmp_path / "seen.png")) != cv2.imread(STANDARD)).mean() < 0.1


def test_a_video_that_is_cut_off_plays_as_far_as_it_goes_and_says_so(tmp_path):
    result = run("detect", cut_off_video(tmp_path), "--json", "--annotate", tmp_path / "seen.mp4")
    assert [json.loads(line)["frame"] for line in result.stdout.splitlines()][:9] == list(range(9))
    assert (result.exit_code, "cut off" in result.stderr, (tmp_path / "seen.mp4").exists()) == (0, True, True)


def test_detect_refuses_a_mirrored_picture_whose_corners_are_given(tmp_path):
    cv2.imencode(".png", cv2.imread(STANDARD)[:, ::-1])[1].tofile(tmp_path / "mirror.png")
    result = run("detect", tmp_path / "mirror.png", "--corners", "488,995 1541,1057 1536,44 575,22")
    assert (result.exit_code, result.stdout, "is mirrored" in result.stderr) == (1, "", True)


def test_the_doctor_passes_a_good_picture():
    assert run("doctor", STANDARD).stdout.endswith("There is nothing to fix.\n")


def test_a_self_signed_stream_is_read_on_the_users_word(tmp_path):
    with mjpeg_server(tls=self_signed(tmp_path)) as phone:
        phone.files["/shot.jpg"] = "image/jpeg", (SAMPLES / "standard.jpg").read_bytes()
        url = f"https://{phone.address}/shot.jpg"
        assert "--trust-certificate" in run("detect", url).stderr
        assert "the table is found" in run("doctor", url, "--trust-certificate").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["detect", "missing.jpg"], "missing.jpg does not exist; check"),
        (["detect", "notes.jpg"], "notes.jpg is not a picture or a video"),
        (["calibrate", "floor.png"], "floor.png: No corner card is in view; lay"),
        (["detect", "97"], "Camera 97 is missing"),
        (["detect", STANDARD, "--ring", "ghoul=1,2"], "names no side and pixel"),
        (["detect", STANDARD, "--ring", "hero=9000,2", "--ring-mm", "33,5"], "outside the picture"),
        (["orders", "notes.jpg"], "Cannot read notes.jpg: it is not valid JSON"),
        (["serve", "--source", "missing.mp4", "--port", "0", "--data", "data"], "missing.mp4 does not exist"),
        (["serve", "--port", "0", "--data", "notes.jpg"], "Cannot keep games in notes.jpg"),
        (["simulate", "--data", "."], "There is no saved game"),
    ],
)
def test_bad_input_gets_one_sentence(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.jpg").write_text("bring dice")
    cv2.imwrite("floor.png", np.full((480, 640, 3), (40, 90, 60), np.uint8))
    result = run(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = run("serve", "--port", other.getsockname()[1], "--data", tmp_path)
    assert "is in use or barred; stop the other program, or give --port" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("orders", "{}"),
        ("orders", "table.json", "{}"),
        ("detect", "{}"),
        ("doctor", "{}"),
        ("calibrate", STANDARD, "--out", "{}"),
        ("markers", "--heroes", 1, "--zombies", 0, "--out", "{}"),
    ],
)
def test_an_escape_character_in_a_path_never_reaches_the_terminal(tmp_path, arguments):
    path = tmp_path / "a\x1b]0;title\x07b"
    output = run(*(str(argument).format(path) for argument in arguments)).output
    assert "a?]0;title?b" in output
