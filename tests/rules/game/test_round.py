import pytest

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.combat.profile import Rule
from rules.combat.shooting import Penalty
from rules.combat.weapons import Missile
from rules.commands.command import Result
from rules.commands.movement import (
    CarryOut,
    Charge,
    Declare,
    Face,
    Flee,
    RollCharges,
    StandAndShoot,
    TakeTest,
)
from rules.commands.overrides import Restore, SetNoise, SetPrey, Slay
from rules.commands.phases import RollFor
from rules.commands.setup import AddZombie, DeployHorde, FinishRound, SetClock, Withdraw
from rules.game.charges import may_flee, must_test_to_march
from rules.game.deployment import breach
from rules.game.layout import Kind
from rules.game.shots import NoShot, parting_shot, shots_open, why_no_shot
from rules.game.state import Ending, Phase
from rules.orders import Action
from rules.play.flow import next_phase
from rules.play.play import Refusal
from rules.table import Side
from tests.match import Match, duel, piece


def charged(y=32, **profile):
    return Match().hero(**profile).zombie(24, y).bystanders().until(Phase.HORDE_CHARGE)


def test_phases_with_nothing_to_do_are_skipped():
    match = Match().bystanders()
    assert [(match.advance().game.round, match.game.phase) for _ in range(3)] == [
        (1, Phase.HEROES_MOVE),
        (1, Phase.HORDE_MOVE),
        (2, Phase.HEROES_MOVE),
    ]


def test_a_game_needs_both_sides():
    with pytest.raises(Refusal, match="needs a hero and a zombie"):
        Match().hero().advance()


def test_a_deployed_horde_is_legally_placed():
    game = Match().do(DeployHorde(count=60)).game
    assert [breach(game.layout, zombie) for zombie in game.zombies] == [None] * 60


def test_noise_lasts_one_round():
    match = Match().bystanders().advance().do(SetNoise(id="H1", noisy=True)).advance()
    assert (match["H1"].acted, match.advance()["H1"].acted) == (True, False)


def test_a_missed_shot_is_heard():
    match = Match().hero(missile=Missile.BOW).zombie(24, 44).zombie(24, 18).until(Phase.SHOOTING)
    assert match.tap("H1", "Z1").advance().order("Z2").action is Action.FOLLOW_NOISE


@pytest.mark.parametrize(
    ("profile", "y", "why"),
    [
        ({"missile": Missile.BOW}, 28, None),
        ({"missile": Missile.BOW}, 30, NoShot.HURRIED),
        ({"missile": Missile.BOW, "rules": [Rule.SKIRMISHERS]}, 30, None),
        ({"missile": Missile.CROSSBOW}, 25.2, NoShot.MOVED),
        ({"missile": Missile.CROSSBOW}, 25, None),
    ],
)
def test_who_may_shoot_after_moving(profile, y, why):
    match = Match().hero(**profile).zombie(24, 44).advance().place("H1", 24, y)
    assert why_no_shot(match.game, match["H1"]) is why


def test_targets_are_in_range_in_arc_in_sight_and_not_in_a_fight():
    match = Match(piece(Kind.HIGH_WALL, 25.5, 28, 32, 29)).hero(missile=Missile.SHORTBOW).hero(18, 34)
    match.zombie(24, 32).zombie(24, 46).zombie(24, 18).zombie(29, 32).zombie(18, 37).fight("H2", "Z5")
    assert [shot.attack.defender for shot in shots_open(match.game, match["H1"])] == ["Z1"]


@pytest.mark.parametrize(
    ("terrain", "penalties"),
    [
        (piece(Kind.WOOD, 20, 28, 28, 36), (Penalty.SOFT_COVER,)),
        (piece(Kind.WOOD, 20, 20, 28, 28), ()),
        (piece(Kind.LOW_WALL, 20, 29, 28, 30), (Penalty.HARD_COVER,)),
        (piece(Kind.LOW_WALL, 20, 24.6, 28, 25), ()),
    ],
)
def test_cover_but_none_from_what_the_shooter_is_in_or_leans_on(terrain, penalties):
    match = Match(terrain).hero(missile=Missile.BOW).zombie(24, 32)
    assert shots_open(match.game, match["H1"])[0].penalties == penalties


def test_the_program_wastes_no_shot_on_a_zombie_already_destroyed():
    match = Match().hero(missile=Missile.BOW).hero(26, 24, missile=Missile.BOW).zombie(25, 30).zombie(25, 34)
    assert list(match.until(Phase.SHOOTING).do(RollFor(), 6, 6, 6, 1).game.tally) == [
        ("H1", "Z1"),
        ("H2", "Z2"),
    ]


def test_a_charge_is_judged_from_where_the_hero_began_even_if_already_moved():
    match = (
        Match().hero().zombie(24, 34).advance().place("H1", 24, 32.5).do(Charge(id="H1", target="Z1"), 2, 3)
    )
    assert (match.game.fights, match["H1"].pose.y) == ((), pytest.approx(27))


