"""Turns what a piece hides in a picture into its foot and its kind."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import shapely

from calibration.arrays import Picture, Points
from vision.terrain import masks
from vision.terrain.houses import house_foot
from vision.terrain.look import Found, Kind, Look
from vision.terrain.relief import top_height, wall_height
from vision.terrain.silhouette import Silhouette
from vision.terrain.surfaces import is_wooden, kind_by_surface
from vision.terrain.walls import wall_foot

SMALLEST_SQ_IN = 1.0
_SHORTEST_IN = 2.3
"""A die or a model is shorter, even as it leans."""
_PLAINLY_A_BOX_IN, _ROUGHLY_A_BOX_IN = 0.07, 0.25
"""Misfits. A small round piece fits a leaning box nearly as well as the first."""
_LOWEST_HIGH_WALL_IN = 1.3
"""About a model's eyes."""
_USUAL_HILL_IN = 1.0
"""One look cannot measure a hill. Nearly every hill is closer to this than to no height at all."""
_LOWEST_HILL_IN = 0.3
_OVERHANG_IN: dict[Kind, float] = {"pond": 0, "hill": 0.2, "wood": 0.6, "building": 2.4, "high_wall": 1.2}
"""The height of a piece's far edge. A hill slopes, and trees stand well inside their base."""
_WIDEST_NICK_IN = 2
"""A narrower bay in a rounded piece is a patch that looks like the mat."""
_OUTLINE_WITHIN_IN = 0.12
_MOST_CORNERS = 16


def piece_from(silhouette: Picture, look: Look) -> Found | None:
    """The piece that covers this boolean mask of `look.picture`. None if it is too small to be one."""
    mask = silhouette.astype(bool)
    parts = list(masks.parts(mask, SMALLEST_SQ_IN))
    if not parts:
        return None
    window, part = max(parts, key=lambda each: each[1].sum())
    return piece_of(Silhouette.seen_in([look], window, part), [look], [mask])


def piece_of(silhouette: Silhouette, looks: Sequence[Look], hidden: Sequence[Picture]) -> Found | None:
    """The piece that all these looks show. `hidden` has a mask for each, of what terrain hides there."""
    if masks.width_and_length(silhouette.mask)[1] < _SHORTEST_IN:
        return None
    pictures = [look.picture[silhouette.window] for look in looks]
    kind, corners = _shape(silhouette, kind_by_surface(pictures, silhouette.mask))
    foot = _tidied(silhouette.in_view(corners), looks[0])
    if foot is None or 2 * shapely.minimum_bounding_radius(foot) < _SHORTEST_IN:
        return None
    height = 0.0
    if kind == "hill":
        measured = top_height(foot, looks)
        height = _USUAL_HILL_IN if measured is None else round(measured, 1)
        if height < _LOWEST_HILL_IN:
            kind, height = "wood", 0.0  # a flat patch of rough ground, on which loose trees are stood
    elif kind == "low_wall":
        if (wall_height(foot, looks, hidden) or 0) > _LOWEST_HIGH_WALL_IN:
            kind = "high_wall"
        elif is_wooden(pictures[0], silhouette.mask):
            kind = "fence"
    return Found(kind, tuple((x, y) for x, y in foot.exterior.coords[:-1]), height)


def _shape(silhouette: Silhouette, kind: Kind) -> tuple[Kind, Points]:
    """The foot, in the silhouette's pixels, and the kind that its shape makes of the surface's `kind`."""
    if silhouette.is_thin and kind != "pond":
        corners = wall_foot(silhouette)
        if corners is not None:
            return "low_wall" if len(corners) == 4 else "high_wall", corners
        kind = "high_wall"
    else:
        corners, misfit = house_foot(silhouette)
        if misfit < (_ROUGHLY_A_BOX_IN if kind == "building" else _PLAINLY_A_BOX_IN):
            return "building", corners
    if kind in ("hill", "wood", "pond"):
        silhouette = replace(silhouette, mask=masks.closed(silhouette.mask, _WIDEST_NICK_IN))
    for share in 1, 0.5, 0.25:  # a lower piece than usual would fall apart
        foot = silhouette.lowered(share * _OVERHANG_IN[kind])
        if foot.any() and cv2.contourArea(masks.rim(foot)) > max(
            0.9 * foot.sum(), 0.4 * silhouette.mask.sum()
        ):
            return kind, masks.rim(foot)
    return kind, silhouette.rim


def _tidied(pixels: Points, look: Look) -> shapely.Polygon | None:
    """A simple polygon on the table, in inches, with few corners."""
    whole = shapely.Polygon(look.top_view.to_inches(pixels)).buffer(0)
    on_the_table = whole & shapely.box(0, 0, *look.top_view.calibration.table)
    parts = [
        part for part in shapely.get_parts(on_the_table) if isinstance(part, shapely.Polygon) and part.area
    ]
    if not parts:
        return None
    foot, within = shapely.Polygon(max(parts, key=lambda part: part.area).exterior), _OUTLINE_WITHIN_IN
    while shapely.get_num_coordinates(simple := foot.simplify(within)) > _MOST_CORNERS + 1:
        within *= 1.3
    rounded = shapely.Polygon(shapely.get_coordinates(simple).round(2))
    return rounded if rounded.is_valid and rounded.area >= SMALLEST_SQ_IN else None
