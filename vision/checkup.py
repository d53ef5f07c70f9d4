"""What is wrong with a camera's picture, and what to do about it. It names a cause only on evidence."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import clear_cards
from calibration.errors import MIRRORED
from calibration.inset import FLUSH_IN, Scales, card_scales, edge_margins
from calibration.model import Calibration
from calibration.sharpen import sharpen
from calibration.top_view import MARGIN_IN, PX_PER_INCH, top_view
from vision.detection.collars import MARKER_PX, NO_READS, Reads
from vision.detection.colourless import NO_COLOUR, markers_have_no_colour
from vision.detection.detector import Detector
from vision.detection.first_look import first_look
from vision.detection.palette import tones
from vision.detection.rings import RingFinder, Rings
from vision.detection.sizes import marker_scales
from vision.findings import Finding, check_inks, check_light, check_pixels
from vision.kit.codes import MARKER_MM, MARKERS
from vision.quality import (
    DARK,
    brightness,
    glare,
    in_picture,
    is_whole_in_view,
    marker_pixels,
)

_GLARE_PATCH_PX, _MOST_GLARE = 3 * PX_PER_INCH, 0.005
"""White paper is bleached in many a sound picture, but no piece of the kit is this wide."""
_WRONG_SCALES = 0.5, 0.65, 0.8, 1.25, 1.5
_WRONG_SHAPES = 2 / 3, 3 / 4, 4 / 3, 3 / 2
_MOST_SCALE_ERROR = 0.06
"""Printers shrink a page by less, unless they are told to fit it."""
_MOST_SCALE_ERROR_BY_MARKERS = 0.12
"""Blur spreads the markers' colours, so they are a rougher measure than the cards."""
_FEWEST_WITNESSES, _PLAINLY_SOUND = 4, 10
_SAME_TONE, _MOST_OF_A_RINGS_COLOUR = 0.12, 0.08
"""Rings cover a hundredth of a table at most."""

_MOST_UNSEEN_INSET_IN = 1.5
"""Cards that lie farther in look too large, however small they were printed."""
_OVERLAPPING_IN = 0.85 * MARKER_MM / MM_PER_INCH
_MOST_GLARE_ON_A_MARKER = 0.15
_FAR_MORE_READ = 1.5


def check_up(frame: Picture, calibration: Calibration, *, rings: Rings | None = None) -> list[Finding]:
    """What to put right in this frame. With `rings`, it looks for those in place of the kit."""
    view = top_view(calibration).straighten(frame)
    margin = MARGIN_IN * PX_PER_INCH
    scales = card_scales([sharpen(frame, card) for card in clear_cards(frame)], calibration)
    pixels = marker_pixels(calibration, np.array([calibration.table]) / 2)
    # A table that is given too large must not be blamed on the camera.
    true_pixels = pixels * min(scales) if scales and _misfit(scales, _MOST_SCALE_ERROR) else pixels
    findings = [*_framing(calibration, true_pixels), *_light(view[margin:-margin, margin:-margin], pixels)]
    if scales and not calibration.by_hand:
        findings += _inset(frame, calibration)
    return [*findings, *(_rings(view, rings) if rings else _paper(view, pixels, scales))]


def why_unread(
    frame: Picture, calibration: Calibration, at: tuple[float, float], neighbours: Points
) -> Finding:
    """The likeliest reason why no marker is read at this spot. `neighbours` are the other models' places."""
    spot = np.array([at])
    if not in_picture(calibration, spot).all():
        return Finding("Its place is outside the camera's picture; aim the camera at the whole table.")
    size = max(3, round(marker_pixels(calibration, spot)))
    patch = cv2.getRectSubPix(frame, (size, size), calibration.to_pixels(spot)[0].tolist())
    if (np.linalg.norm(neighbours - spot, axis=1) < _OVERLAPPING_IN).any():
        return Finding("A neighbour's marker covers it; that does no harm while it stays put.")
    if glare(patch) > _MOST_GLARE_ON_A_MARKER:
        return Finding("Glare bleaches its marker; shade the lamp or window that shines there.")
    if brightness(patch) < DARK:
        return Finding("Its marker lies in deep shadow; put more light there.")
    return Finding("Its marker is hidden, tipped or gone; check that it lies flat and in the camera's sight.")


def _framing(calibration: Calibration, pixels: float) -> Iterator[Finding]:
    if not is_whole_in_view(calibration):
        yield Finding("Part of the table is out of view; raise the camera, or aim it at the middle.")
    yield from check_pixels(pixels)
    if calibration.by_hand and not calibration.barrel:
        yield Finding(
            "The lens could not be allowed for, and a wide one puts models an inch or more out; if the"
            " table's edges look bowed, use the corner cards."
        )


