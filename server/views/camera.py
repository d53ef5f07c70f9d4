"""The camera's health, as the page shows it."""

from typing import Any

from calibration.model import size_of
from server.live.evening import Evening
from server.live.lookout import Feed, Lookout
from server.words.language import N_, say, tell

_LABELS = {
    "off": N_("No camera"),
    "opening": N_("Opening the camera"),
    "failed": N_("Camera lost"),
    "uncalibrated": N_("Table not found"),
    "lost": N_("View lost"),
    "watching": N_("Watching"),
    "still": N_("Still picture"),
}


def health(lookout: Lookout | None) -> str:
    if lookout is None:
        return "off"
    if lookout.feed in (Feed.OPENING, Feed.FAILED):
        return lookout.feed
    if (watcher := lookout.reader.watcher) is None:
        return "uncalibrated" if lookout.reader.fault else "opening"
    return "lost" if watcher.lost else "still" if lookout.feed is Feed.ENDED else "watching"


def camera_json(evening: Evening, *, master: bool) -> dict[str, Any]:
    """Only the game master learns names and faults, which may hold paths and addresses."""
    lookout = evening.lookout
    state = health(lookout)
    public = {"health": state, "label": say(_LABELS[state])}
    if lookout is None or not master:
        return public
    reader, video = lookout.reader, lookout.video
    watcher, frame = reader.watcher, reader.frame
    return public | {
        "name": evening.source_name,
        "fault": _fault(lookout, state),
        "frame_size": frame and size_of(frame.picture),
        "corners": watcher and watcher.calibration.corners,
        "markers": len(reader.seen),
        "recording": lookout.recorder and str(lookout.recorder.path),
        "video": video and {"speed": video.speed, "duration_s": video.duration_s},
    }


def _fault(lookout: Lookout, state: str) -> str | None:
    if fault := lookout.fault or lookout.reader.fault or lookout.recording_fault:
        return tell(fault)
    if state == "lost":
        return say(
            "The camera has moved or is covered, so positions are held; uncover it, or find the table again."
        )
    return None
