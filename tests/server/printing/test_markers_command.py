import contextlib
import json

import numpy as np
import pypdfium2 as pdfium
import pytest
from click.testing import CliRunner
from PIL import Image

from calibration.cards import Corner, clear_cards
from server.cli import PlainSpoken
from server.cli.markers import markers
from vision.kit.codes import MARKERS


def run(folder, *options):
    with contextlib.chdir(folder):
        return CliRunner().invoke(PlainSpoken(commands=[markers]), ["markers", *options])


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert run(folder, "--png", "new/pictures", "--heroes", "1").exit_code == 0
    assert [path.name for path in folder.iterdir()] == ["new"]
    return folder / "new" / "pictures"


def listed(pictures, part):
    return json.loads((pictures / "kit.json").read_text(encoding="utf-8"))[part]


def test_with_no_options_it_writes_kit_pdf(tmp_path):
    assert run(tmp_path).exit_code == 0
    pdf = pdfium.PdfDocument((tmp_path / "kit.pdf").read_bytes())
    assert "10 hero and 30 zombie markers" in pdf[0].get_textpage().get_text_bounded()
    assert len(pdf) == 4


def test_squares_keep_their_corners_on_paper_and_in_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr("server.printing.pngs.MARKERS", MARKERS[:1])
    assert run(tmp_path, "--squares", "--out", "kit.pdf", "--png", ".").exit_code == 0
    pdf = pdfium.PdfDocument((tmp_path / "kit.pdf").read_bytes())
    assert "guillotine" in pdf[0].get_textpage().get_text_bounded()
    assert listed(tmp_path, "markers")[0]["size_mm"] == 45
    with Image.open(tmp_path / "H1.png") as png:
        assert png.getchannel("A").getextrema() == (255, 255)


def test_it_writes_both_when_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("server.printing.pngs.MARKERS", ())  # Drawing them all takes seconds.
    assert run(tmp_path, "--out", "few.pdf", "--heroes", "2", "--zombies", "3", "--png", ".").exit_code == 0
    assert len(pdfium.PdfDocument((tmp_path / "few.pdf").read_bytes())) == 3
    assert (tmp_path / "kit.json").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--out", "missing/kit.pdf"], "kit.pdf cannot be written"),
        (["--out", "."], ". cannot be written"),
        (["--png", "taken"], "taken cannot be written"),
        (["--heroes", "17"], "--heroes 17; choose a number from 0 to 16"),
        (["--zombies", "-1"], "--zombies -1; choose a number from 0 to 80"),
    ],
)
def test_a_mistake_gets_one_sentence(tmp_path, options, words):
    (tmp_path / "taken").touch()
    result = run(tmp_path, *options)
    assert (result.exit_code, result.stdout) == (1, "")
    (sentence,) = result.stderr.splitlines()
    assert words in sentence


def test_kit_json_lists_every_marker_in_playing_order(pictures):
    heroes, zombies = [(f"H{n + 1}", "hero") for n in range(16)], [(f"Z{n + 1}", "zombie") for n in range(80)]
    assert [(marker["id"], marker["side"]) for marker in listed(pictures, "markers")] == heroes + zombies


def test_each_marker_is_a_sharp_disc_with_its_corners_cut_away(pictures):
    for marker in listed(pictures, "markers"):
        with Image.open(pictures / marker["file"]) as png:
            assert png.mode == "RGBA"
            assert png.width == png.height >= 8 * marker["size_mm"]
            assert np.mean(png.getchannel("A")) / 255 == pytest.approx(np.pi / 4, abs=0.01)


def test_each_card_is_listed_in_its_own_corner(pictures):
    places = {}
    for card in listed(pictures, "cards"):
        with Image.open(pictures / card["file"]) as png:
            assert (png.mode, card["width_mm"], card["height_mm"], card["facing"]) == ("RGBA", 90, 90, 0)
            assert png.width == png.height >= 8 * 90
            (found,) = clear_cards(np.asarray(png.convert("RGB")))
        places[found.corner] = card["x"], card["y"]
    near, far = pytest.approx(45 / 25.4, abs=0.001), pytest.approx(48 - 45 / 25.4, abs=0.001)
    assert places == {
        Corner.SOUTH_WEST: (near, near),
        Corner.SOUTH_EAST: (far, near),
        Corner.NORTH_EAST: (far, far),
        Corner.NORTH_WEST: (near, far),
    }
