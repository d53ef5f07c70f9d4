"""The kit's own PDF pages, uncut, on a mat under a camera."""

import functools

import cv2
import numpy as np
import pypdfium2 as pdfium

from server.printing.pdf import kit_pdf

SIZE = 1600, 1200
_PX_PER_MM = 1.6
_FLOOR_PX = 3200, 2400
USUAL_SPOTS = (-430, 400, 20), (420, -410, 250), (0, 0, 115)
"""For each page: millimetres right of and up from the middle, and degrees. The cards are the last page."""


@functools.cache
def pages(heroes=10, zombies=30, squares=False):
    _, *sheets = pdfium.PdfDocument(kit_pdf(heroes, zombies, squares=squares))
    drawn = [np.asarray(page.render(scale=_PX_PER_MM * 25.4 / 72).to_pil().convert("RGB")) for page in sheets]
    return [np.uint8(30 + 0.75 * page[..., ::-1]) for page in drawn]


def drawn_sheets(sheets=None, spots=USUAL_SPOTS, *, px_per_mm=0.8, slant=0.0):
    """With a `slant`, the top of the picture is farther off."""
    mottle = np.uint8(np.random.default_rng(0).normal((70, 130, 90), 9, (90, 120, 3)))
    floor = cv2.resize(mottle, _FLOOR_PX, interpolation=cv2.INTER_CUBIC)
    middle = np.divide(_FLOOR_PX, 2)
    for page, (right, up, degrees) in zip(sheets or pages(), spots, strict=True):
        centre = np.divide(page.shape[1::-1], 2)
        laid = cv2.getRotationMatrix2D(centre, degrees, 1)
        laid[:, 2] += middle - centre + np.multiply((right, -up), _PX_PER_MM)
        cv2.warpAffine(page, laid, _FLOOR_PX, floor, borderMode=cv2.BORDER_TRANSPARENT)
    scale = px_per_mm / _PX_PER_MM
    centred = np.array([(1, 0, -middle[0]), (0, 1, -middle[1]), (0, 0, 1)])
    leant = np.array([(scale, 0, 0), (0, scale, 0), (0, -slant / middle[1], 1)])
    framed = np.array([(1, 0, SIZE[0] / 2), (0, 1, SIZE[1] / 2), (0, 0, 1)])
    soft = cv2.GaussianBlur(floor, (0, 0), 0.4 / scale)
    return cv2.warpPerspective(soft, framed @ leant @ centred, SIZE, borderValue=(70, 110, 90))


def as_jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()
