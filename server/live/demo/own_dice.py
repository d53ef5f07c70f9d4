"""What the demo's players decide and roll among themselves. Each gives a game that only they know of."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.bots import play_phase
from rules.commands.movement import Charge, Place
from rules.commands.phases import Advance
from rules.game import events
from rules.game.fighter import side_of
from rules.game.landing import awaits_dice
from rules.game.state import TALLIED_PHASES, Game, Phase
from rules.orders import Order
from rules.play import flow, horde, roster
from rules.play.play import Play
from rules.table import ModelId, Side


def played_out(game: Game, phases: Collection[Phase], dice: Iterator[int]) -> Game:
    """The game after the bots have played these phases of the whole game. Nobody moves twice in a round."""
    known = game
    for phase in phases:
        known = _with_phase_played(replace(known, phase=phase, tally={}, rolls=()), dice)
    play = Play(replace(known, phase=game.phase), dice, 0)
    for zombie in known.zombies:
        if side_of(zombie.marker) is Side.HERO:  # a turned hero's model is replaced
            play.emit(events.Bound(id=zombie.id, marker=roster.unused_marker(play.game, Side.ZOMBIE)))
    return play.game


def _with_phase_played(game: Game, dice: Iterator[int]) -> Game:
    play = Play(game, dice, 0)
    for command in play_phase(lambda: play.game):
        is_a_second_move = isinstance(command, Place | Charge) and game.fighters[command.id].has_moved
        if not (is_a_second_move or isinstance(command, Advance)):
            command.play(play)
    if game.phase in TALLIED_PHASES:
        flow.close_phase(play)
    return play.game


def with_charges_rolled(
    game: Game, orders: Collection[Order], chargers: Collection[ModelId], dice: Iterator[int]
) -> list[Order]:
    """The orders, with these chargers' results in them."""
    play = Play(replace(game, phase=Phase.HORDE_MOVE, orders=tuple(orders)), dice, 0)
    horde.roll(play, [order for order in orders if order.id in chargers and awaits_dice(order)])
    rolled = {order.id: order for order in play.game.orders if order.id in chargers}
    return [rolled.get(order.id, order) for order in orders]
