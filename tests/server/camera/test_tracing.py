"""The page's terrain step, over the simulated table."""

import json

import cv2
import numpy as np
import pytest
import shapely
from click.testing import CliRunner

from server.cli import main
from tests.evening import Evening, Room, hill
from vision.simulated import GRAVEYARD

FEET = {piece.name: shapely.Polygon(piece.outline) for piece in GRAVEYARD}
TOMB = "knight's tomb"
LOOSE = "chapel", "east wall", TOMB, "pond"


def cleared(room):
    for name in LOOSE:
        room.take_away(name)
    return room


@pytest.fixture
def table(tmp_path):
    evening = Evening(tmp_path, cleared(Room(figures=()))).wait(2)
    yield evening
    evening.close()


def post(table, what, **body):
    game = {} if what == "mat" else {"game": table.page.state()["game"]}
    return table.page.post(f"/api/terrain/{what}", json=game | body)


def outlined(pieces):
    """For each outline, the piece that it is true to, or None."""
    shapes = [shapely.Polygon(piece["polygon"]) for piece in pieces]
    return [next((n for n, foot in FEET.items() if foot.hausdorff_distance(s) < 1), None) for s in shapes]


def listed(table):
    return outlined(table.page.state()["layout"]["pieces"])


def after_laying(table, *names):
    for name in names:
        table.room.push(name)
    assert post(table.wait(2), "trace").json["fault"] is None
    return listed(table)


def test_outlines_come_and_go_with_the_pieces_and_one_that_is_thrown_out_stays_out(table):
    assert not post(table, "trace").json["has_mat"]
    assert post(table, "mat").status_code == 200
    assert after_laying(table, "chapel") == ["chapel"]
    assert after_laying(table, "pond") == ["chapel", "pond"]
    table.page.do("remove_piece", number=1)
    table.room.take_away("chapel")
    assert after_laying(table, TOMB) == [TOMB]
    table.undo()
    assert after_laying(table, "east wall") == ["chapel", "east wall"]
    post(table, "trace", afresh=True)
    assert sorted(listed(table)) == ["east wall", TOMB, "pond"]


def said_of(table):
    return [(each["name"], each["kind"], each["height"]) for each in table.page.state()["layout"]["pieces"]]


INN = "inn", "hill", 3


@pytest.fixture
def inn(table):
    """A table with one traced piece, which has been corrected."""
    post(table, "mat")
    after_laying(table, "chapel")
    table.page.do("change_piece", number=0, changes={"name": "inn", "kind": "hill", "height": 3})
    return table


def test_a_piece_under_a_resting_arm_keeps_its_outline(inn):
    inn.room.reach_across(10, 35, 5)
    post(inn.wait(2.5), "trace")
    assert said_of(inn) == [INN]
    post(inn, "trace", afresh=True)
    assert said_of(inn) == [INN]


def test_corrections_outlast_tracing_it_all_again_and_a_while_in_the_hand(inn):
    inn.page.do("change_piece", number=0, changes={"kind": "building", "height": 3})
    post(inn, "trace", afresh=True)
    assert said_of(inn) == [("inn", "building", 3)]
    inn.page.do("change_piece", number=0, changes={"kind": "hill", "height": 3})
    post(inn, "trace", afresh=True)
    inn.room.take_away("chapel")
    assert after_laying(inn) == []
    inn.room.push("chapel", east=4, north=-9)
    after_laying(inn)
    assert said_of(inn) == [INN]


def test_traced_pieces_turn_with_north_and_keep_their_corrections(inn):
    inn.page.do("nudge_piece", number=0, scale=1.2)
    [before] = inn.page.state()["layout"]["pieces"]
    turned = np.roll(inn.room.corners, -1, axis=0).tolist()
    assert inn.page.post("/api/calibration", json={"corners": turned, "may_turn": True}).status_code == 200
    after_laying(inn)
    [after] = inn.page.state()["layout"]["pieces"]
    assert said_of(inn) == [INN]
    assert np.allclose(after["polygon"], [(y, 48 - x) for x, y in before["polygon"]], atol=0.2)


def test_a_saved_layout_guides_the_pieces_and_outlines_that_fit_none_are_named(table):
    post(table, "mat")
    for name in "chapel", "pond":
        outline = FEET[name].exterior.coords[:-1]
        table.page.do("add_piece", piece=hill(0, 0, 0) | {"name": name, "polygon": outline})
    guide = table.page.state()["layout"]
    assert post(table, "trace").json["astray"] == ["chapel", "pond"]
    table.room.push("pond")
    table.room.push("chapel", east=2.5)
    assert post(table.wait(1), "trace").json["astray"] == ["chapel"]
    table.room.push("chapel")
    assert post(table.wait(1), "trace").json["astray"] == []
    assert table.page.state()["layout"] == guide
    table.page.do("remove_piece", number=1)
    assert post(table, "trace").json["unlisted"] == 1  # it never had an outline of its own to throw out


