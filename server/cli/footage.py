"""A source of frames as the command line uses it: calibrate first, then read it from the start."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from calibration.arrays import Picture
from calibration.cards import CARD_MM
from calibration.errors import MIRRORED, CalibrationError
from calibration.location import TableLocation
from calibration.model import Pixel, TableSize, size_of
from server.cli.terminal import echo
from server.errors import Problem
from server.files.calibration_file import read_location
from server.files.json_file import validate
from server.files.reading import naming
from server.files.saving import save
from vision.annotation import annotated
from vision.detection.rings import Rings, colour_at
from vision.frames import Frame
from vision.kit.codes import MarkerSide
from vision.pipeline import Pipeline
from vision.recorder import Recorder
from vision.sources import open_source
from vision.sources.source import Source
from vision.sources.specs import source_name
from vision.sources.video import VideoSource
from vision.tracking.observation import Expected, Sighting
from vision.tracking.table_finder import cards_disagree

CAMERA_PATIENCE_S = 5.0
_ANNOTATED_FPS = 10
_FRAMES_AHEAD = 12
"""Of a video. A frame with a move takes many times as long as a still one, and decoding need not wait."""

Beliefs = Iterator[tuple[Sighting, ...]]


@dataclass
class Footage:
    """An open source, with its first frame and what the user has said of the table."""

    spec: str
    source: Source
    frame: Frame
    table: TableSize | None = None
    corners: list[Pixel] | None = None
    card_mm: float = CARD_MM

    def find_table(self) -> TableLocation:
        if self.corners is None:
            return self._search(None)
        return Pipeline().calibrate(self.frame, self.corners, Expected(self.table))

    def verified(self, path: Path, *, is_trusted: bool) -> TableLocation:
        """A saved calibration, put right for this footage. One that nothing bears out must be trusted."""
        saved, name = read_location(path), source_name(self.spec)
        if self.table not in (None, saved.calibration.table):
            size = "{:g}x{:g}".format(*saved.calibration.table)
            raise Problem(f"{path} is for a {size} table; leave --table out, or calibrate again.")
        found = self._find_again(saved.moved_to(saved.calibration.resized(size_of(self.frame.picture))))
        if found is None and not is_trusted:
            raise Problem(
                f"Nothing in {name} bears out {path}, so the camera may have moved; calibrate again,"
                " or add --trust-calibration if it has not."
            )
        if cards_disagree((found or saved).calibration, self.frame.picture, self.card_mm):
            echo(f"The cards in {name} disagree with the corners in {path}; calibrate again.", err=True)
        return found or TableLocation(saved.calibration)

    def rings(self, taps: Sequence[tuple[MarkerSide, Pixel]], diameter_mm: float) -> Rings | None:
        colours = tuple((side, colour_at(self.frame.picture, pixel)) for side, pixel in taps)
        with naming("--ring"):
            return validate({"colours": colours, "diameter_mm": diameter_mm}, Rings) if colours else None

    def watch(self, location: TableLocation, rings: Rings | None = None, out: Path | None = None) -> Beliefs:
        """Each frame's sightings. With `out`, they are also drawn into that picture or film."""
        pipeline = Pipeline.trusting(location, self.frame, rings)
        pipeline.set_card_width(self.card_mm)
        if out is None:
            yield from (self._read(pipeline, frame) for frame in self.frames())
        elif self.source.kind == "picture":
            yield self._annotate_picture(pipeline, out)
        else:
            # FFmpeg would take a bare name such as file:game.mp4 for the address of another file.
            with closing(Recorder(out.absolute(), _ANNOTATED_FPS)) as film:
                for frame in self.frames():
                    sightings = self._read(pipeline, frame)
                    film.add(Frame(_drawn(frame, pipeline), frame.time_s))
                    yield sightings
        if isinstance(self.source, VideoSource) and self.source.is_cut_off:
            name = source_name(self.spec)
            echo(f"{name} is cut off, and was read as far as it goes; copy it again.", err=True)

    def _read(self, pipeline: Pipeline, frame: Frame) -> tuple[Sighting, ...]:
        seen = pipeline.take(frame)
        if frame is self.frame and seen.mirrored:  # or it would pass for an empty table
            raise CalibrationError(MIRRORED)
        return seen.sightings

    def _annotate_picture(self, pipeline: Pipeline, out: Path) -> tuple[Sighting, ...]:
        if not cv2.haveImageWriter(f"out{out.suffix}"):
            raise Problem("Cannot write {name} as a picture; end its name with .jpg or .png.", name=out)
        sightings = self._read(pipeline, self.frame)
        save(out, cv2.imencode(out.suffix, _drawn(self.frame, pipeline))[1].tobytes())
        return sightings

    def frames(self) -> Iterator[Frame]:
        """Every frame from the first. The next are decoded while this one is read."""
        with ThreadPoolExecutor(1) as reader:
            ahead = _FRAMES_AHEAD if self.source.kind == "video" else 1
            upcoming = deque(reader.submit(self.source.read) for _ in range(ahead))
            yield self.frame
            while frame := upcoming.popleft().result():
                upcoming.append(reader.submit(self.source.read))
                yield frame

    def _find_again(self, saved: TableLocation) -> TableLocation | None:
        with suppress(CalibrationError):
            return Pipeline(saved, card_mm=self.card_mm).seek_table(self.frame, last=True)
        with suppress(CalibrationError):
            return None if self.source.kind == "picture" else self._search(saved)
        return None

    def _search(self, saved: TableLocation | None) -> TableLocation:
        """The table, from the first frames that show it. A video is then wound back."""
        pipeline, expected = Pipeline(saved, card_mm=self.card_mm), Expected(self.table)
        kind, frame = self.source.kind, self.frame
        for frame in () if kind == "picture" else self.frames():
            is_overdue = kind != "video" and frame.time_s - self.frame.time_s > CAMERA_PATIENCE_S
            if pipeline.seek_table(frame, expected) or is_overdue:
                break
        if kind == "video":
            self.source.close()
            self.source = open_source(self.spec)
            self.source.read()
        location = pipeline.seek_table(frame, expected, last=True)
        assert location
        return location


@contextmanager
def open_footage(spec: str, *, trust_certificate: bool = False, **of_the_table: Any) -> Iterator[Footage]:
    """Opens a source and closes it again, and puts its name to any fault of calibration."""
    source, footage = open_source(spec, trust_certificate=trust_certificate), None
    try:
        if (frame := source.read()) is None:
            raise CalibrationError("It holds no frame; choose another recording.")
        yield (footage := Footage(spec, source, frame, **of_the_table))
    except CalibrationError as error:
        raise Problem("{name}: {cause}", name=source_name(spec), cause=error) from error
    finally:
        (footage.source if footage else source).close()


def _drawn(frame: Frame, pipeline: Pipeline) -> Picture:
    if pipeline.location is None:  # the picture has changed its shape
        return frame.picture
    return annotated(frame.picture, pipeline.location.calibration, pipeline.observation.sightings)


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
