"""What the demo's players decide and roll among themselves, off the program."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from shapely import LineString
from shapely.ops import substring

from rules.bots import play_phase
from rules.commands.movement import Charge, Face, MoveTo
from rules.commands.phases import Advance
from rules.game import events
from rules.game.fighter import side_of
from rules.game.state import TALLIED_PHASES, Game, Phase
from rules.geometry import bearing
from rules.orders import Order
from rules.play import flow, horde, roster
from rules.play.play import Play
from rules.table import Side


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
        is_second = isinstance(command, MoveTo | Face | Charge) and game.fighters[command.id].has_moved
        if not (is_second or isinstance(command, Advance)):
            command.play(play)
    if game.phase in TALLIED_PHASES:
        flow.close_phase(play)
    return play.game


def rolled(game: Game, charge: Order, dice: Iterator[int]) -> Order:
    """A charge of the horde's with its result. One that fails stumbles along its arrow by the higher die."""
    roll = next(dice), next(dice)
    if sum(roll) >= (charge.needs or 0):
        return horde.as_called(game, charge, made_it=True) or charge
    stumble = substring(LineString(charge.path), 0, max(roll))
    path = tuple((x, y) for x, y in stumble.coords)
    return replace(charge, dice=roll, reached=False, path=path, facing=bearing(*path[-2:]))
