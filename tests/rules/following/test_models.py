"""What becomes of models that are pocketed, tipped, carried off, replaced and pushed into fights."""

import pytest

from rules.combat.charts import Fate
from rules.commands.evening import ComeBack
from rules.commands.overrides import SetFate, SetNoise, Slay
from rules.commands.pieces import AddPiece
from rules.commands.setup import ChangeRules, DeployHorde, Withdraw
from rules.following.question import Reading, Topic
from rules.game.clues import Finding
from rules.game.layout import Kind
from rules.game.newcomers import wave_spots
from rules.game.scenario import Scenario
from rules.game.state import Phase
from rules.table import Side
from server.views.models import model_json
from tests.match import Match, piece
from tests.rules.following.tables import answer, asked, findings, in_a_fight, join, move_the_horde, orders


def test_a_model_in_a_hand_and_a_bump_are_nothing(either):
    in_a_fight(either).wait(10, bare=["Z1", "Z4", "H2"]).see(Z1=(24.9, 46, 180), Z4=(24, 25.8, 180))
    either.see(H2=(18, 22.9, 280)).wait(60, buried=["Z4"])
    assert (asked(either), findings(either), either["H2"].acted, either["Z1"].pose.x) == ([], [], False, 24.9)


def test_a_zombie_that_is_set_aside_and_put_back_is_nothing(light):
    in_a_fight(light).see(Z4=(40, 40, 0)).wait(10).see(Z4=(24, 25.8, 180)).wait(60)
    assert (asked(light), findings(light), len(light.game.fights)) == ([], [], 1)


@pytest.mark.parametrize("seconds", [2, 12])
def test_a_pocketed_zombie_gets_no_order_starts_no_fight_and_stays_asked_about(either, seconds):
    join(either, 24, 28, 180).wait(seconds, bare=["Z4"]).advance()
    assert ("Z4" in orders(either), asked(either)) == (False, [(Topic.GONE, "Z4")])
    move_the_horde(either).wait(20, bare=["Z4"])
    assert (either.game.round, either.game.fights, asked(either)) == (2, (), [(Topic.GONE, "Z4")])
    assert model_json(either.game, either["Z4"], None)["unsure"]


def test_the_likeliest_killer_comes_first_and_is_heard(light):
    join(light, 10, 22, 90).wait(12, bare=["Z4"])
    assert [each.other for each in light.questions[0].answers[:2]] == ["H2", "H1"]
    answer(light, Reading.KILLED_BY, "H2")
    assert (light.game.score(light["H2"]), light["H2"].acted, asked(light)) == (1, True, [])


def test_a_zombie_that_is_said_to_be_there_is_played_again(light):
    answer(light.wait(12, bare=["Z1"]).advance(), Reading.NOTHING).wait(60, bare=["Z1"])
    assert (orders(light)["Z1"].action, asked(light)) == ("advance", [])


def test_a_trophy_at_the_edge_is_not_followed_there(either):
    either.see(Z1=(3, 45, 0)).wait(12)
    assert (either["Z1"].pose.at, "Z1" in orders(either), asked(either)) == (
        (24, 46),
        False,
        [(Topic.GONE, "Z1")],
    )
    assert answer(either, Reading.DEAD).wait(60).notices() == []


def test_a_zombie_that_is_tapped_dead_may_be_carried_off(whole):
    in_a_fight(whole).until(Phase.HEROES_COMBAT).tap("H1", "Z4", fate=Fate.DEAD).see(Z4=(3, 45, 0)).wait(20)
    assert (whole.notices(), findings(whole)) == ([], [])


@pytest.mark.parametrize("carried", [False, True])
def test_a_zombie_that_is_lifted_out_of_a_fight_is_that_heros_kill(light, carried):
    in_a_fight(light)
    light.see(Z4=(3, 45, 0)).wait(12) if carried else light.wait(12, bare=["Z4"])
    assert (light["Z4"].removed, light.game.score(light["H1"]), asked(light)) == (True, 1, [])


def test_the_kill_stands_though_the_hero_has_walked_on(light):
    in_a_fight(light).wait(2, bare=["Z4"]).see(H1=(28, 24, 90)).wait(12, bare=["Z4"])
    assert light.game.score(light["H1"]) == 1


@pytest.mark.parametrize("others_have_moved", [False, True])
def test_a_killer_is_heard_only_if_the_heroes_turn_had_begun(light, others_have_moved):
    in_a_fight(light).see(H2=(14 if others_have_moved else 18, 22, 270)).wait(12, bare=["Z4"])
    assert light["H1"].acted is others_have_moved


