"""Whole rounds under the simulated camera, with nobody at the laptop."""

from rules.orders import STAYING
from tests.benchmarks.taps.unruly.table import Company, table_of


def test_three_rounds_of_just_the_horde_pass_with_no_tap(tmp_path):
    company = Company(heroes=3, zombies=6, fidgets=False, does_harm=False)
    heard = set()
    with table_of(company, tmp_path, seed=0, just_the_horde=True) as table:
        referee = table.referee
        for number in 1, 2, 3:
            taps = table.play_round()

            assert not taps
            assert referee.notes == []  # no second move, no other order, no hero misheard
            assert table.sitting.state["round"] == number + 1
            careful = referee.yardstick
            free = {name for name in careful.models if name[0] == "Z"}
            assert referee.moved == {name for name in free if careful.order_for(name).action not in STAYING}
            assert referee.moved
            heard |= {careful.models[hero.id].noisy for hero in table.careful.game.heroes}
    assert heard == {True, False}
