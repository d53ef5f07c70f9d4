"""Whole rounds under the simulated camera, with nobody at the laptop."""

from tests.benchmarks.taps.unruly.referee import PLAINLY_A_MOVE_IN
from tests.benchmarks.taps.unruly.table import Company, table_of


def test_three_rounds_of_just_the_horde_pass_with_no_tap(tmp_path):
    company = Company(heroes=4, zombies=10, fidgets=False, most_slip_in=0.75, does_harm=False)
    heard = set()
    with table_of(company, tmp_path, seed=0, just_the_horde=True) as table:
        referee = table.referee
        for number in 1, 2, 3:
            taps = table.play_round()

            assert not taps
            assert referee.notes == []  # no second move, no other order, no hero misheard
            assert table.sitting.state["round"] == number + 1
            careful = referee.yardstick
            plans = (careful.order_for(zombie.id) for zombie in table.careful.game.zombies)
            movers = {order.id for order in plans if order.length > PLAINLY_A_MOVE_IN}
            assert movers
            assert movers <= referee.moved
            heard |= {careful.models[hero.id].noisy for hero in table.careful.game.heroes}
    assert heard == {True, False}
