"""Tells pictures from videos by their content, and refuses whatever is neither."""

import stat
from pathlib import Path

from vision.frames import SourceError
from vision.sources.backends import has_ffmpeg
from vision.sources.picture import PictureSource, decode_picture, is_picture
from vision.sources.source import Source
from vision.sources.video import PacedVideo, VideoSource

_HEAD_BYTES = 4096
_MOST_PICTURE_MEGABYTES = 300
"""Enough for the most pixels, unpacked."""


def open_file(spec: str, *, live: bool) -> Source:
    if not spec.strip():
        raise SourceError(
            "The source's name is empty; give a JPEG or PNG picture, a video, a camera's number"
            " or a stream's URL."
        )
    try:
        return _open(Path(spec), spec, live)
    except (FileNotFoundError, NotADirectoryError):
        raise SourceError("{name} does not exist; check the spelling and the folder.", name=spec) from None
    except PermissionError:
        raise SourceError(
            "{name} cannot be read (permission denied); check that you can open it yourself.", name=spec
        ) from None
    except OSError:
        raise SourceError("{name} cannot be read; check its name and its drive.", name=spec) from None


def _open(path: Path, name: str, live: bool) -> Source:
    head = _head(path, name)
    with path.open("rb") as file:
        if is_picture(file):
            return PictureSource(decode_picture(_pictures_bytes(path, name), name))
    # FFmpeg would draw a text file as a film, or follow the addresses in it. Text has no zero bytes.
    video = _open_video(path, name) if b"\0" in head else None
    if video is None:
        raise SourceError(
            "{name} is not a picture or a video, or is damaged; give a JPEG or PNG picture, a video,"
            " a camera's number or a stream's URL.",
            name=name,
        )
    return PacedVideo(video) if live else video


def _pictures_bytes(path: Path, name: str) -> bytes:
    if path.stat().st_size > _MOST_PICTURE_MEGABYTES * 2**20:
        raise SourceError(
            "{name} is a picture of over {most} MB; save a smaller copy.",
            name=name,
            most=_MOST_PICTURE_MEGABYTES,
        )
    return path.read_bytes()


def _open_video(path: Path, name: str) -> VideoSource | None:
    if not has_ffmpeg():
        raise SourceError(
            "{name} is not a picture, and videos need FFmpeg, which OpenCV lacks on this kind of computer;"
            " use a picture or a camera instead.",
            name=name,
        )
    return VideoSource.open(path)


def _head(path: Path, name: str) -> bytes:
    if "\0" in str(path):
        raise FileNotFoundError
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise SourceError("{name} is a folder; name one picture or video in it.", name=name)
    if not stat.S_ISREG(mode):
        raise SourceError(
            "{name} is a device or a pipe; give a JPEG or PNG picture, a video, a camera's number"
            " or a stream's URL.",
            name=name,
        )
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if not head:
        raise SourceError("{name} is empty; copy or save it again.", name=name)
    return head
