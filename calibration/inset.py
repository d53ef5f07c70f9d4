"""Cards that lie in from the table's edges.

They fit as well as flush ones do, and stretch every inch. Two things give them away: they look too large,
and the table's edges show beyond them. A print that came out too large looks the same where no edges show,
so then only a ruler can tell.
"""

import math

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import CARD_MM, PATTERN_MM, Card
from calibration.edges import STRETCH_SAMPLES, steepness_across
from calibration.errors import CalibrationError
from calibration.model import Calibration, table_corners

Scales = tuple[float, float]
"""How wide and how deep the kit looks, against its true size."""

FLUSH_IN = 0.3
"""A card that is nearer to the edge counts as flush with it."""
LARGEST_PRINT = 1.02
_SMALLEST_PRINT = 0.93
_SURELY_FLUSH = 1.01
"""Cards that look no larger than this are not worth a search for the edges."""
_NEAR_A_CORNER = 0.25
"""A share of the table's shorter side."""
_STEP_IN = 0.05
_OFFSETS_IN = np.arange(-0.5, 4.5, _STEP_IN)
"""Outward from where the cards put an edge."""
_STRETCHES = 32
_MOST_SLANT = 8
"""Steps from an edge's middle to its end, as no two cards lie equally far in."""
_LEAST_SHOWN = 0.7
"""The share of an edge's stretches that must show. Scenery and hands hide some."""
_EDGE_STEPS = 5
"""How wide an edge is, with its blur."""
_FEWEST_EDGES = 2


def card_scales(cards: list[Card], calibration: Calibration, card_mm: float = CARD_MM) -> Scales | None:
    """How large the cards in the table's corners look, if they are printed so wide.

    Spares, and other tags like ours, do not count.
    """
    outlines = [calibration.to_inches(card.outline) for card in cards]
    on_table = [each for each in outlines if ((each.mean(0) > 0) & (each.mean(0) < calibration.table)).all()]
    sides = []
    for corner in table_corners(*calibration.table):
        distances = [math.dist(outline.mean(0), corner) for outline in on_table]
        if min(distances, default=math.inf) < _NEAR_A_CORNER * min(calibration.table):
            # A square's spread along any line is half its side, however it is turned.
            sides.append(2 * on_table[np.argmin(distances)].std(axis=0) * MM_PER_INCH / PATTERN_MM)
    if not sides:
        return None
    wide, deep = (np.median(sides, axis=0) * CARD_MM / card_mm).tolist()
    return wide, deep


def out_to_the_edges(frame: Picture, by_cards: Calibration, cards: list[Card], card_mm: float) -> Calibration:
    """The cards' calibration, widened to the table's edges if the cards lie in from those.

    Raises `CalibrationError` if they seem to, and no edges bear it out.
    """
    scales = card_scales(cards, by_cards, card_mm)
    if scales is None or max(scales) <= _SURELY_FLUSH:
        return by_cards
    margins = edge_margins(frame, by_cards)
    if margins is not None:
        if margins.max() < FLUSH_IN:
            return by_cards
        widened = by_cards.with_corners(by_cards.to_pixels(_corners_beyond(by_cards, margins)))
        then = card_scales(cards, widened, card_mm) or scales
        if min(then) > _SMALLEST_PRINT and max(then) < min(LARGEST_PRINT, max(scales)):
            return widened
    if max(scales) <= LARGEST_PRINT:
        return by_cards
    between = np.divide(by_cards.table, scales)
    raise CalibrationError(
        "The cards seem to lie about {inches}\" in from the table's edges, or to be printed too large;"
        " measure one. If it is {mm} mm wide, push each flush into its corner, or give the table's size as"
        ' they mark it out, about {width}" x {depth}". If not, give its width under "Cards printed too'
        ' large?" in the Table step, or with --card-mm.',
        mm=f"{card_mm:g}",
        inches=f"{(by_cards.table - between).max() / 2:.1f}",
        width=f"{round(2 * between[0]) / 2:g}",
        depth=f"{round(2 * between[1]) / 2:g}",
    )


def edge_margins(frame: Picture, calibration: Calibration) -> Points | None:
    """How many inches beyond each side its edge shows, at either end, anticlockwise from the south side.

    A side that shows none is taken to be like the others. None if too few show.
    """
    corners = table_corners(*calibration.table)
    sides = zip(corners, np.roll(corners, -1, axis=0), strict=True)
    found = [_nearest_edge(_steepness(frame, calibration, start, end)) for start, end in sides]
    shown = [ends for ends in found if ends]
    if len(shown) < _FEWEST_EDGES:
        return None
    return np.array([ends or (np.median(shown),) * 2 for ends in found])


def _corners_beyond(calibration: Calibration, margins: Points) -> Points:
    south, east, north, west = margins
    shifts = [(-west[1], -south[0]), (east[0], -south[1]), (east[1], north[0]), (-west[0], north[1])]
    return np.asarray(table_corners(*calibration.table) + shifts)


def _steepness(frame: Picture, calibration: Calibration, start: Points, end: Points) -> Points:
    """How fast the colour changes across a side, by stretch and offset. Over 1 it stands out."""
    along = end - start
    outward = np.array([along[1], -along[0]]) / np.linalg.norm(along)
    line = start + np.linspace(0, 1, _STRETCHES * STRETCH_SAMPLES)[:, None] * along
    pixels = calibration.to_pixels(line[:, None] + _OFFSETS_IN[:, None] * outward).astype(np.float32)
    strip = cv2.remap(frame, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return steepness_across(cv2.blur(strip, (3, 1)), _STRETCHES)


def _nearest_edge(steepness: Points) -> tuple[float, float] | None:
    """The offsets of the innermost straight edge's ends. One farther out is a rim's, or the furniture's."""
    slants, middles = np.arange(-_MOST_SLANT, _MOST_SLANT + 1), np.arange(len(_OFFSETS_IN))
    lines = middles[:, None, None] + np.rint(slants[:, None] * np.linspace(-1, 1, _STRETCHES)).astype(int)
    met = steepness[np.arange(_STRETCHES), lines.clip(0, middles[-1])]
    shows = ((met > 1).mean(2) >= _LEAST_SHOWN).any(1)
    if not shows.any():
        return None
    first = int(shows.argmax())
    scores = (met / (1 + met)).mean(2)[first : first + _EDGE_STEPS]
    middle, slant = np.unravel_index(scores.argmax(), scores.shape)
    offset, lean = float(_OFFSETS_IN[first + middle]), float(slants[slant] * _STEP_IN)
    return offset - lean, offset + lean
