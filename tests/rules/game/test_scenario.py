"""Waves, steering for all, comebacks and the tie-break."""

import pytest

from rules.commands.evening import ChooseEvening, ComeBack, Reinforce
from rules.commands.overrides import Restore, Slay
from rules.commands.setup import ChangeRules, DeployHorde, Enlist, Withdraw
from rules.game.deployment import breach
from rules.game.fighter import Player
from rules.game.history import History
from rules.game.scenario import EveningName, Scenario
from rules.game.state import Ending, Phase
from rules.play.play import Refusal
from rules.play.roster import MOST_MODELS
from rules.table import Side
from server.files.exports import export_game, import_game
from server.views.panel import panel
from tests.match import Match, duel


def under(match, **scenario):
    return match.do(ChangeRules(scenario=Scenario(**scenario)))


def next_round(match):
    number = match.game.round
    while match.game.round == number:
        match.advance()
    return match


@pytest.mark.parametrize(
    ("scenario", "sizes"),
    [
        ({"wave": 3}, [0, 3, 3]),
        ({"top_up_to": 12}, [0, 2, 2]),
        ({"wave": 3, "top_up_to": 11}, [0, 1, 1]),
        ({"wave": 3, "last_wave": 2}, [0, 3, 0]),
        ({}, [0, 0, 0]),
    ],
)
def test_a_waves_size_against_a_horde_of_ten(scenario, sizes):
    assert [Scenario(**scenario).wave_size(number, 10) for number in (1, 2, 3)] == sizes


def test_with_no_camera_a_wave_is_put_at_its_edges_on_the_destroyed_zombies_markers():
    match = under(Match().bystanders(), wave=6).advance().do(Slay(id="Z1", by="H1"))
    assert match.game.ending is None
    assert panel(next_round(match).game, {}, 0).warning == "6 zombies of the wave are still to arrive."
    game = match.do(Reinforce()).game
    assert [zombie.id for zombie in game.zombies] == ["Z1b", "Z2", "Z3", "Z4", "Z5", "Z6"]
    assert {breach(game.layout, zombie) for zombie in game.zombies} == {None}
    assert (game.wave.due, game.score(match["H1"])) == (0, 1)
    assert History(import_game(export_game(match.entries))).game == game


def test_once_the_last_wave_is_destroyed_the_heroes_win():
    match = under(Match().bystanders(), wave=1, last_wave=2).advance().do(Slay(id="Z1"))
    assert next_round(match).do(Reinforce()).do(Slay(id="Z1b")).game.ending is Ending.HEROES_WIN


def test_spare_markers_join_where_they_lie_but_not_one_that_lies_where_it_fell():
    match = Match().see(H1=(24, 24, 0), Z1=(24, 46, 180), Z2=(30, 30, 180), Z3=(2, 40, 90)).advance()
    match.do(Slay(id="Z1", by="H1")).do(Slay(id="Z2", by="H1")).see(
        Z1=(46, 20, 270), Z9=(2, 2, 45), H7=(5, 5, 0)
    )
    zombies = match.do(Reinforce()).game.zombies
    assert [(zombie.id, zombie.pose.x) for zombie in zombies] == [("Z1b", 46), ("Z3", 2), ("Z9", 2)]
    assert match.game.score(match["H1"]) == 2
    with pytest.raises(Refusal, match="No spare zombie is in view"):
        match.do(Reinforce())


def test_the_page_takes_in_those_at_the_edge_and_leaves_a_trophy_beside_its_killer():
    match = under(Match().see(H1=(24, 24, 0), Z1=(24, 46, 180), Z2=(2, 40, 90)), wave=1).advance()
    next_round(match.do(Slay(id="Z1")).do(Slay(id="Z2"))).see(Z1=(26, 24, 0), Z2=(46, 20, 270))
    [wave] = match.notices()
    assert [zombie.id for zombie in match.do(wave.buttons[0].command).game.zombies] == ["Z2b"]


def test_a_long_game_runs_out_of_neither_markers_nor_room_for_models():
    match = under(Match().hero(), top_up_to=30).zombie(2, 2).advance()
    while len(match.game.fighters) < MOST_MODELS + 30:
        for zombie in match.game.zombies:
            match.do(Withdraw(id=zombie.id))
        next_round(match).do(Reinforce())
    assert {zombie.marker for zombie in match.game.zombies} == {f"Z{n}" for n in range(1, 31)}


@pytest.mark.parametrize("all_steer", [True, False])
def test_a_player_with_no_zombie_model_steers_only_by_the_house_rule(all_steer):
    assert under(duel(), all_steer=all_steer).advance().do(Slay(id="H1"))["H1"].steered is all_steer


