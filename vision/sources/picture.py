"""A still picture, as a source of one frame."""

import importlib
import io
import itertools
import math
import warnings
from functools import partial
from typing import BinaryIO, cast

import cv2
import numpy as np
from PIL import ExifTags, Image

from calibration.arrays import Picture
from vision.frames import Frame, SourceError
from vision.sources.jpegs import JPEG_END, JPEG_START, split_jpegs
from vision.sources.quiet import silence_opencv
from vision.sources.source import Kind

MOST_MEGAPIXELS = 100
_MOST_TIMES_LONGER = 10
"""How much longer one side may be. It also keeps every side under the 32,767 pixels that OpenCV can warp."""
_MOST_READS = 300_000
"""Twice what the largest PNG takes."""
# Named, because Pillow would also claim MPEG videos.
_FORMATS = "JPEG", "PNG", "BMP", "TIFF", "WEBP", "GIF", "PPM", "JPEG2000", "AVIF"
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
_BRAND_END = 12
_PADDING = bytes(range(1, 255))
_SIGNS_OF_A_PHOTO = b"MPF\0", b"ns.adobe.com/xap"
"""Either announces the further JPEGs that phones append to a photo, for depth or brightness."""
_CHUNK_BYTES = 2**20
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation. Pillow's `exif_transpose` also writes the tags anew, and fails on odd ones."""
_UNDECODABLE = OSError, ValueError, RuntimeError, SyntaxError, EOFError, cv2.error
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


class _Rationed(io.RawIOBase):
    """A file that can be read only so often, since Pillow would walk through millions of empty chunks."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._reads_left = file, _MOST_READS

    def read(self, size: int = -1) -> bytes:
        self._reads_left -= 1
        if self._reads_left < 0:
            raise OSError("too many chunks")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)


def is_picture(file: BinaryIO) -> bool:
    """Whether the file begins like a picture, and is no film of JPEGs."""
    head = file.read(_BRAND_END)
    if head.startswith(JPEG_START) and _is_film(file):
        return False
    return _is_heic(head) or promised_size(file) is not None


def decode_picture(content: bytes, name: str) -> Picture:
    """A picture file's content, upright and in colour. A `SourceError` calls it by `name`."""
    if not content:
        raise SourceError("{name} is empty; copy or save it again.", name=name)
    if (picture := decode_frame(content, name)) is None:
        raise SourceError(
            "{name} is a damaged or unusual picture; save it again as a JPEG or PNG.", name=name
        )
    if _is_grey(picture):
        raise SourceError("{name} has no colour, which markers are read by; use a colour picture.", name=name)
    return picture


def decode_frame(content: bytes, name: str) -> Picture | None:
    """Decodes a live camera's frame, or gives None for a damaged one. One with no colour is let through."""
    if (size := promised_size(io.BytesIO(content))) is None:
        return _decode_heic(content, name) if _is_heic(content) else None
    _refuse_beyond_limits(size, name)
    picture = _decode(content)
    if picture is None and content.startswith(JPEG_START):
        return _decode_unended_jpeg(content)
    return picture


def _is_film(file: BinaryIO) -> bool:
    """Whether the file is JPEGs of one size, end to end, as a Raspberry Pi records."""
    file.seek(0)
    jpegs = list(itertools.islice(split_jpegs(iter(partial(file.read, _CHUNK_BYTES), b"")), 2))
    if len(jpegs) < 2 or any(sign in jpegs[0] for sign in _SIGNS_OF_A_PHOTO):
        return False
    return promised_size(io.BytesIO(jpegs[0])) == promised_size(io.BytesIO(jpegs[1]))


def _opened(file: BinaryIO) -> Image.Image:
    """A picture of which only the header has been read."""
    warnings.filterwarnings("ignore", module=r"PIL\.")  # of its size or its tags, which are judged here
    Image.init()
    return Image.open(
        cast(BinaryIO, _Rationed(file)), formats=[name for name in _FORMATS if name in Image.OPEN]
    )


def promised_size(file: BinaryIO) -> tuple[float, float] | None:
    """The width and height that a picture's header claims. None if it has no header that Pillow knows."""
    try:
        with _opened(file) as header:
            return header.size
    except Image.DecompressionBombError:
        return math.inf, math.inf
    except _UNDECODABLE:
        return None


def _refuse_beyond_limits(size: tuple[float, float], name: str) -> None:
    if math.prod(size) > MOST_MEGAPIXELS * 1e6:
        raise SourceError(
            "{name} has over {most} megapixels; save a smaller copy.", name=name, most=MOST_MEGAPIXELS
        )
    if max(size) > _MOST_TIMES_LONGER * min(size):
        raise SourceError("{name} is only a thin strip; use a picture of the whole table.", name=name)


def _is_heic(content: bytes) -> bool:
    return content[4:8] == b"ftyp" and content[8:_BRAND_END] in _HEIC_BRANDS


def _decode_heic(content: bytes, name: str) -> Picture | None:
    try:
        pillow_heif = importlib.import_module("pillow_heif")
    except ImportError:
        raise SourceError(
            "{name} is a HEIC picture; export it as a JPEG, or install this program with its heic extra.",
            name=name,
        ) from None
    try:
        photo = pillow_heif.open_heif(io.BytesIO(content))
        _refuse_beyond_limits(photo.size, name)
        return cv2.cvtColor(np.asarray(photo.to_pillow().convert("RGB")), cv2.COLOR_RGB2BGR)
    except (ValueError, EOFError, RuntimeError, SyntaxError):  # libheif's faults come as any of these
        return None


def _decode(content: bytes) -> Picture | None:
    """Decodes with the library that keeps quiet about damage, since stderr belongs to every thread.

    OpenCV cannot hush its libjpeg and libpng, nor Pillow its libtiff.
    """
    try:
        image = _opened(io.BytesIO(content))
        if image.format == "TIFF":
            silence_opencv()
            return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
        _opened(io.BytesIO(content)).verify()  # a PNG's checksums, which decoding skips
        image.load()
        if (turn := _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
            image = image.transpose(turn)
        rgb = image if image.mode == "RGB" else image.convert("RGB")
        return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)
    except _UNDECODABLE:
        return None


def _decode_unended_jpeg(content: bytes) -> Picture | None:
    """Decodes a JPEG that lacks only its end mark, which some cameras leave out.

    If more is missing, what is put in its place shows, and then this gives None.
    """
    ended, padded = _decode(content + JPEG_END), _decode(content + _PADDING + JPEG_END)
    return ended if ended is not None and padded is not None and np.array_equal(ended, padded) else None


def _is_grey(picture: Picture) -> bool:
    blue, green, red = cv2.split(picture)
    return all(cv2.norm(green, other, cv2.NORM_INF) <= _GREY_SPREAD for other in (blue, red))
