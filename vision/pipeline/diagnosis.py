"""What to put right about the camera that a pipeline watches."""

from vision.checkup import check_up
from vision.findings import Finding
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.tracking.observation import View


def diagnose(pipeline: Pipeline, frame: Frame) -> list[Finding]:
    """What to fix in this frame. Shaking blurs a picture, so the picture is not judged beside it."""
    claim, seen = pipeline.claim, pipeline.observation
    if seen.view is View.TORN and seen.fault:
        return [Finding(seen.fault.template, **seen.fault.fields)]
    if pipeline.stand.shakes_too_much:
        return [
            Finding(
                "The camera shakes too much, so moves are seen late or missed; shorten or tighten its arm,"
                " or fix it to something that nobody leans on."
            )
        ]
    if claim is None or seen.view is View.LOST:  # its corners say nothing of this frame
        return [
            Finding(
                "The camera has moved or is covered, so positions are held; uncover it, or find the table"
                " again."
            )
        ]
    return check_up(claim.steadied(frame.picture), claim.calibration, rings=pipeline.rings)
