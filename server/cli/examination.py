"""What `doctor` says of a frame, or of a problem report."""

from collections.abc import Iterator
from pathlib import Path

from calibration.arrays import Picture
from calibration.errors import CalibrationError
from calibration.location import TableLocation
from calibration.model import STANDARD_TABLE, Pixel, TableSize, size_of
from server.cli.footage import Footage
from server.errors import Problem
from server.files.report import read_report
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.pipeline.diagnosis import diagnose
from vision.rehearsal.verdict import rehearse
from vision.tracking.observation import Expected
from vision.tracking.stand import REMEMBERED_S

_HELD = (
    "The models' places were being held, so the saved corners may not fit this picture; if the camera had"
    " moved, give them with --corners."
)


def examine_footage(footage: Footage) -> list[str]:
    table = footage.table or STANDARD_TABLE
    verdict = [] if footage.corners else _examine_sheets(footage.frame.picture, table)
    return verdict or _examine(footage.find_table(), footage.frames())


def _examine(
    location: TableLocation, frames: Iterator[Frame], rings: Rings | None = None, *, held: bool = False
) -> list[str]:
    """What `doctor` says of the first frame, and of the camera's stand in the next few seconds."""
    frame, began_s = next(frames), None
    pipeline = Pipeline.trusting(location, frame, rings)
    seen = pipeline.take(frame, last=True)
    for each in frames:
        began_s = each.time_s if began_s is None else began_s
        if each.time_s - began_s > REMEMBERED_S:
            break
        pipeline.measure_the_sway(each)
    width, height = location.calibration.frame_size
    found = f"{width}x{height} pixels; the table is found; {len(seen.sightings)} markers are read."
    findings = [str(finding) for finding in diagnose(pipeline, frame)]
    if seen.uncut:
        findings.insert(0, "Markers that are still on their sheet are not counted.")
    if held:
        findings.insert(0, _HELD)
    return [found, *(findings or ["There is nothing to fix."])]


def _examine_sheets(picture: Picture, table: TableSize) -> list[str]:
    """The rehearsal's verdict, or nothing if the picture does not show the uncut card sheet."""
    rehearsal = rehearse(picture, table)
    if rehearsal is None:
        return []
    return [str(line) for line in (rehearsal.headline, rehearsal.change, *rehearsal.facts) if line]


def examine_report(
    path: Path, corners: list[Pixel] | None, table: TableSize | None, card_mm: float
) -> list[str]:
    """What `doctor` says of a report, by its own corners and size of table unless others are given."""
    report, picture = read_report(path)
    if not corners and (verdict := _examine_sheets(picture, table or report.table)):
        return verdict
    frame = Frame(picture, 0)
    try:
        if report.calibration and not corners:
            saved = report.calibration.resized(size_of(picture))
            location = TableLocation.of(picture, saved.for_table(table or saved.table))
        else:
            location = Pipeline(card_mm=card_mm).calibrate(frame, corners, Expected(table or report.table))
    except CalibrationError as error:
        raise Problem("{name}: {cause}", name=path.name, cause=error) from error
    seen = sum(each.seen for each in report.sightings)
    held = bool(report.sightings) and not (seen or corners)
    said = _examine(location, iter([frame]), report.rings, held=held)
    return [f"When the report was saved, {seen} markers were in view.", *said]
