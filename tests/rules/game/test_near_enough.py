"""Models are put down by eye, and the game takes them where they stand."""

import math
from random import Random

import pytest

from rules.commands import decide
from rules.commands.disputes import TakeTable
from rules.commands.movement import CallCharge, Charge, Face
from rules.commands.phases import Advance
from rules.commands.setup import ChangeOptions, DeployHorde, Enlist, LayOut
from rules.game.contact import COLLARS_TOUCH_IN, ghost_of
from rules.game.history import Entry
from rules.game.options import Options
from rules.game.state import Phase
from rules.table import MM_PER_INCH
from server.dice import program_dice
from server.graveyard import graveyard, party
from server.live.adviser import advise
from server.live.rough_hands import roughly
from server.views.panel import panel
from tests.match import Match, duel
from vision.kit.codes import MARKER_MM

ALL = {"H1", "Z1", "Z2"}


@pytest.fixture
def match():
    """Z1 is to walk from y = 46 to 42, and Z2 beside it."""
    return Match().see(H1=(24, 24, 0), Z1=(24, 46, 180), Z2=(29, 46, 180)).until(Phase.HORDE_MOVE)


def all_done(match, in_view, dice=()):
    events = decide(match.game, Advance(), iter(dice), 0, in_view=in_view)
    match.add(Entry(kind="decision", time_s=0, events=events))
    return match.catch_up(None)


def hints(match):
    return [f"{row.text}: {row.detail}" for card in match.notices() for row in card.rows]


def test_the_rules_know_the_collars_size():
    assert COLLARS_TOUCH_IN == MARKER_MM / MM_PER_INCH


@pytest.mark.parametrize("seed", range(3))
def test_rough_hands_get_at_least_37_of_40_ticked_off_unaided(seed):
    chance, match = Random(seed), Match().do(LayOut(layout=graveyard()))
    for player in party(10):
        match.do(Enlist(player=player))
    match.do(DeployHorde(count=40, offset=chance.random()))
    match.see(**{f.marker: tuple(vars(f.pose).values()) for f in match.game.in_play})
    for _ in range(2):
        while match.game.phase is not Phase.HORDE_MOVE:
            all_done(match, (), program_dice(chance))
        for order in match.game.pending:  # by the ghosts as they were first shown
            others = [pose.at for marker, pose in match.game.sightings.items() if marker != order.id]
            match.see(**{order.id: tuple(vars(roughly(ghost_of(order), chance, others)).values())})
        assert len(match.game.carried_out) >= 37
        all_done(match, match.game.sightings, program_dice(chance))


def test_near_enough_is_a_setting_and_the_game_takes_the_real_place(match):
    assert match.see(Z1=(25, 43, 140))["Z1"].pose.at == (25, 43)
    match.do(ChangeOptions(options=Options(near_enough=0.5)))
    ghost = match.order("Z2").end
    assert match.see(Z2=(ghost.x + 1, ghost.y, ghost.facing)).game.carried_out == {"Z1"}


def test_a_zombie_that_nobody_has_touched_is_not_ticked_off_however_short_its_move():
    match = Match(zombie_move=1).see(H1=(24, 24, 0), Z1=(24, 46, 180)).until(Phase.HORDE_MOVE)
    assert not match.see(Z1=(24.05, 46, 182)).game.carried_out
    assert match.see(Z1=(24, 45.4, 180)).game.carried_out == {"Z1"}


def test_all_done_takes_what_the_camera_sees_and_a_ghost_only_for_the_hidden(match):
    ghost = match.order("Z2").end
    all_done(match.see(Z1=(20, 41, 180)), {"H1", "Z1"})
    assert (match["Z1"].pose.at, match["Z2"].pose) == ((20, 41), ghost)


def test_one_that_nobody_has_moved_is_named_and_stays(match):
    match.see(Z1=(24, 42, 180))
    assert panel(match.game, {}, 0, ALL).warning == "Nobody has moved Z2."
    assert all_done(match, ALL)["Z2"].pose.at == (29, 46)
    assert (panel(match.game, {}, 0, ALL).warning, hints(match)) == ("", [])


@pytest.mark.parametrize(
    ("pose", "hint"),
    [
        ((27, 42, 180), 'Z1: move it 3" west'),
        ((24, 42, 90), "Z1: turn it right"),
        ((22, 44, 270), 'Z1: move it 3" south-east, turn it left'),
    ],
)
def test_a_hint_says_which_way_until_the_place_is_taken(match, pose, hint):
    assert hints(match.see(Z1=pose)) == [hint]
    assert hints(all_done(match, ALL)) == []


