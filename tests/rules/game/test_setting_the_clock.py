"""The clock, where it runs only for those who ask for it."""

from rules.commands.edits import ChangeOptions, SetLength
from rules.commands.setup import SetClock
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


def test_two_hours_that_were_asked_for_differ_from_an_untouched_clock():
    clock = Match().do(way(True)).do(SetLength(minutes=120)).game.clock
    assert (clock != Clock(), round(clock.left_s, 6)) == (True, 7200)
