import pytest

from rules.combat.charts import Fate
from rules.combat.weapons import Missile
from rules.commands.overrides import SetFate
from rules.commands.setup import ChangeOptions, SetClock
from rules.game.options import Options
from rules.game.state import Ending, Phase
from rules.table import Side
from server.live.next_game import next_game
from tests.match import Match


@pytest.fixture
def match():
    match = Match().do(ChangeOptions(options=Options(just_the_horde=True)))
    return match.hero(missile=Missile.BOW).zombie(24, 32).bystanders().advance()


def test_a_round_has_two_steps_and_the_charges_are_rolled(match):
    assert match.advance(6, 6).game.phase is Phase.HORDE_MOVE
    game = match.advance().game
    assert (game.round, game.phase, len(game.fights), game.clock.since_s) == (2, Phase.HEROES_MOVE, 1, None)


def test_a_model_falls_stands_dies_and_turns_at_a_word(match):
    assert match.do(SetFate(id="Z1", fate=Fate.DOWN)).advance().order("Z1").action == "down"
    assert not match.do(SetFate(id="Z1", fate=Fate.STANDS))["Z1"].down
    assert match.do(SetFate(id="Z1", fate=Fate.DEAD))["Z1"].removed
    assert match.do(SetFate(id="H1", fate=Fate.DEAD))["H1"].side is Side.ZOMBIE
    assert match.do(SetFate(id="H2", fate=Fate.TURNS)).game.ending is Ending.ZOMBIES_WIN


def test_a_hero_who_is_dragged_against_a_zombie_fights_only_once_the_game_master_says_so(match):
    [question] = match.place("H1", 24, 30.2).questions
    assert (question.about, match.game.fights) == (("H1", "Z1"), ())
    assert len(match.do(question.answers[0].command).game.fights) == 1


def test_the_next_game_is_run_the_same_way(match):
    again = Match()
    for command in next_game(match.history, same_players=False, has_camera=True):
        again.do(command)
    assert again.game.options.just_the_horde


def test_the_clock_runs_only_if_somebody_has_set_it(match):
    match.now_s = 3 * 60 * 60
    assert match.advance(6, 6).game.ending is None
    timed = Match().do(ChangeOptions(options=Options(just_the_horde=True))).bystanders()
    assert timed.do(SetClock(running=False, left_s=600)).advance().game.clock.left_at(60) == 540
