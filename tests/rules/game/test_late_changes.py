"""Models that fall, rise or are dragged once the horde's orders are given."""

from itertools import repeat

import pytest

from rules.combat.charts import Fate
from rules.commands import decide
from rules.commands.movement import CallCharge, CarryOut, MoveTo
from rules.commands.overrides import Adjust, Restore, SetFate, SetFight, Slay
from rules.commands.setup import ChangeOptions, LayOut, Withdraw
from rules.game.history import Entry
from rules.game.layout import Layout
from rules.game.options import Options
from rules.game.state import Phase
from rules.play.horde import preview
from rules.table import Side
from tests.match import Match, duel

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
    match = duel().zombie(5, 40).adjust("Z3", wounds=0).do(LIGHT).until(Phase.HORDE_MOVE)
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


def charge():
    return Match(fear=False).hero().zombie(24, 35).bystanders().until(Phase.HORDE_CHARGE)


def test_a_charger_dragged_to_its_prey_in_two_goes_fights():
    match = charge().do(MoveTo(id="Z1", x=24, y=30)).do(MoveTo(id="Z1", x=24, y=25.7))
    assert len(match.advance().advance().game.fights) == 1, match["Z1"].pose


def test_a_charger_called_and_then_dragged_in_two_goes_fights():
    match = charge().do(CallCharge(id="Z1", made_it=True))
    match.do(MoveTo(id="Z1", x=24, y=30)).do(MoveTo(id="Z1", x=24, y=25.7))
    assert len(match.advance().advance().game.fights) == 1, match["Z1"].pose


def test_a_wrong_drag_can_be_overruled_by_the_result():
    match = charge().do(MoveTo(id="Z1", x=24, y=30)).do(CallCharge(id="Z1", made_it=True))
    assert len(match.advance().advance().game.fights) == 1


def test_in_just_the_horde_a_charger_dragged_to_its_prey_fights_whatever_the_program_rolled():
    match = Match().do(LIGHT).hero().zombie(24, 35).bystanders().advance().advance(1, 1)
    assert len(match.do(MoveTo(id="Z1", x=24, y=25.7)).advance().game.fights) == 1, match["Z1"].pose


@pytest.mark.parametrize(
    "command",
    [Withdraw(id="H1"), SetFight(hero="H1", zombie="Z1", engaged=False), MoveTo(id="H1", x=24, y=14)],
    ids=lambda command: command.do,
)
def test_a_zombie_freed_after_the_horde_has_moved_waits(command):
    match = duel().do(LIGHT).until(Phase.HORDE_MOVE).do(CarryOut(id="Z2"))
    match.add(Entry(kind="decision", time_s=0, events=decide(match.game, command, repeat(6), 0)))
    assert moves(match) == set()


def test_a_hero_who_leaves_after_the_horde_has_moved_leaves_its_hunters_where_they_were_sent():
    match = Match().do(LIGHT).hero().zombie(24, 46).bystanders().advance().advance()
    end = match.order("Z1").end
    assert match.do(Withdraw(id="H1")).advance()["Z1"].pose == end
