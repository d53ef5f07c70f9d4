"""The camera: choosing it, finding the table, checking it and playing a video."""

from contextlib import closing
from datetime import datetime

import cv2
from flask import Blueprint, Response, request
from pydantic import Field
from typing_extensions import TypedDict

from calibration.model import Pixel
from server.camera.choice import Pulled
from server.camera.status import as_jpeg
from server.camera.uploads import open_upload
from server.files.shelf import CameraHeight, CardWidth
from server.views.rehearsal import RehearsalJson, rehearsal_json
from server.web.camera_door import camera_door
from server.web.exchange import (
    Answer,
    Body,
    Nothing,
    answer,
    download,
    evening,
    jpeg,
    refuse_in_demo,
    takes_body,
)
from server.words.language import tell
from vision.detection.rings import USUAL_RING_MM
from vision.kit.codes import MarkerSide
from vision.sources import open_source
from vision.sources.cameras import Camera, list_cameras

routes = Blueprint("camera", __name__)
_THUMBNAIL_WIDTH = 320


class CamerasJson(TypedDict):
    cameras: list[Camera]


@routes.get("/api/cameras")
def cameras() -> Answer[CamerasJson]:
    return answer({"cameras": list_cameras()})


@routes.get("/api/cameras/<int(max=99):number>.jpg")
def thumbnail(number: int) -> Response:
    if evening().rig.spec == str(number):
        frame = evening().rig.in_use().frame
    else:
        with closing(open_source(str(number), any_size=True)) as source:
            frame = source.read()
    if frame is None:
        return jpeg(None)
    scale = _THUMBNAIL_WIDTH / frame.picture.shape[1]
    return jpeg(as_jpeg(cv2.resize(frame.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)))


class _Source(Body, frozen=True):
    source: str | None = Field(max_length=2000)


@routes.post("/api/camera")
@takes_body
def choose(body: _Source) -> Answer[Nothing]:
    refuse_in_demo()
    evening().choose_source(body.source)
    camera_door().change_the_code()
    return answer({})


@routes.post("/api/camera/trust")
def trust() -> Answer[Nothing]:
    """Reopens the stream, trusting its certificate. The page cannot, since it is never told the password."""
    rig = evening().rig
    if rig.in_use().status.kind == "stream" and rig.spec:
        rig.choose(Pulled(rig.spec, is_trusted=True))
    return answer({})


@routes.post("/api/footage")
def upload() -> Answer[Nothing]:
    refuse_in_demo()
    now, name = evening(), request.args.get("name", "")
    open_upload(now.rig, now.shelf.footage, name, request.stream, request.content_length or 0)
    camera_door().change_the_code()
    return answer({})


@routes.get("/api/frame.jpg")
def frame() -> Response:
    latest = evening().rig.in_use().frame
    return jpeg(as_jpeg(latest.picture) if latest else None)


class _Corners(Body, frozen=True):
    corners: list[Pixel] | None = Field(min_length=4, max_length=4)
    may_turn: bool = False
    """The corners' order holds, even if it turns the models against the terrain."""


@routes.post("/api/calibration")
@takes_body
def calibrate(body: _Corners) -> Answer[Nothing]:
    evening().rig.in_use().calibrate(body.corners, may_turn=body.may_turn)
    return answer({})


class _CardWidth(Body, frozen=True):
    card_mm: CardWidth


@routes.post("/api/card-width")
@takes_body
def card_width(body: _CardWidth) -> Answer[Nothing]:
    refuse_in_demo()
    evening().rig.set_card_width(body.card_mm)
    return answer({})


class _Ring(Body, frozen=True):
    tap: tuple[MarkerSide, Pixel] | None
    diameter_mm: float = USUAL_RING_MM


@routes.post("/api/rings")
@takes_body
def teach_ring(body: _Ring) -> Answer[Nothing]:
    refuse_in_demo()
    evening().rig.in_use().teach_ring(body.tap, body.diameter_mm)
    return answer({})


class _Height(Body, frozen=True):
    inches: CameraHeight


@routes.post("/api/camera-height")
@takes_body
def camera_height(body: _Height) -> Answer[Nothing]:
    evening().rig.set_height(body.inches)
    return answer({})


class CheckupJson(TypedDict):
    findings: list[str]


@routes.get("/api/checkup")
def checkup() -> Answer[CheckupJson]:
    return answer({"findings": list(map(tell, evening().rig.in_use().check_up()))})


@routes.get("/api/rehearsal")
def rehearsal() -> Answer[RehearsalJson]:
    return answer(rehearsal_json(evening().rig.in_use().rehearse()))


@routes.get("/api/report.zip")
def report() -> Response:
    return download(
        evening().rig.in_use().report(), f"geheimnisnacht-report-{datetime.now():%Y-%m-%d_%H%M}.zip"
    )


class _PlaybackWish(Body, frozen=True):
    speed: float = Field(ge=0, le=16)
    to_s: float | None = Field(default=None, ge=0, le=1e6)


@routes.post("/api/playback")
@takes_body
def playback(body: _PlaybackWish) -> Answer[Nothing]:
    rig = evening().rig
    if rig.in_use().status.playback and rig.spec and body.to_s is not None:
        rig.choose(Pulled(rig.spec, from_s=body.to_s))
    rig.play_at(body.speed)
    return answer({})
