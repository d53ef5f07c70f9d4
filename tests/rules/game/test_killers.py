"""Who is offered a kill, and in what order."""

from rules.combat.charts import Fate
from rules.commands.overrides import SetFate
from rules.game.killers import likely_killers
from tests.match import Match


def killers(match, victim):
    return [killer.id for killer in likely_killers(match.game, match[victim])]


def test_a_zombie_fell_to_its_opponent_or_a_neighbour_or_else_to_whoever_could_shoot():
    match = Match().zombie(24, 24).zombie(32, 24)
    match.hero(24, 27, 180).hero(30, 24, 270)  # down, and fighting another
    match.hero(24, 17, 180).hero(4, 24, 90).hero(14, 24, 90)  # with its back turned, and two who see it
    match.hero(23, 21, 225).hero(26, 22, 315)  # at hand, and fighting it
    match.fight("H2", "Z2").fight("H7", "Z1").do(SetFate(id="H1", fate=Fate.DOWN))
    assert killers(match, "Z1") == ["H7", "H6", "H5", "H4", "H3", "H2", "H1"]


def test_a_hero_fell_to_a_zombie_at_hand_or_to_a_players():
    match = Match().hero().hero(5, 5, brought_zombie=True).zombie(24, 40).zombie(21, 24).zombie(24, 27)
    match.fight("H1", "Z3").do(SetFate(id="H2", fate=Fate.TURNS))
    assert killers(match, "H1") == ["Z3", "Z2", "H2"]
