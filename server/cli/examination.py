"""What `doctor` says of a frame, or of a problem report."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from calibration.arrays import Picture
from calibration.cards import CARD_MM
from calibration.claim import Claim
from calibration.errors import CalibrationError
from calibration.model import Pixel, TableSize, size_of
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


def examine(
    frames: Iterable[Frame], claim: Claim, rings: Rings | None = None, *, held: bool = False
) -> Iterator[str]:
    """What `doctor` says of the first frame, and of the camera's stand in the next few seconds."""
    frame = next(later := iter(frames))
    pipeline, began_s = Pipeline.trusting(claim, frame, rings), None
    seen = pipeline.take(frame, last=True)
    for each in later:
        began_s = each.time_s if began_s is None else began_s
        if each.time_s - began_s > REMEMBERED_S:
            break
        pipeline.measure_the_sway(each)
    width, height = claim.calibration.frame_size
    yield f"{width}x{height} pixels; the table is found; {len(seen.sightings)} markers are read."
    findings = [str(finding) for finding in diagnose(pipeline, frame)]
    if seen.uncut:
        findings.insert(0, "Markers that are still on their sheet are not counted.")
    if held:
        findings.insert(0, _HELD)
    yield from findings or ["There is nothing to fix."]


def examine_sheets(picture: Picture, table: TableSize) -> list[str]:
    """The rehearsal's verdict, or nothing if the picture does not show the uncut card sheet."""
    rehearsal = rehearse(picture, table)
    if rehearsal is None:
        return []
    return [str(line) for line in (rehearsal.headline, rehearsal.change, *rehearsal.facts) if line]


def examine_report(
    path: Path, corners: list[Pixel] | None, table: TableSize | None = None, card_mm: float = CARD_MM
) -> Iterator[str]:
    """What `doctor` says of a report, by its own corners and size of table unless others are given."""
    report, picture = read_report(path)
    if not corners and (verdict := examine_sheets(picture, table or report.table)):
        yield from verdict
        return
    frame = Frame(picture, 0)
    try:
        if report.calibration and not corners:
            saved = report.calibration.resized(size_of(picture))
            claim = Claim.of(picture, saved.for_table(table or saved.table))
        else:
            claim = Pipeline(card_mm=card_mm).calibrate(frame, corners, Expected(table or report.table))
    except CalibrationError as error:
        raise Problem("{name}: {cause}", name=path.name, cause=error) from error
    seen = sum(each.seen for each in report.sightings)
    yield f"When the report was saved, {seen} markers were in view."
    held = bool(report.sightings) and not (seen or corners)
    yield from examine([frame], claim, report.rings, held=held)
