"""What any release has stored opens whole, and what is written at version 1 is what the first one reads."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.game.events import Infected
from rules.game.history import Entry, History
from rules.game.state import Ending
from server.errors import Problem
from server.files import migration
from server.files.calibration_file import read_calibration
from server.files.exports import export_game, import_game, import_layout
from server.files.journal import Journal
from server.views.chronicle import chapters

STORED = Path(__file__).parents[2] / "stored"
JOURNALS = sorted(STORED.rglob("*.game"))
SCHEMA = Entry.model_json_schema()


@pytest.fixture
def entries_in(tmp_path):
    def read(path):
        with closing(Journal(Path(shutil.copy(path, tmp_path)))) as journal:
            return journal.entries()

    return read


def query(path, statement):
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(path.read_bytes())
        return [value for (value,) in copy.execute(statement)]


def test_every_version_and_every_kind_of_event_has_an_example(entries_in):
    versions = {version for path in JOURNALS for version in query(path, "PRAGMA user_version")}
    kinds = {event.kind for path in JOURNALS for entry in entries_in(path) for event in entry.events}
    assert versions == set(range(1, migration.VERSION + 1))
    assert kinds == set(SCHEMA["properties"]["events"]["items"]["discriminator"]["mapping"])


@pytest.mark.parametrize("path", JOURNALS, ids=lambda path: path.name)
def test_a_stored_journal_loses_nothing_when_it_is_exported(entries_in, path):
    export = json.loads(export_game(entries_in(path)))
    stored = [json.loads(row) for row in query(path, "SELECT entry FROM entries ORDER BY number")]
    assert [entry["events"] for entry in export["entries"]] == [entry["events"] for entry in stored]
    assert export["version"] == migration.VERSION


def test_the_events_of_version_1_are_as_the_first_release_reads_them():
    """If this fails, the change needs a new version: see `server/files/migration.py`."""
    released = json.loads((STORED / "release/event-schema.json").read_text("utf-8"))
    assert {name: without_remarks(SCHEMA["$defs"][name]) for name in released} == without_remarks(released)


def without_remarks(schema):
    if isinstance(schema, dict):
        remarks = "title", "description", "maxLength"
        return {key: without_remarks(value) for key, value in schema.items() if key not in remarks}
    return [*map(without_remarks, schema)] if isinstance(schema, list) else schema


def test_an_entry_takes_every_step_from_its_own_version_and_no_other(monkeypatch, entries_in):
    """As if version 2 had doubled the times, and version 3 had added a second to them."""
    path = STORED / "format-2-siege.game"
    before = entries_in(path)
    steps = [lambda e: e | {"time_s": 2 * e["time_s"]}, lambda e: e | {"time_s": e["time_s"] + 1}]
    monkeypatch.setattr(migration, "STEPS", steps)
    versions = [json.loads(row).get("version", 1) for row in query(path, "SELECT entry FROM entries")]
    wanted = [(2 if old == 1 else 1) * entry.time_s + 1 for old, entry in zip(versions, before, strict=True)]
    assert set(versions) == {1, 2}
    for entries in entries_in(path), import_game((STORED / "format-2-game.json").read_bytes()):
        assert [entry.time_s for entry in entries] == wanted


@pytest.mark.parametrize("version", [0, 4, "2", None])
def test_an_entry_of_an_unknown_version_is_refused(version):
    export = json.loads((STORED / "format-2-game.json").read_text("utf-8"))
    export["entries"][0]["version"] = version
    with pytest.raises(Problem, match=r"in entries\[0\], the version is unknown"):
        import_game(json.dumps(export).encode())


def test_an_old_journal_is_added_to_without_a_row_being_rewritten(tmp_path):
    path = Path(shutil.copy(STORED / "format-1.game", tmp_path))
    rows = query(path, "SELECT entry FROM entries")
    with closing(Journal(path)) as journal:
        for number, kind in (len(rows), "decision"), (len(rows) + 1, "undo"):
            journal.append(number, [Entry(kind=kind, time_s=0, events=[Infected(id="H2", tokens=5)])])
            assert query(path, "PRAGMA user_version") == [migration.VERSION]
        assert journal.history().game.fighters["H2"].tokens == 5
    assert query(path, "SELECT entry FROM entries")[:-2] == rows


def test_the_stored_game_of_format_1_opens_whole(entries_in):
    history = History(entries_in(STORED / "format-1.game"))
    game = history.game
    assert History(import_game((STORED / "format-1-game.json").read_bytes())).game == game
    assert (game.ending, game.round) == (Ending.TIME_UP, 7)
    assert [(f.player.name, game.score(f), f.side) for f in game.players] == [
        ("Łowca", 0, "zombie"),
        ("Handgunner", 2, "hero"),
        ("Sword Master", 4, "hero"),
        ("Glade Guard", 2, "zombie"),
    ]
    lines = [line for chapter in chapters(history) for line in chapter["lines"]]
    assert any("turns, and hunts the living" in line for line in lines)


def test_the_stored_game_of_format_2_opens_whole(entries_in):
    """H2 was moved, the table was recalibrated by an inch, and then a token from before both was undone."""
    heroes = History(entries_in(STORED / "format-2.game")).game.heroes
    assert [(round(h.pose.x, 1), h.acted, h.tokens) for h in heroes] == [(21.4, False, 0), (27.5, True, 0)]


def test_the_stored_siege_of_format_2_opens_whole(entries_in):
    game = History(entries_in(STORED / "format-2-siege.game")).game
    assert History(import_game((STORED / "format-2-game.json").read_bytes())).game == game
    assert (game.round, game.scenario.evening, game.options.near_enough) == (4, "siege", 2)
    assert (game.notes, game.comebacks[0]) == ({"H1": "borrowed model"}, "H3")


def test_the_stored_terrain_of_format_3_opens_whole(entries_in):
    """The house was pushed by two inches, and the hill has gone."""
    game = History(entries_in(STORED / "format-3-terrain.game")).game
    hill, house = (game.piece_clues[key] for key in game.piece_keys)
    assert (hill.lies, hill.is_open, house.is_open) == (None, True, False)
    assert game.layout.pieces[1].polygon[0] == (32, 30)


def test_the_stored_layout_and_calibration_of_format_1_open():
    assert import_layout((STORED / "format-1-layout.json").read_bytes()).pieces[0].name == "chapel"
    assert read_calibration(STORED / "format-1-calibration.json").frame_size == (1920, 1080)