def test_a_kill_that_is_put_back_is_no_kill(light):
    in_a_fight(light).wait(12, bare=["Z4"]).see(Z4=(24.2, 25.8, 180))
    assert (light["Z4"].removed, light.game.score(light["H1"]), len(light.game.fights)) == (False, 0, 1)


def test_a_kill_that_was_tapped_is_not_undone_by_a_model_left_lying(light):
    assert in_a_fight(light).do(Slay(id="Z4", by="H1")).see(Z4=(24.4, 25.8, 180))["Z4"].removed


def test_a_kill_from_a_fight_with_two_heroes_is_asked_about(light):
    assert asked(in_a_fight(light).fight("H2", "Z4").wait(12, bare=["Z4"]))[-1] == (Topic.GONE, "Z4")


def test_in_the_whole_game_a_kill_waits_for_the_round_of_combat(whole):
    assert asked(in_a_fight(whole).wait(12, bare=["Z4"])) == [(Topic.GONE, "Z4")]
    assert (asked(whole.advance()), whole.game.tally["H1", "Z4"].fate) == ([], Fate.DEAD)
    assert whole.advance().game.score(whole["H1"]) == 1


def test_an_undone_kill_is_asked_about_and_not_concluded_again(light):
    in_a_fight(light).wait(12, bare=["Z4"]).step("undo").wait(60, bare=["Z4"])
    assert (light["Z4"].removed, asked(light), len(light.history.future)) == (False, [(Topic.GONE, "Z4")], 1)
    assert not light.step("undo").wait(60, bare=["Z4"])["Z4"].removed


def test_tipped_zombies_are_asked_about_in_one_tap_and_stand_when_their_markers_show(either):
    assert asked(either.wait(5, covered=["Z1", "Z2"])) == []
    [card] = either.wait(6, covered=["Z1", "Z2"]).notices()
    assert (card.about, orders(either)["Z1"].action) == (["Z1", "Z2"], "down")
    either.do(card.buttons[0].command).wait(2, bare=["Z1"], covered=["Z2"]).see(Z1=(24.5, 45, 180))
    assert (either["Z1"].down, either["Z2"].down, asked(either)) == (False, True, [])


def test_a_zombie_that_stands_in_the_hordes_turn_has_no_move_in_it(light):
    light.do(SetFate(id="Z1", fate=Fate.DOWN)).wait(1, covered=["Z1"]).advance().see(Z1=(24, 46, 180))
    assert (light["Z1"].down, "Z1" in orders(light)) == (False, False)


def test_a_downed_model_that_was_never_tipped_stays_down(light):
    light.do(SetFate(id="Z1", fate=Fate.DOWN)).wait(3, bare=["Z1"]).see(Z1=(24.3, 46, 180))
    assert light["Z1"].down


def test_a_hero_put_collar_to_collar_has_charged(either):
    join(either, 24, 32, 180).see(H1=(24, 30.2, 0))
    assert (findings(either), orders(either)["Z4"].action) == ([Finding.FIGHT], "fight")
    assert (either.step("undo").wait(60).game.fights, asked(either)) == ((), [(Topic.CONTACT, "H1", "Z4")])


def test_a_hero_who_could_not_have_charged_is_asked_about(either):
    join(either, 24, 18, 90).see(H1=(24, 19.8, 180))
    assert (either.game.fights, asked(either)) == ((), [(Topic.CONTACT, "H1", "Z4")])
    assert len(answer(either, Reading.FIGHTING, "Z4").game.fights) == 1


def test_a_destroyed_zombies_model_may_stand_in_for_a_hero_who_turns(either):
    either.do(Slay(id="Z1")).wait(20, bare=["Z1", "H2"]).see(Z1=(18.3, 22, 90))
    assert asked(either) == [(Topic.REPLACED, "H2", "Z1")]
    answer(either, Reading.TURNED)
    assert (either["H2"].side, either["H2"].marker, asked(either)) == (Side.ZOMBIE, "Z1", [])


def test_a_hero_who_has_turned_takes_its_stand_in_unasked(either):
    either.do(SetFate(id="H2", fate=Fate.TURNS)).wait(2, bare=["H2"]).see(Z9=(18, 22, 90))
    assert (either["H2"].marker, asked(either)) == ("Z9", [])


def test_a_comeback_stands_where_its_marker_does(light):
    light.do(ChangeRules(scenario=Scenario(comebacks=1))).do(SetFate(id="H2", fate=Fate.TURNS))
    assert light.see(H2=(30, 30, 45)).do(ComeBack(id="H2"))["H2"].pose.at == (30, 30)


