"""What is wrong with a camera's picture, and what to do about it."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.errors import TranslatableError
from calibration.model import Calibration, size_of, table_corners
from calibration.top_view import MARGIN_IN, PX_PER_INCH, top_view
from vision.detection.collars import MARKER_PX, Reads
from vision.detection.detector import Detector
from vision.kit.codes import MARKER_MM, MARKERS

FEWEST_PIXELS = 21
"""Across a marker. A 720p camera that just holds a 48" table gives 24."""
_DARK, _BLEACHED = 55, 250
_MOST_GLARE = 0.01
_LEAST_SHARPNESS = 1.35
_WRONG_SCALES = 0.65, 0.8, 1.25


class Finding(TranslatableError):
    """Something to put right. It is told, not raised."""


def check_up(frame: Picture, calibration: Calibration, *, printed_kit: bool = True) -> list[Finding]:
    view = top_view(calibration).straighten(frame)
    margin = MARGIN_IN * PX_PER_INCH
    findings = [*_framing(calibration), *_light(view[margin:-margin, margin:-margin])]
    return findings + list(_paper(view)) if printed_kit else findings


def why_unread(
    frame: Picture, calibration: Calibration, at: tuple[float, float], neighbours: Points
) -> Finding:
    """The likeliest reason why no marker is read at this spot. `neighbours` are the other models' places."""
    spot = np.array([at])
    if not _in_picture(calibration, spot).all():
        return Finding("Its place is outside the camera's picture; aim the camera at the whole table.")
    size = max(3, round(_marker_pixels(calibration, spot)))
    patch = cv2.getRectSubPix(frame, (size, size), calibration.to_pixels(spot)[0].tolist())
    if (np.linalg.norm(neighbours - spot, axis=1) < 0.85 * MARKER_MM / MM_PER_INCH).any():
        return Finding("A neighbour's marker covers it; that does no harm while it stays put.")
    if _glare(patch) > 0.15:
        return Finding("Glare bleaches its marker; shade the lamp or window that shines there.")
    if _brightness(patch) < _DARK:
        return Finding("Its marker lies in deep shadow; put more light there.")
    return Finding("Its marker is hidden, tipped or gone; check that it lies flat and in the camera's sight.")


def is_dark(frame: Picture, calibration: Calibration | None) -> bool:
    """Whether the table is, or else the whole picture. It is quick enough to ask of every frame."""
    if calibration:
        corners = np.array(calibration.corners).clip(0, np.subtract(size_of(frame), 1)).astype(int)
        (left, top), (right, bottom) = corners.min(0), corners.max(0) + 1
        frame = frame[top:bottom, left:right]
    return _brightness(frame[::8, ::8]) < _DARK


def is_whole_in_view(calibration: Calibration) -> bool:
    """But for half an inch at the corners."""
    corners = table_corners(calibration.width, calibration.depth)
    return bool(_in_picture(calibration, corners + np.sign(corners.mean(0) - corners) / 2).all())


def is_blurred(view: Picture) -> bool:
    """By how much the strongest edges lose to more blur: about 2 if sharp, and 1 if hopeless.

    The worst direction counts, since a shaken hand smears only one.
    """
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32)
    strengths = []
    for sigma in 0.7, 2.5:
        soft = cv2.GaussianBlur(grey, (0, 0), sigma)
        across, down = cv2.Sobel(soft, -1, 1, 0)[::2, ::2], cv2.Sobel(soft, -1, 0, 1)[::2, ::2]
        slopes = np.abs([across, down, across + down, across - down]).reshape(4, -1)
        strengths.append(np.percentile(slopes, 99.5, axis=1))
    return bool((strengths[0] / strengths[1].clip(min=1e-6)).min() < _LEAST_SHARPNESS)


def _framing(calibration: Calibration) -> Iterator[Finding]:
    corners = table_corners(calibration.width, calibration.depth)
    if not is_whole_in_view(calibration):
        yield Finding("Part of the table is out of view; raise the camera, or aim it at the middle.")
    if (pixels := _marker_pixels(calibration, corners.mean(0, keepdims=True))) < FEWEST_PIXELS:
        yield Finding(
            "A marker is only {pixels} pixels across, and needs {least}; bring the camera closer until the"
            " table fills the picture, or use a sharper one.",
            pixels=int(pixels),
            least=FEWEST_PIXELS,
        )


def _light(table: Picture) -> Iterator[Finding]:
    if _brightness(table) < _DARK:
        yield Finding("The table is too dark; put a lamp beside it.")
    elif is_blurred(table):
        yield Finding("The picture is out of focus; focus the camera on the table, and wipe its lens.")
    if _glare(table) > _MOST_GLARE:
        yield Finding("Glare bleaches part of the table; draw the curtain, or move the lamp to one side.")


def _paper(view: Picture) -> Iterator[Finding]:
    """A picture that reads far better once it is mirrored or scaled gives its own fault away."""
    detector = Detector()
    reads = detector.read(view)
    far_better = max(3, 1.5 * len(reads))
    if len(Detector().read(cv2.flip(view, 1))) >= far_better:
        yield Finding("The picture is mirrored; switch mirroring off in the camera's settings.")
        return
    counts = {
        scale: len(Detector().read(cv2.resize(view, None, fx=1 / scale, fy=1 / scale)))
        for scale in _WRONG_SCALES
    }
    if max(counts.values()) >= far_better:
        yield Finding(
            "The markers look about {size}% of their size; print at 100%, and check the table's size.",
            size=round(100 * max(counts, key=counts.__getitem__)),
        )
    elif twins := _twins(detector, view, reads):
        yield Finding(
            "There is more than one marker {names} on the table; give each model its own.",
            names=", ".join(twins),
        )


def _twins(detector: Detector, view: Picture, reads: Reads) -> list[str]:
    rest = view.copy()
    for x, y in reads.places.round().astype(int).tolist():
        cv2.circle(rest, (x, y), int(MARKER_PX / 2) + 2, (128, 128, 128), cv2.FILLED)
    return [MARKERS[index].id for index in np.intersect1d(detector.read_plain(rest).markers, reads.markers)]


def _in_picture(calibration: Calibration, inches: Points) -> Points:
    pixels = calibration.to_pixels(inches)
    return np.asarray(((pixels >= 0) & (pixels < calibration.frame_size)).all(1))


def _marker_pixels(calibration: Calibration, spot: Points) -> float:
    steps = calibration.to_pixels(spot + np.eye(2) * MARKER_MM / MM_PER_INCH) - calibration.to_pixels(spot)
    return float(np.linalg.norm(steps, axis=1).min())


def _brightness(picture: Picture) -> float:
    return float(np.percentile(picture[::2, ::2].max(2), 95))


def _glare(picture: Picture) -> float:
    return float((picture[::2, ::2].min(2) >= _BLEACHED).mean())
