"""An expectation helps to read a buried marker, and never makes one up."""

import numpy as np
import pytest

from calibration.top_view import PX_PER_INCH, TopView
from tests.scoring import PICTURES, sample, truth
from vision.detection.collars import NO_READS, Reads
from vision.detection.detector import Detector
from vision.detection.search import Search
from vision.kit.codes import MARKERS

INDEX_OF = {marker.id: index for index, marker in enumerate(MARKERS)}


@pytest.fixture(scope="module")
def unread():
    """For each sample: its view, what is read unaided, and the other models as a game would expect them."""
    scenes = []
    for name in PICTURES:
        picture, calibration = sample(name)
        top_view, detector = TopView(calibration), Detector()
        view = top_view.straighten(picture)
        reads = detector.read(view)
        rest = [m for m in truth(name)["models"] if INDEX_OF[m["id"]] not in reads.markers and not m["down"]]
        places = top_view.to_pixels(np.array([(m["x"] + 0.1, m["y"] - 0.1) for m in rest]).reshape(-1, 2))
        markers = np.array([INDEX_OF[m["id"]] for m in rest], int)
        scenes.append(
            (detector, view, reads, Reads(markers, places, np.radians([m["facing"] + 10 for m in rest])))
        )
    return scenes


def test_some_buried_markers_are_read_once_they_are_expected(unread):
    gained = 0
    for detector, view, reads, buried in unread:
        more = set(detector.read(view, expected=buried).markers) - set(reads.markers)
        assert more <= set(buried.markers)
        gained += len(more)
    assert gained > 0


def test_a_marker_that_is_expected_where_another_lies_is_not_read(unread):
    for detector, view, reads, buried in unread:
        absent = np.setdiff1d(range(len(MARKERS)), np.hstack([reads.markers, buried.markers]))
        for turn in range(3):
            decoys = Reads(np.resize(np.roll(absent, 7 * turn), len(buried)), buried.places, buried.turns)
            assert set(detector.read(view, expected=decoys).markers) == set(reads.markers)


def test_no_marker_counts_as_plain_while_another_code_fits_it_nearly_as_well(unread, monkeypatch):
    detector, view, reads, _ = unread[0]
    shortlist = Search._shortlist

    def with_a_close_rival(*arguments):
        best, scores = shortlist(*arguments)
        return best, scores[:, :1] - [0, 1]

    assert len(Search.begin(view, detector._lesson.palette, NO_READS).found) > len(reads) / 2
    monkeypatch.setattr(Search, "_shortlist", with_a_close_rival)
    assert len(Search.begin(view, detector._lesson.palette, NO_READS).found) == 0


def test_a_buried_marker_that_was_put_down_an_inch_from_its_ghost_is_read_where_it_lies(unread):
    gained = 0
    for detector, view, reads, buried in unread:
        ghosts = Reads(buried.markers, buried.places + np.array([0.8, -0.6]) * PX_PER_INCH, buried.turns)
        found = detector.read(view, expected=ghosts)
        more = found[~np.isin(found.markers, reads.markers)]
        for marker, place in zip(more.markers, more.places, strict=True):
            assert np.linalg.norm(buried.places[buried.markers == marker] - place) < 0.3 * PX_PER_INCH
        gained += len(more)
    assert gained > 0
