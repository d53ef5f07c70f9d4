import json
from itertools import combinations

from click.testing import CliRunner

from rules.game.state import Game
from server.cli import main
from server.graveyard import graveyard, party
from server.simulation import Trial, play_out
from tests.tables import overlap


def simulate(*arguments):
    result = CliRunner().invoke(main, ["simulate", "--heroes", "3", "--games", "4", "--json", *arguments])
    return json.loads(result.stdout)


def test_a_seed_gives_one_answer_on_any_number_of_cores():
    answer = simulate("--zombies", "5", "--cores", "1")
    assert answer == simulate("--zombies", "5", "--cores", "2")
    assert abs(answer["heroes_win"] + answer["zombies_win"] + answer["time_up"] - 1) < 1e-3


def test_time_is_up_after_the_rounds_given():
    assert simulate("--rounds", "1", "--zombies", "4") == {
        "games": 4,
        "heroes_win": 0,
        "zombies_win": 0,
        "time_up": 1,
        "rounds_median": 1,
        "first_out_median": None,
        "playing_until_median": 1,
        "moves_mean": 4,
    }


def test_bases_never_overlap():
    games = []
    play_out(Trial(Game(graveyard()), tuple(party(4)), 12, 10, "seed"), games.append)
    assert any(game.fights for game in games)
    # While the horde moves, one may stand where another has yet to leave.
    for game in (game for game in games if not game.orders):
        for a, b in combinations(game.table.models, 2):
            assert overlap(a, b) < 0.001, (game.round, game.phase, a.id, b.id)


def test_an_evenings_rules_keep_players_in_the_game_for_longer():
    sheet = simulate("--zombies", "16", "--rounds", "9")
    siege = simulate("--zombies", "16", "--rounds", "9", "--evening", "siege", "--comebacks", "9")
    assert sheet["first_out_median"] <= sheet["playing_until_median"] < siege["playing_until_median"]
