"""What is wrong with a camera's picture, and what to do about it."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.errors import TranslatableError
from calibration.model import Calibration, table_corners
from calibration.top_view import MARGIN_IN, PX_PER_INCH, top_view
from vision.detection.collars import MARKER_PX, Reads
from vision.detection.detector import Detector
from vision.kit.codes import MARKER_MM, MARKERS
from vision.quality import DARK, brightness, glare, in_picture, is_blurred, is_whole_in_view, marker_pixels

FEWEST_PIXELS = 21
"""Across a marker. A 720p camera that just holds a 48" table gives 24."""
_MOST_GLARE = 0.01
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
    if not in_picture(calibration, spot).all():
        return Finding("Its place is outside the camera's picture; aim the camera at the whole table.")
    size = max(3, round(marker_pixels(calibration, spot)))
    patch = cv2.getRectSubPix(frame, (size, size), calibration.to_pixels(spot)[0].tolist())
    if (np.linalg.norm(neighbours - spot, axis=1) < 0.85 * MARKER_MM / MM_PER_INCH).any():
        return Finding("A neighbour's marker covers it; that does no harm while it stays put.")
    if glare(patch) > 0.15:
        return Finding("Glare bleaches its marker; shade the lamp or window that shines there.")
    if brightness(patch) < DARK:
        return Finding("Its marker lies in deep shadow; put more light there.")
    return Finding("Its marker is hidden, tipped or gone; check that it lies flat and in the camera's sight.")


def _framing(calibration: Calibration) -> Iterator[Finding]:
    corners = table_corners(calibration.width, calibration.depth)
    if not is_whole_in_view(calibration):
        yield Finding("Part of the table is out of view; raise the camera, or aim it at the middle.")
    if (pixels := marker_pixels(calibration, corners.mean(0, keepdims=True))) < FEWEST_PIXELS:
        yield Finding(
            "A marker is only {pixels} pixels across, and needs {least}; bring the camera closer until the"
            " table fills the picture, or use a sharper one.",
            pixels=int(pixels),
            least=FEWEST_PIXELS,
        )


def _light(table: Picture) -> Iterator[Finding]:
    if brightness(table) < DARK:
        yield Finding("The table is too dark; put a lamp beside it.")
    elif is_blurred(table):
        yield Finding("The picture is out of focus; focus the camera on the table, and wipe its lens.")
    if glare(table) > _MOST_GLARE:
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
