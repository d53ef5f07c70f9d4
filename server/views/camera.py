"""The camera's health, as the page shows it."""

from typing import Any

import numpy as np

from calibration.model import size_of
from rules.game.fighter import Fighter
from rules.game.state import Game
from server.live.evening import Evening
from server.live.lookout import Feed, Lookout
from server.views.cards import Card
from server.words.language import N_, say, tell
from vision.checkup import why_unread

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
        "rings": reader.rings,
        "height": evening.camera_height,
        "knows_height": reader.viewpoint() is not None,
        "recording": lookout.recorder and str(lookout.recorder.path),
        "video": video and {"speed": video.speed, "duration_s": video.duration_s},
    }


def _fault(lookout: Lookout, state: str) -> str | None:
    if fault := lookout.fault or lookout.reader.fault or lookout.recording_fault:
        return tell(fault)
    if (
        state == "still"
        and lookout.video
        and lookout.position_s < 0.9 * (lookout.video.duration_s or 0) - 0.5
    ):
        return say("The video is cut off, and has played as far as it goes; copy it again.")
    if state == "lost":
        return say(
            "The camera has moved or is covered, so positions are held; uncover it, or find the table again."
        )
    return None


def unread_card(lookout: Lookout | None, game: Game, fighter: Fighter) -> Card | None:
    """Why the camera does not see a model, if it does not."""
    watcher = lookout and lookout.reader.watcher
    if not (lookout and watcher) or fighter.removed or fighter.marker in lookout.reader.seen:
        return None
    others = np.array([other.pose.at for other in game.in_play if other.id != fighter.id]).reshape(-1, 2)
    why = why_unread(lookout.reader.latest().picture, watcher.calibration, fighter.pose.at, others)
    return Card(say("Not seen just now"), tell(why), tone="hint")
