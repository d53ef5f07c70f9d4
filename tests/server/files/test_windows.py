"""What Windows does to files. Those tests that need the real thing run under `.ci/wine`."""

import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from rules.game.layout import Layout
from server.errors import Problem
from server.files.saving import save
from server.files.shelf import Shelf, latest_game
from tests.match import duel

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def refuse_to_rename(monkeypatch, times):
    """As Windows does while a virus scanner has the file open."""
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * times

    def reluctantly(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", reluctantly)


@on_windows
def test_a_file_is_saved_once_its_reader_lets_go(tmp_path, monkeypatch):
    save(path := tmp_path / "settings.json", b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: seconds and reader.close())
        save(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_another_program_keeps_open_is_left_whole_and_the_cause_named(tmp_path, monkeypatch):
    save(path := tmp_path / "kit.pdf", b"old")
    if sys.platform != "win32":
        refuse_to_rename(monkeypatch, times=1000)
    with path.open("rb"), pytest.raises(Problem, match="close it in any other program"):
        save(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_new_game_waits_for_a_virus_scanner(tmp_path, monkeypatch):
    refuse_to_rename(monkeypatch, times=2)
    with closing(Shelf(tmp_path)) as shelf:
        assert [shelf.new_game([])] == shelf.game_names()


def test_a_new_game_that_cannot_take_its_name_is_refused_and_the_next_is_not(page, monkeypatch):
    with monkeypatch.context() as patch:
        refuse_to_rename(patch, times=1000)
        assert "close it in any other program" in page.post("/api/games", json={}).json["error"]
    assert page.post("/api/games", json={}).status_code == 200


@on_windows
def test_games_can_be_kept_on_a_network_drive(tmp_path, monkeypatch):
    share = Path(rf"\\127.0.0.1\{tmp_path.drive[0]}$", *tmp_path.parts[1:])
    if not share.exists():
        pytest.skip("this machine does not share its drives")
    # Wine would see through the share to the drive behind it.
    monkeypatch.setattr(Path, "resolve", Path.absolute)
    with closing(Shelf(share)) as shelf:
        shelf.new_game(duel().entries)
    assert latest_game(share).heroes


def test_a_folders_name_is_not_read_as_part_of_an_address(tmp_path):
    with closing(Shelf(folder := tmp_path / "gry #1 %41 żółć")) as shelf:
        shelf.new_game(duel().entries)
    assert latest_game(folder).heroes


def test_a_layout_cannot_take_the_name_of_a_windows_device(tmp_path):
    with closing(Shelf(tmp_path)) as shelf:
        for name in "Con", "nul", "COM1":
            with pytest.raises(Problem, match="Windows keeps the name"):
                shelf.save_layout(name, Layout())
        shelf.save_layout("Con 2026", Layout())
        assert shelf.layout_names() == ["Con 2026"]
