"""Untidy play: one thing on top of another, answers that come late, and bumps after an undo."""

from itertools import repeat

import pytest

from rules.combat.charts import Fate
from rules.commands.movement import CallCharge
from rules.commands.overrides import SetNoise, Slay
from rules.commands.phases import Advance
from rules.commands.setup import ChangeRules
from rules.following.question import Reading, Topic
from rules.game.charges import charges_open
from rules.game.clues import Finding
from rules.game.scenario import Scenario
from rules.game.state import Phase
from rules.play.waiting import Watch
from tests.rules.following.tables import (
    answer,
    asked,
    filmed,
    findings,
    in_a_fight,
    join,
    move_the_horde,
    orders,
)

both_ways = pytest.mark.parametrize("light", [True, False], ids=["just the horde", "the whole game"])


def table(light=True, **scenario):
    match = filmed(just_the_horde=light)
    match.dice = repeat(3)
    return match.do(ChangeRules(scenario=Scenario(**scenario))) if scenario else match


def is_shown(match, model):
    """Whether a card on the page is about it."""
    return any(model in (card.about or ()) for card in match.notices())


@both_ways
def test_a_zombie_that_is_tipped_and_then_pocketed_breaks_nothing(light):
    match = table(light).advance().wait(7, covered=["Z1"]).wait(13, bare=["Z1"])
    match.wait(13, bare=["Z1", "Z2"])
    assert "Z1" not in orders(match)


def test_a_kill_is_concluded_in_an_evening_with_comebacks():
    match = in_a_fight(table(comebacks=1)).wait(13, bare=["Z4"])
    assert findings(match) == [Finding.KILL]


def test_a_plain_zombie_is_not_offered_a_comeback():
    match = table(comebacks=1).see(Z1=(2, 44, 0)).wait(13)
    assert Reading.COMES_BACK not in [each.reading for each in match.questions[0].answers]


def test_a_zombie_that_is_pocketed_after_all_done_is_asked_about():
    match = table().advance()
    match.watch = Watch(in_view={"H1", "H2", "Z2", "Z3"})  # a hand is over Z1
    match.advance().wait(60, bare=["Z1"])
    assert is_shown(match, "Z1") or "Z1" not in orders(match)


def test_a_zombie_that_is_dragged_and_pocketed_is_asked_about():
    match = table().place("Z1", 24, 30, 180).wait(60, bare=["Z1"])
    assert is_shown(match, "Z1") or "Z1" not in orders(match)


@both_ways
def test_a_fallen_hero_that_is_carried_to_the_edge_is_asked_about(light):
    match = table(light).see(H1=(2, 44, 0)).wait(13)  # 30 inches
    assert is_shown(match, "H1")


def test_a_hero_that_is_carried_out_of_its_fight_to_the_edge_is_asked_about():
    match = in_a_fight(table()).see(H1=(2, 44, 0)).wait(13)
    assert is_shown(match, "H1")


@both_ways
def test_a_steered_zombie_that_is_carried_off_as_a_trophy_is_asked_about(light):
    match = table(light, all_steer=True).do(Slay(id="H2")).see(H2=(2, 44, 0)).wait(13)
    assert is_shown(match, "H2")


def test_a_hero_who_moves_after_the_horde_while_dice_are_untold_is_heard_next_round():
    match = move_the_horde(in_a_fight(table(light=False)))
    assert match.game.phase is Phase.HEROES_COMBAT
    match.see(H2=(18, 18, 180))
    was_asked = is_shown(match, "H2")
    match.until(Phase.HEROES_MOVE)
    assert was_asked or match["H2"].acted


def test_a_kill_is_not_concluded_while_a_second_hero_is_asked_about():
    match = in_a_fight(table()).see(H2=(22.2, 25, 90))
    assert asked(match) == [(Topic.CONTACT, "H2", "Z4")]
    match.wait(13, bare=["Z4"])
    assert not match.game.kills


def test_a_zombie_that_is_put_back_after_its_hero_has_stepped_off_is_noticed():
    match = in_a_fight(table()).wait(13, bare=["Z4"]).see(H1=(24, 20, 180)).see(Z4=(24, 25.8, 180)).wait(13)
    assert is_shown(match, "Z4") or not match["Z4"].removed


