"""Takes out of what hides the mat all that is no terrain: cards, models, tape measures and arms."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.cards import clear_cards
from calibration.top_view import MARGIN_IN, PX_PER_INCH
from vision.terrain import masks
from vision.terrain.look import Look
from vision.terrain.models import COLLAR_RADIUS_IN, models_in

_CARD_TO_PATTERN = 1.65
"""A card's paper, and a little more, against its black square."""
_MATS_EDGE_PX = 3
"""The mat's own edge is never quite where it was."""
_WIDEST_BITE_IN = 3.5
"""Where a model stands on a piece, the gap that it leaves is closed by a disc this wide."""
_LEAST_HALF_SQ_IN = 2.5
"""Smaller things on both sides of a model are scatter, and not the halves of one piece."""
_WIDEST_CUT_WALL_IN = 1.5
_BLADE_WIDTHS_IN = 0.35, 1.3
_SHORTEST_BLADE_IN, _LONGEST_WALL_IN = 2, 13
_EVEN_PAINT = 0.8
"""A blade's darker quarter is this bright against its lighter one. Stones and planks differ more."""
_CASE_IS_WIDER_BY_IN = 0.3
_LARGEST_CASE_IN = 3.2, 4.8
_ARM_WIDTHS_IN = 1.2, 7
_LONGEST_OVERHANGING_PIECE_IN = 9
_HAND_SQ_IN = 3
_SAME_COLOUR = 0.25
"""The most that the logarithm of a colour changes from one part of a thing to the next."""


def without_clutter(hidden: Picture, look: Look, bare: Picture) -> Picture:
    """What is left of the mask `hidden` for terrain. `bare` lies under the look, pixel for pixel."""
    hidden = hidden & ~_unknown(look.picture) & ~_unknown(bare)
    on_the_table = np.zeros_like(hidden)
    margin = MARGIN_IN * PX_PER_INCH + _MATS_EDGE_PX
    width, depth = (round((side + 2 * MARGIN_IN) * PX_PER_INCH) for side in look.top_view.calibration.table)
    on_the_table[margin : depth - margin, margin : width - margin] = True
    hidden &= on_the_table
    left = np.zeros_like(hidden)
    models = models_in(look, hidden)
    for window, part in masks.parts(hidden, 1, room=MARGIN_IN + 0.2):
        if not _is_an_arm(part, look.picture[window], ~on_the_table[window]):
            rest = masks.opened(part & ~models[window], 0.3)
            rest &= ~_tape_measure(rest, look.picture[window])
            left[window] |= _made_whole(rest, part & models[window], look.picture[window])
    return left


def _made_whole(rest: Picture, bitten: Picture, picture: Picture) -> Picture:
    """The pieces in `rest`, with what models have `bitten` out of them put back."""
    # A row of models may cut a hill in two, but a model between a house and a pond does not join them.
    groups: list[tuple[Picture, Picture]] = []
    for window, piece in masks.parts(rest, _LEAST_HALF_SQ_IN):
        colour = np.median(picture[window][piece], 0)
        group = next((mask for other, mask in groups if _are_alike(colour, other)), None)
        if group is None:
            groups.append((colour, group := np.zeros_like(rest)))
        group[window] |= piece
    whole = np.zeros_like(rest)
    for _, group in groups:
        whole |= group | (bitten & masks.closed(group, _WIDEST_BITE_IN)) if bitten.any() else group
    return whole | rest | (bitten & _span_of_a_wall(rest))


def _span_of_a_wall(rest: Picture) -> Picture:
    """From end to end of the long parts of `rest`, if they lie in one line."""
    lengths = np.zeros_like(rest)
    for window, piece in masks.parts(rest, 0.5):
        width, length = masks.width_and_length(piece)
        lengths[window] |= piece & (length > 3 * width)
    if lengths.any() and masks.width_and_length(hull := masks.hull(lengths))[0] < _WIDEST_CUT_WALL_IN:
        return hull
    return np.zeros_like(rest)


def _are_alike(colour: Picture, other: Picture) -> bool:
    return bool(np.abs(np.log((colour + 10) / (other + 10))).max() < _SAME_COLOUR)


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


def _tape_measure(part: Picture, picture: Picture) -> Picture:
    """An evenly yellow blade that runs out of a case, or is longer than any wall, with that case."""
    hue, saturation, value = cv2.split(cv2.cvtColor(cv2.medianBlur(picture, 5), cv2.COLOR_BGR2HSV))
    yellow = (hue > 20) & (hue < 36) & (saturation > 130) & (value > 70)
    tape = np.zeros_like(part)
    for window, strip in masks.parts(masks.closed(part & yellow, 0.3), 1):
        blade = np.zeros_like(part)
        blade[window] = masks.opened(strip, _BLADE_WIDTHS_IN[0])
        if not blade.any():
            continue
        lumps = masks.opened(part, masks.usual_width(blade) + _CASE_IS_WIDER_BY_IN)
        blade &= ~masks.grown(lumps, 0.2)
        if not _is_a_blade(blade, value):
            continue
        case = _case_at(blade, lumps)
        if case.any() or masks.width_and_length(blade)[1] > _LONGEST_WALL_IN:
            tape |= masks.grown(blade | case, 0.3)
    return tape


def _is_a_blade(strip: Picture, brightness: Picture) -> bool:
    if not strip.any():
        return False
    width, length = masks.width_and_length(strip)
    low, high = np.percentile(brightness[strip], [25, 75])
    return bool(width < _BLADE_WIDTHS_IN[1] and length > _SHORTEST_BLADE_IN and low > _EVEN_PAINT * high)


def _case_at(blade: Picture, lumps: Picture) -> Picture:
    case, near = np.zeros_like(lumps), masks.grown(blade, COLLAR_RADIUS_IN * 1.5)  # a model may part them
    for window, lump in masks.parts(lumps, 0.8):
        if (lump & near[window]).any() and np.less(masks.width_and_length(lump), _LARGEST_CASE_IN).all():
            case[window] |= lump
    return case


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
    if not _are_alike(inner, outer):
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
