from dataclasses import replace

import cv2
import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, scale

from calibration.cards import Corner, card_pattern
from tests.vision.terrain.drawn_terrain import (
    EAST,
    FELT,
    GRASS,
    GREEN,
    SOUTH,
    WEST,
    Block,
    look_at,
    mask_of,
    pixels,
    speckled,
)
from vision.terrain.finding import find_pieces
from vision.terrain.mat import AnotherMat
from vision.terrain.pieces import piece_from
from vision.terrain.showing import Showing

STONE = 150, 140, 140
HOUSE = Block(rotate(shapely.box(14, 14, 19, 18), 30), 3, (150, 60, 130))
RUIN = Block(rotate(shapely.box(4, 4, 9, 4.6) | shapely.box(4, 4, 4.6, 8), -35), 2, STONE)
WALL = Block(rotate(shapely.box(15, 3, 15.6, 9), 15), 2.2, STONE)
HILL = Block(scale(shapely.Point(7, 16).buffer(3), 1.2, 1), 1.5, GREEN)
POND = Block(scale(shapely.Point(7, 16).buffer(2.5), 1.3, 1), 0, (140, 90, 40), grain=0)
BARE = look_at(light=np.array([1.15, 1.05, 0.95])).picture


def pieces_in(looks, bare):
    return find_pieces([Showing(look, bare) for look in looks])


def piece_at(block, found, within=0.4):
    """The one piece on this block's foot, which must be true to it."""
    (piece,) = (piece for piece in found if shapely.Polygon(piece.foot).intersects(block.foot))
    assert shapely.Polygon(piece.foot).is_valid
    assert shapely.Polygon(piece.foot).hausdorff_distance(block.foot) < within
    return piece


def with_collar(look, x, y):
    picture, centre = look.picture.copy(), pixels((x, y)).tolist()
    inks = (220, 180, 30), (160, 40, 220), (40, 220, 230), (30, 30, 30)
    for slot in range(12):
        cv2.ellipse(picture, centre, (21, 21), 0, 30 * slot, 30 * slot + 30, inks[slot % 4], -1)
    return replace(look, picture=cv2.circle(picture, centre, 11, (50, 60, 70), -1))


def with_card(picture, left, top):
    picture = picture.copy()
    picture[top : top + 84, left : left + 84] = 230
    pattern = np.where(card_pattern(next(iter(Corner))), 230, 20).astype(np.uint8)
    square = cv2.resize(pattern, (60, 60), interpolation=cv2.INTER_NEAREST)
    picture[top + 12 : top + 72, left + 12 : left + 72] = square[..., None]
    return picture


# On felt, the narrow shadow that runs on from the ruin's end passes for more of it.
@pytest.mark.parametrize(("mat", "ruin_within"), [(GRASS, 0.4), (FELT, 1)], ids=["printed", "felt"])
def test_one_look_gives_each_foot_without_its_roof_or_shadow(mat, ruin_within):
    blocks = HOUSE, RUIN, WALL, POND
    found = pieces_in([look_at(blocks, mat)], look_at(mat=mat, light=1.2).picture)
    house, wall, pond = (piece_at(block, found) for block in (HOUSE, WALL, POND))
    ruin = piece_at(RUIN, found, ruin_within)
    assert len(found) == 4
    assert [(piece.kind, len(piece.foot)) for piece in (house, ruin, wall)] == [
        ("building", 4),
        ("high_wall", 6),
        ("high_wall", 4),
    ]
    assert pond.kind == "pond"


def test_looks_from_different_sides_measure_a_hill_that_is_flocked_like_the_mat():
    looks = [look_at([HILL, HOUSE], camera=camera) for camera in (WEST, SOUTH, EAST)]
    found = pieces_in(looks, BARE)
    hill = piece_at(HILL, found)
    assert (hill.kind, hill.height) == ("hill", pytest.approx(1.5, abs=0.15))
    assert piece_at(HOUSE, found).height == 0


def test_two_looks_from_nearly_one_side_do_no_harm():
    looks = [look_at([HILL, HOUSE], camera=camera) for camera in (WEST, replace(WEST, y=13))]
    found = pieces_in(looks, BARE)
    assert piece_at(HOUSE, found).kind == "building"
    assert piece_at(HILL, found, within=0.6).height == 1


