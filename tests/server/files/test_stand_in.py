"""The empty game that stands in for one that cannot be opened is explained at every start."""

import shutil

import pytest

from tests.page import page_over
from tests.server.files.test_damage import GAME, cut_in_half, sql


@pytest.fixture
def last_played(tmp_path):
    """The file of the game that was open last, which is not the newest."""
    (tmp_path / "games").mkdir()
    for name in "2020-01-01", "2020-02-02":
        shutil.copyfile(GAME, tmp_path / "games" / f"{name}.game")
    (tmp_path / "settings.json").write_text('{"game": "2020-01-01"}')
    return tmp_path / "games" / "2020-01-01.game"


@pytest.mark.parametrize(
    "harm", [cut_in_half, sql("DELETE FROM entries WHERE number = 0"), sql("PRAGMA user_version = 99")]
)
def test_every_start_says_what_the_first_did(tmp_path, last_played, harm):
    harm(last_played)
    starts = []
    for _ in range(3):
        with page_over(tmp_path) as page:
            starts.append([page.state()[part] for part in ("fault", "to_rescue", "game")])
    assert starts[0][0].startswith(last_played.name)
    assert starts == [starts[0]] * 3


def test_a_game_that_has_been_put_right_is_taken_up_again(tmp_path, last_played):
    cut_in_half(last_played)
    with page_over(tmp_path):
        shutil.copyfile(GAME, last_played)
    with page_over(tmp_path) as page:
        assert (page.state()["game"], page.state()["fault"]) == (last_played.stem, None)
