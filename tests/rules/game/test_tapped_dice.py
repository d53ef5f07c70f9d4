"""Results that are tapped, in whatever order, come to what the same dice would have done if rolled."""

from itertools import permutations

import pytest

from rules.combat.charts import Fate
from rules.combat.weapons import Missile
from rules.commands.movement import CallCharge, Face, FallShort, MoveTo, RollCharges
from rules.commands.overrides import SetPrey
from rules.commands.phases import EndGame, Mark, NothingHappened, RollFor
from rules.game.layout import Kind
from rules.game.reckoning import line_of
from rules.game.state import Outcome, Phase
from rules.orders import Action
from server.views.chronicle import heading, latest_lines
from server.views.panel import phase_cards
from tests.match import Match, duel, piece


def two_on_one(**house_rules):
    """H2 is quicker than H1, and both fight Z1."""
    match = Match(fear=False, **house_rules).hero(initiative=2).hero(24, 30, 180, initiative=5)
    return match.zombie(24, 27).bystanders().fight("H1", "Z1").fight("H2", "Z1").until(Phase.HEROES_COMBAT)


def killers(match):
    return [kill.killer for kill in match.game.kills]


@pytest.mark.parametrize("order", list(permutations(["H1", "H2"])))
def test_the_quicker_hero_gets_the_kill(order):
    match = two_on_one()
    for hero in order:
        match.tap(hero, "Z1", fate=Fate.DEAD)
    assert killers(match.advance()) == ["H2"]


@pytest.mark.parametrize("order", list(permutations(["H1", "H2"])))
def test_the_first_shooter_in_the_list_gets_the_kill(order):
    match = Match().hero(missile=Missile.BOW).hero(28, 24, missile=Missile.BOW).zombie(26, 44).bystanders()
    match.until(Phase.SHOOTING)
    for hero in order:
        match.tap(hero, "Z1", fate=Fate.DEAD)
    assert killers(match.advance()) == ["H1"]


@pytest.mark.parametrize(("outright", "expected"), [(True, ["H1"]), (False, [])])
def test_a_later_wound_finds_the_zombie_down(outright, expected):
    match = two_on_one(finish_downed_zombies=outright)
    match.tap("H1", "Z1", fate=Fate.DOWN).tap("H2", "Z1", fate=Fate.DOWN)
    assert killers(match.advance()) == expected


def test_a_zombie_that_is_felled_first_strikes_no_blow():
    match = duel().until(Phase.HEROES_COMBAT)
    match.tap("Z1", "H1", tokens=1, fate=Fate.DOWN).tap("H1", "Z1", fate=Fate.DOWN).advance()
    assert (match["H1"].tokens, match["H1"].down, match["Z1"].down) == (0, False, True)


def test_the_hordes_blows_stand_while_any_of_its_zombies_does():
    match = duel().zombie(27, 24, 270).fight("H1", "Z3").until(Phase.HEROES_COMBAT)
    match.tap("Z1", "H1", tokens=1).tap("H1", "Z1", fate=Fate.DEAD).advance()
    assert (match["H1"].tokens, match["Z1"].removed) == (1, True)


def test_a_walker_never_becomes_a_charger_because_a_model_is_put_down_elsewhere():
    match = Match().hero()
    for x, y, facing in (24, 30, 180), (30, 24, 270), (18, 24, 90), (24, 18, 0), (26, 36, 190):
        match.zombie(x, y, facing)
    match.bystanders().until(Phase.HORDE_CHARGE).do(RollCharges(), *[6] * 8).advance()
    ghost = match.order("Z5").end
    match.place("Z1", ghost.x + 0.9, ghost.y, 180)
    assert match.order("Z5").action is Action.ADVANCE
    assert match.order("Z5").length <= 4.01


def test_a_zombie_that_is_sent_after_a_hero_late_in_a_round_goes_in_the_next_and_then_no_more():
    match = Match().hero().zombie(10, 40, 0).bystanders().until(Phase.HORDE_MOVE).place("Z1", 10, 44)
    match.do(SetPrey(id="Z1", prey="H1")).advance().until(Phase.HORDE_MOVE)
    assert (match.game.round, match.order("Z1").overruled) == (2, True)
    assert match.advance()["Z1"].prey is None


def test_a_game_that_is_ended_early_does_not_say_that_time_is_up():
    match = Match().bystanders().advance().do(EndGame())
    assert heading(match.game) == "The game master has ended the game"
    assert latest_lines(match.history.past, 1) == ["The game master has ended the game."]


def test_a_body_that_is_lost_to_the_horde_kills_in_no_players_name():
    match = Match(fear=False).hero(name_of_player="Iza").hero(24, 26, name_of_player="Olo").zombie(24, 21, 0)
    match.bystanders().fight("H1", "Z1").fight("H2", "Z1").until(Phase.HEROES_COMBAT)
    match.tap("Z1", "H1", fate=Fate.DEAD).advance().until(Phase.ZOMBIES_COMBAT)
    match.tap("H1", "H2", fate=Fate.DEAD).advance()
    lines = latest_lines(match.history.past, 30)
    assert "Iza turns, and is lost to the horde." in lines
    assert [line for line in lines if "kills" in line] == ["H1 kills Olo.", "Z1 kills Iza."]


def rows(match):
    return [(row.text, row.detail, row.faded) for card in phase_cards(match.game, {}) for row in card.rows]


def test_a_row_that_no_longer_strikes_shows_it():
    match = two_on_one().do(Mark(actor="H2", subject="Z1", what=Fate.DEAD))
    assert [row[1:] for row in rows(match)] == [
        ("already dead", True),
        ("felled first", True),
        ("hit 3+, wound 4+", False),
    ]


