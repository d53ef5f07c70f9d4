"""Routes for the camera."""

import re
import shutil
from contextlib import closing, suppress
from datetime import datetime

import cv2
from flask import Blueprint, Response, request
from pydantic import Field

from calibration.model import Pixel
from server.camera.status import as_jpeg
from server.errors import Problem
from server.web.exchange import Body, answer, body, download, evening, jpeg, refuse_in_demo
from server.words.language import tell
from vision.kit.codes import MarkerSide
from vision.recorder import KEEP_FREE_BYTES
from vision.sources import list_cameras, open_source

watching = Blueprint("watching", __name__)
MOST_FOOTAGE_MEGABYTES = 8000
_THUMBNAIL_WIDTH = 320


@watching.get("/api/cameras")
def cameras() -> Response:
    return answer({"cameras": list_cameras()})


@watching.get("/api/cameras/<int(max=99):number>.jpg")
def thumbnail(number: int) -> Response:
    if evening().rig.spec == str(number):
        frame = evening().rig.in_use().frame
    else:
        with closing(open_source(str(number))) as source:
            frame = source.read()
    if frame is None:
        return jpeg(None)
    scale = _THUMBNAIL_WIDTH / frame.picture.shape[1]
    return jpeg(as_jpeg(cv2.resize(frame.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)))


class _Source(Body, frozen=True):
    source: str | None = Field(max_length=2000)


@watching.post("/api/camera")
def choose() -> Response:
    refuse_in_demo()
    evening().choose_source(body(_Source).source)
    return answer()


@watching.post("/api/camera/trust")
def trust() -> Response:
    """The page is never told a stream's password, so it cannot choose the stream again itself."""
    rig = evening().rig
    if rig.in_use().status.kind == "stream":
        rig.choose(rig.spec, trust_certificate=True)
    return answer()


@watching.post("/api/footage")
def upload() -> Response:
    """A browser never tells where a file lies, so it sends a copy. Only the latest copy is kept."""
    refuse_in_demo()
    request.max_content_length = MOST_FOOTAGE_MEGABYTES * 2**20
    folder = evening().shelf.footage / "opened"
    path = folder / (re.sub(r"[^\w .-]", "_", request.args.get("name", "")[-60:]).strip(". ") or "footage")
    if shutil.disk_usage(folder.parent).free < (request.content_length or 0) + KEEP_FREE_BYTES:
        raise Problem("The disk has no room for a copy of that file; type its path instead.")
    folder.mkdir(exist_ok=True)
    with path.open("wb") as file:
        shutil.copyfileobj(request.stream, file)
    evening().choose_source(str(path))
    for other in folder.iterdir():
        if other != path:
            with suppress(OSError):  # Windows keeps a file that is open, and the next upload tries again
                other.unlink()
    return answer()


@watching.get("/api/frame.jpg")
def frame() -> Response:
    latest = evening().rig.in_use().frame
    return jpeg(as_jpeg(latest.picture) if latest else None)


class _Corners(Body, frozen=True):
    corners: list[Pixel] | None = Field(min_length=4, max_length=4)


@watching.post("/api/calibration")
def calibrate() -> Response:
    evening().rig.in_use().calibrate(body(_Corners).corners)
    return answer()


class _Ring(Body, frozen=True):
    tap: tuple[MarkerSide, Pixel] | None
    diameter_mm: float = 34


@watching.post("/api/rings")
def teach_ring() -> Response:
    refuse_in_demo()
    ring = body(_Ring)
    evening().rig.in_use().teach_ring(ring.tap, ring.diameter_mm)
    return answer()


class _Height(Body, frozen=True):
    inches: float = Field(ge=12, le=240)


@watching.post("/api/camera-height")
def camera_height() -> Response:
    evening().set_camera_height(body(_Height).inches)
    return answer()


@watching.get("/api/checkup")
def checkup() -> Response:
    return answer({"findings": list(map(tell, evening().rig.in_use().check_up()))})


@watching.get("/api/report.zip")
def report() -> Response:
    return download(
        evening().rig.in_use().report(), f"geheimnisnacht-report-{datetime.now():%Y-%m-%d_%H%M}.zip"
    )


class _Playback(Body, frozen=True):
    speed: float = Field(ge=0, le=16)
    to_s: float | None = Field(default=None, ge=0, le=1e6)


@watching.post("/api/playback")
def playback() -> Response:
    wish, rig = body(_Playback), evening().rig
    if rig.in_use().status.playback and wish.to_s is not None:
        rig.choose(rig.spec, from_s=wish.to_s)
    rig.in_use().play_at(wish.speed)
    return answer()


class _Switch(Body, frozen=True):
    on: bool


@watching.post("/api/recording")
def recording() -> Response:
    evening().record(body(_Switch).on)
    return answer()