def test_a_zombie_that_is_put_back_after_undo_and_redo_is_noticed():
    match = in_a_fight(table()).wait(13, bare=["Z4"]).step("undo").step("redo")
    match.see(Z4=(24, 25.8, 180)).wait(13)
    assert is_shown(match, "Z4") or not match["Z4"].removed


def test_a_bump_does_not_bring_an_undone_kill_again():
    match = in_a_fight(table()).see(Z4=(2, 44, 0)).wait(13).step("undo")
    match.see(Z4=(2.4, 44, 0)).wait(13)
    assert findings(match) == []


def test_a_bump_does_not_bring_an_undone_fight_again():
    match = join(table(), 24, 30, 180).see(H1=(24, 28.2, 0)).step("undo").see(H1=(24.3, 28.2, 0))
    assert findings(match) == []


def test_a_bump_does_not_bring_an_undone_putting_back_again():
    match = in_a_fight(table()).wait(13, bare=["Z4"]).see(Z4=(24, 25.8, 180)).step("undo")
    match.see(Z4=(24.3, 25.8, 180))
    assert findings(match) == [Finding.KILL]


def test_a_forgotten_zombie_is_asked_about_though_something_was_once_said_of_it():
    match = answer(table().wait(7, covered=["Z1"]), Reading.NOTHING)
    move_the_horde(match, "Z2", "Z3").see(H1=(24, 28, 0)).wait(60, covered=["Z1"])
    assert match.questions or match.game.round == 2


def test_an_answer_that_comes_late_does_not_stop_the_round_in_silence():
    match = table().wait(13, bare=["Z1"])
    still_there = match.questions[0].answers[-1].command
    match.see(Z1=(24, 46, 180)).do(still_there)
    move_the_horde(match, "Z2", "Z3").see(H1=(24, 28, 0)).wait(60)
    assert match.questions or match.game.round == 2


def test_a_zombie_that_stands_in_for_a_hero_is_not_put_back():
    match = move_the_horde(in_a_fight(table()).wait(13, bare=["Z4"])).wait(4)
    match.wait(1, covered=["H1"]).see(Z4=(24, 24, 0)).wait(7, covered=["H1"])
    assert Finding.PUT_BACK not in findings(match)


def test_a_bump_does_not_answer_whether_a_hero_is_fighting():
    match = move_the_horde(join(table(), 24, 42, 180).see(H1=(24, 40.2, 0)), "Z2", "Z3")
    assert (Topic.CONTACT, "H1", "Z4") in asked(match)
    match.see(H1=(24.3, 40.2, 0))
    assert (Topic.CONTACT, "H1", "Z4") in asked(match)


def test_swapping_names_in_the_next_round_is_no_move():
    match = table().see(faceless=True, H1=(21, 23.9, 0), H2=(21.5, 22, 0))
    answer(move_the_horde(match).wait(4), Reading.SWAPPED)
    assert [hero.acted for hero in match.game.heroes] == [False, False]


def test_the_answer_down_settles_where_a_hero_is():
    match = answer(table().wait(13, bare=["H2"]), Reading.DOWN)
    assert asked(match) == []


def test_a_downed_zombie_that_is_stood_up_and_walked_may_be_said_to_stand():
    match = answer(table().wait(7, covered=["Z3"]), Reading.DOWN).see(Z3=(24, 6, 0)).wait(13)
    assert (answer(match, Reading.STANDS)["Z3"].down, match["Z3"].pose.y) == (False, 6)


def test_a_charger_in_contact_is_taken_as_it_stands_after_two_undos():
    match = move_the_horde(join(table(light=False), 12, 22, 90), "Z2", "Z3", "Z1", "Z4")
    match.step("undo", 2).advance().wait(13)
    assert match.game.fights or is_shown(match, "Z4")


def test_a_hero_that_is_shown_off_beside_a_far_zombie_and_put_back_has_not_moved():
    match = table().see(H1=(25.8, 46, 0)).wait(5)
    assert asked(match) == []
    match.see(H1=(24.2, 24, 0)).wait(13)
    assert (match["H1"].acted, asked(match)) == (False, [])


def test_a_hero_may_always_go_back_to_where_it_began_the_round():
    match = table().see(H1=(24, 34, 0)).see(H1=(30, 42, 0)).see(H1=(24, 24, 0))
    assert (match["H1"].pose.at, match["H1"].acted) == ((24, 24), False)


