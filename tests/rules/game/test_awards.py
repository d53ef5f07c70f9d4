"""The players' tales, and the awards that are read from them."""

import pytest

from rules.commands.evening import ComeBack
from rules.commands.overrides import Restore, Slay
from rules.commands.phases import EndGame
from rules.commands.setup import ChangeOptions, ChangeRules
from rules.game.awards import Honour, TieBreak, awards, tie_break
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.tales import What, night_of
from rules.table import Side
from tests.match import Match


def party(heroes=3, **scenario):
    """In a row, on their markers, as the first round begins."""
    match = Match().do(ChangeRules(scenario=Scenario(**scenario)))
    for number in range(heroes):
        match.hero(10 + 5 * number, 10)
    for number in range(6):
        match.zombie(5 + 5 * number, 45)
    return match.see(H1=(10, 10, 0)).advance()


def slay(match, *pairs):
    for killer, victim in pairs:
        match.do(Slay(id=victim, by=killer))
    return match


def holders(match):
    return {award.honour: award.holders for award in awards(night_of(match.do(EndGame()).history))}


def tale_of_h1(match):
    return night_of(match.history).tales[0]


def paths(match):
    return [[stop.at for stop in leg.stops] for leg in tale_of_h1(match).legs]


def test_each_award_finds_its_holder():
    match = party(all_steer=True).place("H2", 15, 14)
    slay(match, ("H2", "Z1"), ("H3", "Z2"), ("Z3", "H1"), ("H1", "H2"))
    assert holders(match) == {
        Honour.FIRST_BLOOD: ("H2",),
        Honour.LAST_SURVIVOR: ("H3",),
        Honour.TURNCOAT: ("H1",),
        Honour.LONGEST_ROAD: ("H2",),
        Honour.FIRST_TO_FALL: ("H1",),
    }


def test_a_night_in_which_nothing_happened_has_no_awards():
    assert holders(party()) == {}


@pytest.mark.parametrize(
    ("deaths", "first_blood"),
    [([("H1", "Z1"), (None, "Z2")], ("H1",)), ([(None, "Z2"), ("H1", "Z1")], None)],
)
def test_just_the_horde_has_no_first_blood_if_an_earlier_kill_went_untold(deaths, first_blood):
    match = party().do(ChangeOptions(options=Options(just_the_horde=True)))
    assert holders(slay(match, *deaths)).get(Honour.FIRST_BLOOD) == first_blood


def test_an_untold_kill_that_is_taken_back_spoils_no_first_blood():
    match = slay(party().do(ChangeOptions(options=Options(just_the_horde=True))), (None, "Z2"))
    match.do(Restore(id="Z2", side=Side.ZOMBIE))
    assert holders(slay(match, ("H1", "Z1"))) == {Honour.FIRST_BLOOD: ("H1",)}


def test_an_undone_kill_is_not_first_blood():
    match = slay(party(), ("H1", "Z1"))
    match.step("undo")
    assert holders(slay(match, ("H2", "Z2"), ("H1", "Z3"))) == {Honour.FIRST_BLOOD: ("H2",)}


def test_bringing_back_takes_away_the_kill_and_the_fall():
    match = slay(party(), ("H1", "Z1"), ("Z4", "H3"), ("H2", "Z2"))
    match.do(Restore(id="Z1", side=Side.ZOMBIE)).do(Restore(id="H3", side=Side.HERO))
    assert holders(slay(match, ("H1", "Z1"))) == {Honour.FIRST_BLOOD: ("H2",)}
    assert len(tale_of_h1(match).all(What.KILLED)) == 1


def test_one_who_came_back_is_no_survivor():
    match = slay(party(comebacks=1), ("Z1", "H1"), ("Z1", "H3")).do(ComeBack(id="H1"))
    assert holders(slay(match, ("Z1", "H2")))[Honour.LAST_SURVIVOR] == ("H2",)


def test_bringing_back_a_second_hero_leaves_the_first_one_fallen():
    match = slay(party(comebacks=1), ("Z1", "H1")).do(ComeBack(id="H1"))
    slay(match, ("Z1", "H1")).do(Restore(id="H1", side=Side.HERO))
    legs = [(leg.side, leg.came_back) for leg in tale_of_h1(match).legs]
    assert legs == [(Side.HERO, False), (Side.ZOMBIE, False), (Side.HERO, True)]
    assert paths(match)[2] == [match["H1"].pose.at]


def test_the_camera_draws_a_path_and_a_hand_that_hesitates_adds_nothing():
    match = party().see(H1=(10, 13, 0)).place("H2", 15, 11).see(H1=(10, 14, 0))
    assert paths(match) == [[(10, 10), (10, 14)]]


def test_recalibration_shifts_a_path_and_is_no_move():
    match = party().see(H1=(10, 14, 0)).advance().see(recalibrated=True, H1=(12, 14, 0))
    assert paths(match) == [[(12, 10), (12, 14)]]


@pytest.mark.parametrize(
    ("fallen", "winner", "reason"),
    [
        ([], "H1", TieBreak.FIRST),
        (["H1"], "H2", TieBreak.FIRST_OF_THE_LIVING),
        (["H1", "H2"], "H3", TieBreak.ALIVE),
        (["H1", "H2", "H3"], "H1", TieBreak.FIRST),
    ],
)
def test_the_tie_break_gives_its_reason(fallen, winner, reason):
    match = slay(party(4, tie_break=True), ("H1", "Z1"), ("H2", "Z2"), ("H3", "Z3"))
    game = slay(match, *(("Z4", hero) for hero in fallen)).game
    assert (game.leaders[0].id, tie_break(game)) == (winner, reason)


def test_typed_scores_were_reached_by_nobody_first():
    match = party(tie_break=True).adjust("H2", kills=2).adjust("H3", kills=2)
    assert tie_break(match.game) is TieBreak.LOWEST_NUMBER
