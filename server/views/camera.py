"""The camera's health, as the page shows it."""

from collections.abc import Sequence
from typing import Literal, NotRequired

import numpy as np
from typing_extensions import TypedDict

from calibration.fit import FewCards, only_part_in_view
from calibration.lens import FrameSize
from calibration.model import Pixel
from rules.commands.disputes import Lying, SettleTable
from rules.game.fighter import Fighter
from rules.game.state import Game
from server.camera.rig import BROWSER_NAME, PHOTOS_NAME
from server.camera.status import CameraStatus, FeedState, Playback, TablePicture
from server.camera.table_link import LinkStatus
from server.views.cards import Button, Card, Row
from server.words.language import N_, say, say_count, tell
from vision.checkup import why_unread
from vision.detection.rings import Rings
from vision.pipeline.diagnosis import TABLE_LOST
from vision.quality import is_whole_in_view
from vision.sources.faults import UntrustedCertificate
from vision.sources.source import Kind
from vision.tracking.observation import Tracking

Health = Literal["off", "opening", "failed", "uncalibrated", "lost", "dark", "watching", "still", "photos"]
_LABELS: dict[Health, str] = {
    "off": N_("No camera"),
    "opening": N_("Opening the camera"),
    "failed": N_("Camera lost"),
    "uncalibrated": N_("Table not found"),
    "lost": N_("View lost"),
    "dark": N_("Too dark"),
    "watching": N_("Watching"),
    "still": N_("Still picture"),
    "photos": N_("Photos"),
}
_TROUBLES: dict[Tracking, Health] = {
    Tracking.NOT_FOUND: "uncalibrated",
    Tracking.LOST: "lost",
    Tracking.TORN: "lost",
    Tracking.DARK: "dark",
}


class CameraJson(TypedDict):
    health: Health
    label: str
    name: NotRequired[str]
    opening: NotRequired[str]
    kind: NotRequired[Kind | None]
    fault: NotRequired[str | None]
    frame_size: NotRequired[FrameSize | None]
    corners: NotRequired[Sequence[Pixel] | None]
    unverified_corners: NotRequired[Sequence[Pixel] | None]
    markers: NotRequired[int]
    uncut: NotRequired[bool]
    few_cards: NotRequired[bool]
    photo_number: NotRequired[int | None]
    untrusted: NotRequired[bool]
    rings: NotRequired[Rings | None]
    card_mm: NotRequired[float]
    height: NotRequired[float | None]
    knows_height: NotRequired[bool]
    recording: NotRequired[str | None]
    video: NotRequired[Playback | None]


class SenderJson(TypedDict):
    fits: bool
    text: str
    corners: Sequence[Pixel] | None


def health(camera: CameraStatus | None) -> Health:
    if camera is None:
        return "off"
    if camera.feed is FeedState.PHOTOS:
        return "photos"
    if camera.feed is FeedState.OPENING:
        return "opening"
    if camera.feed is FeedState.FAILED:
        return "failed"
    if camera.tracking in _TROUBLES:
        return _TROUBLES[camera.tracking]
    if camera.calibration is None:
        return "opening"
    return "still" if camera.feed is FeedState.ENDED else "watching"


def camera_json(camera: CameraStatus | None, link: LinkStatus, *, master: bool) -> CameraJson:
    """The camera's state. Only the game master learns names and faults, which may hold paths or addresses."""
    state = health(camera)
    public: CameraJson = {
        "health": state,
        "label": say("Places held") if link.dispute else say(_LABELS[state]),
    }
    if camera is None or not master:
        return public
    if camera.uncut and state == "uncalibrated":
        public["label"] = say("Rehearsal")
    return {
        **public,
        "name": say(camera.name) if camera.name in (PHOTOS_NAME, BROWSER_NAME) else camera.name,
        "opening": camera.opening,
        "kind": camera.kind,
        "fault": _fault(camera, link),
        "frame_size": camera.frame_size,
        "corners": camera.calibration.corners if camera.calibration else None,
        "unverified_corners": camera.unverified.corners if camera.unverified else None,
        "markers": camera.markers,
        "uncut": camera.uncut,
        "few_cards": isinstance(camera.fault, FewCards),
        "photo_number": camera.photo_number,
        "untrusted": isinstance(camera.fault, UntrustedCertificate),
        "rings": camera.rings,
        "card_mm": camera.card_mm,
        "height": link.camera_height,
        "knows_height": link.knows_height,
        "recording": str(camera.recording) if camera.recording else None,
        "video": camera.playback,
    }