def test_a_charger_that_touches_a_fighting_heros_real_collar_has_made_it():
    """H1 is stored flush against Z4, over an inch north of where it stands."""
    match = join(join(table(), 24, 30, 180).see(H1=(24, 28, 0)), 24, 20, 0)
    assert len(move_the_horde(match).see(Z5=(24, 26.2, 0)).game.fights) == 2


@pytest.mark.parametrize("past", [(), (Phase.HEROES_REFORM,)])
def test_the_orders_start_from_where_the_survivors_of_a_fight_really_stand(past):
    match = in_a_fight(table(light=False)).until(Phase.HEROES_COMBAT).tap("Z4", "H1", fate=Fate.DEAD)
    match.do(Advance(past=past))
    assert match.order("Z4").path[0] == match["Z4"].pose.at == (24, 25.8)


shown_round = pytest.mark.parametrize("aside", [None, (30, 38, 180)], ids=["in a hand", "set aside"])


def come_up_to_the_place_of_z4(match, aside):
    (match.see(Z4=aside) if aside else match.wait(2, bare=["Z4"])).see(H1=(24, 30.2, 0))
    return match


@shown_round
def test_a_hero_has_charged_a_zombie_that_was_being_shown_round_once_it_is_back(aside):
    match = come_up_to_the_place_of_z4(join(table(), 24, 32, 180), aside)
    assert (match.game.fights, asked(match)) == ((), [])
    assert match.see(Z4=(24, 32, 180)).game.enemies_of("H1") == [match["Z4"]]


@shown_round
def test_a_hero_is_not_taken_to_charge_the_neighbour_of_a_zombie_that_is_being_shown_round(aside):
    match = come_up_to_the_place_of_z4(join(join(table(), 24, 32, 180), 25.8, 30.2, 270), aside)
    assert (match.game.fights, asked(match)) == ((), [(Topic.CONTACT, "H1", "Z5")])
    assert set(match.see(Z4=(24, 32, 180)).questions[0].about) == {"H1", "Z4", "Z5"}


def test_a_hero_who_came_up_to_a_destroyed_zombies_place_has_not_charged_the_next_to_come():
    match = come_up_to_the_place_of_z4(join(table(light=False), 24, 32, 180), None).do(Slay(id="Z4"))
    assert (join(match, 25.8, 30.2, 270).game.fights, asked(match)) == ((), [])


@both_ways
@pytest.mark.parametrize("others", [[(24, 31.2)], [(24, 31.2), (24, 32.8), (23.2, 32), (24.8, 32)]])
def test_the_players_are_the_judges_of_whether_a_charge_had_room(light, others):
    match = join(table(light), 24, 32, 180)
    for place in others:  # as a fight is stored, with no collars between the bases
        match.hero(*place, 0)
        match.fight(match.game.heroes[-1].id, "Z4")
    assert not any(charges_open(match.game, match["H1"], "Z4"))
    match.see(H1=(25.3, 30.8, 315))
    assert (findings(match), match.game.enemies_of("H1")) == ([Finding.FIGHT], [match["Z4"]])


@pytest.mark.parametrize("others_have_moved", [True, False])
def test_all_who_fought_a_zombie_stay_heard_when_its_death_is_told_in_their_turn(others_have_moved):
    match = in_a_fight(table()).hero(25.8, 25.8, 270).fight("H3", "Z4").do(SetNoise(id="H3", noisy=False))
    match.wait(13, bare=["Z4"])
    if others_have_moved:
        match.see(H2=(14, 22, 270))
    answer(match, Reading.KILLED_BY, "H1")
    assert [match[hero].acted for hero in ("H1", "H3")] == [others_have_moved] * 2


@pytest.mark.parametrize("has_pressed", [False, True])
def test_a_hero_who_has_stepped_to_where_its_marker_is_hidden_can_be_heard(has_pressed):
    match = join(table(), 24, 17, 180).wait(7, covered=["H1"])
    answer(match.advance() if has_pressed else match, Reading.MOVED).wait(20, covered=["H1"])
    assert (orders(match)["Z4"].action, asked(match)) == ("follow_noise", [(Topic.HIDDEN, "H1")])


