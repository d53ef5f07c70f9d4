"""From a stand at the side, a base's top and its figure lean over the far part of the collar."""

import cv2
import numpy as np
import pytest

from calibration.top_view import TopView
from tests.scoring import sample, truth
from vision.detection.band import rings_that_show
from vision.detection.collars import PX_PER_MM, RADII, Reads
from vision.detection.detector import Detector
from vision.kit.codes import MARKERS

INDEX_OF = {marker.id: index for index, marker in enumerate(MARKERS)}
RIM, SAND, COAT = (30, 30, 30), (70, 110, 130), (40, 60, 90)


def standard_view():
    """The standard sample's top view, and its markers as they truly lie."""
    picture, calibration = sample("standard")
    top_view, models = TopView(calibration), truth("standard")["models"]
    return top_view.straighten(picture), Reads(
        np.array([INDEX_OF[model["id"]] for model in models]),
        top_view.to_pixels(np.array([(model["x"], model["y"]) for model in models])),
        np.radians([model["facing"] for model in models]),
    )


def paint(view, places, width_mm, lean_mm, colour):
    """A disc at each place, drawn out to the north."""
    for x, y in places.round().astype(int).tolist():
        top = x, y - round(lean_mm * PX_PER_MM)
        cv2.line(view, (x, y), top, colour, round(width_mm * PX_PER_MM))


@pytest.mark.parametrize(("base_mm", "figure_mm"), [(32, 24), (20, 30)])
def test_collars_are_read_round_leaning_figures(base_mm, figure_mm):
    view, true = standard_view()
    is_clear = np.array([model["visible"] > 0.7 for model in truth("standard")["models"]])
    paint(view, true.places, base_mm, 4, RIM)
    paint(view, true.places, base_mm - 4, 4, SAND)
    paint(view, true.places[is_clear], figure_mm, 20, COAT)
    reads = Detector().read(cv2.GaussianBlur(view, (0, 0), 1.5))
    nearest = np.linalg.norm(reads.places[:, None] - true.places, axis=2).argmin(1)
    assert reads.markers.tolist() == true.markers[nearest].tolist()
    assert np.isin(true.markers[is_clear], reads.markers).mean() >= 0.9


@pytest.mark.parametrize("print_scale", [0.9, 1])
def test_the_rings_move_out_between_a_wide_base_and_the_papers_rim(print_scale):
    view, true = standard_view()
    view = cv2.resize(view, None, fx=print_scale, fy=print_scale)
    true = Reads(true.markers, (true.places + 0.5) * print_scale - 0.5, true.turns)
    assert rings_that_show(view, true).tolist() == RADII.tolist()
    paint(view, true.places, 32, 0, RIM)
    radii_mm = rings_that_show(view, true) / PX_PER_MM
    assert 16 < radii_mm.min() <= radii_mm.max() < 22 * print_scale
