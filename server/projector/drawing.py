"""What to light, as areas in table inches. The page draws just these, and the pipeline is told the same."""

import math
from collections.abc import Iterable, Iterator

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.game.charges import is_free
from rules.game.contact import ghost_of
from rules.game.deployment import DEPLOY_WITHIN
from rules.game.fighter import NUDGE_IN, Deed, Fighter
from rules.game.layout import Layout
from rules.game.state import Game, Phase
from rules.horde import earshot
from rules.table import Pose
from server.projector.labels import ring_numbers
from server.projector.shade import arrivals, moves_left, shade
from server.projector.strokes import LINE_IN, circle, cross, dashes, landing, route, stroke, table_of

_CHECK_EVERY_IN = 12
_SIMPLIFY_IN = 0.01
_ROUND_A_NUMBER_IN = 0.1
"""How far a line keeps from a number that lies on it."""


def game_light(game: Game, lying: Iterable[Pose] = ()) -> BaseGeometry:
    if game.ending:
        return Polygon()
    if game.phase is Phase.SETUP:
        marks = list(_set_up(game.layout))
    elif game.phase in (Phase.HEROES_MOVE, Phase.STEERED_MOVE):
        marks = list(_players_moves(game))
    else:
        marks = _hordes_moves(game)
    marks += [landing(spot) for spot in arrivals(game)]
    return _cut(marks, game.layout, shade(game, lying))


def check_light(game: Game, lying: Iterable[Pose] = ()) -> BaseGeometry:
    """Light to judge the alignment by: the table's rim, a cross every foot, and a ring round each model."""
    layout = game.layout
    marks = [table_of(layout).exterior.buffer(LINE_IN), *(landing(fighter.pose) for fighter in game.in_play)]
    for x in range(_CHECK_EVERY_IN, math.ceil(layout.width), _CHECK_EVERY_IN):
        for y in range(_CHECK_EVERY_IN, math.ceil(layout.depth), _CHECK_EVERY_IN):
            marks.append(cross((x, y)))
    return _cut(marks, layout, shade(game, lying))


def _cut(marks: list[BaseGeometry], layout: Layout, dark: BaseGeometry) -> BaseGeometry:
    return shapely.union_all(marks).intersection(table_of(layout)).difference(dark).simplify(_SIMPLIFY_IN)


def _set_up(layout: Layout) -> Iterator[BaseGeometry]:
    yield from dashes(circle(layout.middle, DEPLOY_WITHIN))
    if inside := table_of(layout).buffer(-DEPLOY_WITHIN):
        yield from dashes(LineString(inside.exterior.coords))
    for piece in layout.pieces:
        yield stroke(shapely.LinearRing(piece.polygon))


def _players_moves(game: Game) -> Iterator[BaseGeometry]:
    if game.phase is Phase.HEROES_MOVE:
        movers = game.heroes
        # One outline round them all, since lines inside it would say nothing.
        heard = [Polygon(earshot(game.table, hero)) for hero in game.table.heroes if hero.noisy]
        yield from (stroke(area.boundary) for area in shapely.get_parts(shapely.union_all(heard)))
    else:
        movers = [zombie for zombie in game.zombies if zombie.steered]
    for mover in movers:
        if is_free(game, mover) and not mover.fleeing and not mover.did(Deed.CHARGED):
            yield from dashes(circle(mover.start.at, _allowance(game, mover)))


def _allowance(game: Game, mover: Fighter) -> float:
    """A model's move, or its march once it has gone further than that."""
    move = game.profile_of(mover).move
    return 2 * move if mover.may_march and mover.distance_moved > move + NUDGE_IN else move


def _hordes_moves(game: Game) -> list[BaseGeometry]:
    if not (moves := moves_left(game)):
        return []
    lines = shapely.union_all([mark for order in moves for mark in (route(order), landing(ghost_of(order)))])
    laid_out = ring_numbers(game)
    numbers = [laid_out[order.id] for order in moves]
    # A number that has to lie on a line is still read, if the line gives way.
    gaps = shapely.union_all([number.envelope.buffer(_ROUND_A_NUMBER_IN) for number in numbers])
    return [lines.difference(gaps), *numbers]
