"""A command that only programs send does what the page's own would."""

from rules.combat.profile import ZOMBIE
from rules.commands.command import Spot
from rules.commands.movement import Place
from rules.commands.overrides import Correct
from rules.commands.setup import ChangeRules, SetRules
from rules.table import HouseRules
from tests.match import duel


def test_place_is_a_move_and_a_turn():
    placed = duel().advance().do(Place(id="H1", at=Spot(x=20, y=21, facing=90)))
    assert placed.game == duel().advance().place("H1", 20, 21, 90).game
    assert (placed["H1"].pose.at, placed.game.fights) == ((20, 21), ())


def test_correct_is_so_many_taps():
    corrected = duel(wounds=2).do(Correct(id="H1", tokens=3, wounds=0, kills=2))
    assert corrected.game == duel(wounds=2).adjust("H1", tokens=3, wounds=0, kills=2).game
    assert (corrected["H1"].tokens, corrected["H1"].down) == (3, True)


def test_set_rules_changes_all_of_them():
    changed = duel().do(ChangeRules(house_rules=HouseRules(hearing=6, fear=True)))
    assert duel().do(SetRules(house_rules=HouseRules(hearing=6), zombie=ZOMBIE)).game == changed.game
