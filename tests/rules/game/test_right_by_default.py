"""Results that must not hang on the order of the taps, or on which of two buttons is pressed."""

import pytest

from rules.combat.charts import Fate
from rules.combat.profile import Profile
from rules.commands import decide
from rules.commands.by_hand import Adjust, MoveTo, SetFate
from rules.commands.edits import (
    AddPiece,
    ChangeOptions,
    ChangePlayer,
    ChangeRules,
    NudgePiece,
    RemovePiece,
    Resize,
)
from rules.commands.movement import CarryOut
from rules.commands.overrides import Correct, Restore, Slay
from rules.commands.results import CallCharge, Mark
from rules.commands.setup import DeployHorde, LayOut
from rules.game.deployment import breach
from rules.game.fighter import Player
from rules.game.history import fold
from rules.game.layout import Kind, Layout
from rules.game.options import Options
from rules.game.state import Phase
from rules.play.horde import preview
from rules.play.play import Refusal
from rules.table import Side
from tests.match import Match, duel, piece

LIGHT = ChangeOptions(options=Options(just_the_horde=True))


def moves(match):
    return {order.id for order in match.game.pending if len(order.path) > 1}


@pytest.mark.parametrize(
    "command",
    [
        SetFate(id="Z3", fate=Fate.STANDS),
        Adjust(id="Z3", counter="wounds", by=1),
        SetFate(id="H1", fate=Fate.TURNS),
        SetFate(id="H1", fate=Fate.DEAD),
        Slay(id="H1"),
        Slay(id="H1", by="Z1"),
    ],
    ids=str,
)
def test_whoever_rises_or_is_freed_after_the_horde_has_moved_waits_for_the_next_round(command):
    match = duel().zombie(5, 40).do(Correct(id="Z3", wounds=0)).do(LIGHT).until(Phase.HORDE_MOVE)
    match.do(CarryOut(id="Z2")).do(command).do(LayOut(layout=Layout()))  # which plans everybody afresh
    assert moves(match) == set()
    assert any(len(order.path) > 1 and order.id == command.id for order in preview(match.advance().game))


def test_a_zombie_that_has_moved_and_is_brought_back_does_not_move_again():
    match = Match().bystanders().zombie(24, 40).until(Phase.HORDE_MOVE).do(CarryOut(id="Z2"))
    assert "Z2" not in moves(match.do(Slay(id="Z2")).do(Restore(id="Z2", side=Side.ZOMBIE)))


def test_with_no_camera_a_hero_who_falls_to_a_charge_leaves_its_hunters_where_they_were_sent():
    match = Match().do(LIGHT).hero().zombie(24, 32).zombie(24, 46).bystanders().advance().advance(6, 6)
    sent = [match.order(zombie).end for zombie in ("Z1", "Z2")]
    match.do(Slay(id="H1", by="Z1")).advance()
    assert [match[zombie].pose for zombie in ("Z1", "Z2")] == sent


@pytest.mark.parametrize("tapped", ["before", "after", "never"])
@pytest.mark.parametrize(("y", "made_it"), [(25.7, True), (29, False), (33, False)])
def test_a_charger_may_be_dragged_before_or_after_its_result_is_tapped(y, made_it, tapped):
    match = Match().hero().zombie(24, 35).bystanders().until(Phase.HORDE_CHARGE)
    call = CallCharge(id="Z1", made_it=made_it)
    for command in {
        "before": [call, MoveTo(id="Z1", x=24, y=y)],
        "after": [MoveTo(id="Z1", x=24, y=y), call],
    }.get(tapped, [MoveTo(id="Z1", x=24, y=y)]):
        match.do(command)
    match.advance().advance()
    assert (len(match.game.fights), made_it or match["Z1"].pose.y) == (made_it, made_it or y)


@pytest.fixture
def mob():
    """Z1 and Z3 fight H1."""
    return duel().zombie(27, 24).fight("H1", "Z3").until(Phase.HEROES_COMBAT)


@pytest.mark.parametrize("killed", ["Z1", "Z3"])
def test_a_zombie_that_is_killed_before_it_strikes_gives_no_token(mob, killed):
    mob.do(Mark(actor="Z1", subject="H1", what="two_tokens")).do(
        Mark(actor="H1", subject=killed, what=Fate.DEAD)
    )
    assert mob.advance()["H1"].tokens == 1


