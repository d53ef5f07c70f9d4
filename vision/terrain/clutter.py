"""Takes out of what hides the mat all that is no terrain: cards, models, tape measures and arms."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.cards import clear_cards
from calibration.top_view import MARGIN_IN, PX_PER_INCH
from vision.terrain import masks
from vision.terrain.look import Look

_CARD_TO_PATTERN = 1.65
"""A card's paper, and a little more, against its black square."""
_COLLAR_RADIUS_IN = 1.0
_FIGURE_HEIGHT_IN, _FIGURE_WIDTH_IN = 1.4, 0.9
_WIDEST_BITE_IN = 3.5
"""Where a model stands on a piece, the gap that it leaves is closed by a disc this wide."""
_LEAST_GAUDINESS = 7
"""How far, of 255, a collar's inks stray in the direction of hue in which they stray least."""
_BLADE_WIDTHS_IN = 0.35, 1.2
_SHORTEST_BLADE_IN, _LONGEST_WALL_IN = 2.5, 13
_CASE_WIDTH_IN, _CASE_LENGTH_IN = 1.1, 4.8
_ARM_WIDTHS_IN = 1.2, 7
_LONGEST_OVERHANGING_PIECE_IN = 9
_HAND_SQ_IN = 3


def without_clutter(hidden: Picture, look: Look, bare: Picture) -> Picture:
    """What is left of the mask `hidden` for terrain. `bare` lies under the look, pixel for pixel."""
    hidden = hidden & ~_unknown(look.picture) & ~_unknown(bare)
    on_the_table = np.zeros_like(hidden)
    margin = MARGIN_IN * PX_PER_INCH + 3  # the mat's own edge is never quite where it was
    width, depth = (round((side + 2 * MARGIN_IN) * PX_PER_INCH) for side in look.top_view.calibration.table)
    on_the_table[margin : depth - margin, margin : width - margin] = True
    hidden &= on_the_table
    left = np.zeros_like(hidden)
    models = _models(look, hidden)
    for window, part in masks.parts(hidden, 1, room=_WIDEST_BITE_IN / 2):
        if not _is_an_arm(part, look.picture[window], ~on_the_table[window]):
            rest = masks.opened(part & ~models[window], 0.3)
            rest &= ~_tape_measure(rest, look.picture[window])
            for inner, piece in masks.parts(rest, 0.5, room=_WIDEST_BITE_IN / 2):
                bitten = (part & models[window])[inner]
                left[window][inner] |= piece | (bitten & masks.closed(piece, _WIDEST_BITE_IN))
    return left


def _unknown(picture: Picture) -> Picture:
    """Where a top view says nothing of the mat: under a card, or out of the camera's sight."""
    unknown = cv2.inRange(picture, (0, 0, 0), (0, 0, 0))
    unknown = cv2.dilate(cv2.erode(unknown, np.ones((21, 21))), np.ones((31, 31)))
    for card in clear_cards(picture):
        middle = card.outline.mean(0)
        cv2.fillConvexPoly(
            unknown, (middle + (card.outline - middle) * _CARD_TO_PATTERN).astype(np.int32), (1,)
        )
    return unknown > 0


def _models(look: Look, hidden: Picture) -> Picture:
    """The collars, and the figures that lean out of them."""
    drawn = np.zeros(hidden.shape, np.uint8)

    def draw(places: Points) -> None:
        for x, y in places.tolist():
            line = np.array([(x, y), look.camera.raised(x, y, _FIGURE_HEIGHT_IN)])
            feet, head = look.top_view.to_pixels(line).round().astype(int).tolist()
            cv2.circle(drawn, feet, round(_COLLAR_RADIUS_IN * PX_PER_INCH), (1,), -1)
            cv2.line(drawn, feet, head, (1,), round(_FIGURE_WIDTH_IN * PX_PER_INCH))

    draw(look.models)
    draw(look.top_view.to_inches(_unread_collars(look.picture, hidden & (drawn == 0))))
    return drawn > 0