def test_the_mat_outlasts_a_restart_and_a_piece_that_was_not_added_is_counted(table):
    post(table, "mat")
    after_laying(table, "chapel")
    table.room.push("pond")
    table.restart()
    assert post(table.wait(2), "trace").json["unlisted"] == 1
    assert after_laying(table, TOMB) == ["chapel", TOMB]
    post(table, "tap", at=FEET["pond"].centroid.coords[0])
    assert (listed(table)[-1], post(table, "trace").json["unlisted"]) == ("pond", 0)


def test_a_damaged_picture_of_the_mat_is_named_and_can_be_taken_again(table):
    post(table, "mat")
    (table.folder / "mat-48x48.jpg").write_bytes(b"not a picture")
    assert "show the mat again" in post(table, "trace", afresh=True).json["fault"]
    post(table, "mat")
    assert after_laying(table, TOMB) == [TOMB]


def test_a_tap_outlines_a_piece_once_and_a_mat_with_models_is_not_bare(tmp_path):
    table = Evening(tmp_path).wait(2)
    assert "Models are on the mat" in post(table, "mat").json["error"]
    keys = [post(table, "tap", at=FEET[TOMB].centroid.coords[0]).json.get("key") for _ in range(2)]
    assert keys == 2 * table.page.state()["piece_keys"]
    assert "no piece there" in post(table, "tap", at=(24, 19)).json["error"]
    assert listed(table) == [TOMB]
    table.close()


def test_photos_are_joined_only_while_they_show_the_same_terrain(table):
    def send_a_photo():
        jpeg = cv2.imencode(".jpg", table.room.frame().picture)[1].tobytes()
        assert table.page.post("/api/photo?name=table.jpg", data=jpeg).status_code == 200

    def after_a_photo():
        send_a_photo()
        return post(table, "trace").json["photos"], sorted(listed(table))

    table.page.post("/api/camera", json={"source": "photos:"})
    after_a_photo()
    post(table, "mat")
    table.room.push("chapel")
    assert after_a_photo() == (1, ["chapel"])
    table.room.push("pond")
    assert after_a_photo() == (2, ["chapel", "pond"])
    pushed = shapely.Polygon(table.room.push("chapel", east=2.5))
    send_a_photo()
    assert post(table, "trace").json["photos"] == 1
    assert (
        pushed.hausdorff_distance(shapely.Polygon(table.page.state()["layout"]["pieces"][0]["polygon"])) < 1
    )


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    cv2.imwrite(str(folder / "bare.jpg"), cleared(Room(figures=())).frame().picture)
    cv2.imwrite(str(folder / "laid.jpg"), Room().frame().picture)
    return folder


def run(folder, monkeypatch, line):
    monkeypatch.chdir(folder)
    return CliRunner().invoke(main, ["terrain", *line.split()], catch_exceptions=False)


def test_the_command_writes_a_layout_that_the_page_reads(pictures, monkeypatch, table):
    printed = run(pictures, monkeypatch, "laid.jpg --bare bare.jpg --out layout.json --json").stdout
    layout = table.page.post("/api/layout/read", data=(pictures / "layout.json").read_bytes()).json
    assert sorted(outlined(json.loads(printed)["terrain"])) == sorted(outlined(layout["pieces"])) == [*LOOSE]


def test_the_command_gives_only_the_pieces_that_are_pointed_at(pictures, monkeypatch):
    spot = "{:.1f},{:.1f}".format(*FEET[TOMB].centroid.coords[0])
    result = run(pictures, monkeypatch, f"laid.jpg --at {spot} --at 24,19 --json")
    assert outlined(json.loads(result.stdout)["terrain"]) == [TOMB]
    assert "No piece stands out at 24,19" in result.stderr


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("laid.jpg", "--bare"),
        ("laid.jpg --at 12", "as in --at 12.5,30"),
        ("laid.jpg --at 60,3", "off the table"),
        ("laid.jpg --bare none.jpg", "none.jpg"),
        ("laid.jpg --bare bare.jpg --out bare.jpg", "would overwrite"),
    ],
)
def test_the_command_names_the_cure(pictures, monkeypatch, line, cure):
    result = run(pictures, monkeypatch, line)
    assert (result.exit_code, cure in result.stderr) == (1, True)
