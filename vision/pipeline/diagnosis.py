"""What to put right about the camera that a pipeline watches."""

from vision.checkup import check_up
from vision.findings import Finding
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.tracking.observation import Tracking

TABLE_LOST = Finding(
    "The camera has moved or is covered, so positions are held; uncover it, or find the table again."
)
_SHAKES = Finding(
    "The camera shakes too much, so moves are seen late or missed; shorten or tighten its arm, or fix"
    " it to something that nobody leans on."
)


def diagnose(pipeline: Pipeline, frame: Frame) -> list[Finding]:
    """What to fix in this frame. Shaking blurs a picture, so the picture is not judged beside it."""
    location, seen = pipeline.location, pipeline.observation
    if seen.tracking is Tracking.TORN and seen.fault:
        return [Finding(seen.fault.template, **seen.fault.fields)]
    if pipeline.stand.shakes_too_much:
        return [_SHAKES]
    if location is None or seen.tracking is Tracking.LOST:  # the old corners say nothing of this frame
        return [TABLE_LOST]
    return check_up(location.steadied(frame.picture), location.calibration, rings=pipeline.rings)
