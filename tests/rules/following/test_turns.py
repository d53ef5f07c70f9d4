"""The turn passes when the table says so, and never across dice that are still to be told."""

from dataclasses import astuple

import pytest

from rules.combat.weapons import Missile
from rules.commands.overrides import Slay
from rules.commands.setup import SetClock
from rules.following.question import Reading, Topic
from rules.game.clues import Finding
from rules.game.contact import ghost_of
from rules.game.history import History
from rules.game.shots import NoShot, why_no_shot
from rules.game.state import Phase
from tests.rules.following.tables import (
    WALKERS,
    answer,
    asked,
    filmed,
    findings,
    in_a_fight,
    join,
    move_the_horde,
    orders,
)


def test_three_rounds_pass_with_no_tap_and_each_zombie_moves_once_in_each(light):
    for number, hero in (1, "H1"), (2, "H2"), (3, "H1"):
        pose = light[hero].pose
        light.see(**{hero: (pose.x - 2, pose.y - 2, pose.facing)})
        assert [each.id for each in light.game.heroes if each.acted] == [hero]
        before = {zombie: light[zombie].pose for zombie in WALKERS}
        ghosts = {zombie: order.end for zombie, order in orders(light).items()}
        walkers = [zombie for zombie, order in orders(light).items() if not order.needs]
        chargers = {z: (before[z].x, before[z].y, before[z].facing) for z in WALKERS if z not in walkers}
        move_the_horde(light, *walkers, *chargers).wait(3)
        assert (light.game.round, light.game.phase, asked(light)) == (number + 1, Phase.HEROES_MOVE, [])
        assert {zombie: light[zombie].pose for zombie in WALKERS} == ghosts
    assert findings(light) == [Finding.HORDE_SET_OFF, Finding.HORDE_MOVED] * 3


def test_zombies_that_were_moved_on_the_preview_get_no_second_order(either):
    ghosts = {zombie: astuple(order.end) for zombie, order in orders(either).items()}
    game = either.see(**ghosts).game
    assert (game.phase, game.carried_out, game.pending) == (Phase.HORDE_MOVE, set(WALKERS), [])


def test_one_zombie_of_several_does_not_begin_the_turn_but_its_move_counts(either):
    assert move_the_horde(either, "Z1").wait(30).game.phase is Phase.HEROES_MOVE
    assert (asked(either), either.advance().game.carried_out) == ([], {"Z1"})


def test_the_only_zombie_with_a_move_begins_the_turn(light):
    light.adjust("Z2", wounds=0).adjust("Z3", wounds=0)
    assert move_the_horde(light, "Z1").game.phase is Phase.HORDE_MOVE


def test_the_hordes_turn_lasts_until_the_table_is_still(either):
    assert move_the_horde(either).wait(2).game.round == 1
    assert either.wait(3).game.round == 2


def test_a_hero_who_moves_after_the_horde_is_heard_in_the_next_round_and_loses_its_shot():
    match = move_the_horde(filmed(just_the_horde=False, missile=Missile.HANDGUN).until(Phase.HORDE_MOVE))
    match.see(H1=(24, 28, 0))
    assert (match.game.round, match["H1"].acted, match["H1"].pose.y) == (2, True, 28)
    assert why_no_shot(match.game, match["H1"]) is NoShot.MOVED


def test_a_hero_who_moves_among_the_last_zombies_waits_for_the_next_round(light):
    move_the_horde(light, "Z1", "Z2").see(H1=(24, 28, 0))
    assert (light.game.round, light["H1"].pose.y, asked(light)) == (1, 24, [])
    assert (move_the_horde(light, "Z3").game.round, light["H1"].acted) == (2, True)


def test_a_hero_who_moves_just_after_the_button_is_asked_about(light):
    join(light, 24, 17, 180).advance().see(H1=(24, 22, 0))
    assert (asked(light), orders(light)["Z4"].action) == ([(Topic.LATE_MOVE, "H1")], "shamble")
    assert orders(answer(light, Reading.MOVED))["Z4"].action == "follow_noise"


def test_a_late_move_that_is_said_to_be_the_next_rounds_counts_there(light):
    answer(light.advance().see(H1=(24, 22, 0)), Reading.NOTHING)
    assert (move_the_horde(light).game.round, light["H1"].acted, light["H1"].pose.y) == (2, True, 22)


@pytest.mark.parametrize(("answer_number", "is_heard"), [(0, False), (1, True)])
def test_a_late_move_is_still_asked_about_in_the_next_round(light, answer_number, is_heard):
    move_the_horde(light.advance().see(H1=(24, 22, 0))).wait(3)
    assert (light.game.round, light["H1"].acted, [card.about for card in light.notices()]) == (
        2,
        True,
        [("H1",)],
    )
    light.do(light.questions[0].answers[answer_number].command)
    assert (light["H1"].acted, light["H1"].pose.y, asked(light)) == (is_heard, 22, [])


def test_a_late_move_is_settled_once_the_hero_or_the_horde_moves_again(light):
    move_the_horde(light.advance().see(H1=(24, 22, 0), H2=(14, 22, 270))).wait(3)
    assert [about for _, about in asked(light.see(H1=(24, 19, 180), H2=(14.4, 22, 270)))] == ["H2"]
    assert asked(move_the_horde(light, "Z1", "Z2")) == []


def test_a_hordes_turn_with_no_move_to_make_passes_by_itself(either):
    in_a_fight(either).do(Slay(id="Z1")).do(Slay(id="Z2")).do(Slay(id="Z3")).until(Phase.HORDE_MOVE)
    assert either.wait(3).game.phase is not Phase.HORDE_MOVE


