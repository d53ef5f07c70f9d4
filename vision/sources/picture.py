"""A still picture, as a source of one frame."""

import importlib
import math
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from calibration.arrays import Picture
from vision.frames import Frame, SourceError
from vision.sources.quiet import stderr_discarded
from vision.sources.source import Kind

MOST_MEGAPIXELS = 100
# Named, because Pillow would also claim MPEG videos.
_FORMATS = "JPEG", "PNG", "BMP", "TIFF", "WEBP", "GIF", "PPM", "JPEG2000", "AVIF"
_GREY_SPREAD = 3
"""How far rounding can push the channels of a grey pixel apart."""


class PictureSource:
    kind: Kind = "picture"
    frame_count = 1

    def __init__(self, picture: Picture) -> None:
        self._unread: Frame | None = Frame(picture, 0.0)

    def read(self) -> Frame | None:
        frame, self._unread = self._unread, None
        return frame

    def close(self) -> None:
        self._unread = None


def picture_size(path: Path) -> float | None:
    """How many pixels its header promises, or None if the file does not begin like a picture."""
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as header:
            return header.width * header.height
    except Image.DecompressionBombError:
        return math.inf
    except (OSError, ValueError, RuntimeError):
        return None


def refuse_if_huge(pixels: float, name: str) -> None:
    if pixels > MOST_MEGAPIXELS * 1e6:
        raise SourceError(
            "{name} has over {most} megapixels; save a smaller copy.", name=name, most=MOST_MEGAPIXELS
        )


def read_picture(path: Path, name: str) -> Picture:
    return _usable(_decode(path.read_bytes()), name)


def read_heic(path: Path, name: str) -> Picture:
    try:
        pillow_heif = importlib.import_module("pillow_heif")
    except ImportError:
        raise SourceError(
            "{name} is a HEIC picture; export it as a JPEG, or install this program with its heic extra.",
            name=name,
        ) from None
    try:
        photo = pillow_heif.open_heif(path)
        refuse_if_huge(math.prod(photo.size), name)
        picture = cv2.cvtColor(np.asarray(photo.to_pillow().convert("RGB")), cv2.COLOR_RGB2BGR)
    except (ValueError, EOFError, RuntimeError, SyntaxError):  # libheif's faults come as any of these
        picture = None
    return _usable(picture, name)


def _usable(picture: Picture | None, name: str) -> Picture:
    if picture is None:
        raise SourceError(
            "{name} is a damaged or unusual picture; save it again as a JPEG or PNG.", name=name
        )
    if _is_grey(picture):
        raise SourceError("{name} has no colour, which markers are read by; use a colour picture.", name=name)
    return picture


def _decode(content: bytes) -> Picture | None:
    # From bytes, since imread fails on Polish file names under Windows. IMREAD_COLOR obeys EXIF rotation.
    try:
        with stderr_discarded():
            return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        return None


def _is_grey(picture: Picture) -> bool:
    blue, green, red = cv2.split(picture)
    return all(cv2.norm(green, other, cv2.NORM_INF) <= _GREY_SPREAD for other in (blue, red))