def test_a_spare_hero_that_is_put_in_the_centre_comes_back(light):
    light.do(ChangeRules(scenario=Scenario(comebacks=1))).do(SetFate(id="H2", fate=Fate.TURNS))
    light.wait(2, bare=["H2"]).see(Z9=(18, 22, 90)).see(H2=(26, 21, 45))
    assert (light["H2"].side, light["H2"].pose.at, light["H2"].acted) == (Side.HERO, (26, 21), False)


def test_a_wave_that_is_put_on_its_rings_arrives(light):
    move_the_horde(light.do(ChangeRules(scenario=Scenario(wave=2)))).wait(3)
    first, second = ((spot.x, spot.y, spot.facing) for spot in wave_spots(light.game))
    assert (len(light.see(Z8=first, Z9=second).game.zombies), light.game.wave.due) == (5, 0)


def test_zombies_that_were_spread_on_the_page_do_not_enter_from_bare_mat():
    match = Match().do(DeployHorde(count=3)).see(H1=(24, 24, 0), Z1=(24, 46, 180)).wait(1)
    assert asked(match) == [(Topic.UNDEPLOYED, "Z2", "Z3")]
    assert [zombie.id for zombie in match.advance().game.zombies] == ["Z1"]


@pytest.mark.parametrize("begun", [False, True])
def test_a_removed_players_marker_is_listed(begun):
    match = Match().see(H1=(24, 24, 0), H2=(20, 24, 0), Z1=(24, 46, 180))
    match = match.advance() if begun else match
    assert asked(match.do(Withdraw(id="H2"))) == [(Topic.STRANGER, "H2")]


def test_rings_that_may_have_swapped_names_are_asked_about(light):
    """H1 has stepped into H2's place and H2 has gone on, which looks like one long move of H1's."""
    light.see(faceless=True, H1=(13, 20, 0), H2=(18.3, 22, 0))
    assert asked(light) == [(Topic.TWINS, "H1", "H2")]
    answer(light, Reading.SWAPPED)
    assert [(hero.pose.at, hero.acted) for hero in light.game.heroes] == [
        ((18.3, 22), True),
        ((13, 20), True),
    ]


def test_rings_that_go_their_own_ways_are_not(light):
    assert asked(light.see(faceless=True, H1=(26, 27, 0), H2=(15, 20, 0))) == []


def test_whoever_is_left_when_a_fight_ends_stands_where_its_marker_does_and_has_not_moved(light):
    in_a_fight(light).see(H1=(24.4, 23.8, 0)).wait(12, bare=["Z4"])
    assert (light["H1"].pose.at, light["H1"].acted) == ((24.4, 23.8), False)


def test_a_hero_that_has_charged_is_stored_against_the_face_where_it_stands(either):
    assert join(either, 24, 32, 180).see(H1=(25.8, 32, 270))["H1"].pose.at == pytest.approx(
        (24.79, 32), abs=0.01
    )


def test_a_hero_that_is_set_aside_from_its_fight_is_still_in_it_until_somebody_says(light):
    assert (len(in_a_fight(light).see(H1=(30, 20, 0)).wait(10).game.fights), asked(light)) == (1, [])
    assert asked(light.advance()) == [(Topic.ASTRAY, "H1")]
    assert (answer(light, Reading.MOVED, None, 3, 3).game.fights, light["H1"].acted) == ((), True)


@pytest.mark.parametrize("early", [True, False])
def test_a_zombie_that_is_moved_out_of_the_cameras_sight_takes_one_tap_and_is_not_waited_for_again(
    light, early
):
    light.wait(12 if early else 0, bare=["Z2"])
    move_the_horde(light, "Z1", "Z3").wait(12, bare=["Z2"])
    assert (light.game.round, answer(light, Reading.MADE_ITS_MOVE)["Z2"].pose.x) == (2, pytest.approx(42))
    move_the_horde(light, "Z1", "Z3").wait(30, bare=["Z2"])
    assert (light.game.round, light["Z2"].pose.x) == (3, pytest.approx(38))


def test_a_place_that_is_only_assumed_is_asked_about_after_each_move_until_the_marker_shows(light):
    answer(move_the_horde(light, "Z1", "Z3").wait(12, bare=["Z2"]), Reading.MADE_ITS_MOVE)
    assert asked(light.wait(20, covered=["Z2"])) == [(Topic.HIDDEN, "Z2")]
    assert asked(answer(light, Reading.NOTHING).wait(20, bare=["Z2"])) == []
    assert asked(move_the_horde(light, "Z1", "Z3").wait(30, bare=["Z2"])) == [(Topic.HIDDEN, "Z2")]
    assert (asked(light.see(Z2=(37.4, 24.5, 260))), light["Z2"].pose.x) == ([], 37.4)