@pytest.mark.parametrize("unseen", [None, "bare", "buried"])
def test_a_failed_charge_frees_a_face_for_a_walker_unless_that_is_already_on_its_way(unseen):
    match = table(light=False)
    for x, y, facing in (22.2, 24, 90), (25.8, 24, 270), (24, 22.2, 0):
        join(match, x, y, facing).fight("H1", match.game.zombies[-1].id)
    join(join(match, 24, 32, 180), 27, 33, 200).until(Phase.HORDE_CHARGE)
    assert [orders(match)[zombie].action for zombie in ("Z7", "Z8")] == ["charge", "advance"]
    move_the_horde(match, "Z1").wait(2, **{unseen: ["Z8"]} if unseen else {})
    match.do(CallCharge(id="Z7", made_it=False))
    assert (match.order("Z8").action, asked(match)) == ("advance" if unseen else "charge", [])


def test_a_hero_that_is_shown_off_from_over_a_downed_zombie_is_back_in_its_fight():
    match = move_the_horde(in_a_fight(table())).wait(4).wait(7, covered=["Z4"])
    assert match.see(H1=(20, 34, 0)).game.fights == ()
    match.see(H1=(24.2, 23.9, 10)).wait(7, covered=["Z4"])
    assert (len(match.game.fights), match["H1"].has_moved, findings(match)[-1]) == (1, False, "horde_moved")
    assert asked(match) == [(Topic.COVERED, "Z4")]


def test_a_hero_that_is_shown_off_and_put_back_does_not_rub_out_the_kill_of_its_trophy():
    match = move_the_horde(in_a_fight(table())).wait(4).see(Z4=(2, 46, 0))
    match.see(H1=(20, 30, 0)).see(H1=(24.2, 23.9, 0)).wait(13)
    assert (match.game.score(match["H1"]), match["H1"].has_moved, asked(match)) == (1, False, [])


def test_a_contact_that_was_unclear_is_no_plainer_in_the_next_round():
    match = join(join(table(), 23, 29.4, 180), 25, 29.4, 180).see(H1=(24, 28, 0))
    match.wait(7, covered=["Z4", "Z5"]).advance().advance()
    assert (match.game.round, findings(match)) == (2, [])
    match.do(Slay(id="Z5"))
    assert (findings(match), match.game.fights) == ([], ())
    assert (Topic.CONTACT, "H1", "Z4") in asked(match)


def test_an_unclear_contact_does_not_cloud_the_kill_of_a_zombie_that_has_since_charged():
    match = join(join(table(), 23, 29.4, 180), 25, 29.4, 180).see(H1=(24, 28, 0))
    join(match, 24, 26.2, 0).fight("H1", "Z6").wait(13, bare=["Z6"])
    assert match.game.score(match["H1"]) == 1


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_tipped_zombie_needs_no_answer(is_answered):
    match = table().wait(7, covered=["Z3"])
    assert [card.detail for card in match.notices()] == ["It counts as down unless you say otherwise."]
    if is_answered:
        answer(match, Reading.DOWN)
    move_the_horde(match, "Z1", "Z2").wait(7, covered=["Z3"])
    assert (match.game.round, orders(match)["Z3"].action) == (2, "down")
    match.see(Z3=(24, 2, 0))
    assert (orders(match)["Z3"].action, asked(match)) == ("advance", [])


def test_a_kill_that_is_told_a_round_late_is_not_heard_again():
    match = join(in_a_fight(table()).fight("H2", "Z4"), 40, 40, 0).wait(13, bare=["Z4"])
    match.advance().advance().do(SetNoise(id="H2", noisy=True))
    assert (answer(match, Reading.KILLED_BY, "H1").game.round, match["H1"].acted) == (2, False)


def test_a_hero_that_is_bumped_while_a_charge_at_it_fails_is_followed():
    match = move_the_horde(join(table(), 24, 36, 180), "Z2", "Z3").see(H1=(23.4, 23.6, 0))
    move_the_horde(match.see(Z4=(24, 33, 180)), "Z1").wait(4)
    assert (match.game.round, match["H1"].pose.at, match["H1"].acted) == (2, (23.4, 23.6), False)


def test_a_zombie_whose_marker_may_only_be_misread_is_asked_about():
    match = in_a_fight(table()).wait(1, bare=["Z4"]).see(Z35=(24.1, 25.8, 100)).wait(13, bare=["Z4"])
    assert (findings(match), (Topic.GONE, "Z4") in asked(match)) == ([], True)
