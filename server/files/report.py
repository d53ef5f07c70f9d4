"""A problem report: one zip file with a frame, the calibration and what was read. It is only ever saved."""

import io
import platform
import zipfile
import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import cv2
from pydantic import BaseModel, Field

from calibration.arrays import Picture
from calibration.model import STANDARD_TABLE, Calibration, TableSide
from rules.table import Many
from server.errors import Problem
from server.files.json_file import parse_json
from server.files.reading import MOST_MEGABYTES, MOST_PHOTO_MEGABYTES, naming, read_bytes, within_limit
from vision.detection.rings import Rings
from vision.sources.picture import decode_frame
from vision.tracking.observation import Sighting

_FACTS, _PICTURE = "report.json", "frame.png"
_MOST_MEMBERS = 1000
_MEMBERS_MARK = b"PK\x01\x02"
"""Begins each line of a zip's list of contents, all of which `zipfile` holds in memory."""
_PACKINGS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
"""`zipfile` unpacks the others whole, however little is asked for."""
_NOTE = """This is a problem report from Geheimnisnacht.

It holds a picture from the camera (frame.png), with anybody who was in view, and what the program made of it.
It holds no names and no addresses, and has been sent nowhere.

To look into it, run: geheimnisnacht doctor THIS-FILE.zip
"""


def _software() -> str:
    return f"{version('geheimnisnacht')}, OpenCV {cv2.__version__}, {platform.system()}"


class ProblemReport(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    format: Literal["geheimnisnacht report"] = "geheimnisnacht report"
    version: Literal[1] = 1
    software: str = Field(default_factory=_software, max_length=200)
    table: tuple[TableSide, TableSide] = STANDARD_TABLE
    calibration: Calibration | None = None
    """None if the table was not found."""
    rings: Rings | None = None
    sightings: Many[Sighting] = ()


def write_report(report: ProblemReport, picture: Picture) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("README.txt", _NOTE)
        archive.writestr(_FACTS, report.model_dump_json(indent=1))
        # Lossless, so that it is read just as it was.
        archive.writestr(_PICTURE, cv2.imencode(".png", picture)[1].tobytes())
    return content.getvalue()


def is_report(spec: str) -> bool:
    """Whether a source is a problem report. Safari unpacks what it downloads, so it may be a folder."""
    path = Path(spec)
    with suppress(OSError):  # a stream's address may be too long for a file's name
        return (path / _FACTS).is_file() or (path.suffix.lower() == ".zip" and path.is_file())
    return False


def read_report(path: Path) -> tuple[ProblemReport, Picture]:
    with naming(path):
        facts, png = _unpacked(path) if path.is_dir() else _unzipped(path)
        report, picture = parse_json(facts, ProblemReport), decode_frame(png, path.name)
        if picture is None:
            raise Problem("it is damaged or cut off, so save the problem report again")
        return report, picture


def _unpacked(folder: Path) -> tuple[bytes, bytes]:
    if not (folder / _PICTURE).exists():
        raise Problem("it holds no {name}, so check that it is a problem report", name=_PICTURE)
    return read_bytes(folder / _FACTS), read_bytes(folder / _PICTURE, MOST_PHOTO_MEGABYTES)


def _unzipped(path: Path) -> tuple[bytes, bytes]:
    content = read_bytes(path, MOST_MEGABYTES + MOST_PHOTO_MEGABYTES)
    if content.count(_MEMBERS_MARK) > _MOST_MEMBERS:
        raise Problem("it holds over {most} files, so check that it is a problem report", most=_MOST_MEMBERS)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _member(archive, _FACTS, MOST_MEGABYTES), _member(archive, _PICTURE, MOST_PHOTO_MEGABYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Problem("it is damaged or cut off, so save the problem report again") from error


def _member(archive: zipfile.ZipFile, name: str, most_megabytes: int) -> bytes:
    """The file of that name in any folder, since a report that was unpacked and zipped again has one."""
    for member in archive.infolist():
        if Path(member.filename).name == name:
            if member.compress_type not in _PACKINGS:
                raise Problem("it is packed in an unusual way, so unpack it and name its folder")
            with archive.open(member) as file:
                return within_limit(file.read(most_megabytes * 2**20 + 1), most_megabytes)
    raise Problem("it holds no {name}, so check that it is a problem report", name=name)
