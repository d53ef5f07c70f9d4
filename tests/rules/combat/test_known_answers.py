"""Figures that others have published for these rules, checked exactly by trying every fall of the dice."""

from fractions import Fraction

import pytest

from rules.combat.attack import Attack, roll_attack
from rules.combat.charts import AUTOMATIC, armour_save, to_hit, to_wound
from rules.combat.dice import Cup, MoreDice
from rules.combat.melee import Stance, blows, strike_step
from rules.combat.profile import Profile
from rules.combat.shooting import Penalty, shot
from rules.combat.weapons import Armour, Missile, Weapon
from rules.commands import decide
from rules.commands.movement import Charge, Flee, StandAndShoot
from rules.game.charges import charges_open, must_test_to_march
from rules.game.history import fold
from rules.game.state import Phase
from rules.horde.charge import charge_odds
from tests.match import Match

BASE = 20 / 25.4


def chance(happens, dice=()):
    """`happens` takes an iterator of dice."""
    try:
        return Fraction(happens(iter(dice)))
    except MoreDice:
        return sum(chance(happens, (*dice, die)) for die in range(1, 7)) / 6


def odds(attack, of="wounds"):
    return chance(lambda dice: getattr(roll_attack(attack, Cup(dice)), of))


def stance(**profile):
    return Stance("model", Profile(**profile))


def facing_a_zombie(gap):
    return Match().hero(24, 10).zombie(24, 10 + gap + BASE).advance()


@pytest.mark.parametrize(
    ("beyond_move", "out_of_36"), list(enumerate([36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1], 2))
)
def test_charge_odds(beyond_move, out_of_36):
    game = facing_a_zombie(4 + beyond_move).game
    charge = Charge(id="H1", target="Z1")
    assert chance(lambda dice: len(fold(game, decide(game, charge, dice, 0)).fights)) == Fraction(
        out_of_36, 36
    )
    assert charge_odds(beyond_move) == out_of_36 / 36


def test_move_4_reaches_16_inches_and_no_farther():
    offers = [list(charges_open(match.game, match["H1"])) for match in map(facing_a_zombie, (16, 16.1))]
    assert list(map(len, offers)) == [1, 0]


@pytest.mark.parametrize("dice", [(1, 5), (2, 5)])
def test_a_failed_charge_moves_the_higher_die(dice):
    match = facing_a_zombie(11.5).do(Charge(id="H1", target="Z1"), *dice)
    assert (match["H1"].distance_moved, match.game.fights) == (pytest.approx(5), ())


def test_a_fleeing_model_faces_away_and_runs_2d6():
    pose = facing_a_zombie(8).advance().do(Flee(id="H1"), 3, 3)["H1"].pose
    assert (pose.x, pose.y, pose.facing) == pytest.approx((24, 4, 180))


def test_an_archer_charged_thrice_may_hold_then_shoot_then_flee():
    match = Match().hero(missile=Missile.BOW).zombie(24, 32).zombie(28, 32).zombie(18, 32, 150)
    match.until(Phase.HORDE_CHARGE).do(StandAndShoot(id="H1", target="Z2"), 1).do(Flee(id="H1"), 1, 1)
    assert match["H1"].fleeing


def test_exactly_so_far_apart_is_within():
    tests = [must_test_to_march(match.game, match["H1"]) for match in map(facing_a_zombie, (8, 8.01))]
    assert tests == [True, False]


@pytest.mark.parametrize(("missile", "needs"), [(Missile.BOW, 5), (Missile.CROSSBOW, 4)])
def test_shots_to_wound_toughness_4(missile, needs):
    assert shot(stance(), missile, stance(toughness=4), 5).attack.to_wound == needs


@pytest.mark.parametrize(
    ("armour", "shield", "save"),
    [
        (Armour.LIGHT, False, 6),
        (Armour.LIGHT, True, 5),
        (Armour.HEAVY, False, 5),
        (Armour.HEAVY, True, 4),
        (None, True, 6),
    ],
)
def test_armour_and_shields(armour, shield, save):
    assert armour_save(Profile(armour=armour, shield=shield), 3, in_melee=False) == save


def test_elves_strike_before_orcs():
    assert strike_step(Profile(initiative=5)) > strike_step(Profile(initiative=2))


@pytest.mark.parametrize(
    ("own", "other", "needs"),
    [(1, 1, 4), (10, 10, 4), (1, 10, 5), (10, 1, 3), (4, 10, 5), (1, 4, 5), (4, 1, 3)],
)
def test_to_hit(own, other, needs):
    assert to_hit(own, other) == needs


@pytest.mark.parametrize(
    ("strength", "toughness", "needs"), [(1, 1, 4), (1, 10, 6), (10, 1, 2), (4, 3, 3), (7, 6, 3)]
)
def test_to_wound(strength, toughness, needs):
    assert to_wound(strength, toughness) == needs


@pytest.mark.parametrize(
    ("weapon", "toughness", "needs"), [(Weapon.HALBERD, 4, 3), (Weapon.GREAT_WEAPON, 3, 2)]
)
def test_weapons_add_strength(weapon, toughness, needs):
    assert (
        blows(stance(strength=4, weapon=weapon), stance(toughness=toughness), from_front=True).to_wound
        == needs
    )


@pytest.mark.parametrize(("strength", "save"), [(1, 4), (3, 4), (4, 5), (6, None)])
def test_strength_worsens_a_save_until_it_is_lost(strength, save):
    assert armour_save(Profile(armour=Armour.PLATE), strength, in_melee=True) == save


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [((4, 4, 6), "5/24"), ((AUTOMATIC, 4, 6), "5/12"), ((4, 3, 5, 5), "4/27"), ((3, 3, 6), "10/27")],
)
def test_chance_of_an_unsaved_wound(rolls, expected):
    assert odds(Attack("a", "b", 1, *rolls)) == Fraction(expected)


@pytest.mark.parametrize(
    ("skill", "distance", "circumstances", "expected"),
    [
        (3, 5, [], "1/2"),
        (4, 5, [], "2/3"),
        (3, 20, [], "1/3"),
        (3, 5, [Penalty.MOVED], "1/3"),
        (4, 5, [Penalty.HARD_COVER], "1/3"),
        (3, 20, [Penalty.HARD_COVER], "1/12"),
        (2, 20, [Penalty.HARD_COVER], "1/18"),
        (1, 20, [Penalty.HARD_COVER], "1/36"),
        (0, 20, [Penalty.HARD_COVER], "0"),
    ],
)
def test_chance_that_a_shot_hits(skill, distance, circumstances, expected):
    attack = shot(stance(ballistic_skill=skill), Missile.BOW, stance(), distance, circumstances).attack
    assert odds(attack, "hits") == Fraction(expected)
    assert attack.hit_chance == pytest.approx(float(Fraction(expected)))


@pytest.mark.parametrize(("needs", "per_cent"), [(2, 97), (3, 89), (4, 75), (5, 56), (6, 31)])
def test_rerolled_misses(needs, per_cent):
    assert round(100 * odds(Attack("a", "b", 1, needs, 6, rerolls=True), "hits")) == per_cent


def test_ten_shots():
    one = odds(Attack("a", "b", 1, 4, 4, 5))
    assert odds(Attack("a", "b", 2, 4, 4, 5)) == 2 * one
    assert round(float(10 * one), 1) == 1.7
    assert round(float((1 - one) ** 10 + 10 * one * (1 - one) ** 9), 4) == 0.4845
