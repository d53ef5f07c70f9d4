"""Finds the uncut sheets among some markers, by their lying as they were printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from calibration.arrays import MM_PER_INCH, Points
from vision.detection.collars import Indices, angle_between
from vision.kit.codes import HEROES, MARKERS, USUAL_HEROES, MarkerId
from vision.kit.pages import COLUMNS, MARKER_PITCH, PER_PAGE
from vision.rehearsal.places import Places, as_places
from vision.tracking.observation import Sighting

PITCH_IN = MARKER_PITCH / MM_PER_INCH
CELLS = np.array([complex(cell % COLUMNS, -(cell // COLUMNS)) for cell in range(PER_PAGE)]) * PITCH_IN
"""The middle of each marker on a page, in inches from the first."""
_NEIGHBOURS_IN = 2.9 * PITCH_IN
"""Two cells each way, so that an unread row does not part a sheet."""
_SAME_TURN_RAD = np.radians(15)
_WORST_STRAY = 0.25
"""A share of the step from one marker to the other. It allows for a plane that is only roughly known."""
_FEWEST_IN_PLAY, _WORST_STRAY_IN_PLAY_IN = COLUMNS + 1, 1.2 / MM_PER_INCH
"""Models may well stand in a row in their order, but not in two rows, and not as exactly as a print."""
_ON_THE_PAPER_IN = 0.9 * PITCH_IN
"""From a marker of the sheet. The gap between four of them may be misread as another."""
_NUMBERS = {marker.id: number for number, marker in enumerate(MARKERS)}


@dataclass(frozen=True, eq=False)
class MarkerSheet:
    members: Indices
    """Which of the markers that were given lie on it."""
    cells: Indices
    """Where each member is printed."""
    places: Places
    """Where every cell lies, whether it holds a marker or not."""


def marker_sheets(markers: Indices, inches: Points, turns: Points) -> list[MarkerSheet]:
    """The sheets with two markers or more. `markers` index `MARKERS`, and `turns` run clockwise."""
    places = as_places(inches)
    are_near = np.abs(places[:, None] - places) < _NEIGHBOURS_IN
    one, other = np.nonzero(np.triu(are_near & (angle_between(turns[:, None], turns) < _SAME_TURN_RAD), 1))
    steps = (places[other] - places[one]) * np.exp(1j * turns[one])

    def as_printed(heroes: int) -> Indices:
        """The pairs of neighbours that lie as they do in a kit with so many heroes."""
        pages, cells = _pages_and_cells(markers, heroes)
        printed = CELLS[cells[other]] - CELLS[cells[one]]
        fits = np.abs(steps - printed) < _WORST_STRAY * np.abs(printed).clip(max=1.5 * PITCH_IN)
        return np.flatnonzero(fits & (pages[one] == pages[other]))

    heroes = max(range(len(HEROES) + 1), key=lambda count: (len(as_printed(count)), count == USUAL_HEROES))
    pairs, (_, cells) = as_printed(heroes), _pages_and_cells(markers, heroes)
    if not len(pairs):
        return []
    links = coo_array((np.ones(len(pairs)), (one[pairs], other[pairs])), (len(markers),) * 2)
    count, labels = connected_components(links, directed=False)
    groups = [np.flatnonzero(labels == label) for label in range(count)]
    return [_sheet(group, cells[group], places[group]) for group in groups if len(group) > 1]


@lru_cache(2)
def still_uncut(sightings: Sequence[Sighting]) -> frozenset[MarkerId]:
    """The markers that lie on a sheet, and so under no model."""
    poses = np.array([(each.x, each.y, np.radians(each.facing)) for each in sightings]).reshape(-1, 3)
    markers, places = np.array([_NUMBERS[each.marker] for each in sightings], int), as_places(poses[:, :2])
    on_paper = np.zeros(len(sightings), bool)
    for sheet in marker_sheets(markers, poses[:, :2], poses[:, 2]):
        printed = sheet.places[sheet.cells]
        stray = np.median(np.abs(printed - places[sheet.members]))
        if len(printed) >= _FEWEST_IN_PLAY and stray < _WORST_STRAY_IN_PLAY_IN:
            on_paper |= np.abs(places[:, None] - printed).min(1) < _ON_THE_PAPER_IN
    return frozenset(each.marker for each in compress(sightings, on_paper))


def _pages_and_cells(markers: Indices, heroes: int) -> tuple[Indices, Indices]:
    return np.divmod(np.where(markers < len(HEROES), markers, markers - len(HEROES) + heroes), PER_PAGE)


def _sheet(members: Indices, cells: Indices, places: Places) -> MarkerSheet:
    """The grid, shifted, turned and scaled onto these places."""
    # Not polyfit, which divides by the cells' sum of squares: for complex numbers that may be zero.
    fit = np.linalg.lstsq(np.vander(CELLS[cells], 2), places, rcond=None)[0]
    return MarkerSheet(members, cells, np.polyval(fit, CELLS))