def test_a_model_that_the_game_has_moved_is_asked_about_until_it_is_put_right_and_a_small_slip_never():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 46, 180), Z2=(29, 46, 180)).advance()
    assert hints(match.place("H1", 25, 24)) == []
    assert hints(match.place("H1", 24, 20)) == ['H1: move it 4" south']
    assert hints(match.advance()) == ['H1: move it 4" south']
    assert hints(match.see(H1=(24.3, 20, 0))) == []


def test_one_tap_takes_the_whole_table_and_makes_no_noise(match):
    match.place("H1", 20, 20).see(Z1=(20, 41, 90)).do(TakeTable(markers=tuple(ALL)))
    assert (match["H1"].pose.at, match["Z1"].pose.at, hints(match)) == ((24, 24), (20, 41), [])
    assert [order.id for order in match.game.pending] == ["Z2"]


@pytest.mark.parametrize(("y", "fights"), [(26.9, 1), (29, 0)])
def test_a_charger_is_in_the_fight_if_it_is_put_against_its_prey(y, fights):
    match = Match().see(H1=(24, 24, 0), Z1=(24, 34, 180)).until(Phase.HORDE_CHARGE)
    match.do(CallCharge(made_it=True)).advance()
    assert math.dist(ghost_of(match.order("Z1")).at, (24, 24)) == pytest.approx(COLLARS_TOUCH_IN)
    assert len(all_done(match.see(Z1=(24, y, 180)), ALL).game.fights) == fights


def test_a_failed_charge_may_stumble_by_any_die_that_was_not_typed_in():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 35, 180)).until(Phase.HORDE_CHARGE)
    match.do(CallCharge(made_it=False)).advance()
    assert match.see(Z1=(24, 30, 180)).game.carried_out == {"Z1"}


def test_a_hero_who_charges_a_downed_zombie_roughly_has_not_walked_away_from_it():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 32, 180)).adjust("Z1", wounds=0).advance()
    match.do(Charge(id="H1", target="Z1", made_it=True)).see(H1=(24.4, 29.6, 20))
    assert (len(match.game.fights), hints(match)) == (1, [])


def test_chargers_that_players_have_moved_count_as_they_stand_once_the_game_master_moves_on():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 35, 180), Z2=(35, 24, 270), Z3=(13, 24, 90))
    match.until(Phase.HORDE_CHARGE).see(Z1=(24.3, 26, 190), Z2=(30, 24, 270))
    assert match.game.fights == ()
    match.do(panel(match.game, {}, 0).advance.command, 1, 1)  # only Z3 is left to roll for
    assert ([fight.zombie for fight in match.game.fights], match["Z2"].pose.x) == (["Z1"], 30)


def test_the_charge_on_a_heros_line_is_at_whomever_it_was_moved_against():
    match = Match().see(H1=(24, 24, 0), Z1=(21, 30, 180), Z2=(27, 30, 180), Z3=(24, 36, 180)).advance()
    game = match.place("H1", 24, 34.2).game
    assert panel(game, advise(game).charges, 0).cards[0].rows[0].text == "Charge Z3"


@pytest.mark.parametrize(("in_view", "phase"), [(ALL, Phase.HORDE_MOVE), ((), Phase.HEROES_REFORM)])
def test_reforms_get_a_phase_of_their_own_only_with_no_camera_to_see_them(in_view, phase):
    match = duel().do(Face(id="H1", facing=90)).until(Phase.HEROES_COMBAT)
    assert match.do(panel(match.game, {}, 0, in_view).advance.command).game.phase is phase


def charged():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 34, 180)).until(Phase.HORDE_CHARGE)
    return match.do(CallCharge(made_it=True)).advance()


def test_taking_the_table_sends_a_charger_to_where_its_prey_now_stands():
    match = charged().see(H1=(29, 24, 0)).do(TakeTable(markers=("H1", "Z1")))
    assert math.dist(match.order("Z1").end.at, (29, 24)) < 1


def test_a_charger_that_is_put_in_place_late_still_gets_its_fight():
    match = charged().see(Z1=(24, 30, 180)).do(TakeTable(markers=("Z1",)))
    assert (len(match.game.fights), len(match.see(Z1=(24, 25.8, 180)).game.fights)) == (0, 1)


def test_zombies_that_stand_on_their_ghosts_are_ticked_off_again_after_an_undo(match):
    match.see(Z1=(24, 42, 180)).step("undo")
    assert match.advance().game.carried_out == {"Z1"}


def test_a_knock_is_no_move(match):
    ghost = match.order("Z1").end
    match.see(Z1=(24.3, 46, 180), Z2=(29.3, 46, 180))
    assert panel(match.game, {}, 0, {"Z2"}).warning == "Nobody has moved Z2."
    assert all_done(match, {"Z2"})["Z1"].pose == ghost
