"""A source of frames as the command line uses it: calibrate first, then read it from the start."""

from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import Self

import numpy as np

from calibration.errors import CalibrationError
from calibration.fit import CardSpotter
from calibration.model import Calibration, TableSize, from_corners, size_of
from server.errors import Problem
from vision.frames import Frame
from vision.sources import open_source, source_name
from vision.tracking.watcher import Sighting, Watcher

CARD_SEARCH_EVERY_S = 0.4
CAMERA_PATIENCE_S = 5.0


class Footage:
    """A context in which a fault of calibration is given the source's name."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._source = open_source(spec)
        self._is_live = self._source.kind in ("camera", "stream")
        self.frame_count = self._source.frame_count

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: TracebackType | None) -> None:
        self._source.close()
        if isinstance(error, CalibrationError):
            raise Problem("{name}: {cause}", name=source_name(self._spec), cause=error) from error

    def calibrate(self, table: TableSize, corners: list[list[float]] | None) -> Calibration:
        if corners is None:
            calibration = self._from_cards(table)
        else:
            calibration = from_corners(np.array(corners), size_of(next(self._frames()).picture), table)
        if not self._is_live:
            self._source.close()
            self._source = open_source(self._spec)
        return calibration

    def watch(self, calibration: Calibration) -> Iterator[tuple[Sighting, ...]]:
        return map(Watcher(calibration).watch, self._frames())

    def _frames(self) -> Iterator[Frame]:
        return iter(self._source.read, None)

    def _from_cards(self, table: TableSize) -> Calibration:
        spotter, tried_at_s = CardSpotter(table), list[float]()
        failure = CalibrationError("It holds no frame; choose another recording.")
        for frame in self._frames():
            if tried_at_s and frame.time_s - tried_at_s[-1] < CARD_SEARCH_EVERY_S:
                continue
            tried_at_s.append(frame.time_s)
            try:
                return spotter.calibrate(frame.picture)
            except CalibrationError as error:
                failure = error
            if self._is_live and frame.time_s - tried_at_s[0] > CAMERA_PATIENCE_S:
                break
        raise failure


def sighting_json(sighting: Sighting) -> dict[str, object]:
    pose = {"x": sighting.x, "y": sighting.y, "facing": sighting.facing}
    return {"id": sighting.marker, "side": sighting.side, **pose, "seen": sighting.seen}


def changes_in_words(beliefs: Iterable[tuple[Sighting, ...]]) -> Iterator[str]:
    """Where each model stands at first, and from then on only what moves or goes."""
    before: dict[str, str] = {}
    for number, sightings in enumerate(beliefs):
        now = {s.marker: f'{s.x:5.1f}" east, {s.y:5.1f}" north, facing {s.facing:3.0f}' for s in sightings}
        if number == 0:
            yield f"Markers in view: {len(now)}"
        when = f"frame {number}: " if number else ""
        for marker, pose in (dict.fromkeys(before, " gone") | now).items():
            if pose != before.get(marker):
                yield f"{when}{marker:<4}{pose}"
        before = now
