from dataclasses import replace

import pytest

from rules.combat.attack import Attack, Damage, roll_attack
from rules.combat.charts import Fate
from rules.combat.dice import Cup, Purpose
from rules.combat.melee import Stance, blows, strike_step
from rules.combat.profile import ZOMBIE, Profile, Rule
from rules.combat.shooting import Penalty, shot
from rules.combat.weapons import Armour, Missile, Weapon
from rules.commands.phases import RollFor
from rules.game.brawls import must_test_fear
from rules.game.state import Outcome, Phase
from tests.match import duel

THE_ZOMBIE = Stance("Z1", ZOMBIE)


def hero(*rules, first_round=False, **profile):
    return Stance("H1", Profile(rules=rules, **profile), first_round)


@pytest.mark.parametrize(
    ("attacker", "field", "value"),
    [
        (hero(weapon=Weapon.TWO_HAND_WEAPONS), "count", 2),
        (hero(Rule.FRENZY, weapon=Weapon.TWO_HAND_WEAPONS), "count", 3),
        (hero(missile=Missile.BRACE_OF_PISTOLS), "count", 2),
        (hero(weapon=Weapon.FLAIL, first_round=True), "to_wound", 2),
        (hero(weapon=Weapon.FLAIL), "to_wound", 4),
        (hero(weapon=Weapon.MORNING_STAR, first_round=True), "to_wound", 3),
        (hero(Rule.CHOPPAS, first_round=True), "to_wound", 3),
        (hero(Rule.CHOPPAS), "to_wound", 4),
        (hero(Rule.HATRED, first_round=True), "rerolls", True),
        (hero(Rule.HATRED), "rerolls", False),
        (hero(Rule.ALWAYS_STRIKES_FIRST, initiative=1), "rerolls", True),
        (hero(Rule.ALWAYS_STRIKES_FIRST, initiative=0), "rerolls", False),
        (hero(Rule.SPEED_OF_ASURYAN, weapon=Weapon.GREAT_WEAPON), "rerolls", True),
        (hero(Rule.POISONED_SHOTS), "poisoned", False),
        (replace(hero(), afraid=True), "to_hit", 4),
    ],
)
def test_a_heros_blows(attacker, field, value):
    assert getattr(blows(attacker, THE_ZOMBIE, from_front=True), field) == value


@pytest.mark.parametrize(
    ("defender", "from_front", "save", "ward"),
    [
        (hero(shield=True), True, 6, 6),
        (hero(shield=True), False, 6, None),
        (hero(Rule.FRENZY, shield=True), True, 6, None),
        (hero(shield=True, weapon=Weapon.SPEAR), True, 6, None),
        (hero(shield=True, weapon=Weapon.HALBERD), True, None, None),
        (replace(hero(shield=True, armour=Armour.HEAVY), down=True), True, 4, None),
        (hero(shield=True, scaly_skin=5, ward=5), True, 4, 5),
    ],
)
def test_a_heros_saves(defender, from_front, save, ward):
    attack = blows(THE_ZOMBIE, defender, from_front=from_front)
    assert (attack.save, attack.ward) == (save, ward)


def test_a_great_weapon_and_a_zombie_strike_together_and_first_and_last_cancel():
    assert strike_step(Profile(weapon=Weapon.GREAT_WEAPON, initiative=5)) == strike_step(ZOMBIE)
    assert strike_step(Profile(weapon=Weapon.GREAT_WEAPON, rules=[Rule.ALWAYS_STRIKES_FIRST])) == 3


def test_poison_wounds_on_a_6_to_hit_and_a_killing_blow_allows_no_armour():
    attack = Attack("a", "b", 1, 4, 4, save=2)
    assert roll_attack(replace(attack, poisoned=True), Cup(iter([6, 1]))) == Damage(1, 1)
    assert roll_attack(replace(attack, killing_blow=True), Cup(iter([4, 6]))) == Damage(1, 1, slain=True)


