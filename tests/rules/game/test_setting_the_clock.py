"""The clock, where it runs only for those who ask for it."""

from rules.commands.phases import EndGame
from rules.commands.setup import ChangeOptions, ClearClock, SetClock, SetLength
from rules.game.options import Options
from rules.game.state import Clock
from tests.match import Match


def way(just_the_horde):
    return ChangeOptions(options=Options(just_the_horde=just_the_horde))


def test_changing_the_way_in_mid_game_leaves_the_clock_as_it_is():
    assert Match().bystanders().advance().do(way(True)).game.clock == Clock(since_s=0)
    assert Match().do(way(True)).bystanders().advance().do(way(False)).game.clock == Clock()


def test_a_length_that_is_set_in_mid_game_starts_an_untouched_clock_but_not_a_paused_one():
    match = Match().do(way(True)).bystanders().advance()
    assert match.do(SetLength(minutes=30)).game.clock == Clock(1800, since_s=0)
    assert match.do(SetClock(running=False)).do(SetLength(minutes=10)).game.clock == Clock(600)


def test_two_hours_that_were_asked_for_start_with_the_game():
    match = Match().do(way(True)).do(SetLength(minutes=120)).bystanders().advance()
    assert match.game.clock == Clock(7200, since_s=0)


def test_a_clock_that_is_paused_at_two_hours_stays_paused():
    match = Match().bystanders().advance().do(SetClock(running=False))
    assert match.do(SetLength(minutes=10)).game.clock == Clock(600)


def test_a_clock_that_is_cleared_does_not_start_with_the_game():
    game = Match().do(way(True)).do(SetLength(minutes=30)).do(ClearClock()).bystanders().advance().game
    assert (game.clock, game.clock_is_set) == (Clock(), False)


def test_clearing_the_clock_reopens_a_game_whose_time_was_called():
    match = Match().do(way(True)).bystanders().advance().do(EndGame())
    assert match.game.ending
    assert match.do(ClearClock()).game.ending is None