@pytest.mark.parametrize("place", ["bare", "covered"])
def test_a_hero_that_walks_out_of_sight_is_heard_and_asked_about_until_it_is_dragged_there(light, place):
    answer(light.wait(12, **{place: ["H2"]}), Reading.MOVED)
    assert (light["H2"].acted, asked(light)) == (True, [(Topic.HIDDEN, "H2")])
    assert asked(light.place("H2", 15, 20).wait(20, **{place: ["H2"]})) == []


def test_a_hero_is_shown_round_from_a_fight_with_a_zombie_that_has_stood_up(light):
    answer(in_a_fight(light).wait(6, covered=["Z4"]), Reading.DOWN).see(Z4=(24, 25.8, 180))
    assert (light["Z4"].down, len(light.see(H1=(30, 20, 0)).wait(5).game.fights)) == (False, 1)


def test_a_fall_does_not_rub_out_the_question_whether_the_hero_was_fighting(light):
    join(join(light, 23, 29.4, 180), 25, 29.4, 180).see(H1=(24, 28, 0))
    assert asked(light.wait(10, covered=["H1"])) == [(Topic.CONTACT, "H1", "Z4", "Z5")]
    assert asked(answer(light, Reading.FIGHTING, "Z4").wait(20, covered=["H1"])) == [(Topic.COVERED, "H1")]


def test_a_stand_in_is_taken_where_it_stands(light):
    answer(join(light, 18, 23.4, 0).wait(20, bare=["H2"]).see(Z9=(18.3, 22, 90)), Reading.TURNED)
    assert light["H2"].pose.at == (18.3, 22)


def test_a_covered_zombie_in_a_fight_may_be_said_to_be_dead(light):
    assert answer(in_a_fight(light).wait(6, covered=["Z4"]), Reading.KILLED_BY, "H1")["Z4"].removed


@pytest.mark.parametrize("kind", [Kind.WOOD, Kind.BUILDING])
def test_a_zombie_that_may_have_fallen_under_boughs_or_eaves_is_not_taken_for_a_kill(light, kind):
    in_a_fight(light).do(AddPiece(piece=piece(kind, 25, 25, 28, 28))).wait(12, bare=["Z4"])
    assert (findings(light), asked(light)) == ([], [(Topic.GONE, "Z4")])
    assert answer(light, Reading.DOWN).wait(20, bare=["Z4"])["Z4"].down
    assert asked(light) == []


def test_a_missing_zombie_that_is_dragged_on_the_page_is_there(light):
    light.wait(12, bare=["Z1"]).place("Z1", 24.8, 46, 180).wait(30, bare=["Z1"])
    assert (asked(light), orders(light)["Z1"].path[0]) == ([], (24.8, 46))


def test_a_zombie_that_has_made_its_move_may_be_in_a_hand_as_the_turn_ends(light):
    move_the_horde(light).wait(4, bare=["Z1"])
    assert (light.game.round, asked(light)) == (2, [])


def a_short_walk(match):
    """Z4 hears H1 beside it, and has less than two inches to go."""
    return join(match.do(SetNoise(id="H1", noisy=True)), 27.5, 24, 325)


def test_a_short_move_that_is_made_before_the_orders_freeze_is_no_bump(light):
    move_the_horde(a_short_walk(light).see(Z4=(26.7, 24, 300)), "Z1", "Z2")
    assert (light.game.phase, "Z4" in light.game.carried_out) == (Phase.HORDE_MOVE, True)


def test_a_bump_toward_a_near_ghost_starts_no_turn_and_is_followed_in_the_end(light):
    move_the_horde(a_short_walk(light).see(Z4=(26.7, 24, 300)), "Z1").wait(12)
    assert (light.game.phase, light["Z4"].pose.x, asked(light)) == (Phase.HEROES_MOVE, 26.7, [])


def test_a_zombie_that_was_vouched_for_in_set_up_is_followed_once_the_camera_sees_it():
    match = Match().hero().film().zombie(24, 46).wait(2)
    answer(match, Reading.NOTHING).see(Z1=(20, 45, 180))
    assert (match["Z1"].pose.at, match.game.clues) == ((20, 45), {})


def test_an_undo_may_bring_back_the_order_of_a_zombie_that_has_gone_since(light):
    light.advance().advance().wait(12, bare=["Z1"]).step("undo").wait(20, bare=["Z1"], covered=["Z2"])
    assert (light.game.phase, "Z1" in orders(light)) == (Phase.HORDE_MOVE, False)
