"""Sizes up and tidies boolean masks of a top view."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH

Window = tuple[slice, slice]


def area(mask: Picture) -> float:
    """In square inches."""
    return np.count_nonzero(mask) / PX_PER_INCH**2


def depth(mask: Picture) -> Picture:
    """How far inside the mask each pixel lies, in inches."""
    return cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 5) / PX_PER_INCH


def grown(mask: Picture, inches: float) -> Picture:
    return depth(~mask) <= inches


def opened(mask: Picture, width: float) -> Picture:
    """Without whatever is narrower than `width` inches."""
    return np.asarray(mask & grown(depth(mask) > width / 2, width / 2 + 1 / PX_PER_INCH))


def closed(mask: Picture, width: float) -> Picture:
    """Without the gaps that are narrower than `width` inches."""
    pad = round(width * PX_PER_INCH) + 1
    return ~opened(~np.pad(mask, pad), width)[pad:-pad, pad:-pad]


def parts(mask: Picture, least_area: float, room: float = 0.1) -> Iterator[tuple[Window, Picture]]:
    """Each connected part, cut out with `room` inches round it."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    pad = round(room * PX_PER_INCH)
    for label, (x, y, width, height, pixels) in enumerate(boxes.tolist()):
        if label and pixels >= least_area * PX_PER_INCH**2:
            window = np.s_[max(0, y - pad) : y + height + pad, max(0, x - pad) : x + width + pad]
            yield window, labels[window] == label


def rim(mask: Picture) -> Points:
    """The pixels round the largest part, in order."""
    rims, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return max(rims, key=cv2.contourArea)[:, 0].astype(np.float32)


def hull(mask: Picture) -> Picture:
    corners = cv2.convexHull(np.argwhere(mask)[:, ::-1].astype(np.int32))
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, (1,)) > 0


def width_and_length(mask: Picture) -> tuple[float, float]:
    """Of the smallest rectangle round the mask, in inches."""
    width, length = sorted(cv2.minAreaRect(rim(mask))[1])
    return width / PX_PER_INCH, length / PX_PER_INCH


def usual_width(mask: Picture) -> float:
    """The width in inches of a long shape, leaving aside any lump on it."""
    places = np.argwhere(mask)
    along = places @ np.linalg.eigh(np.cov(places.T))[1][:, -1]
    counts, edges = np.histogram(along, 10)
    return float(np.percentile(counts, 30) / (edges[1] - edges[0]) / PX_PER_INCH)
