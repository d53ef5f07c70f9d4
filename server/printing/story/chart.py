"""A part of the table on paper: its terrain, and paths over it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from shapely.ops import substring

from rules.game.layout import Kind, Layout
from rules.game.tales import Leg
from rules.table import Point, Side
from server.printing.story.ornaments import FADED, GHOST, INK, ROT, outlined
from vision.kit.shapes import Line, Rgb, Shape, Spot, box

_GRID_IN = 6
_CLOSEST_VIEW_IN = 20
_MARGIN_IN = 3
_GRID: Rgb = (226, 218, 204)
_WASHES: dict[Kind, Rgb] = {
    Kind.BUILDING: (224, 217, 208),
    Kind.HIGH_WALL: (200, 191, 181),
    Kind.LOW_WALL: (216, 209, 200),
    Kind.FENCE: (226, 208, 178),
    Kind.WOOD: (226, 236, 212),
    Kind.POND: (219, 232, 240),
    Kind.HILL: (244, 235, 210),
}


@dataclass(frozen=True)
class Stroke:
    """How a path is drawn. Each kind has dashes of its own, so that it can be told in grey too."""

    colour: Rgb
    dash: float
    gap: float = 0

    def along(self, spots: Sequence[Spot], width: float) -> Iterator[Shape]:
        if len(spots) < 2:
            return
        if not self.gap:
            yield Line(tuple(spots), self.colour, width)
            return
        line = shapely.LineString(spots)
        step = self.dash + self.gap
        for number in range(math.ceil(line.length / step)):
            yield Line(_spots(substring(line, number * step, number * step + self.dash)), self.colour, width)


AS_A_HERO = Stroke(INK, dash=1)
AS_A_ZOMBIE = Stroke(ROT, dash=0.9, gap=0.8)
AFTER_A_COMEBACK = Stroke(GHOST, dash=3.2, gap=0.9)


def stroke_of(leg: Leg) -> Stroke:
    if leg.side is Side.ZOMBIE:
        return AS_A_ZOMBIE
    return AFTER_A_COMEBACK if leg.came_back else AS_A_HERO


@dataclass(frozen=True)
class Chart:
    layout: Layout
    looks_at: Point
    scale: float
    """Millimetres to the inch."""
    centre: Spot
    width: float
    height: float

    @classmethod
    def whole(cls, layout: Layout, centre: Spot, width: float, height: float) -> "Chart":
        return cls.around(layout, [(0, 0), (layout.width, layout.depth)], centre, width, height)

    @classmethod
    def around(
        cls, layout: Layout, points: Sequence[Point], centre: Spot, width: float, height: float
    ) -> "Chart":
        """The closest chart that shows all the points, in no more than this much paper."""
        west, south, east, north = shapely.MultiPoint(points or [layout.middle]).bounds
        across = min(layout.width, max(_CLOSEST_VIEW_IN, east - west + 2 * _MARGIN_IN))
        up = min(layout.depth, max(_CLOSEST_VIEW_IN, north - south + 2 * _MARGIN_IN))
        scale = min(width / across, height / up)
        across, up = min(layout.width, width / scale), min(layout.depth, height / scale)
        x = _clamp((west + east) / 2, across / 2, layout.width - across / 2)
        y = _clamp((south + north) / 2, up / 2, layout.depth - up / 2)
        return cls(layout, (x, y), scale, centre, across * scale, up * scale)

    @property
    def border(self) -> tuple[Spot, ...]:
        return box(self.width, self.height, self.centre)

    def spot(self, point: Point) -> Spot:
        """Where a point of the table is on the paper. What lies beyond the chart is put on its border."""
        x, y = self._on_paper(point)
        west, south = self.border[0]
        return _clamp(x, west, west + self.width), _clamp(y, south, south + self.height)

    def ground(self) -> Iterator[Shape]:
        layout = self.layout
        for x in range(_GRID_IN, math.ceil(layout.width), _GRID_IN):
            yield Line((self.spot((x, 0)), self.spot((x, layout.depth))), _GRID, 0.15)
        for y in range(_GRID_IN, math.ceil(layout.depth), _GRID_IN):
            yield Line((self.spot((0, y)), self.spot((layout.width, y))), _GRID, 0.15)
        for piece in layout.pieces:
            for part in self.visible_parts(piece.polygon):
                yield from outlined(_spots(part.exterior), _WASHES[piece.kind], FADED, 0.2)
        yield Line(self.border, INK, 0.4)

    def visible_parts(self, outline: Sequence[Point]) -> list[shapely.Polygon]:
        shape = shapely.make_valid(shapely.Polygon([self._on_paper(point) for point in outline]))
        parts = shapely.get_parts(shape.intersection(shapely.Polygon(self.border)))
        return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]

    def path(self, leg: Leg, width: float) -> Iterator[Shape]:
        return stroke_of(leg).along([self.spot(stop.at) for stop in leg.stops], width)

    def frame_of(self, closer: "Chart") -> tuple[Spot, ...]:
        """Where a closer chart lies on this one."""
        shrink = self.scale / closer.scale
        return box(closer.width * shrink, closer.height * shrink, self.spot(closer.looks_at))

    def _on_paper(self, point: Point) -> Spot:
        return (
            self.centre[0] + (point[0] - self.looks_at[0]) * self.scale,
            self.centre[1] + (point[1] - self.looks_at[1]) * self.scale,
        )


def _spots(line: shapely.Geometry) -> tuple[Spot, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


def _clamp(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))
