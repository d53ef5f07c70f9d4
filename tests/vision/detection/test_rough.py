"""Pictures as a tired printer, a cheap camera or a wrong setting leaves them."""

import cv2
import numpy as np
import pytest

from calibration.top_view import TopView
from tests.scoring import pale, sample, score, sightings_in, truth
from vision.detection.collars import MARKER_PX, NO_READS, Reads
from vision.detection.detector import Detector
from vision.kit.codes import MARKERS

INDEX_OF = {marker.id: index for index, marker in enumerate(MARKERS)}


def smeared(picture):
    """A soft lens, and noise reduction that runs the colours together."""
    light, *hues = cv2.split(cv2.cvtColor(cv2.GaussianBlur(picture, (0, 0), 1.2), cv2.COLOR_BGR2YCrCb))
    return cv2.cvtColor(
        cv2.merge([light, *(cv2.GaussianBlur(hue, (0, 0), 2) for hue in hues)]), cv2.COLOR_YCrCb2BGR
    )


def view_of(picture, name="standard"):
    return TopView(sample(name)[1]).straighten(picture)


def in_threes(seed):
    """A view of models base to base, each middle marker under the other two, and each marker's place."""
    chance, top = np.random.default_rng(seed), TopView(sample("standard")[1])
    source, view = view_of(sample("standard")[0]), view_of(sample("empty")[0], "empty")
    models = [model for model in truth("standard")["models"] if model["visible"] > 0.8 and not model["down"]]
    chance.shuffle(models)
    three, rank = np.divmod(np.arange(len(models)), 3)
    places = np.column_stack([150 + 150 * (three % 7), 200 + 200 * (three // 7) + 23 * rank])
    places, turns = places + chance.uniform(-3, 3, places.shape), chance.uniform(0, 360, len(models))
    for radius in MARKER_PX / 2, MARKER_PX / 4:  # the paper, and then the figures
        for n in np.argsort(rank != 1, kind="stable"):
            at = top.to_pixels(np.array([models[n]["x"], models[n]["y"]]))
            move = cv2.getRotationMatrix2D(at.tolist(), turns[n], 1)
            reach = round(radius)
            left, up = places[n].round().astype(int) - reach
            move[:, 2] += places[n] - at - (left, up)
            patch = view[up : up + 2 * reach + 1, left : left + 2 * reach + 1]
            disc = cv2.circle(np.zeros(patch.shape[:2], np.uint8), (reach, reach), reach, 1, cv2.FILLED) > 0
            patch[disc] = cv2.warpAffine(source, move, patch.shape[1::-1])[disc]
    return view, {model["id"]: place for model, place in zip(models, places, strict=True)}


@pytest.mark.parametrize(
    ("spoil", "least"),
    [
        (pale, 0.97),
        (lambda name: smeared(pale(name)), 0.85),
        (lambda name: sample(name)[0][..., ::-1].copy(), 0.97),
    ],
    ids=["pale", "pale and smeared", "red and blue swapped"],
)
@pytest.mark.parametrize("name", ["standard", "crowded"])
def test_a_rough_picture_is_read_and_never_misread(name, spoil, least):
    sightings = sightings_in(spoil(name), sample(name)[1])
    assert sightings
    result = score(sightings, truth(name)["models"])
    assert result.clear >= least
    assert result.wrong == 0


@pytest.mark.parametrize(
    "spoil",
    [np.copy, smeared, lambda picture: picture[..., ::-1].copy()],
    ids=["crisp", "smeared", "red and blue swapped"],
)
def test_nothing_is_read_in_a_mirror_even_with_the_inks_known(spoil):
    view, detector = view_of(spoil(sample("standard")[0])), Detector()
    detector.read(view)
    assert (len(detector.read(cv2.flip(view, 1))), detector.is_mirrored) == (0, True)
    assert (len(detector.read(view, quick=True)) > 50, detector.is_mirrored) == (True, False)


def test_an_empty_table_is_not_taken_for_a_mirrored_one():
    detector = Detector()
    detector.read(view_of(sample("empty")[0], "empty"))
    assert (detector.looked_hard, detector.is_mirrored) == (True, False)


def test_expected_places_lead_a_quick_look_to_a_pale_print_but_lend_it_no_names():
    view, models = view_of(pale("crowded", 0.15), "crowded"), truth("crowded")["models"]
    markers = np.array([INDEX_OF[model["id"]] for model in models])
    places = TopView(sample("crowded")[1]).to_pixels(np.array([(m["x"], m["y"]) for m in models]))
    misnamed = Reads(np.roll(markers, 1), places, np.radians([model["facing"] for model in models]))
    assert len(Detector().read(view, quick=True)) < 10
    reads = Detector().read(view, expected=misnamed, quick=True)
    assert len(reads) > 45
    nearest = np.linalg.norm(reads.places[:, None] - places, axis=2).argmin(1)
    assert reads.markers.tolist() == markers[nearest].tolist()


@pytest.mark.parametrize("seed", [12, 18, 22, 27])
def test_a_buried_marker_takes_no_name_from_its_neighbours_edges(seed):
    view, places = in_threes(seed)
    reads = Detector().read(view)
    truths = [places.get(MARKERS[index].id, 0) for index in reads.markers]
    assert len(reads) > 35
    assert all(
        np.linalg.norm(at - true) < MARKER_PX / 4 for at, true in zip(reads.places, truths, strict=True)
    )


def test_a_blurred_picture_whose_first_look_finds_a_few_markers_needs_no_hard_look(monkeypatch):
    monkeypatch.setattr("vision.detection.detector.hard_look", lambda *_: pytest.fail("It looked hard."))
    assert len(Detector().read(view_of(sample("720p")[0], "720p"))) >= 60


@pytest.mark.parametrize("left", [0, 1, 2])
def test_the_last_markers_of_the_kit_are_read_when_all_others_are_elsewhere(left):
    view, detector = view_of(sample("standard")[0]), Detector()
    sought = np.sort(detector.read(view).markers)[:left]
    reads = detector.read_part(view, NO_READS, np.setdiff1d(np.arange(len(MARKERS)), sought))
    assert sorted(reads.markers) == sought.tolist()
