"""The game is the truth, and the camera a witness."""

import pytest

from rules.commands.movement import RollCharges
from rules.game.landing import is_astray, needs_a_hand
from rules.game.state import Phase
from tests.match import Match, duel


@pytest.fixture
def match():
    return Match().see(H1=(24, 24, 0), Z1=(24, 46, 180), Z2=(27, 46, 180)).advance()


def test_markers_join_by_themselves_only_during_set_up(match):
    assert [fighter.id for fighter in match.see(Z3=(2, 2, 0)).game.in_play] == ["H1", "Z1", "Z2"]


def test_a_marker_taken_away_leaves_only_during_set_up(match):
    assert not Match().see(Z1=(2, 2, 0)).see(Z1=None).game.fighters
    assert match.see(Z1=None)["Z1"].pose.at == (24, 46)


@pytest.mark.parametrize(
    ("pose", "noisy"), [((25, 24, 25), False), ((25.2, 24, 0), True), ((24, 24, 325), True)]
)
def test_a_move_or_a_turn_is_noisy_and_a_bump_is_not(match, pose, noisy):
    assert match.see(H1=pose)["H1"].acted is noisy


def test_recalibration_is_never_a_move(match):
    hero = match.see(recalibrated=True, H1=(25, 24, 0))["H1"]
    assert (hero.pose.x, hero.acted) == (25, False)


def test_a_model_placed_by_hand_stays_until_its_marker_moves(match):
    assert match.place("H1", 20, 20).see(H1=(24, 24, 0))["H1"].pose.at == (20, 20)
    assert is_astray(match.game, match["H1"])
    assert match.see(H1=(21, 20, 0))["H1"].pose.at == (21, 20)


def test_a_zombie_near_enough_to_its_ghost_is_ticked_off_and_no_other_order_changes(match):
    before = match.advance().order("Z2")
    assert match.see(Z1=(24.3, 42.2, 190)).game.pending == [before]


@pytest.mark.parametrize("pose", [(24, 44, 180), (24, 42, 90)])
def test_one_put_down_wrongly_keeps_its_order(match, pose):
    before = match.advance().order("Z1")
    assert match.see(Z1=pose).order("Z1") == before
    assert needs_a_hand(match.game, before)
    assert is_astray(match.game, match["Z1"])


def test_one_left_in_the_way_changes_only_the_order_that_it_blocks(match):
    match.zombie(40, 46).advance()
    blocked, far = match.order("Z2"), match.order("Z3")
    match.place("Z1", *blocked.end.at)
    assert (match.order("Z2") != blocked, match.order("Z3")) == (True, far)


def test_zombies_moved_before_the_dice_are_ticked_off_too():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 32, 180), Z2=(4, 40, 0)).until(Phase.HORDE_CHARGE)
    assert match.see(Z2=(4, 44, 0)).game.carried_out == {"Z2"}
    assert match.see(Z1=(24, 25, 180)).game.carried_out == {"Z1", "Z2"}


def test_a_charger_with_markers_touching_is_stored_flush():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 32, 180)).until(Phase.HORDE_CHARGE)
    match.do(RollCharges(), 6, 6).advance().see(Z1=(24, 25.7, 180))
    assert (match["Z1"].pose.y, len(match.game.fights)) == (pytest.approx(24.787, abs=0.001), 1)


def test_a_hero_whose_marker_is_buried_or_nudged_stays_in_the_fight():
    match = duel().advance().see(H1=(24, 23.5, 0)).see(H1=None)
    assert (match["H1"].pose.at, len(match.game.fights)) == ((24, 24), 1)


@pytest.mark.parametrize(("wounds", "fights"), [(0, 0), (1, 1)])
def test_a_hero_walks_away_only_from_the_downed(wounds, fights):
    match = duel().adjust("Z1", wounds=wounds).until(Phase.HEROES_MOVE)
    assert len(match.see(H1=(24, 20, 180)).game.fights) == fights


def test_undoing_a_phase_leaves_ghosts_and_ignores_the_markers_until_they_move(match):
    match.advance().see(Z1=(24, 42, 180)).step("undo")
    assert match.see(Z1=(24, 42, 180))["Z1"].pose.y == 46
    assert is_astray(match.game, match["Z1"])


def test_undoing_a_token_takes_back_no_move(match):
    match.adjust("H1", tokens=1).see(H1=(24, 27, 0)).step("undo")
    hero = match.see(H1=(24, 27, 0))["H1"]
    assert (hero.tokens, hero.pose.y) == (0, 27)


def test_a_plain_ring_faces_as_its_order_says_and_keeps_a_facing_set_by_hand(match):
    match.place("Z2", 27, 46, 170).advance().see(faceless=True, Z1=(24, 42, 33), Z2=(27, 46, 33))
    assert (match.game.carried_out, match["Z1"].pose.facing) == ({"Z1"}, pytest.approx(180))
    assert not is_astray(match.game, match["Z2"])
