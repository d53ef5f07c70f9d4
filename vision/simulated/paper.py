"""Markers and corner cards, as a home printer makes them and the camera sees them."""

from functools import cache

import numpy as np

from calibration.arrays import Picture, Points
from calibration.cards import CARD_MM, Corner
from vision.kit.artwork import card_piece, marker_piece
from vision.kit.codes import BY_ID, MARKER_MM
from vision.kit.raster import rasterise
from vision.kit.shapes import Piece, Spot
from vision.simulated.layout import TABLE_INCHES, Figure
from vision.simulated.lens import on_table, project
from vision.simulated.sprites import Sprite, stretched
from vision.simulated.tipping import tipped

_PAPER = np.array([232, 234, 234])
_LET_THROUGH = np.array([(0.90, 0.68, 0.17), (0.55, 0.24, 0.90), (0.22, 0.92, 0.99)])
"""The share of blue, green and red that cyan, magenta and yellow ink each leave."""


def marker_sprite(figure: Figure, lift_mm: float = 0) -> Sprite:
    corners = _square(MARKER_MM, (figure.x, figure.y), figure.facing)
    if figure.down:
        corners = tipped(corners, corners.mean(0))
    return _laid(_printed_marker(figure.marker), corners + np.array([0, 0, lift_mm]))


@cache
def card_sprite(corner: Corner) -> Sprite:
    centre = corner.card_centre(TABLE_INCHES, TABLE_INCHES)
    return _laid(_printed(card_piece(corner)), _square(CARD_MM, centre, 0))


@cache
def _printed_marker(marker: str) -> Picture:
    return _printed(marker_piece(BY_ID[marker]))


def _printed(piece: Piece) -> Picture:
    artwork = np.asarray(rasterise(piece, 2), np.float32) / 255
    colour = _PAPER * artwork[..., 3:]
    for channel, let_through in enumerate(_LET_THROUGH):
        colour *= let_through + (1 - let_through) * artwork[..., channel, None]
    return np.dstack([colour, 255 * artwork[..., 3]]).astype(np.uint8)


def _square(side_mm: float, centre: Spot, facing: float) -> Points:
    return on_table(
        np.multiply([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)], side_mm / 2), centre, facing
    )


def _laid(sheet: Picture, corners: Points) -> Sprite:
    return stretched(sheet, project(corners), zoom=3)
