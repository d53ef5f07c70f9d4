"""Rendered frames only: no real projector was tried."""

from dataclasses import replace
from functools import cache
from itertools import count

import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError
from calibration.fit import from_cards
from vision.aligning import Aligner
from vision.simulated import Mount, SimulatedCamera, SimulatedProjector

TABLE = 48, 48


@cache
def calibration():
    return from_cards(SimulatedCamera().frame_at(0).picture)


def align(projector, spoil=lambda picture, aligner: picture):
    """The alignment, and the seconds that it took."""
    camera, aligner, shown = SimulatedCamera(projector=projector), Aligner(), None
    steps = count()
    while True:
        if aligner.pattern != shown:
            shown = aligner.pattern
            projector.show(shown.picture)
        frame = camera.frame_at(next(steps) / 2)
        if alignment := aligner.take(replace(frame, picture=spoil(frame.picture, aligner)), calibration()):
            return alignment, frame.time_s


def any_projector(seed):
    chance = np.random.default_rng(seed)
    aim, bearing, height = chance.uniform(14, 34, 2), chance.uniform(0, 2 * np.pi), chance.uniform(50, 85)
    aside = chance.uniform(0, 0.9) * height * np.array([np.sin(bearing), np.cos(bearing)])
    mount = Mount(
        (*aim + aside, height), tuple(aim), chance.uniform(0.8, 2), chance.uniform(0, 360), seed % 2 == 1
    )
    return SimulatedProjector(
        mount, lag_s=2, black_level=chance.uniform(0, 0.12), banding=chance.uniform(0, 0.25)
    )


def rough_camera(seed):
    """Out of focus, compressed, and with an exposure that swings with the light."""

    def spoil(picture, _):
        exposed = cv2.convertScaleAbs(picture, alpha=60 / picture[::8, ::8].mean())
        _, jpeg = cv2.imencode(
            ".jpg", cv2.GaussianBlur(exposed, (0, 0), 0.6 + seed % 3 / 2), (cv2.IMWRITE_JPEG_QUALITY, 60)
        )
        return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)

    return spoil


def worst_miss_in(alignment, truth):
    """Over the whole lit part, out to its corners."""
    lit = truth.lit_part(TABLE)
    spots = np.vstack([lit, np.random.default_rng(0).dirichlet(np.full(len(lit), 0.3), 200) @ lit])
    return np.linalg.norm(truth.to_inches(alignment.to_page(spots, TABLE), TABLE) - spots, axis=1).max()


@pytest.mark.parametrize("seed", range(2))
def test_it_aligns_to_a_quarter_inch_in_twenty_seconds_however_it_is_hung(seed):
    projector = any_projector(seed)
    alignment, seconds = align(projector, rough_camera(seed))
    assert worst_miss_in(alignment, projector.alignment) < 0.25
    assert seconds < 20


@pytest.mark.parametrize(
    ("mount", "reason"),
    [
        (Mount(at=(200, 24, 60), aim=(200, 24)), "saw no light"),
        (Mount(at=(26, 14, 40), aim=(26, 16), throw_ratio=2.5), "lights too little"),
    ],
)
def test_a_badly_aimed_projector_is_told_why(mount, reason):
    with pytest.raises(CalibrationError, match=reason):
        align(SimulatedProjector(mount))


def test_patterns_too_blurred_to_read_are_not_taken_for_darkness():
    with pytest.raises(CalibrationError, match="focus it"):
        align(SimulatedProjector(), lambda picture, _: cv2.blur(picture, (45, 45)))


def test_a_projector_that_is_knocked_meanwhile_is_refused():
    projector = SimulatedProjector()

    def knock(picture, aligner):
        if aligner.pattern.serial == 2:
            projector.mount = Mount(aim=(25, 22))
        return picture

    with pytest.raises(CalibrationError, match="disagree"):
        align(projector, knock)


def test_a_camera_that_is_knocked_meanwhile_is_refused():
    frames = count()
    with pytest.raises(CalibrationError, match="camera moved"):
        align(SimulatedProjector(), lambda picture, _: np.roll(picture, 12 * (next(frames) > 2), axis=1))
