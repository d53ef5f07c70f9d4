"""A sync program puts another copy in the place of the open game's file, and nothing of either is lost."""

import shutil
from contextlib import closing

import pytest

from server.files.journal import Journal, NotSaved
from server.files.shelf import latest_game
from tests.match import duel
from tests.page import page_over

pytestmark = pytest.mark.skipif("sys.platform == 'win32'", reason="Windows replaces no file that is open")


def renamed_over(path, content):
    path.with_suffix(".tmp").write_bytes(content)
    path.with_suffix(".tmp").replace(path)


def written_over(path, content):
    path.write_bytes(content)


def deleted(path, _):
    path.unlink()


def enlist(page, name):
    return page.do("enlist", player={"name": name})


def file_of(page, folder):
    return folder / "games" / f"{page.state()['game']}.game"


def names_in(game):
    return [hero.player.name for hero in game.heroes]


@pytest.mark.parametrize("is_older", [False, True])
@pytest.mark.parametrize("replace", [renamed_over, written_over, deleted])
def test_play_goes_on_over_a_copy_that_holds_nothing_new(tmp_path, replace, is_older):
    with page_over(tmp_path) as page:
        path = file_of(page, tmp_path)
        enlist(page, "Red")
        older = path.read_bytes()
        enlist(page, "Blue")
        replace(path, older if is_older else path.read_bytes())
        assert (enlist(page, "Green").status_code, page.state()["fault"]) == (200, None)
        assert names_in(latest_game(tmp_path)) == ["Red", "Blue", "Green"]
    assert list(path.parent.iterdir()) == [path]


def played_on_elsewhere(folder, elsewhere):
    shutil.copytree(folder / "games", elsewhere / "games")
    with page_over(elsewhere) as page:
        enlist(page, "Away")
        return file_of(page, elsewhere).read_bytes()


@pytest.mark.parametrize("replace", [renamed_over, written_over])
@pytest.mark.parametrize("other", [played_on_elsewhere, lambda *_: b"half a download" * 500])
def test_a_copy_that_differs_is_kept_beside_the_game_and_the_page_says_so(tmp_path, replace, other):
    with page_over(tmp_path) as page:
        path = file_of(page, tmp_path)
        enlist(page, "Red")
        replace(path, content := other(tmp_path, tmp_path / "elsewhere"))
        assert "another program" in enlist(page, "Blue").json["error"]
        assert enlist(page, "Blue").status_code == 200
        assert page.get("/api/games").json["count"] == 2
    assert names_in(latest_game(tmp_path)) == ["Red", "Blue"]
    assert [each.read_bytes() for each in path.parent.iterdir() if each != path] == [content]


def test_an_older_copy_that_comes_after_the_last_tap_takes_nothing_away(tmp_path):
    with page_over(tmp_path) as page:
        path = file_of(page, tmp_path)
        older = path.read_bytes()
        enlist(page, "Red")
        written_over(path, older)
        assert b"Red" in page.get(f"/api/games/{path.stem}/export").data
    assert names_in(latest_game(tmp_path)) == ["Red"]


def test_a_copy_that_goes_further_than_the_last_tap_is_taken_up_next(tmp_path):
    with page_over(tmp_path) as page:
        enlist(page, "Red")
        renamed_over(file_of(page, tmp_path), played_on_elsewhere(tmp_path, tmp_path / "elsewhere"))
    assert names_in(latest_game(tmp_path)) == ["Red", "Away"]


def test_a_game_that_is_only_read_is_never_written_back(tmp_path):
    with page_over(tmp_path) as page:
        path = file_of(page, tmp_path)
        older = path.read_bytes()
        enlist(page, "Red")
    with closing(Journal(path)):
        renamed_over(path, older)
    assert path.read_bytes() == older


def test_a_journal_that_is_closed_never_takes_its_file_back(tmp_path):
    path, entries = tmp_path / "old.game", duel().entries
    with closing(Journal(path, create=True)) as closed:
        closed.append(0, entries[:1])
    with closing(Journal(path)) as reopened:
        reopened.append(1, entries[1:])
    with pytest.raises(NotSaved):
        closed.append(1, entries[1:2])
    closed.close()
    assert (list(tmp_path.iterdir()), latest_entries(path)) == ([path], entries)


def latest_entries(path):
    with closing(Journal(path)) as journal:
        return journal.entries()
