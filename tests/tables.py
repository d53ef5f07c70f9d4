"""Random tables for the planner's tests and benchmark."""

import math
from dataclasses import replace

import shapely
from shapely import affinity

from rules.game.layout import MOST_CORNERS
from rules.geometry import ahead, base_corners, bearing
from rules.table import Model, Pose, Side, Table, Terrain


def crowded_table(chance, scale=1):
    """10 heroes, 50 zombies and 15 pieces of terrain, times `scale`, on a table that grows to match."""
    side = 48 * math.sqrt(scale)
    shapes = [_shape(chance, side) for _ in range(15 * scale)]
    terrain = tuple(
        Terrain(f"piece {n}", tuple(s.exterior.coords[:-1]), n % 4 > 0, n % 5 > 0)
        for n, s in enumerate(shapes)
    )
    taken, models = shapely.union_all(shapes), []
    while len(models) < 60 * scale:
        is_hero = len(models) < 10 * scale
        at = tuple(chance.uniform(*((side / 4, 3 * side / 4) if is_hero else (1, side - 1))) for _ in "xy")
        if taken.distance(shapely.Point(at)) > 0.7 and all(math.dist(at, m.pose.at) > 2.2 for m in models):
            pose = Pose(*at, (bearing(at, (side / 2, side / 2)) + chance.gauss(0, 40)) % 360)
            model = Model(f"Z{len(models)}", Side.ZOMBIE, pose)
            models.append(
                replace(model, id=f"H{len(models)}", side=Side.HERO, acted=chance.random() < 0.5)
                if is_hero
                else model
            )
    return Table(side, side, terrain, tuple(models))


def _shape(chance, side):
    outline = shapely.box(0, 0, chance.uniform(0.6, 4), chance.uniform(2, 6))
    return affinity.translate(
        affinity.rotate(outline, chance.uniform(0, 180)), *(chance.uniform(2, side - 6) for _ in "xy")
    )


def jagged_table(chance, models, pieces, side, heroes):
    """Every piece has the most corners allowed, and every zombie faces the middle."""
    terrain = tuple(Terrain(f"piece {n}", _jagged_outline(chance, side)) for n in range(pieces))
    taken, placed = shapely.union_all([shapely.Polygon(piece.polygon) for piece in terrain]), []
    shapely.prepare(taken)
    while len(placed) < models:
        at = chance.uniform(1, side - 1), chance.uniform(1, side - 1)
        is_crowded = any(math.dist(at, model.pose.at) < 1.2 for model in placed)
        if not is_crowded and not shapely.dwithin(taken, shapely.Point(at), 0.7):
            letter, own_side = ("H", Side.HERO) if len(placed) < heroes else ("Z", Side.ZOMBIE)
            pose = Pose(*at, bearing(at, (side / 2, side / 2)))
            placed.append(Model(f"{letter}{len(placed) + 1}", own_side, pose, acted=own_side is Side.HERO))
    return Table(side, side, terrain, tuple(placed))


def _jagged_outline(chance, side):
    middle = chance.uniform(3, side - 3), chance.uniform(3, side - 3)
    return tuple(ahead(middle, 360 * n / MOST_CORNERS, chance.uniform(1.8, 2)) for n in range(MOST_CORNERS))


def overlap(a, b):
    """Of two bases, in square inches."""
    if math.dist(a.pose.at, b.pose.at) > math.sqrt(2) * (a.half_base + b.half_base):
        return 0
    return shapely.Polygon(base_corners(a)).intersection(shapely.Polygon(base_corners(b))).area
