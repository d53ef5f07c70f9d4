"""What `doctor` says of a frame, or of a problem report."""

from collections.abc import Iterator
from pathlib import Path

from calibration.claim import Claim
from calibration.errors import CalibrationError
from calibration.model import Pixel, size_of
from server.errors import Problem
from server.files.report import read_report
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.tracking.observation import Expected


def examine(frame: Frame, claim: Claim, rings: Rings | None = None) -> Iterator[str]:
    pipeline = Pipeline(rings=rings)
    pipeline.assume(claim, frame)
    markers = len(pipeline.take(frame, last=True).sightings)
    width, height = claim.calibration.frame_size
    yield f"{width}x{height} pixels; the table is found; {markers} markers are read."
    yield from list(map(str, pipeline.check_up(frame))) or ["There is nothing to fix."]


def examine_report(path: Path, corners: list[Pixel] | None) -> Iterator[str]:
    """By its own calibration, unless it has none or `corners` are given."""
    report, picture = read_report(path)
    frame, finder = Frame(picture, 0), Pipeline()
    try:
        if report.calibration and not corners:
            finder.assume(Claim.of(picture, report.calibration.resized(size_of(picture))), frame)
        else:
            finder.calibrate(frame, corners, Expected(report.table))
    except CalibrationError as error:
        raise Problem("{name}: {cause}", name=path.name, cause=error) from error
    assert finder.claim
    yield f"When the report was saved, {sum(each.seen for each in report.sightings)} markers were in view."
    yield from examine(frame, finder.claim, report.rings)
