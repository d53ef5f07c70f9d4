"""Frames into markers: finds the table, remembers where it is, and keeps the pictures that the page shows."""

import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol, TypeVar

import cv2
import numpy as np
from pydantic import BaseModel

from calibration.arrays import Picture
from calibration.errors import CalibrationError
from calibration.fit import CardSpotter
from calibration.heights import Viewpoint, viewpoint
from calibration.model import Calibration, Pixel, TableSize, from_corners, size_of
from rules.game.fighter import MarkerId
from rules.game.layout import Layout
from rules.game.state import Game
from rules.play.witness import Report
from server.errors import Problem
from server.files.calibration_file import write_calibration
from server.files.json_file import read_json, validate
from server.files.saving import save
from server.live.placing import poses_of
from vision.detection.rings import Rings, colour_at
from vision.frames import Frame
from vision.kit.codes import MarkerSide
from vision.tracking.watcher import Sighting, Watcher

T = TypeVar("T", bound=BaseModel)
_CARD_SEARCH_EVERY_S = 0.5
_JPEG_QUALITY = 78
_viewpoint = lru_cache(2)(viewpoint)


class Listener(Protocol):
    camera_height: float | None

    @property
    def game(self) -> Game: ...

    def witness(self, report: Report, *, recalibrated: bool) -> None: ...


class TableReader:
    def __init__(self, listener: Listener, saved_at: Path) -> None:
        self._listener, self._saved_at = listener, saved_at
        self._lock = threading.RLock()
        self._spotter: CardSpotter | None = None
        self._searched_at_s = -np.inf
        self._saved = _read_if_sound(saved_at, Calibration)
        self._rings_at = saved_at.with_suffix(".rings.json")
        self.rings = _read_if_sound(self._rings_at, Rings)
        self._told: tuple[Sighting, ...] | None = None
        self._recalibrated = False
        self._jpeg: tuple[int, bytes] | None = None
        self.watcher: Watcher | None = None
        self.frame: Frame | None = None
        self.fault: CalibrationError | None = None
        self.seen: frozenset[MarkerId] = frozenset()
        self.pictures = 0
        """Grows with every new top view."""

    def take(self, frame: Frame) -> None:
        with self._lock:
            self.frame = frame
            try:
                if self.watcher is None or _table_of(self.watcher.calibration) != _table_of(
                    self._listener.game.layout
                ):
                    self._find_table(frame)
                if self.watcher:
                    self._watch(self.watcher, frame)
            except CalibrationError as error:
                self.watcher, self.fault, self.seen = None, error, frozenset()

    def calibrate(self, corners: list[Pixel] | None) -> None:
        """From four corners that a person chose, or else from the cards. On failure nothing changes."""
        with self._lock:
            picture, table = self.latest().picture, _table_of(self._listener.game.layout)
            if corners is None:
                self._adopt(CardSpotter(table).calibrate(picture))
            else:
                barrel = self.watcher.calibration.barrel if self.watcher else 0
                self._adopt(from_corners(np.array(corners), size_of(picture), table, barrel))
            self.take(self.latest())

    def teach_ring(self, tap: tuple[MarkerSide, Pixel] | None, diameter_mm: float) -> None:
        """Adds the colour at a pixel. None goes back to the printed kit."""
        with self._lock:
            if tap is None:
                self.rings = None
                self._rings_at.unlink(missing_ok=True)
            else:
                colours = [
                    *(self.rings.colours if self.rings else ()),
                    (tap[0], colour_at(self.latest().picture, tap[1])),
                ]
                self.rings = validate({"colours": colours, "diameter_mm": diameter_mm}, Rings)
                save(self._rings_at, self.rings.model_dump_json().encode())
            if self.watcher:
                self._adopt(self.watcher.calibration)
                self.take(self.latest())

    def latest(self) -> Frame:
        if self.frame is None:
            raise Problem("The camera has given no picture yet; wait for one, or choose another camera.")
        return self.frame

    def viewpoint(self) -> Viewpoint | None:
        return _viewpoint(self.watcher.calibration, self._listener.camera_height) if self.watcher else None

    def retell(self, *, recalibrated: bool = False) -> None:
        """For a game that has not heard what the camera sees, or whose table has changed."""
        with self._lock:
            self._told, self._recalibrated = None, recalibrated
            if self.frame:
                self.take(self.frame)

    def top_view_jpeg(self) -> bytes | None:
        """Encoded once, however many pages ask."""
        serial, watcher, jpeg = self.pictures, self.watcher, self._jpeg
        if watcher is None:
            return None
        if jpeg is None or jpeg[0] != serial:
            jpeg = self._jpeg = serial, as_jpeg(watcher.top_view.straighten(self.latest().picture))
        return jpeg[1]

    def _find_table(self, frame: Frame) -> None:
        """Corners set by hand are trusted. Otherwise the cards come first, as the camera may have moved."""
        table, known = (
            _table_of(self._listener.game.layout),
            self.watcher.calibration if self.watcher else self._saved,
        )
        if known is None and 0 < frame.time_s - self._searched_at_s < _CARD_SEARCH_EVERY_S:
            return
        self._searched_at_s = frame.time_s
        if known:
            known, self._saved = known.model_copy(update={"width": table[0], "depth": table[1]}), None
        if not (known and known.by_hand):
            if self._spotter is None or self._spotter.table != table:
                self._spotter = CardSpotter(table)
            try:
                known = self._spotter.calibrate(frame.picture)
            except CalibrationError:
                if known is None:
                    raise
        self._adopt(known.resized(size_of(frame.picture)))

    def _adopt(self, calibration: Calibration) -> None:
        self._recalibrated = self.watcher is not None
        self.watcher, self.fault, self._told, self._spotter = (
            Watcher(calibration, self.rings),
            None,
            None,
            None,
        )
        self._save(calibration)

    def _watch(self, watcher: Watcher, frame: Frame) -> None:
        stirs, calibration = watcher.stirs, watcher.calibration
        sightings = watcher.watch(frame)
        self.pictures += watcher.stirs != stirs
        if watcher.calibration is not calibration:
            self._save(watcher.calibration)
        if sightings != self._told:
            markers = poses_of(sightings, self._listener.game.layout, self.viewpoint())
            self._listener.witness(
                Report(markers, faceless=self.rings is not None), recalibrated=self._recalibrated
            )
            self._told, self._recalibrated = sightings, False
            self.seen = frozenset(sighting.marker for sighting in sightings if sighting.seen)

    def _save(self, calibration: Calibration) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            write_calibration(calibration, self._saved_at)


def as_jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def _table_of(table: Calibration | Layout) -> TableSize:
    return table.width, table.depth


def _read_if_sound(path: Path, model_type: type[T]) -> T | None:
    try:
        return read_json(path, model_type)
    except Problem:
        return None
