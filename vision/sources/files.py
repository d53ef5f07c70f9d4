"""Tells pictures from videos by their content, and refuses whatever is neither."""

import stat
from pathlib import Path

from vision.frames import SourceError
from vision.sources.picture import PictureSource, picture_size, read_picture
from vision.sources.source import Source
from vision.sources.specs import safe_path
from vision.sources.video import PacedVideo, VideoSource

MOST_MEGAPIXELS = 100
_HEAD_BYTES = 4096
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
_WHAT_WORKS = "give a JPEG or PNG picture, a video, a camera's number or a stream's URL"


def open_file(spec: str, *, live: bool) -> Source:
    if not spec.strip():
        raise SourceError(f"The source's name is empty; {_WHAT_WORKS}.")
    name = safe_path(spec)
    try:
        return _open(Path(spec), name, live)
    except (FileNotFoundError, NotADirectoryError):
        raise SourceError(f"{name} does not exist; check the spelling and the folder.") from None
    except OSError as error:
        cause = (error.strerror or "it is damaged").lower()
        raise SourceError(f"{name} cannot be read ({cause}); check that you can open it yourself.") from None


def _open(path: Path, name: str, live: bool) -> Source:
    head = _head(path, name)
    if (pixels := picture_size(path)) is not None:
        if pixels > MOST_MEGAPIXELS * 1e6:
            raise SourceError(f"{name} has over {MOST_MEGAPIXELS} megapixels; save a smaller copy.")
        return PictureSource(read_picture(path, name))
    if head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS:
        raise SourceError(f"{name} is a HEIC picture, which cannot be read here; export it as a JPEG.")
    # FFmpeg would draw a text file as a film, or follow the addresses in it. Text has no zero bytes.
    video = VideoSource.open(path) if b"\0" in head else None
    if video is None:
        raise SourceError(f"{name} is not a picture or a video, or is damaged; {_WHAT_WORKS}.")
    return PacedVideo(video) if live else video


def _head(path: Path, name: str) -> bytes:
    if "\0" in str(path):
        raise FileNotFoundError
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise SourceError(f"{name} is a folder; name one picture or video in it.")
    if not stat.S_ISREG(mode):
        raise SourceError(f"{name} is a device or a pipe; {_WHAT_WORKS}.")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if not head:
        raise SourceError(f"{name} is empty; copy or save it again.")
    return head