def test_a_player_comes_back_with_their_kills_and_their_body_fights_on():
    match = under(duel().hero(24, 30, 180).fight("H3", "Z1").zombie(40, 40), comebacks=1).advance()
    match.do(Slay(id="Z3", by="H1")).do(Slay(id="H1")).do(ComeBack(id="H1"))
    hero, game = match["H1"], match.game
    assert (hero.side, hero.marker, hero.tokens, game.score(hero), game.enemies_of("H1")) == (
        Side.HERO,
        "H1",
        0,
        1,
        [],
    )
    assert [zombie.id for zombie in game.enemies_of("H3")] == ["Z1", "Z3b"]
    with pytest.raises(Refusal, match="cannot come back"):
        match.do(Slay(id="H1")).do(ComeBack(id="H1"))


def test_the_game_waits_for_a_player_who_may_come_back_but_not_for_one_who_has_gone_home():
    match = under(Match().bystanders(), comebacks=1).advance().do(Slay(id="H1"))
    assert next_round(match).game.phase is Phase.HEROES_MOVE
    assert under(Match().bystanders(), comebacks=1).advance().do(Withdraw(id="H1")).game.ending


def test_a_tie_goes_to_the_living_and_then_to_the_first_there():
    match = Match().hero().hero(10, 10).hero(30, 30).do(DeployHorde(count=4)).advance()
    for zombie, hero in ("Z1", "H3"), ("Z2", "H2"), ("Z3", "H1"):
        match.do(Slay(id=zombie, by=hero))
    assert len(match.game.leaders) == 3
    assert under(match, tie_break=True).game.leaders == [match["H3"]]
    assert match.do(Slay(id="H3")).game.leaders == [match["H2"]]


@pytest.mark.parametrize(
    ("evening", "zombies", "verdict"),
    [
        (EveningName.SHEET, 40, "This horde is a massacre"),
        (EveningName.SHEET, 20, "Next: Heroes move"),
        (EveningName.SHEET, 8, "This horde is a walk-over"),
        (EveningName.SIEGE, 24, "Next: Heroes move"),
    ],
)
def test_the_large_button_says_when_the_horde_is_unfair(evening, zombies, verdict):
    match = Match()
    for _ in range(10):
        match.do(Enlist(player=Player()))
    match.do(ChooseEvening(name=evening)).do(DeployHorde(count=zombies))
    assert panel(match.game, {}, 0).next == verdict


def test_bringing_back_a_second_hero_leaves_the_kill_of_the_first():
    match = under(duel(brought_zombie=True), comebacks=1).advance().do(Slay(id="H1"))
    match.do(Slay(id="H2", by="H1")).do(ComeBack(id="H2")).do(Slay(id="H2", by="H1"))
    assert match.do(Restore(id="H2", side=Side.HERO)).game.score(match["H1"]) == 1


def test_a_ready_evening_follows_the_number_of_players_until_its_rules_are_changed():
    match = Match().do(ChooseEvening(name=EveningName.SIEGE))
    match.see(**{f"H{n}": (20 + 2 * n, 24, 0) for n in range(1, 10)}).do(Enlist(player=Player()))
    assert match.game.scenario.top_up_to == 21
    assert under(match, tie_break=True).do(Withdraw(id="H1")).game.scenario.top_up_to == 19
    assert under(match, top_up_to=30).do(Withdraw(id="H2")).game.scenario.top_up_to == 30


def two_trophies_and_a_wave_of_one():
    match = Match().see(H1=(24, 24, 0), H2=(28, 24, 0), Z1=(24, 46, 180), Z2=(2, 40, 90), Z3=(2, 2, 225))
    under(match, wave=1, comebacks=1).advance().do(Slay(id="Z1")).do(Slay(id="Z2"))
    return match.see(Z1=(2, 46, 0), Z2=(46, 20, 270))


def test_no_more_are_taken_in_than_are_due_and_those_at_the_waves_edge_first():
    match = two_trophies_and_a_wave_of_one()
    assert match.notices() == []
    wave = next_round(match).notices()[-1]
    assert wave.buttons[0].command.markers == ("Z2",)


def test_a_body_takes_no_marker_that_lies_on_the_table():
    match = two_trophies_and_a_wave_of_one().do(Slay(id="H2")).do(ComeBack(id="H2"))
    assert [zombie.marker for zombie in match.game.zombies] == ["Z3", "Z4"]


def test_the_zombies_win_if_the_last_players_will_not_come_back():
    match = under(Match().bystanders(), comebacks=1).advance().do(Slay(id="H1"))
    card = match.notices()[0]
    assert match.do(card.buttons[-1].command).game.ending is Ending.ZOMBIES_WIN
