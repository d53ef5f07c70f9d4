"""A source of frames as the command line uses it: calibrate first, then read it from the start."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

import cv2

from calibration.arrays import Picture
from calibration.cards import CARD_MM
from calibration.claim import Claim
from calibration.errors import MIRRORED, CalibrationError
from calibration.model import Pixel, TableSize, size_of
from server.errors import Problem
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
from vision.sources.specs import source_name
from vision.sources.video import VideoSource
from vision.tracking.observation import Expected, Sighting

CAMERA_PATIENCE_S = 5.0
_ANNOTATED_FPS = 10

Beliefs = Iterator[tuple[Sighting, ...]]


class Footage:
    """An open source. As a context, it closes that, and puts its name to any fault of calibration."""

    def __init__(self, spec: str, *, trust_certificate: bool = False, card_mm: float = CARD_MM) -> None:
        self._spec, self._source = spec, open_source(spec, trust_certificate=trust_certificate)
        self.name, self.card_mm = source_name(spec), card_mm
        self.frame_count = self._source.frame_count
        self.first_frame = self._source.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: TracebackType | None) -> None:
        self._source.close()
        if isinstance(error, CalibrationError):
            raise Problem("{name}: {cause}", name=self.name, cause=error) from error

    @property
    def frame(self) -> Frame:
        if self.first_frame is None:
            raise CalibrationError("It holds no frame; choose another recording.")
        return self.first_frame

    @property
    def is_cut_off(self) -> bool:
        """Whether it is a video that ended early. Ask once it has been read."""
        return isinstance(self._source, VideoSource) and self._source.is_cut_off

    def find_table(self, table: TableSize, corners: list[Pixel] | None) -> Claim:
        pipeline = Pipeline(card_mm=self.card_mm)
        if corners is None:
            return self._search(pipeline, Expected(table))
        return pipeline.calibrate(self.frame, corners, Expected(table))

    def verify(self, saved: Claim) -> Claim | None:
        """A saved claim, put right for this footage. None if nothing in it bears the claim out."""
        saved = saved.moved_to(saved.calibration.resized(size_of(self.frame.picture)))
        with suppress(CalibrationError):
            return Pipeline(saved, card_mm=self.card_mm).seek_table(self.frame, Expected(), last=True)
        with suppress(CalibrationError):
            if self._source.kind != "picture":
                return self._search(Pipeline(saved, card_mm=self.card_mm), Expected())
        return None

    def rings(self, taps: Sequence[tuple[MarkerSide, Pixel]], diameter_mm: float) -> Rings | None:
        colours = tuple((side, colour_at(self.frame.picture, pixel)) for side, pixel in taps)
        with naming("--ring"):
            return validate({"colours": colours, "diameter_mm": diameter_mm}, Rings) if colours else None

    def watch(self, claim: Claim, rings: Rings | None = None, annotate: Path | None = None) -> Beliefs:
        """Each frame's sightings. With `annotate`, they are also drawn into that picture or film."""
        pipeline = Pipeline.trusting(claim, self.frame, rings)
        pipeline.set_card_width(self.card_mm)
        if annotate is None:
            return (self._read(pipeline, frame) for frame in self.frames())
        if self._source.kind == "picture":
            return self._annotate_picture(pipeline, annotate)
        return self._annotate_film(pipeline, annotate)

    def _read(self, pipeline: Pipeline, frame: Frame) -> tuple[Sighting, ...]:
        seen = pipeline.take(frame)
        if frame is self.first_frame and seen.mirrored:  # or it would pass for an empty table
            raise CalibrationError(MIRRORED)
        return seen.sightings

    def _annotate_picture(self, pipeline: Pipeline, out: Path) -> Beliefs:
        if not cv2.haveImageWriter(f"out{out.suffix}"):
            raise Problem("Cannot write {name} as a picture; end its name with .jpg or .png.", name=out)
        sightings = self._read(pipeline, next(self.frames()))
        _, encoded = cv2.imencode(out.suffix, _drawn(self.frame, pipeline))
        save(out, encoded.tobytes())
        yield sightings

    def _annotate_film(self, pipeline: Pipeline, out: Path) -> Beliefs:
        # FFmpeg would take a bare name such as file:game.mp4 for the address of another file.
        with closing(Recorder(out.absolute(), _ANNOTATED_FPS)) as film:
            for frame in self.frames():
                sightings = self._read(pipeline, frame)
                film.add(Frame(_drawn(frame, pipeline), frame.time_s))
                yield sightings

    def frames(self) -> Iterator[Frame]:
        """Every frame from the first. The next is decoded while this one is read."""
        frame = self.frame
        with ThreadPoolExecutor(1) as reader:
            while True:
                upcoming = reader.submit(self._source.read)
                yield frame
                if (following := upcoming.result()) is None:
                    return
                frame = following

    def _search(self, pipeline: Pipeline, expected: Expected) -> Claim:
        """The table, from the first frames that show it. A video is then wound back."""
        kind, frame = self._source.kind, self.frame
        for frame in () if kind == "picture" else self.frames():
            is_overdue = kind != "video" and frame.time_s - self.frame.time_s > CAMERA_PATIENCE_S
            if pipeline.seek_table(frame, expected) or is_overdue:
                break
        if kind == "video":
            self._source.close()
            self._source = open_source(self._spec)
            self._source.read()
        claim = pipeline.seek_table(frame, expected, last=True)
        assert claim
        return claim


def calibrated_picture(
    spec: str,
    table: TableSize,
    corners: list[Pixel] | None = None,
    card_mm: float = CARD_MM,
    *,
    trust_certificate: bool = False,
) -> tuple[Picture, Claim]:
    """The first picture of a source in which the table is found, and where the table lies in it."""
    with Footage(spec, trust_certificate=trust_certificate, card_mm=card_mm) as footage:
        claim = footage.find_table(table, corners)
        return footage.frame.picture if claim.source is None else claim.source, claim


def _drawn(frame: Frame, pipeline: Pipeline) -> Picture:
    if pipeline.claim is None:  # the picture has changed its shape
        return frame.picture
    return annotated(frame.picture, pipeline.claim.calibration, pipeline.observation.sightings)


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