@pytest.mark.parametrize("quarter_turns", [0, 1, 2])
def test_the_mat_may_lie_turned_off_its_place_and_wrinkled(quarter_turns):
    down, across = np.indices(BARE.shape[:2], np.float32)
    maps = across + 6 + 2 * np.sin(down / 80), down - 4 + 2 * np.sin(across / 100)
    bare = np.rot90(cv2.remap(BARE, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT), quarter_turns)
    found = pieces_in([look_at([WALL])], bare)
    assert found == [piece_at(WALL, found)]


def test_other_light_and_a_moved_card_leave_the_table_empty():
    sun = np.where(mask_of([(3, 3), (11, 4), (10, 12), (2, 11)])[..., None], (1.3, 1.5, 1.6), 1)
    shadow = np.where(mask_of([(14, 25), (15, 12), (20, 12), (21, 25)])[..., None], 0.6, 1)
    look = look_at(light=cv2.GaussianBlur(sun * shadow, (0, 0), 2))
    look = replace(look, picture=with_card(look.picture, 480, 480))
    assert pieces_in([look], with_card(BARE, 24, 24)) == []


def test_dice_a_tape_measure_and_an_arm_are_no_terrain():
    clutter = (
        Block(shapely.box(4, 20, 4.6, 20.6), 0.6, (40, 40, 220)),
        Block(shapely.box(3, 13, 11, 13.6), 0, (30, 200, 230), grain=0),
        Block(shapely.box(11, 12.6, 13.4, 14), 2, (40, 40, 200), grain=0),
        Block(shapely.LineString([(20, -4), (17, 10)]).buffer(1.5), 0, (110, 50, 40), grain=0.02),
    )
    found = pieces_in([look_at([*clutter, RUIN])], BARE)
    assert found == [piece_at(RUIN, found)]


def test_a_yellow_wall_is_no_tape_measure():
    wall = replace(WALL, colour=(30, 200, 230), grain=0)
    assert piece_at(wall, pieces_in([look_at([wall])], BARE)).kind == "high_wall"


@pytest.mark.parametrize("are_read", [True, False])
def test_models_beside_a_piece_on_it_or_in_a_mob_change_nothing(are_read):
    places = (7, 19.3), (7, 15), (7.3, 16.8), (15, 5), (16.7, 5.3), (18.4, 5)
    look = look_at([POND], models=places if are_read else ())
    for place in places:
        look = with_collar(look, *place)
    found = pieces_in([look], BARE)
    assert found == [piece_at(POND, found)]


def test_a_piece_that_overhangs_the_edge_is_cut_off_there():
    (pond,) = pieces_in([look_at([replace(POND, foot=shapely.Point(22, 12).buffer(2.3))])], BARE)
    assert 23.7 < max(x for x, _ in pond.foot) <= 24


@pytest.mark.parametrize(
    ("mat", "bare", "cause"),
    [
        (speckled(GREEN, 0.12, 5), BARE, "not the mat"),
        (FELT, BARE, "not the mat"),
        (speckled((60, 90, 140), 0, 1), look_at(mat=FELT).picture, "not the mat"),
        (GRASS, BARE[:480], "another size"),
    ],
    ids=["another print", "felt for a print", "another felt", "another size"],
)
def test_another_mat_is_refused(mat, bare, cause):
    with pytest.raises(AnotherMat, match=cause):
        pieces_in([look_at([HOUSE], mat)], bare)


@pytest.mark.parametrize("side", [0, 0.7, 1.4])
def test_a_silhouette_no_larger_than_a_model_is_no_piece(side):
    assert (
        piece_from(mask_of([(5, 5), (5 + side, 5), (5 + side, 5 + side), (5, 5 + side)]), look_at()) is None
    )


def test_a_model_that_leans_over_a_fence_does_not_cut_it_in_two():
    fence = Block(shapely.box(18, 8, 18.5, 16), 0.4, (40, 70, 120))
    found = pieces_in([with_collar(look_at([fence], models=[(17.3, 12)]), 17.3, 12)], BARE)
    assert piece_at(fence, found).kind == "fence"


def test_a_model_among_scatter_does_not_join_it_into_a_piece():
    graves = [Block(shapely.box(x, 11, x + 0.8, 12.6), 0.2, STONE) for x in (9.8, 12.4)]
    assert pieces_in([with_collar(look_at(graves, models=[(11.5, 11.8)]), 11.5, 11.8)], BARE) == []