def _inset(frame: Picture, calibration: Calibration) -> Iterator[Finding]:
    """Cards that are printed small and laid in from the edges look their true size, and fool the fit."""
    margins = edge_margins(frame, calibration)
    if margins is not None and FLUSH_IN < margins.mean(1).min() < _MOST_UNSEEN_INSET_IN:
        yield Finding(
            "The cards seem to lie about {inches}\" in from the table's edges; if the table's size was"
            " measured to those edges, push each card flush into its corner, and look for the cards again.",
            inches=f"{np.median(margins):.1f}",
        )


def _light(table: Picture, pixels: float) -> Iterator[Finding]:
    yield from check_light(table, pixels)
    patches = cv2.morphologyEx(table, cv2.MORPH_OPEN, np.ones((_GLARE_PATCH_PX,) * 2, np.uint8))
    if glare(patches) > _MOST_GLARE:
        yield Finding(
            "Glare, or something white, bleaches part of the table; if it is glare, draw the curtain, or move"
            " the lamp to one side."
        )


def _paper(view: Picture, pixels: float, by_cards: Scales | None) -> Iterator[Finding]:
    detector = Detector()
    reads = detector.read(view)
    misfit = _misfit(by_cards, _MOST_SCALE_ERROR)
    if detector.is_mirrored:
        yield Finding(MIRRORED)
    elif not misfit and len(reads) < _FEWEST_WITNESSES and markers_have_no_colour(view):
        yield Finding(NO_COLOUR)
    elif distortion := _distortion(view, len(reads)):
        yield misfit or distortion
    elif not len(reads):
        yield misfit or Finding(
            "No marker is read. If there are some on the table, the cause cannot be told from this picture;"
            " check the table's size and corners, or save a problem report."
        )
    else:
        scales = by_cards or marker_scales(view, reads) or (1, 1)
        misfit = misfit or _misfit(scales, _MOST_SCALE_ERROR_BY_MARKERS)
        if misfit:
            yield misfit
        yield from check_inks(view, reads, pixels)
        # Markers that look far too large reach out from under the masks that the search for twins lays.
        fit_the_masks = max(scales) < 1 + _MOST_SCALE_ERROR_BY_MARKERS
        twins = _twins(detector, view, reads) if fit_the_masks else []
        if twins:
            yield Finding(
                "There is more than one marker {names} on the table; give each model its own.",
                names=", ".join(twins),
            )


def _distortion(view: Picture, count: int) -> Finding | None:
    """The wrong size or shape, if the picture reads far better once that is put right."""
    if len(first_look(view)) >= _PLAINLY_SOUND:
        return None
    picture, finding = max(_trials(view), key=lambda trial: len(first_look(trial[0])))
    count_when_put_right = len(Detector().read(picture, quick=True))
    return finding if count_when_put_right >= max(_FEWEST_WITNESSES, _FAR_MORE_READ * count) else None


def _trials(view: Picture) -> Iterator[tuple[Picture, Finding]]:
    for scale in _WRONG_SCALES:
        yield cv2.resize(view, None, fx=1 / scale, fy=1 / scale), _wrong_size(scale)
    for stretch in _WRONG_SHAPES:
        yield cv2.resize(view, None, fx=stretch, fy=1), _oval()
        yield cv2.resize(view, None, fx=1, fy=stretch), _oval()


def _misfit(scales: Scales | None, most_error: float) -> Finding | None:
    wide, deep = scales or (1, 1)
    if abs(wide / deep - 1) > most_error:
        return _oval()
    scale = (wide + deep) / 2
    return _wrong_size(scale) if abs(scale - 1) > most_error else None


def _oval() -> Finding:
    return Finding("The markers look oval; check the table's width and depth, and the order of its corners.")


def _wrong_size(scale: float) -> Finding:
    return Finding(
        "The markers look about {size}% of their size; print at 100%, and check the table's size.",
        size=round(100 * scale),
    )


def _rings(view: Picture, rings: Rings) -> Iterator[Finding]:
    mat = tones(view[::6, ::6].astype(np.float32))
    shares = [
        (np.linalg.norm(mat - tones(np.array(colour, np.float32)), axis=2) < _SAME_TONE).mean()
        for _, colour in rings.colours
    ]
    if max(shares) > _MOST_OF_A_RINGS_COLOUR:
        yield Finding(
            "A colour that was taught is the mat's own; go back to the kit, and tap on a ring again."
        )
    elif not len(RingFinder(rings).read(view, NO_READS, NO_READS)):
        yield Finding(
            "No ring is read, and the cause cannot be told from this picture; check the rings' diameter, and"
            " tap on a ring again."
        )


def _twins(detector: Detector, view: Picture, reads: Reads) -> list[str]:
    rest = view.copy()
    for x, y in reads.places.round().astype(int).tolist():
        cv2.circle(rest, (x, y), int(MARKER_PX / 2) + 2, (128, 128, 128), cv2.FILLED)
    return [MARKERS[index].id for index in np.intersect1d(detector.read_plain(rest).markers, reads.markers)]
