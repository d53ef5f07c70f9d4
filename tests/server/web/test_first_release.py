"""The first release's data folder and routes. `tests/stored/README.md` describes the examples."""

import json
import shutil
from pathlib import Path

import pytest

from server.files.calibration_file import read_calibration
from server.files.migration import VERSION
from tests.page import page_over
from tests.running import eventually

RELEASE = Path(__file__).parents[2] / "stored/release"
GAMES = {"finished": "2026-12-25_152132", "mid-horde": "2026-12-25_152156"}


def fields_of(content, path=""):
    """The path to each value. A button's command counts as one value, since it is only ever sent back."""
    if isinstance(content, dict) and not path.endswith(".command"):
        return {field for key, value in content.items() for field in fields_of(value, f"{path}.{key}")}
    if isinstance(content, list):
        return {field for value in content for field in fields_of(value, f"{path}[]")}
    return {path}


def settled_state(page, camera=None):
    def is_settled(state):
        return not state["planning"] and camera in (None, state["camera"]["health"])

    return eventually(lambda: is_settled(state := page.state()) and state, 60)


def send(page, request, imported):
    state = settled_state(page, request.get("camera"))
    text = json.dumps(request).replace('"{decision}"', str(state["decision"]))
    text = text.replace('"do": "roll"', '"do": "roll_for"')  # as docs/changelog.md says
    for name, value in ("game", state["game"]), ("imported", imported), ("here", RELEASE.as_posix()):
        text = text.replace(f"{{{name}}}", value)
    request = json.loads(text)
    body = request.get("body")
    data = (RELEASE / body[1:]).read_bytes() if isinstance(body, str) else json.dumps(body)
    return page.open(request["path"], method=request["method"], data=None if body is None else data)


def test_every_route_and_command_is_answered_as_it_was(page):
    imported = ""
    for line in (RELEASE / "requests.jsonl").read_text("utf-8").splitlines():
        request = json.loads(line)
        with send(page, request, imported) as answer:
            assert (answer.status_code, answer.mimetype) == (request["status"], request["type"]), line[:200]
            if "fields" in request:
                assert set(request["fields"]) - fields_of(answer.json) == set(), line[:200]
            if "code" in request:
                assert answer.json["code"] == request["code"], line[:200]
            if "games/import" in request["path"]:
                imported = answer.json["name"]


@pytest.fixture
def old_folder(tmp_path):
    with page_over(shutil.copytree(RELEASE / "data", tmp_path / "data")) as page:
        yield page


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_exported_scored_and_shown_as_it_was(old_folder, game):
    path = f"/api/games/{GAMES[game]}"
    then = json.loads((RELEASE / f"state-{game}.json").read_text("utf-8"))
    entries = json.loads((RELEASE / f"export-{game}.json").read_text("utf-8"))["entries"]
    exported = old_folder.get(f"{path}/export").json["entries"]
    assert exported[: len(entries)] == [entry | {"version": VERSION} for entry in entries]
    assert old_folder.get(f"{path}/results").data == (RELEASE / f"results-{game}.csv").read_bytes()
    old_folder.post(f"{path}/open")
    now = settled_state(old_folder)
    for field in "round", "phase", "layout", "house_rules", "frozen":
        assert now[field] == then[field]
    for field, keys in (
        ("models", "id side x y facing wounds tokens down noisy"),
        ("players", "id name kills"),
    ):
        assert picked(now[field], keys) == picked(then[field], keys)
    if then["frozen"]:
        assert picked(now["orders"], "id action target path") == picked(
            then["orders"], "id action target path"
        )


def picked(rows, keys):
    return [[row[key] for key in keys.split()] for row in rows]


def test_the_settings_layout_profiles_and_calibration_are_taken_up(old_folder):
    state = old_folder.state()
    assert (state["game"], state["fault"]) == (GAMES["mid-horde"], None)
    assert old_folder.application.extensions["companion"].evening.link.status.camera_height == 66
    assert old_folder.get("/api/layouts/Mój cmentarz").json["pieces"]
    own_name = (RELEASE / "data/profiles.csv").read_text("utf-8-sig").splitlines()[1].split(",")[1]
    assert own_name in json.dumps(old_folder.get("/api/choices").json, ensure_ascii=False)
    [calibration] = (RELEASE / "data/calibrations").iterdir()
    assert read_calibration(calibration).frame_size == (1280, 720)