def test_the_cold_blooded_drop_the_highest_of_three_dice():
    assert Cup(iter([6, 4, 3])).passes("H1", Profile(rules=[Rule.COLD_BLOODED]), Purpose.FEAR)


def test_a_double_one_always_passes():
    assert Cup(iter([1, 1])).passes("H1", Profile(leadership=0), Purpose.FEAR)


@pytest.mark.parametrize(
    ("rules", "tests"),
    [
        ([], True),
        *(([rule], False) for rule in (Rule.FEAR, Rule.FRENZY, Rule.UNBREAKABLE, Rule.IMMUNE_TO_PSYCHOLOGY)),
    ],
)
def test_who_tests_fear(rules, tests):
    match = duel(rules=rules, house_rules={"fear": True})
    assert must_test_fear(match.game, match["H1"]) is tests


def test_a_failed_fear_test_turns_a_3_into_a_miss_and_the_zombies_4_into_a_hit():
    match = duel(house_rules={"fear": True}).until(Phase.HEROES_COMBAT).do(RollFor(), 4, 4, 3, 4, 1)
    assert match.game.tally == {("H1", "Z1"): Outcome(), ("Z1", "H1"): Outcome(tokens=1)}


def test_primal_fury_on_a_double_one_gives_hatred_and_frenzy():
    match = duel(rules=[Rule.PRIMAL_FURY]).until(Phase.HEROES_COMBAT).do(RollFor(), 1, 1, 1, 1, 1, 1, 1)
    assert [len(roll.dice) for roll in match.game.rolls if roll.who == "H1"] == [2, 2, 2]


def test_two_who_strike_together_can_kill_each_other():
    match = (
        duel(weapon=Weapon.GREAT_WEAPON).until(Phase.HEROES_COMBAT).do(RollFor(), 6, 6, 6, 6, 6, 6).advance()
    )
    assert (match["Z1"].removed, match["H1"].side, match.game.score(match["H1"])) == (True, "zombie", 1)


def test_several_wounds_at_one_step_roll_a_die_each():
    match = duel(attacks=2).until(Phase.HEROES_COMBAT).do(RollFor(), 6, 6, 6, 6, 2, 6)
    assert match.game.tally["H1", "Z1"].fate is Fate.DEAD


def test_a_wound_at_a_later_step_finds_the_model_down_and_finishes_it():
    match = duel(initiative=5).hero(26, 25, 270).fight("H3", "Z1").until(Phase.HEROES_COMBAT)
    match.do(RollFor(), 6, 6, 1, 4).advance()
    assert [match.game.score(match[each]) for each in ("H1", "H3")] == [0, 1]


def test_without_finish_downed_zombies_a_downed_one_still_needs_a_6():
    match = duel(house_rules={"finish_downed_zombies": False}).adjust("Z1", wounds=0)
    assert match.until(Phase.HEROES_COMBAT).do(RollFor(), 6, 5).game.tally["H1", "Z1"].fate is Fate.DOWN


@pytest.mark.parametrize(
    ("shooter", "missile", "distance", "count", "to_hit", "to_wound"),
    [
        (hero(), Missile.BOW, 12, 1, 5, 4),
        (hero(), Missile.BOW, 12.1, 1, 6, 4),
        (hero(Rule.ASRAI_ARCHERY), Missile.GLADE_GUARD_LONGBOW, 15, 1, 4, 3),
        (hero(Rule.ASRAI_ARCHERY), Missile.GLADE_GUARD_LONGBOW, 16, 1, 5, 4),
        (hero(strength=4), Missile.THROWING_AXES, 3, 1, 4, 2),
        (hero(ballistic_skill=4), Missile.REPEATER_CROSSBOW, 5, 2, 5, 4),
        (hero(ballistic_skill=2), Missile.SLING, 5, 1, 6, 4),
    ],
)
def test_a_shot_after_moving(shooter, missile, distance, count, to_hit, to_wound):
    attack = shot(shooter, missile, THE_ZOMBIE, distance, [Penalty.MOVED]).attack
    assert (attack.count, attack.to_hit, attack.to_wound) == (count, to_hit, to_wound)