def _unread_collars(picture: Picture, hidden: Picture) -> Points:
    """The pixels that have every hue in a ring round them. Painted terrain has two or three."""
    inside = hidden[::2, ::2].astype(np.float32)
    hues = cv2.cvtColor(np.ascontiguousarray(picture[::2, ::2]), cv2.COLOR_BGR2YCrCb)[..., 1:].astype(
        np.float32
    )
    red, blue = cv2.split(hues - 128)
    reach = np.hypot(*np.mgrid[-10:11, -10:11]) * 2 / PX_PER_INCH
    ring = ((reach > 0.5) & (reach < 0.85)).astype(np.float32)
    ring /= ring.sum()
    gaudiness = np.minimum.reduce(
        [
            cv2.filter2D(np.maximum(red * x + blue * y, 0) * inside, -1, ring)
            for x, y in ((1, 0), (0.5, 0.87), (-0.5, 0.87), (-1, 0), (-0.5, -0.87), (0.5, -0.87))
        ]
    )
    gaudy = gaudiness > _LEAST_GAUDINESS / 3
    score = cv2.filter2D(np.hypot(red, blue) * inside, -1, ring) * gaudy
    places = []
    while score.max() > 0:
        place = cv2.minMaxLoc(score)[3]
        places.append(place)
        cv2.circle(score, place, round(0.75 * PX_PER_INCH), (0,), -1)
    return 2.0 * np.reshape(places, (-1, 2))


def _tape_measure(part: Picture, picture: Picture) -> Picture:
    """A yellow or white blade that runs out of a case, or is longer than any wall, with that case."""
    hue, saturation, value = cv2.split(cv2.cvtColor(cv2.medianBlur(picture, 5), cv2.COLOR_BGR2HSV))
    yellow = (hue > 18) & (hue < 36) & (saturation > 130) & (value > 140)
    pale = part & (yellow | ((saturation < 40) & (value > 190)))
    tape = np.zeros_like(part)
    if masks.area(pale) < _BLADE_WIDTHS_IN[0] * _SHORTEST_BLADE_IN:
        return tape
    strips = masks.closed(pale, 0.3) & ~masks.opened(part, _BLADE_WIDTHS_IN[1])
    for window, strip in masks.parts(masks.opened(strips, _BLADE_WIDTHS_IN[0]), 1):
        width, length = masks.width_and_length(strip)
        if length < _SHORTEST_BLADE_IN or width > _BLADE_WIDTHS_IN[1] + 0.2:
            continue
        blade = np.zeros_like(part)
        blade[window] = strip
        blade = masks.grown(blade, 0.2)
        case = _case_at(blade, part)
        if case.any() or length > _LONGEST_WALL_IN:
            tape |= blade | case
    return tape


def _case_at(blade: Picture, part: Picture) -> Picture:
    case, near = np.zeros_like(part), masks.grown(blade, 0.6)
    for window, lump in masks.parts(masks.opened(part & ~blade, _CASE_WIDTH_IN), 1):
        width, length = masks.width_and_length(lump)
        if (lump & near[window]).any() and length < _CASE_LENGTH_IN and width < 3.2:
            case[window] |= lump
    return masks.grown(case, 0.3)


def _is_an_arm(part: Picture, picture: Picture, beyond: Picture) -> bool:
    """Whether it goes on over the table's edge, and is longer than a piece or has a hand."""
    if not beyond.any():
        return False
    at_the_edge = part & masks.grown(beyond, 0.5)
    if masks.area(at_the_edge) < 0.5 * _ARM_WIDTHS_IN[0]:
        return False
    further = (masks.depth(beyond) > 0.6) & masks.grown(at_the_edge, 1)
    if not further.any():
        return False
    inner, outer = (np.median(picture[where], 0) for where in (at_the_edge, further))
    if np.abs(np.log((inner + 10) / (outer + 10))).max() > 0.2:
        return False
    is_long = masks.depth(~beyond)[part].max() > _LONGEST_OVERHANGING_PIECE_IN
    is_slim = 2 * masks.depth(part).max() < _ARM_WIDTHS_IN[1]
    return bool(is_long and is_slim) or masks.area(part & _skin(picture)) > _HAND_SQ_IN


def _skin(picture: Picture) -> Picture:
    """Pink to brown, and smoother than thatch or tiles."""
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    grain = cv2.blur(cv2.absdiff(value, cv2.blur(value, (5, 5))).astype(np.float32), (9, 9))
    return np.asarray(
        ((hue < 20) | (hue > 172)) & (saturation > 35) & (saturation < 175) & (grain < 0.02 * value)
    )