def test_the_panel_says_that_a_wound_kills_a_downed_model():
    match = two_on_one().do(Mark(actor="H2", subject="Z1", what=Fate.DOWN))
    assert rows(match)[0][1] == "a wound on 4+ kills"


def test_rolling_the_rest_leaves_alone_whoever_has_said_that_nothing_happened():
    match = (
        two_on_one().do(NothingHappened(id="H1")).do(RollFor(), 6, 6, 6)
    )  # H2 alone hits, wounds and kills
    assert {match.game.tally[pair] for pair in line_of(match.game, "H1")} == {Outcome()}
    assert killers(match.do(RollFor()).advance()) == ["H2"]


def test_a_roll_finds_the_zombie_as_a_quicker_heros_tap_has_left_it():
    match = two_on_one().do(Mark(actor="H2", subject="Z1", what=Fate.DOWN))
    assert killers(match.do(RollFor(), 4).advance()) == ["H1"]  # no die to hit, and none for its fate


def test_a_charge_that_is_called_takes_no_dice_and_can_be_called_again():
    match = Match().hero().zombie(24, 35).bystanders().until(Phase.HORDE_CHARGE)
    failed = match.do(CallCharge(id="Z1", made_it=False)).order("Z1")
    assert (failed.needs, failed.reached, round(failed.length, 1)) == (7, False, 3)
    assert match.do(CallCharge(id="Z1", made_it=True)).do(RollCharges()).order("Z1").reached


def test_a_hero_whose_charge_failed_is_noisy_and_told_why_it_cannot_shoot():
    match = Match().hero(missile=Missile.BOW).hero(30, 24, missile=Missile.BOW).zombie(24, 35).advance()
    match.do(FallShort(id="H1", target="Z1")).until(Phase.SHOOTING)
    assert (match["H1"].acted, match.game.fights) == (True, ())
    assert list(phase_cards(match.game, {}))[-1].detail == "Can't shoot after marching, charging or rallying."


def test_a_charger_that_is_dragged_onto_its_ghost_faces_as_the_ghost_does():
    match = Match(all_round_sight=True).hero().zombie(30, 24, 0).bystanders().until(Phase.HORDE_CHARGE)
    ghost = match.advance(6, 6).order("Z1").end
    match.do(MoveTo(id="Z1", x=ghost.x + 0.8, y=ghost.y))
    assert [enemy.id for enemy in match.game.enemies_of("H1")] == ["Z1"]


def test_a_model_inside_a_building_is_pointed_out_and_one_in_a_wood_is_not():
    match = (
        Match(piece(Kind.BUILDING, 20, 20, 26, 26), piece(Kind.WOOD, 30, 30, 40, 40)).hero().zombie(35, 35)
    )
    [notice] = match.advance().place("H1", 23, 23).place("Z1", 34, 34).notices()
    assert (notice.title, [row.model for row in notice.rows]) == ("Inside terrain: 1", ["H1"])


def test_a_blow_that_was_rolled_for_one_zombie_falls_with_it():
    match = two_on_one().zombie(27, 24, 270).fight("H1", "Z3")
    match.do(RollFor(id="H1"), 1, 6, 1, 1)  # H1 misses; Z1 hits, and fails to wound; Z3 misses
    assert match.do(Mark(actor="H2", subject="Z1", what=Fate.DEAD)).advance()["H1"].tokens == 0


def test_a_rolled_shot_comes_before_a_later_shooters_tap():
    match = Match().hero(missile=Missile.BOW).hero(28, 24, missile=Missile.BOW).zombie(26, 34).bystanders()
    match.until(Phase.SHOOTING).do(Mark(actor="H2", subject="Z1", what=Fate.DEAD))
    assert killers(match.do(RollFor(id="H1"), 6, 6, 6).advance()) == ["H1"]


def test_a_zombie_between_two_heroes_strikes_once_though_their_lines_are_rolled_apart():
    match = two_on_one().do(Face(id="Z1", facing=90))
    assert [row[0] for row in rows(match)].count("Z1 strikes back") == 2
    match.do(RollFor(id="H1"), 1, 1, 6, 1).do(RollFor(id="H2"), 1)  # the die picks H1
    assert [pair for pair in match.game.tally if pair[0] == "Z1"] == [("Z1", "H1")]


@pytest.mark.parametrize(("attacks", "kills"), [(1, 1), (2, 2)])
def test_a_hero_has_no_more_victims_than_attacks_and_still_one_row(attacks, kills):
    match = duel(attacks=attacks).zombie(27, 24, 270).fight("H1", "Z3").until(Phase.HEROES_COMBAT)
    for zombie in "Z1", "Z3":
        match.do(Mark(actor="H1", subject=zombie, what=Fate.DEAD))
    assert len(rows(match)) == 2
    assert (len(killers(match.advance())), match["Z3"].removed) == (kills, True)


def test_the_rest_failing_leaves_out_a_charge_that_cannot_fail():
    match = Match().hero().zombie(24, 29).zombie(35, 24, 270).until(Phase.HORDE_CHARGE)
    assert [order.reached for order in match.do(CallCharge(made_it=False)).game.orders] == [True, False]


def test_the_horde_is_replanned_only_once_the_last_chargers_dice_are_in():
    match = Match().hero()
    for x, y, facing in (24, 32, 180), (32, 24, 270), (16, 24, 90), (24, 16, 0), (27, 36, 190):
        match.zombie(x, y, facing)
    walker = match.until(Phase.HORDE_CHARGE).order("Z5")
    assert match.do(CallCharge(id="Z1", made_it=False)).order("Z5") == walker
    for zombie in "Z2", "Z3", "Z4":
        match.do(CallCharge(id=zombie, made_it=True))
    assert (walker.action, match.order("Z5").action) == (Action.ADVANCE, Action.CHARGE)