def test_a_forgotten_zombie_is_asked_about_once_the_players_have_gone_on(light):
    assert asked(move_the_horde(light, "Z1", "Z2").wait(60)) == []
    assert asked(light.see(H1=(24, 28, 0)).wait(3)) == [(Topic.LEFT_BEHIND, "Z3")]
    assert (answer(light, Reading.MOVE_ON).game.round, asked(light)) == (2, [])


def test_zombies_that_are_moved_after_the_button_have_only_caught_up(either):
    ghosts = {zombie: astuple(order.end) for zombie, order in orders(either.advance()).items()}
    game = either.advance().see(**ghosts).wait(20).game
    assert (game.round, game.phase, asked(either)) == (2, Phase.HEROES_MOVE, [])
    assert either["Z1"].pose.y == pytest.approx(42)


def test_shots_are_told_before_the_horde_moves_and_its_moves_are_remembered():
    match = move_the_horde(filmed(just_the_horde=False, missile=Missile.BOW))
    assert (match.game.phase, asked(match)) == (Phase.SHOOTING, [(Topic.SET_OFF, *WALKERS)])
    assert match.advance().game.carried_out == set(WALKERS)


def test_a_hero_who_moves_during_the_zombies_combat_waits_for_its_dice(whole):
    move_the_horde(in_a_fight(whole).until(Phase.HORDE_MOVE)).see(H2=(14, 22, 270))
    assert (whole.game.phase, whole["H2"].pose.x) == (Phase.ZOMBIES_COMBAT, 18)
    assert (whole.advance().game.round, whole["H2"].acted) == (2, True)


def test_nothing_is_concluded_once_time_is_up(light):
    light.do(SetClock(running=True, left_s=60))
    light.now_s = 61
    assert (move_the_horde(light).game.ending, asked(light)) == (None, [(Topic.SET_OFF, *WALKERS)])


@pytest.mark.parametrize(("y", "fights"), [(25.8, 1), (31, 0)])
def test_players_may_roll_a_charge_and_just_move_the_model(either, y, fights):
    move_the_horde(join(either, 24, 34, 180)).see(Z4=(24, y, 180)).wait(3)
    assert (len(either.game.fights), either.game.phase is Phase.HORDE_MOVE) == (fights, False)
    assert fights or either["Z4"].pose.y == y


def test_the_program_rolls_the_charges_that_are_left(light):
    assert orders(move_the_horde(join(light, 24, 34, 180)).wait(5))["Z4"].dice is None
    assert orders(light.wait(6, 6, 5))["Z4"].reached
    assert len(move_the_horde(light, "Z4").game.fights) == 1


@pytest.mark.parametrize(("dice", "y", "fights"), [((1, 1), 25.8, 1), ((6, 6), 31, 0)])
def test_the_players_dice_overrule_the_programs_in_just_the_horde(light, dice, y, fights):
    join(light, 24, 34, 180).advance(*dice).see(Z4=(24, y, 180))
    assert (len(light.game.fights), "Z4" in light.game.carried_out, asked(light)) == (fights, True, [])


def test_a_charger_whose_marker_is_buried_is_asked_about_and_not_rolled(whole):
    join(whole, 24, 35, 180).until(Phase.HORDE_CHARGE).wait(2, bare=["Z4"]).advance()
    assert (asked(whole), whole.questions[0].answers[0].reading) == ([(Topic.GONE, "Z4")], Reading.CHARGED)
    answer(whole, Reading.CHARGED, "H1").wait(30, bare=["Z4"])
    assert (len(whole.game.fights), whole.notices(), whole["Z4"].removed) == (1, [], False)


def test_a_zombie_that_is_held_through_the_hordes_turn_still_makes_its_move(light):
    ghost = ghost_of(orders(light)["Z3"])
    move_the_horde(light, "Z1", "Z2").wait(2, bare=["Z3"]).wait(13, bare=["Z3"])
    assert (light.game.round, asked(light)) == (2, [(Topic.GONE, "Z3")])
    assert (light.see(Z3=astuple(ghost))["Z3"].pose, asked(light)) == (ghost, [])


@pytest.mark.parametrize(
    ("zombies", "phase"), [(WALKERS[:2], Phase.HEROES_MOVE), (WALKERS, Phase.HORDE_MOVE)]
)
def test_an_undone_turn_stays_undone(either, zombies, phase):
    move_the_horde(either, *zombies).wait(3).step("undo").wait(60)
    assert (either.game.round, either.game.phase) == (1, phase)
    assert History(either.entries).game == either.game
    assert History(either.entries).game.rewound


def test_after_an_undo_the_next_move_is_news_again(light):
    move_the_horde(light).wait(3).step("undo").see(H1=(24, 28, 0))
    assert (light.game.round, light["H1"].acted) == (2, True)


def test_a_zombie_that_is_not_seen_to_move_holds_up_no_dice(light):
    assert orders(move_the_horde(join(light, 24, 34, 180), "Z1", "Z2").wait(6, 6, 5, buried=["Z3"]))[
        "Z4"
    ].reached


@pytest.mark.parametrize(("place", "fights"), [((24, 27, 180), 1), ((26.5, 31, 200), 0)])
def test_a_charger_may_be_put_down_roughly(light, place, fights):
    move_the_horde(join(light, 24, 36, 180)).see(Z4=place)
    assert (len(light.game.fights), "Z4" in light.game.carried_out) == (fights, True)


def test_a_charger_is_stored_against_the_face_where_it_was_put(either):
    move_the_horde(join(either, 24, 34, 180)).see(Z4=(25.8, 24, 270))
    assert either["Z4"].pose.at == pytest.approx((24.79, 24), abs=0.01)
