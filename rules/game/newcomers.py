"""Who may yet join a game that has begun: waves of zombies, and players who are out."""

import math

from rules.game.contact import STAND_OFF_IN
from rules.game.fighter import Fighter, MarkerId, side_of
from rules.game.layout import Layout
from rules.game.state import Edge, Game
from rules.geometry import bearing
from rules.table import Pose, Side, by_number

_EDGES = Edge.NORTH, Edge.SOUTH, Edge.EAST, Edge.WEST
_MOST_AT_ONE_EDGE = 4
_FROM_THE_EDGE_IN = 1.5


def edges_of_a_wave(round_number: int, size: int) -> tuple[Edge, ...]:
    """The edges that a wave comes from. They take turns, and a large wave comes from several at once."""
    count = min(len(_EDGES), math.ceil(size / _MOST_AT_ONE_EDGE))
    return tuple(_EDGES[(round_number + number) % len(_EDGES)] for number in range(count))


def wave_spots(game: Game) -> list[Pose]:
    """A place for each zombie that is still to arrive, along the wave's edges and facing the centre."""
    due, edges = game.wave.due, game.wave.edges
    spots = []
    for number, edge in enumerate(edges):
        count = len(range(number, due, len(edges)))
        spots += [_on_the_edge(game.layout, edge, (place + 1) / (count + 1)) for place in range(count)]
    return spots


def _on_the_edge(layout: Layout, edge: Edge, along: float) -> Pose:
    inset, width, depth = _FROM_THE_EDGE_IN, layout.width, layout.depth
    at = {
        Edge.NORTH: (along * width, depth - inset),
        Edge.SOUTH: (along * width, inset),
        Edge.EAST: (width - inset, along * depth),
        Edge.WEST: (inset, along * depth),
    }[edge]
    return Pose(*at, bearing(at, layout.middle))


def spare_markers(game: Game) -> list[MarkerId]:
    """The zombies' markers on the table that no model stands on, but for those that lie where they fell."""
    last_on = {fighter.marker: fighter for fighter in game.fighters.values()}
    reach = STAND_OFF_IN + game.options.near_enough

    def is_spare(marker: MarkerId, lies: Pose) -> bool:
        fallen = last_on.get(marker)
        has_been_moved = fallen is None or math.dist(fallen.pose.at, lies.at) > reach
        return side_of(marker) is Side.ZOMBIE and game.standing_on(marker) is None and has_been_moved

    return sorted(
        (marker for marker, lies in game.sightings.items() if is_spare(marker, lies)), key=by_number
    )


def waves_are_due(game: Game) -> bool:
    return game.wave.due > 0 or game.scenario.sends_waves_after(game.round)


def is_out(fighter: Fighter) -> bool:
    """Of a player: they have no model to steer."""
    return fighter.removed or (fighter.side is Side.ZOMBIE and not fighter.steered)


def may_come_back(game: Game, player: Fighter) -> bool:
    """Whether a player may begin a new hero. One who was removed while still a hero has gone home."""
    has_lives = game.comebacks.count(player.id) < game.scenario.comebacks
    return has_lives and is_out(player) and player.side is Side.ZOMBIE


def returning(game: Game) -> list[Fighter]:
    return [player for player in game.players if may_come_back(game, player)]
