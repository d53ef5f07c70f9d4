"""The bare mat, straightened, as it is remembered for later evenings: one picture for each size of table."""

from pathlib import Path

import cv2

from calibration.arrays import Picture
from calibration.model import TableSize
from server.errors import Problem
from server.files.reading import MOST_PHOTO_MEGABYTES, read_bytes
from server.files.saving import save
from vision.frames import SourceError
from vision.sources.picture import decode_picture

_JPEG_QUALITY = 95


class Mats:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def has(self, table: TableSize) -> bool:
        return self._path(table).exists()

    def keep(self, table: TableSize, top_view: Picture) -> None:
        jpeg = cv2.imencode(".jpg", top_view, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
        save(self._path(table), jpeg.tobytes())

    def read(self, table: TableSize) -> Picture:
        path = self._path(table)
        try:
            return decode_picture(read_bytes(path, MOST_PHOTO_MEGABYTES), path.name)
        except (Problem, SourceError) as error:
            raise Problem("The picture of the bare mat is missing or damaged; show the mat again.") from error

    def _path(self, table: TableSize) -> Path:
        return self._folder / "mat-{:g}x{:g}.jpg".format(*table)
