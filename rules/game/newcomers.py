"""Who may yet join a game that has begun: waves of zombies, and players who are out."""

import math
from string import ascii_lowercase

from rules.game.brawls import is_horde
from rules.game.clues import OUT_OF_SIGHT
from rules.game.contact import STAND_OFF_IN
from rules.game.deployment import is_at_an_edge
from rules.game.fighter import Fighter, MarkerId, side_of
from rules.game.landing import is_at_its_place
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
    last_on = game.last_on_markers
    reach = STAND_OFF_IN + game.options.near_enough

    def is_spare(marker: MarkerId, lies: Pose) -> bool:
        fallen = last_on.get(marker)
        has_been_moved = fallen is None or math.dist(fallen.pose.at, lies.at) > reach
        return side_of(marker) is Side.ZOMBIE and game.standing_on(marker) is None and has_been_moved

    return sorted(
        (marker for marker, lies in game.sightings.items() if is_spare(marker, lies)), key=by_number
    )


def waiting_at_the_edge(game: Game) -> list[MarkerId]:
    """The spare markers that lie at an edge to join the wave, the nearest to its rings first.

    It gives no more than are due, since the others may be only out of the way.
    """
    if not game.wave.due or not game.wave.edges:
        return []
    waiting = [marker for marker in spare_markers(game) if is_at_an_edge(game.layout, game.sightings[marker])]
    return sorted(waiting, key=lambda marker: distance_to_the_wave(game, marker))[: game.wave.due]


def distance_to_the_wave(game: Game, marker: MarkerId) -> float:
    return min(math.dist(game.sightings[marker].at, spot.at) for spot in wave_spots(game))


def waves_are_due(game: Game) -> bool:
    return game.wave.due > 0 or game.scenario.sends_waves_after(game.round)


def is_out(fighter: Fighter) -> bool:
    """Whether a player has no model to steer."""
    return fighter.removed or is_horde(fighter)


def may_come_back(game: Game, player: Fighter) -> bool:
    """Whether a player may begin a new hero. One who was removed while still a hero has gone home."""
    has_lives = game.comebacks.count(player.id) < game.scenario.comebacks
    return has_lives and player.player is not None and is_out(player) and player.side is Side.ZOMBIE


def returning(game: Game) -> list[Fighter]:
    return [player for player in game.players if may_come_back(game, player)]


def own_marker(game: Game, player: Fighter) -> MarkerId | None:
    """The hero's marker that a player began on, unless another model has it now."""
    first = player.id.rstrip(ascii_lowercase)
    holder = game.standing_on(first)
    return first if side_of(first) is Side.HERO and (holder is None or holder.id == player.id) else None


def new_heros_place(game: Game, player: Fighter, marker: MarkerId) -> Pose | None:
    """Where a returning player has put their marker, unless it is at an edge or still under their zombie."""
    lies, clue = game.sightings.get(marker), game.clues.get(marker)
    if lies is None or (clue and clue.sign in OUT_OF_SIGHT) or is_at_an_edge(game.layout, lies):
        return None
    is_the_body = marker == player.marker and not player.removed and is_at_its_place(game, player, lies.at)
    return None if is_the_body else lies
