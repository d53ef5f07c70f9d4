"""A calibration on disk, with the reference view and the ring colours that lie beside it."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from pydantic import BaseModel

from calibration.location import TableLocation
from calibration.model import Calibration
from calibration.reference import SIDE_PX, Reference
from server.errors import Problem
from server.files.json_file import read_if_sound, read_json
from server.files.newer import refuse_if_newer, save_unless_newer
from vision.detection.rings import Rings
from vision.sources.picture import promised_size

_RINGS = ".rings.json"
_JPEG_QUALITY = 92


class _ViewFile(BaseModel, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"):
    """The reference view. It has a file of its own, so that every release can read the calibration."""

    version: Literal[1] = 1
    calibration: Calibration
    """The calibration that the view belongs to. That file may have been changed alone, as by hand."""
    jpeg: bytes


def view_path(path: Path) -> Path:
    """Where the reference view lies, beside the calibration at `path`."""
    return path.parent / f"{path.stem}.view.json"


def read_calibration(path: Path) -> Calibration:
    return read_json(path, Calibration)


def read_location(path: Path) -> TableLocation:
    """A calibration with its reference view. A view that is missing or damaged counts as none."""
    calibration = read_calibration(path)
    with suppress(Problem, cv2.error):
        view = read_json(view_path(path), _ViewFile)
        if view.calibration == calibration and promised_size(BytesIO(view.jpeg)) == (SIDE_PX, SIDE_PX):
            picture = cv2.imdecode(np.frombuffer(view.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
            if picture is not None:
                return TableLocation(calibration, Reference(picture))
    return TableLocation(calibration)


def write_location(location: TableLocation, path: Path) -> None:
    save_unless_newer(path, location.calibration.model_dump_json(indent=1))
    if location.reference:
        jpeg = cv2.imencode(".jpg", location.reference.picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
        view = _ViewFile(calibration=location.calibration, jpeg=jpeg.tobytes())
        save_unless_newer(view_path(path), view.model_dump_json())


@dataclass(frozen=True)
class CameraMemory:
    """What is kept for one source."""

    path: Path
    released_path: Path
    """Where files may lie under the source's name. They are read until its identity has files of its own."""

    def location(self) -> TableLocation | None:
        with suppress(Problem):
            return read_location(self.path if self.path.exists() else self.released_path)
        return None

    def rings(self) -> Rings | None:
        own, released = self.path.with_suffix(_RINGS), self.released_path.with_suffix(_RINGS)
        return read_if_sound(own, Rings) or read_if_sound(released, Rings)

    def keep_location(self, location: TableLocation) -> None:
        write_location(location, self.path)

    def keep_rings(self, rings: Rings | None) -> None:
        if rings:
            save_unless_newer(self.path.with_suffix(_RINGS), rings.model_dump_json())
            return
        for path in self.path, self.released_path:
            refuse_if_newer(path.with_suffix(_RINGS))
            path.with_suffix(_RINGS).unlink(missing_ok=True)
