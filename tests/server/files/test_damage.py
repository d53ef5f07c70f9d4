"""Whatever has happened to the data folder, the program starts, says why, and destroys nothing."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from calibration.location import TableLocation
from rules.commands.setup import Enlist
from rules.game.fighter import Player
from server.errors import Problem
from server.files.calibration_file import read_calibration
from server.files.exports import import_game
from server.files.journal import Journal
from server.files.shelf import Shelf
from tests.page import page_over
from tests.running import running

STORED = Path(__file__).parents[2] / "stored"
GAME = STORED / "format-1.game"
ENTRIES = import_game((STORED / "format-1-game.json").read_bytes())


def sql(statement):
    def harm(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return harm


def swapping(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new, 1))


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@contextmanager
def page_after(harm, folder):
    """Checks at the end that the harmed file is as it was."""
    (folder / "games").mkdir()
    path = Path(shutil.copyfile(GAME, folder / "games" / "old.game"))
    harm(path)
    before = path.read_bytes()
    with page_over(folder) as page:
        yield page
    assert path.read_bytes() == before


def rescued(page):
    answer = page.post("/api/games/old/rescue")
    assert answer.status_code == 200, answer.json
    assert page.state()["game"] == answer.json["name"]
    entries = import_game(page.get(f"/api/games/{answer.json['name']}/export").data)
    is_paused_now = entries[-1] not in ENTRIES  # as any old game is, when it is taken up
    return entries[:-1] if is_paused_now else entries


@pytest.mark.parametrize(
    ("harm", "sound"),
    [
        (sql("UPDATE entries SET crc32 = 1 WHERE number = 40"), 40),
        (sql("UPDATE entries SET entry = CAST(x'ff' AS TEXT) WHERE number = 41"), 41),
        (sql("DELETE FROM entries WHERE number = 42"), 42),
        (swapping(b"CREATE TABLE", b"CREATE T\xc1BLE"), len(ENTRIES)),
        (swapping(b"tableentries", b"table\xe5ntries"), len(ENTRIES)),
        (swapping(b"crc32 INTEGER", b"crc33 INTEGER"), len(ENTRIES)),
        (swapping(b"SQLite", b"SQLyte"), len(ENTRIES)),
        (swapping(b"Ghmn", b"Ghmo"), len(ENTRIES)),
        (sql("PRAGMA user_version = 65537"), len(ENTRIES)),
        (lambda path: path.write_bytes(bytes(4096) + path.read_bytes()[4096:]), len(ENTRIES)),
    ],
)
def test_the_sound_part_of_a_damaged_journal_is_offered_as_a_new_game(tmp_path, harm, sound):
    with page_after(harm, tmp_path) as page:
        state = page.state()
        assert (state["fault"].startswith("old.game is"), state["to_rescue"]) == (True, "old")
        assert [game.get("can_rescue") for game in page.get("/api/games").json["games"]] == [True, None]
        assert rescued(page) == ENTRIES[:sound]
        assert (page.state()["fault"], page.state()["to_rescue"]) == (None, None)


def test_a_journal_that_is_cut_off_is_rescued_as_far_as_it_goes(tmp_path):
    with page_after(cut_in_half, tmp_path) as page:
        entries = rescued(page)
    assert len(ENTRIES) / 4 < len(entries) < len(ENTRIES)
    assert entries == ENTRIES[: len(entries)]


@pytest.mark.parametrize("was_played", [False, True])
def test_the_game_that_stood_in_for_a_rescued_one_is_kept_only_if_it_was_played(tmp_path, was_played):
    with page_after(cut_in_half, tmp_path) as page:
        stand_in = page.state()["game"]
        if was_played:
            page.do("enlist", player={"name": "Red"})
        rescued(page)
        assert (stand_in in [game["name"] for game in page.get("/api/games").json["games"]]) is was_played


@pytest.mark.parametrize("was_played", [False, True])
def test_a_rescue_is_offered_again_after_a_restart_until_another_game_is_played(tmp_path, was_played):
    with page_after(cut_in_half, tmp_path) as page:
        if was_played:
            page.do("enlist", player={"name": "Red"})
    with page_over(tmp_path) as page:
        assert page.state()["to_rescue"] == (None if was_played else "old")
        rescued(page)
        assert page.get("/api/games").json["count"] == (3 if was_played else 2)


@pytest.mark.parametrize("harm", [cut_in_half, swapping(b"SQLite", b"SQLyte")])
def test_the_cure_that_is_named_is_the_rescue(tmp_path, harm):
    with page_after(harm, tmp_path) as page:
        assert "Rescue what is left of it" in page.state()["fault"]
        assert "Rescue what is left of it" in page.get("/api/games").json["games"][0]["fault"]


def test_a_player_who_joins_the_stand_in_during_a_rescue_is_not_lost(tmp_path, monkeypatch):
    with page_after(cut_in_half, tmp_path) as page:
        evening = page.application.extensions["companion"].evening
        stand_in, new_game = evening.host, evening.shelf.new_game

        def joined_meanwhile(entries):
            stand_in.command(Enlist(player=Player(name="Red")))
            return new_game(entries)

        monkeypatch.setattr(evening.shelf, "new_game", joined_meanwhile)
        rescued(page)
        assert b"Red" in page.get(f"/api/games/{stand_in.name}/results").data


def test_a_second_tap_on_rescue_makes_no_second_game(tmp_path):
    with page_after(cut_in_half, tmp_path) as page:
        assert len({page.post("/api/games/old/rescue").json["name"] for _ in range(2)}) == 1


@pytest.mark.parametrize(
    "harm", [sql("DELETE FROM entries WHERE number = 0"), sql("PRAGMA user_version = 99")]
)
def test_no_rescue_is_offered_where_nothing_can_be_had(tmp_path, harm):
    with page_after(harm, tmp_path) as page:
        assert page.state()["fault"]
        assert page.state()["to_rescue"] is None
        assert page.post("/api/games/old/rescue").status_code == 400


def test_no_flipped_bit_in_the_header_or_the_schema_is_more_than_a_clear_refusal(tmp_path):
    sound, path, refused = GAME.read_bytes(), tmp_path / "old.game", 0
    for place in *range(110), *range(sound.index(b"tableentries") - 10, 4096):
        for bit in 0x01, 0x80:
            path.write_bytes(sound[:place] + bytes([sound[place] ^ bit]) + sound[place + 1 :])
            try:
                with closing(Journal(path)) as journal:
                    assert journal.entries() == ENTRIES
            except Problem:
                refused += 1
    assert refused > 100


def test_junk_in_the_lock_stops_nothing_and_it_still_locks(tmp_path):
    (tmp_path / "lock").write_text("junk " * 100)
    with closing(Shelf(tmp_path)), pytest.raises(Problem, match="Another Geheimnisnacht is using"):
        Shelf(tmp_path)


def test_a_remembered_camera_that_is_gone_does_not_stop_the_start(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "camera": "gone.mkv"}))
    with running("serve", "--data", tmp_path) as server:
        assert "gone.mkv" in server.state()["fault"]


@pytest.mark.parametrize("name", ["settings.json", "phones.json", "layouts/Yard.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_a_newer_release_is_never_overwritten(tmp_path, name, encoding):
    newer, path = '{"version": 2, "from": "the future"}', tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(newer, encoding)
    with page_over(tmp_path) as page:
        said = page.state()["fault"] or page.post("/api/layouts", json={"name": "Yard"}).json["error"]
        page.post("/api/seats", json={"allowed": True})
        page.post("/api/camera-height", json={"inches": 60})
    assert f"{path.name} comes from a newer Geheimnisnacht" in said
    assert path.read_text(encoding) == newer


def test_shutting_the_phone_cameras_door_leaves_a_newer_releases_file(tmp_path):
    path = tmp_path / "phone-camera.json"
    path.write_text('{"version": 2}')
    with page_over(tmp_path) as page:
        assert page.post("/api/phone-camera", json={"address": None}).status_code == 200
    assert path.read_text() == '{"version": 2}'


def test_a_calibration_and_rings_from_a_newer_release_are_never_overwritten(tmp_path):
    with closing(Shelf(tmp_path)) as shelf:
        memory = shelf.camera_memory("webcam", "webcam")
    paths = memory.path, memory.path.with_suffix(".rings.json")
    for path in paths:
        path.write_text('{"version": 2}')
    with pytest.raises(Problem, match="newer"):
        memory.keep_location(TableLocation(read_calibration(STORED / "format-1-calibration.json")))
    with pytest.raises(Problem, match="newer"):
        memory.keep_rings(None)
    assert {path.read_text() for path in paths} == {'{"version": 2}'}
    with page_over(tmp_path) as page:
        assert "comes from a newer Geheimnisnacht" in page.state()["fault"]


def test_a_folder_that_takes_no_file_is_reported(page, companion):
    export, folder = (
        page.get(f"/api/games/{page.state()['game']}/export").data,
        companion.evening.shelf.folder,
    )
    (folder / "games" / ".draft").mkdir()  # as good as no permission, which stops no administrator
    for answer in page.post("/api/games", json={}), page.post("/api/games/import", data=export):
        assert (answer.status_code, "yours to write to" in answer.json["error"]) == (507, True)


def test_a_journal_waits_until_the_disk_has_an_entry(tmp_path):
    with closing(Journal(tmp_path / "new.game", create=True)) as journal:
        assert (journal._pragma("synchronous"), journal._pragma("fullfsync")) == (3, 1)


@pytest.mark.parametrize("name", ["lock", "games"])
def test_a_data_folder_that_is_read_only_is_refused_at_the_start(tmp_path, monkeypatch, name):
    Shelf(tmp_path).close()
    monkeypatch.setattr("os.access", lambda path, mode: path.name != name)  # no mode stops an administrator
    with pytest.raises(Problem, match="a folder that you can write to"):
        Shelf(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has file names that are not text")
def test_a_file_whose_name_is_not_text_spoils_no_list(page, companion):
    for name in b"games/M\xf3j.game", b"layouts/M\xf3j.json":
        (companion.evening.shelf.folder / os.fsdecode(name)).touch()
    assert (page.get("/api/games").json["count"], page.get("/api/layouts").json["names"]) == (1, [])


def test_a_complaint_from_the_start_is_dropped_once_play_has_gone_on_without_it(tmp_path):
    with page_after(cut_in_half, tmp_path) as page:
        page.begin()
        assert (page.state()["fault"], page.state()["to_rescue"]) == (None, None)
        assert page.get("/api/games").json["games"][0]["can_rescue"]
