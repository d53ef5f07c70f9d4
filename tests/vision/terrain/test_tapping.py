"""A tap on a piece outlines it, on the demo's graveyard and on drawn tables."""

from functools import cache

import cv2
import numpy as np
import pytest
from shapely import Polygon, box
from shapely.affinity import rotate, translate

from calibration.arrays import Picture
from calibration.fit import from_cards
from calibration.heights import Viewpoint
from calibration.model import Calibration
from calibration.top_view import top_view
from vision.simulated import GRAVEYARD, OPENING, SimulatedCamera
from vision.terrain.look import Look
from vision.terrain.tapping import outline_at

Spot = tuple[float, float]
SCENERY = {piece.name: piece for piece in GRAVEYARD}
VIEW = top_view(
    Calibration(
        width=30, depth=24, frame_size=(800, 640), corners=((25, 620), (775, 620), (775, 20), (25, 20))
    )
)
SHAPE = VIEW.size[::-1]
HOUSE, NEIGHBOUR = box(6, 12, 11, 16), box(13, 12, 18, 16)
WALL = rotate(box(17, 6, 23, 6.6), 25)
CORNER = rotate(box(8, 13, 13, 13.7) | box(8, 13, 8.7, 18), 20)
HILL = box(9, 9, 13, 12).buffer(2)


@cache
def graveyard() -> Look:
    frame = SimulatedCamera().frame_at(0).picture
    return Look.at(frame, from_cards(frame), np.array([(figure.x, figure.y) for figure in OPENING]))


def cover(shape: Polygon, blur: float = 0.7) -> Picture:
    pixels = VIEW.to_pixels(np.array(shape.exterior.coords)).round().astype(np.int32)
    return cv2.GaussianBlur(cv2.fillPoly(np.zeros(SHAPE, np.float32), [pixels], 1), (0, 0), blur)[..., None]


def surface(colour: tuple[int, int, int], grain_px: float = 1, roughness: float = 0.03) -> Picture:
    noise = cv2.GaussianBlur(np.random.default_rng(sum(colour)).normal(size=SHAPE), (0, 0), grain_px)
    return np.asarray(np.exp(noise / noise.std() * roughness)[..., None] * colour)


def laid(mat: Picture, *pieces: tuple[Polygon, Picture]) -> Look:
    """Seen from so high that nothing leans."""
    for shape, paint in pieces:
        mat = mat + (paint - mat) * cover(shape)
    noisy = mat + np.random.default_rng(0).normal(0, 1.5, mat.shape)
    return Look(noisy.clip(0, 255).astype(np.uint8), VIEW, Viewpoint(15, 12, 1000), np.zeros((0, 2)))


def overlap(look: Look, spot: Spot, foot: Polygon) -> float:
    found = outline_at(look, spot)
    assert found
    told, true = Polygon(found.foot).buffer(0.25), foot.buffer(0.25)
    return float((told & true).area / (told | true).area)


@pytest.mark.parametrize(
    ("name", "spot"),
    [
        ("chapel", (10.2, 35.4)),
        ("chapel", (5.2, 38.5)),  # where the roof leans out beyond the foot
        ("north wall", (22.8, 33.2)),
        ("west wall", (12.0, 20.6)),  # just beside it
        ("copse", (9.6, 10.8)),
        ("pond", (38.5, 11.5)),
    ],
)
def test_a_tap_in_the_graveyard_outlines_the_foot(name: str, spot: Spot) -> None:
    assert overlap(graveyard(), spot, Polygon(SCENERY[name].outline)) > 0.6


@pytest.mark.parametrize(
    "spot",
    [(29, 14.5), (20.6, 45), (OPENING[0].x, OPENING[0].y), (1.7, 1.7), (-30, 20)],
    ids=["grass", "printed path", "model", "corner card", "off the table"],
)
def test_a_tap_on_no_piece_outlines_nothing(spot: Spot) -> None:
    assert outline_at(graveyard(), spot) is None


@pytest.mark.parametrize(
    ("mat", "paint"),
    [((60, 120, 50), (150, 60, 170)), ((225, 220, 215), (40, 70, 110))],
    ids=["felt", "snow"],
)
def test_a_piece_is_outlined_without_its_shadow_or_its_neighbour(
    mat: tuple[int, int, int], paint: tuple[int, int, int]
) -> None:
    shadows = [(shape | translate(shape, 0.5, -1.5)).convex_hull for shape in (HOUSE, NEIGHBOUR, WALL)]
    light = 1 - 0.35 * np.max([cover(shadow, blur=5) for shadow in shadows], axis=0)
    stone = surface(paint, 2, 0.1)
    look = laid(surface(mat) * light, (HOUSE, stone), (NEIGHBOUR, stone), (WALL, stone))
    assert overlap(look, (10, 13), HOUSE) > 0.85
    assert overlap(look, (20, 6.3), WALL) > 0.6


def test_a_hill_of_the_mats_colour_is_told_by_its_grain() -> None:
    look = laid(surface((60, 120, 80), 3, 0.12), (HILL, surface((60, 120, 80), 0.8, 0.12)))
    assert overlap(look, (12, 10), HILL) > 0.8


def test_walls_of_the_mats_colour_are_told_by_their_straightness() -> None:
    mat = surface((120, 120, 120), 2, 0.2)
    joints = [(shape.buffer(0.08, join_style="mitre"), mat * 0.4) for shape in (WALL, CORNER)]
    stone = surface((121, 121, 121), 2, 0.1)
    look = laid(mat, *joints, (WALL, stone), (CORNER, stone))
    assert overlap(look, (20, 6.3), WALL) > 0.5
    assert overlap(look, CORNER.representative_point().coords[0], CORNER) > 0.5
    assert outline_at(look, (22, 16)) is None


def test_a_long_piece_is_outlined_whole_from_its_end() -> None:
    long = box(5, 10, 19, 13)
    look = laid(surface((60, 120, 50)), (long, surface((60, 70, 160), 2, 0.1)))
    assert overlap(look, (6, 11), long) > 0.85


def test_a_road_from_edge_to_edge_is_not_cut_short() -> None:
    look = laid(surface((60, 120, 50)), (box(0, 10, 30, 11.5), surface((60, 70, 160), 2, 0.1)))
    assert outline_at(look, (15, 11)) is None


def test_a_black_picture_has_no_pieces() -> None:
    look = Look(np.zeros((*SHAPE, 3), np.uint8), VIEW, Viewpoint(15, 12, 55), np.zeros((0, 2)))
    assert outline_at(look, (15, 12)) is None


def test_dark_flock_round_a_tree_is_no_shadow_on_the_felt() -> None:
    floor, crown = surface((36, 72, 30), 0.8, 0.2), surface((40, 110, 190), 2, 0.2)
    look = laid(surface((60, 120, 50)), (HILL, floor), (HILL.buffer(-1), crown))
    assert overlap(look, (11, 10.5), HILL) > 0.85


def test_many_pieces_in_one_paint_do_not_pass_for_the_mat() -> None:
    walls = [translate(box(0, 0, 4, 1), x, y) for x in (3, 10, 17, 23) for y in (5, 9.5, 14, 18.5)]
    stone = surface((110, 110, 110), 2, 0.1)
    look = laid(surface((60, 120, 50)), *((wall, stone) for wall in walls))
    assert overlap(look, (12, 10), walls[5]) > 0.7