def test_the_relentless_march_without_a_test():
    match = Match().hero(rules=[Rule.RELENTLESS]).zombie(24, 28).advance()
    assert not must_test_to_march(match.game, match["H1"])


def test_a_failed_march_test_still_costs_the_shot():
    match = Match().hero(missile=Missile.BOW).zombie(24, 30).advance()
    match.do(TakeTest(id="H1", test=Purpose.MARCH), 6, 6)
    assert why_no_shot(match.game, match["H1"]) is NoShot.HURRIED


def test_a_charger_that_arrives_is_flush_and_fighting():
    match = charged().do(RollCharges(), 2, 2).advance().do(CarryOut(id="Z1"))
    assert (match["Z1"].pose.y, len(match.game.fights)) == (pytest.approx(24 + 20 / 25.4), 1)


def test_a_failed_charge_frees_its_face_for_a_zombie_that_then_rolls_too():
    corridor = [
        piece(Kind.POND, *edges) for edges in ((21, 22, 23.5, 25), (24.5, 22, 27, 25), (21, 21, 27, 23.5))
    ]
    match = Match(*corridor).hero().zombie(21, 34).zombie(27, 35).until(Phase.HORDE_CHARGE)
    assert [order.action for order in match.game.orders] == [Action.CHARGE, Action.ADVANCE]
    match.do(RollCharges(), 1, 1, 6, 6)
    assert [order.reached for order in match.game.orders] == [False, True]


def test_a_charger_downed_by_the_shot_falls_where_it_stood():
    match = Match().hero(missile=Missile.BOW).zombie(24, 32).until(Phase.HORDE_CHARGE)
    match.do(StandAndShoot(id="H1", target="Z1", result=Result(fate=Fate.DOWN)))
    assert (match.order("Z1").action, match["Z1"].pose.y) == (Action.DOWN, 32)


@pytest.mark.parametrize(
    ("missile", "y", "may"),
    [
        (Missile.BOW, 29, True),
        (Missile.BOW, 28, False),
        (Missile.PISTOL, 28, True),
        (Missile.REPEATER_HANDGUN, 32, False),
    ],
)
def test_who_may_stand_and_shoot(missile, y, may):
    match = charged(y, missile=missile)
    assert bool(parting_shot(match.game, match["H1"], match["Z1"])) is may


def test_the_fearless_cannot_choose_to_flee():
    match = charged(rules=[Rule.FRENZY])
    assert not may_flee(match.game, match["H1"])


def test_skaven_flee_an_inch_farther():
    assert charged(rules=[Rule.SCURRY_AWAY]).do(Flee(id="H1"), 1, 1)["H1"].pose.y == pytest.approx(21)


def test_a_fleeing_hero_who_is_caught_dies():
    assert charged().do(Flee(id="H1"), 1, 1).advance(3, 3).advance()["H1"].side is Side.ZOMBIE


def test_one_who_gets_away_must_rally_and_stops_at_the_edge():
    match = charged().do(Flee(id="H1"), 6, 6).advance(6, 5).advance()
    assert (match["Z1"].pose.y, match["H1"].fleeing) == (pytest.approx(26), True)
    assert match.do(TakeTest(id="H1", test=Purpose.RALLY), 6, 6, 6, 6)["H1"].pose.y == pytest.approx(
        0.4, abs=0.06
    )
    match.step("undo")
    assert not match.do(TakeTest(id="H1", test=Purpose.RALLY), 3, 4)["H1"].fleeing


def test_a_players_zombie_declares_so_that_its_prey_can_react():
    match = (
        Match().hero().hero(24, 32, 180, brought_zombie=True).zombie(47, 1, 135).advance().do(Slay(id="H2"))
    )
    match.advance().do(Declare(id="H2", target="H1"))
    assert may_flee(match.game, match["H1"])
    assert match.advance(2, 2).game.enemies_of("H1") == [match["H2"]]


@pytest.mark.parametrize(("keep", "skill"), [(False, 1), (True, 6)])
def test_keep_profile(keep, skill):
    match = duel(brought_zombie=True, weapon_skill=6, house_rules={"keep_profile": keep}).do(Slay(id="H1"))
    assert match.game.profile_of(match["H1"]).weapon_skill == skill


def test_when_time_is_up_the_round_can_be_finished():
    match = duel().do(SetClock(left_s=60, running=True)).advance()
    match.now_s = 100
    assert match.do(FinishRound()).until(Phase.ZOMBIES_COMBAT).game.ending is None
    assert (match.advance().game.ending, match.game.round) == (Ending.TIME_UP, 1)


def test_a_paused_clock_keeps_its_time():
    match = duel().advance()
    match.now_s = 200
    assert match.do(SetClock(running=False)).game.clock.left_at(9999) == 7000


