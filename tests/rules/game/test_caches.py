"""What is remembered for speed never changes an answer."""

import dataclasses
import random
from functools import cached_property

import pytest

from rules.game.state import Game
from rules.horde import plan_horde, replan
from rules.horde.scenery import scenery_of
from server.graveyard import graveyard, party
from server.simulation import Trial, play_out
from tests.tables import crowded_table


def test_a_copied_game_derives_what_a_new_one_would():
    derived = {name for name, each in vars(Game).items() if isinstance(each, cached_property)}
    derived.remove("_models")  # `table` shows it

    def compare(game):
        new = dataclasses.replace(game)
        for name in derived:
            assert getattr(game, name) == getattr(new, name), name

    assert play_out(Trial(Game(graveyard()), tuple(party(4)), 10, 6, "seed"), compare).rounds > 2


@pytest.mark.parametrize("dice", [(6, 6), (1, 1), (3, 4)])
def test_dice_give_the_same_orders_whether_or_not_the_first_plan_is_remembered(dice):
    table = crowded_table(random.Random(1))
    orders = plan_horde(table)
    assert any(order.needs for order in orders)
    models = tuple(dataclasses.replace(model, charge_dice=dice) for model in table.models)
    rolled, everybody = dataclasses.replace(table, models=models), {order.id for order in orders}
    remembered = replan(rolled, orders, everybody)
    scenery_of(table).first_moves.clear()
    assert remembered == replan(rolled, orders, everybody)