@pytest.mark.parametrize(
    ("taps", "tokens"),
    [([Fate.DOWN], 1), ([Fate.DOWN, "token"], 1), (["token", Fate.DOWN], 1), (["two_tokens", Fate.DOWN], 2)],
)
def test_a_hero_that_a_zombie_has_knocked_down_was_hit(mob, taps, tokens):
    for what in taps:
        mob.do(Mark(actor="Z1", subject="H1", what=what))
    assert mob.advance()["H1"].tokens == tokens


def test_a_wound_from_a_zombie_was_a_hit_too():
    match = duel(wounds=3).until(Phase.HEROES_COMBAT).do(Mark(actor="Z1", subject="H1", what="wound"))
    assert (match.advance()["H1"].tokens, match["H1"].wounds) == (1, 2)


def test_a_zombie_gives_no_more_tokens_than_it_has_attacks():
    hit = Mark(actor="Z1", subject="H1", what="token")
    assert duel().until(Phase.HEROES_COMBAT).do(hit).do(hit).advance()["H1"].tokens == 1


def test_a_turned_hero_has_the_zombies_wounds_and_its_own_when_it_is_brought_back():
    match = duel().do(ChangeRules(zombie=Profile(wounds=2))).advance().do(Slay(id="H1"))
    assert (match["H1"].wounds, match.do(Restore(id="H1", side=Side.HERO))["H1"].wounds) == (2, 1)


@pytest.mark.parametrize(("most", "left"), [(1, 1), (2, 1), (5, 4)])
def test_wounds_follow_a_change_of_profile_less_those_that_were_lost(most, left):
    match = duel(wounds=3).do(ChangeRules(zombie=Profile(wounds=3))).advance().hero(5, 5).do(Slay(id="H3"))
    for model in "H1", "Z1", "H3":
        match.do(Correct(id=model, wounds=2))
    match.do(ChangeRules(zombie=Profile(wounds=most)))
    match.do(ChangePlayer(id="H1", player=Player(profile=Profile(wounds=most))))
    assert [match[model].wounds for model in ("H1", "Z1", "H3")] == [left] * 3


@pytest.mark.parametrize("side", [30, 72])
def test_a_deployment_on_the_page_follows_the_tables_size(side):
    match = Match().hero().do(DeployHorde(count=11)).do(Resize(width=side, depth=side))
    assert [breach(match.game.layout, fighter) for fighter in match.game.in_play] == [None] * 12
    assert all(0 < length < side for fighter in match.game.in_play for length in fighter.pose.at)


def test_in_a_game_only_those_who_would_be_off_a_smaller_table_are_brought_onto_it():
    match = Match().hero(10, 10).zombie(40, 40).zombie(44, 44).advance().do(Resize(width=30, depth=30))
    assert match["H1"].pose.at == (10, 10)
    assert all(0 < length < 30 for zombie in match.game.zombies for length in zombie.pose.at)
    assert match["Z1"].pose.at != match["Z2"].pose.at


WOOD, POND, HILL = (
    piece(Kind.WOOD, 1, 1, 5, 5),
    piece(Kind.POND, 9, 9, 12, 12),
    piece(Kind.HILL, 20, 20, 25, 25),
)


def kinds_after(match, command, seen):
    return [
        each.kind for each in fold(match.game, decide(match.game, command, iter(()), 0, seen)).layout.pieces
    ]


def test_a_late_command_finds_the_piece_that_its_page_showed():
    match = Match(WOOD, POND)
    seen = match.game
    match.do(RemovePiece(number=0)).do(AddPiece(piece=HILL)).do(NudgePiece(number=0, east=1))
    assert kinds_after(match, RemovePiece(number=1), seen) == [Kind.HILL]
    with pytest.raises(Refusal, match="The terrain has changed"):
        kinds_after(match, RemovePiece(number=0), seen)


def test_a_piece_that_an_undo_brings_back_is_not_taken_for_its_neighbour():
    match = Match(WOOD, POND).do(RemovePiece(number=0))
    seen = match.game
    assert kinds_after(match.step("undo"), RemovePiece(number=0), seen) == [Kind.WOOD]