def test_an_overruled_prey_changes_only_that_frozen_order():
    match = Match().hero().hero(10, 24).zombie(24, 46).zombie(30, 46).until(Phase.HORDE_MOVE)
    other = match.order("Z2")
    match.do(SetPrey(id="Z1", prey="H2"))
    assert (match.order("Z1").target, match.order("Z2")) == ("H2", other)


def test_the_score_follows_a_model_brought_back_and_the_game_reopens():
    match = Match().hero().zombie(24, 30).advance().do(Slay(id="Z1", by="H1"))
    assert (match.game.score(match["H1"]), match.game.ending) == (1, Ending.HEROES_WIN)
    match.do(Restore(id="Z1", side=Side.ZOMBIE))
    assert (match.game.score(match["H1"]), match.game.ending) == (0, None)


def test_an_unturned_hero_keeps_its_kills_and_ties_are_shared():
    match = duel().advance().do(Slay(id="Z1", by="H1")).do(Slay(id="H1")).do(Restore(id="H1", side=Side.HERO))
    assert [leader.id for leader in match.adjust("H2", kills=1).game.leaders] == ["H1", "H2"]


def test_a_destroyed_zombies_marker_can_carry_a_new_one():
    match = duel().advance().do(Withdraw(id="Z1")).do(AddZombie(marker="Z1"))
    assert (match["Z1b"].marker, match["Z1"].removed) == ("Z1", True)


def test_undo_past_a_long_pause_loses_no_time():
    match = duel().advance()
    match.now_s = 200
    match.adjust("H1", tokens=1).do(SetClock(running=False))
    match.now_s = 7 * 86400
    match.step("undo", 2)
    assert match.game.clock.left_at(match.now_s) == 7000


def test_a_walker_put_on_its_ghost_before_the_charges_gets_no_second_move():
    match = Match().hero().zombie(24, 32).zombie(4, 40, 0).until(Phase.HORDE_CHARGE).place("Z2", 4, 44)
    assert match.advance(1, 1).advance()["Z2"].pose.at == (4, 44)


def test_a_charger_that_is_turned_a_little_keeps_its_charge():
    match = charged().advance(6, 6).do(Face(id="Z1", facing=170))
    assert (match.order("Z1").reached, match.game.carried_out) == (True, frozenset())


def test_a_slip_of_the_finger_ends_no_fight():
    match = duel().advance().place("H1", 24.1, 24)
    assert (match["H1"].pose.x, len(match.game.fights)) == (24, 1)


def test_hushing_a_hero_takes_back_its_noise_and_nothing_else():
    match = Match().hero(missile=Missile.BOW).zombie(24, 38).advance().do(Charge(id="H1", target="Z1"), 1, 1)
    hero = match.do(SetNoise(id="H1", noisy=False))["H1"]
    assert (hero.acted, why_no_shot(match.game, hero)) == (False, NoShot.HURRIED)
    assert match.place("H1", 24, 28)["H1"].acted


def test_a_hero_who_was_only_knocked_may_still_fire_once_hushed():
    match = Match().hero(missile=Missile.HANDGUN).zombie(24, 38).advance().place("H1", 24.8, 24)
    assert why_no_shot(match.do(SetNoise(id="H1", noisy=False)).game, match["H1"]) is None


def test_a_game_that_is_reopened_does_not_replay_its_last_phase():
    match = duel().until(Phase.HEROES_COMBAT).tap("Z1", "H1", tokens=1)
    match.now_s = 9999
    assert match.advance().game.ending is Ending.TIME_UP
    assert (match.do(FinishRound()).game.phase, match["H1"].tokens) == (Phase.HORDE_MOVE, 1)


def test_nobody_flees_from_a_charger_who_has_rolled_or_been_shot_at():
    for answer, dice in (RollCharges(), (6, 6)), (StandAndShoot(id="H1", target="Z1"), (1,)):
        match = charged(missile=Missile.BOW).do(answer, *dice)
        assert not may_flee(match.game, match["H1"])


def test_a_kill_that_was_tapped_stands_when_the_killer_is_slain_by_hand():
    match = (
        duel().until(Phase.HEROES_COMBAT).tap("H1", "Z1", fate=Fate.DEAD).do(Slay(id="H1", by="Z1")).advance()
    )
    assert (match["Z1"].removed, match.game.score(match["H1"])) == (True, 1)


def test_a_model_is_brought_back_with_the_wounds_that_it_had():
    assert (
        duel(wounds=2).advance().do(Withdraw(id="H1")).do(Restore(id="H1", side=Side.HERO))["H1"].wounds == 2
    )


def test_a_zombie_added_after_the_freeze_gets_an_order():
    assert charged().zombie(4, 24, 90).order("Z3").action is Action.ADVANCE


def test_a_charge_that_has_won_makes_close_combat_the_next_phase():
    assert next_phase(charged().advance(6, 6).game) is Phase.ZOMBIES_COMBAT
