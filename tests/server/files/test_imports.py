"""An exported game is a file like any other: it may have been edited, or made by another program."""

import csv
import io
import json

import pytest

from server.files.exports import results_csv
from tests.match import Match

POSE = {"x": 5, "y": 5, "facing": 0}


def decision(*events):
    return {"kind": "decision", "time_s": 0, "events": events}


def entered(model_id, marker="Z1"):
    fighter = {"id": model_id, "marker": marker, "side": "zombie", "pose": POSE, "start": POSE}
    return {"kind": "entered", "fighter": fighter}


def horde(count):
    return [decision(entered(f"Z{n}", f"Z{n}")) for n in range(1, count + 1)]


def imported(page, entries):
    export = {"format": "geheimnisnacht game", "version": 1, "entries": entries}
    return page.post("/api/games/import?name=game.json", data=json.dumps(export))


NOISE = decision({"kind": "did", "id": "Z1", "deed": "noise"})
BACK_AND_FORTH = [{"kind": kind, "time_s": 0, "steps": 1000} for kind in ("undo", "redo")]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (horde(301), "more than 300 models"),
        ([decision(*(entered(f"Z{n}") for n in range(1, 999)))], "more than 300 models"),
        ([decision(entered("Z\ud800"))], "fighter.id"),
        ([decision(entered("Z" + "1" * 5000))], "fighter.id"),
        ([decision(entered("Z1\x1b[2J"))], "do not add up"),
        ([decision(entered("Z1", "Z" + "1" * 5000))], "fighter.marker"),
        ([decision({"kind": "wave_called", "wave": {"due": 10**30}})], "do not add up"),
        ([*horde(1), *[NOISE] * 1000, *BACK_AND_FORTH * 200], "longer than any game"),
        ([*horde(1), *[NOISE] * 10_000], "longer than any game"),
        ([decision(*[{}] * 10_001)], "longer than any game"),
        ([decision(*[{"kind": "phase_closed"}] * 10_000)] * 41, "longer than any game"),
    ],
)
def test_an_import_is_held_to_the_limits(page, entries, cause):
    answer = imported(page, entries)
    assert (answer.status_code, cause in answer.json["error"]) == (400, True)
    assert page.get("/api/games").json["count"] == 1


def test_an_entry_that_changes_every_model_counts_for_more_than_one_that_changes_none(page, monkeypatch):
    monkeypatch.setattr("server.files.game_check._MOST_THINGS_KEPT", 40_000)
    for event, status in ({"kind": "round_fought"}, 200), ({"kind": "round_began", "round": 1}, 400):
        assert imported(page, [*horde(50), *[decision(event)] * 100]).status_code == status


def test_a_game_at_the_limit_is_imported_and_no_model_is_brought_back_past_it(page):
    killed = decision({"kind": "killed", "id": "Z1", "side": "zombie"})
    name = imported(page, [*horde(300), killed, decision(entered("Z301", "Z301"))]).json["name"]
    page.post(f"/api/games/{name}/open")
    assert page.do("restore", id="Z1", side="zombie").json["code"] == "too_many"


@pytest.mark.parametrize("name", ["=1+1", " @x", "a;=1+1", "a; -2", 'a;"+1', "a,=1", "a;b;@c"])
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula_however_the_results_are_split(name, separator):
    text = results_csv(Match().hero(name_of_player=name, army=name).game).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_an_ordinary_name_is_written_as_it_is():
    assert (
        "\nJean-Luc; the 2nd," in results_csv(Match().hero(name_of_player="Jean-Luc; the 2nd").game).decode()
    )
