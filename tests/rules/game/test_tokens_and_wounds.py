"""Tokens and wounds come out right, in whatever order they are tapped."""

import pytest

from rules.combat.charts import Fate
from rules.combat.profile import Profile
from rules.commands.overrides import Restore, Slay
from rules.commands.phases import Mark
from rules.commands.setup import ChangePlayer, ChangeRules
from rules.game.fighter import Player
from rules.game.state import Phase
from rules.table import Side
from tests.match import duel


@pytest.fixture
def mob():
    """Z1 and Z3 fight H1."""
    return duel().zombie(27, 24).fight("H1", "Z3").until(Phase.HEROES_COMBAT)


@pytest.mark.parametrize("killed", ["Z1", "Z3"])
def test_a_zombie_that_is_killed_before_it_strikes_gives_no_token(mob, killed):
    mob.do(Mark(actor="Z1", subject="H1", what="two_tokens")).do(
        Mark(actor="H1", subject=killed, what=Fate.DEAD)
    )
    assert mob.advance()["H1"].tokens == 1


@pytest.mark.parametrize(
    ("taps", "tokens"),
    [([Fate.DOWN], 1), ([Fate.DOWN, "token"], 1), (["token", Fate.DOWN], 1), (["two_tokens", Fate.DOWN], 2)],
)
def test_a_hero_that_a_zombie_has_knocked_down_was_hit(mob, taps, tokens):
    for what in taps:
        mob.do(Mark(actor="Z1", subject="H1", what=what))
    assert mob.advance()["H1"].tokens == tokens


def test_a_wound_from_a_zombie_was_a_hit_too():
    match = duel(wounds=3).until(Phase.HEROES_COMBAT).do(Mark(actor="Z1", subject="H1", what="wound"))
    assert (match.advance()["H1"].tokens, match["H1"].wounds) == (1, 2)


def test_a_zombie_gives_no_more_tokens_than_it_has_attacks():
    hit = Mark(actor="Z1", subject="H1", what="token")
    assert duel().until(Phase.HEROES_COMBAT).do(hit).do(hit).advance()["H1"].tokens == 1


def test_a_turned_hero_has_the_zombies_wounds_and_its_own_when_it_is_brought_back():
    match = duel().do(ChangeRules(zombie=Profile(wounds=2))).advance().do(Slay(id="H1"))
    assert (match["H1"].wounds, match.do(Restore(id="H1", side=Side.HERO))["H1"].wounds) == (2, 1)


@pytest.mark.parametrize(("most", "left"), [(1, 1), (2, 1), (5, 4)])
def test_wounds_follow_a_change_of_profile_less_those_that_were_lost(most, left):
    match = duel(wounds=3).do(ChangeRules(zombie=Profile(wounds=3))).advance().hero(5, 5).do(Slay(id="H3"))
    for model in "H1", "Z1", "H3":
        match.adjust(model, wounds=2)
    match.do(ChangeRules(zombie=Profile(wounds=most)))
    match.do(ChangePlayer(id="H1", player=Player(profile=Profile(wounds=most))))
    assert [match[model].wounds for model in ("H1", "Z1", "H3")] == [left] * 3


def test_a_zombie_with_one_attack_between_two_heroes_gives_one_token():
    match = duel().hero(24, 30, 180).fight("H3", "Z1").until(Phase.HEROES_COMBAT)
    match.do(Mark(actor="Z1", subject="H1", what="token")).do(Mark(actor="Z1", subject="H3", what="token"))
    match.advance()
    assert match["H1"].tokens + match["H3"].tokens == 1


def test_a_mob_that_loses_a_zombie_does_not_deal_two_wounds():
    match = duel(wounds=3).zombie(27, 24).fight("H1", "Z3").until(Phase.HEROES_COMBAT)
    wound = Mark(actor="Z1", subject="H1", what="wound")
    match.do(wound).do(wound).do(Mark(actor="H1", subject="Z3", what=Fate.DEAD)).advance()
    assert (match["H1"].tokens, match["H1"].wounds) == (1, 2)


def test_two_devices_that_enter_one_wound_from_a_zombie_with_one_attack():
    wound = Mark(actor="Z1", subject="H1", what="wound")
    match = duel(wounds=3).until(Phase.HEROES_COMBAT).do(wound).do(wound).advance()
    assert (match["H1"].tokens, match["H1"].wounds) == (1, 2)
