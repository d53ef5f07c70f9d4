"""In Just the horde, a tipped zombie plays the same whether or not its question is answered."""

from itertools import repeat

import pytest

from rules.commands.overrides import Slay
from rules.commands.setup import ChangeRules
from rules.following.question import Reading
from rules.table import HouseRules
from tests.rules.following.tables import answer, asked, move_the_horde, orders


@pytest.fixture(params=[False, True], ids=["unanswered", "answered"])
def tip(request, light):
    def tip_over(zombie):
        light.dice = repeat(1)
        light.wait(7, covered=[zombie])
        return answer(light, Reading.DOWN) if request.param else light

    return tip_over


@pytest.mark.parametrize("place", [(24.3, 2, 20), (25.9, 2, 0)])
def test_one_that_is_stood_up_in_the_hordes_turn_moves_only_in_the_next(tip, place):
    match = move_the_horde(tip("Z3"), "Z1", "Z2").see(Z3=place).wait(4)
    assert (match.game.round, match["Z3"].pose.at, asked(match)) == (2, place[:2], [])
    assert orders(match)["Z3"].action == "advance"


def test_one_whose_fall_is_noticed_after_the_orders_froze_has_no_move_as_it_stands(light, tip):
    light.advance()
    assert move_the_horde(tip("Z3").see(Z3=(24.3, 2, 20)), "Z1", "Z2").wait(4).game.round == 2


def test_one_that_is_stood_up_beside_its_place_is_taken_there(tip):
    match = tip("Z3").see(Z3=(25.9, 2, 0)).wait(13)
    assert (match["Z3"].pose.at, asked(match)) == ((25.9, 2), [])


def test_the_hordes_turn_passes_when_only_a_tipped_zombie_is_left(light, tip):
    for zombie in "Z1", "Z2":
        light.do(Slay(id=zombie))
    assert tip("Z3").advance().wait(7, covered=["Z3"]).game.round == 2


@pytest.mark.parametrize("seconds_before", [0, 7])
def test_one_that_dice_only_lay_on_during_the_hordes_turn_keeps_its_move(light, seconds_before):
    light.wait(seconds_before, covered=["Z3"]).advance().wait(7, covered=["Z3"]).see(Z3=(24, 2, 0))
    assert (move_the_horde(light, "Z1", "Z2").wait(4).game.round, light.order("Z3").action) == (1, "advance")


def test_one_that_was_only_covered_may_make_a_short_move_that_it_owes(light):
    light.do(ChangeRules(house_rules=HouseRules(fear=False, zombie_move=2))).advance()
    move_the_horde(light.wait(7, covered=["Z3"]).see(Z3=(24, 4, 0)), "Z1", "Z2").wait(4)
    assert (light.game.round, light["Z3"].pose.at, light.game.owed) == (2, (24, 4), {})


@pytest.mark.parametrize("tipped", [["Z1"], ["Z1", "Z2"]])
def test_the_questions_that_need_an_answer_come_first(light, tipped):
    cards = light.wait(12, covered=tipped, bare=["Z3"]).notices()
    assert [list(card.about) for card in cards] == [["Z3"], tipped]


def test_a_tipped_hero_is_listed_before_the_zombies(light):
    light.hero(30, 30).see(H3=(30, 30, 0))
    card, *_ = light.wait(7, covered=["Z1", "Z2", "H3"]).notices()
    assert card.about[0] == "H3"