def sender_json(camera: CameraStatus | None) -> SenderJson:
    """What a browser that sends frames may know: whether the table fits, and nothing of the game."""
    if camera is None or camera.feed is not FeedState.RUNNING:
        return {"fits": False, "text": say("Opening the camera"), "corners": None}
    calibration = camera.calibration if health(camera) == "watching" else None
    if calibration and not is_whole_in_view(calibration):
        return {"fits": False, "text": tell(only_part_in_view()), "corners": calibration.corners}
    return {
        "fits": calibration is not None,
        "text": _fault(camera, LinkStatus()) or _how_it_goes(camera),
        "corners": calibration.corners if calibration else None,
    }


def _how_it_goes(camera: CameraStatus) -> str:
    if camera.calibration is None:
        return say("Looking for the table")
    return say_count(
        "The table fits, and {count} marker is in view.",
        "The table fits, and {count} markers are in view.",
        camera.markers,
    )


def _fault(camera: CameraStatus, link: LinkStatus) -> str | None:
    if camera.feed is not FeedState.FAILED and camera.tracking is Tracking.DARK:
        return say(
            "The table is too dark to read, so positions are held; put a light on, or uncover the camera."
        )
    if camera.tracking is Tracking.NOT_FOUND and camera.unverified and camera.fault and not camera.uncut:
        return say(
            "The table cannot be found where it was last time, so positions are held. {cause}",
            cause=tell(camera.fault),
        )
    if camera.fault:
        return tell(camera.fault)
    if camera.tracking is Tracking.LOST:
        return tell(TABLE_LOST)
    if link.has_failed:
        return say("The game could not take in what the camera sees; move the models on the page for now.")
    if camera.uncut and camera.calibration:
        return say(
            "Markers that are still on their sheet are not taken for models; cut them out to use them."
        )
    if camera.cards_disagree:
        return say(
            "The cards in view disagree with the corners that were set by hand; look for the cards,"
            " or set the corners again."
        )
    return None


def question_card(link: LinkStatus) -> Card | None:
    """What to do about a table that does not match the game."""
    if link.dispute is None:
        return None
    markers = tuple(Lying(marker=marker, **vars(pose)) for marker, pose in link.dispute.lying.items())
    detail = say_count(
        "{count} model stands elsewhere than this game has it. Nothing has been changed.",
        "{count} models stand elsewhere than this game has them. Nothing has been changed.",
        link.dispute.elsewhere,
    )
    answers = [
        Button(say("Take the table as it is"), SettleTable(markers=markers, take=True), "camera"),
        Button(say("Keep the game's places"), SettleTable(markers=markers, take=False), "undo"),
    ]
    return Card(say("Is this the same game?"), detail, [Row("", buttons=answers)], tone="warning")


def unread_card(picture: TablePicture | None, link: LinkStatus, game: Game, fighter: Fighter) -> Card | None:
    """Why the camera does not see a model, if it does not."""
    if picture is None or link.seen is None or fighter.removed or fighter.marker in link.seen:
        return None
    others = np.array([other.pose.at for other in game.in_play if other.id != fighter.id]).reshape(-1, 2)
    why = why_unread(picture.frame.picture, picture.calibration, fighter.pose.at, others)
    return Card(say("Not seen just now"), tell(why), tone="hint")
