"""Routes by which a browser sends pictures: a camera's frames, or photos."""

from typing import cast

from flask import Blueprint, Response, current_app, request
from pydantic import Field

from server.errors import Problem
from server.files.json_file import validate
from server.files.reading import MOST_PHOTO_MEGABYTES, excerpt
from server.views.camera import sender_json
from server.web import guard, sharing
from server.web.camera_door import CameraDoor
from server.web.exchange import Body, answer, body, evening, qr_code, refuse_in_demo
from vision.sources.picture import decode_picture

sending_frames = Blueprint("sending_frames", __name__)
"""Open to the game master, and to a phone with the camera's code."""
sending_frames.before_request(guard.require_master_or_camera)
sending = Blueprint("sending", __name__)


@sending_frames.get("/camera")
def camera_page() -> Response:
    return current_app.send_static_file("camera.html")


class _Sender(Body, frozen=True):
    device: str = Field(pattern=r"^[a-z0-9]{6,40}$")
    begin: bool = False
    """Somebody has just started this camera, so it takes over from any other."""
    code: str = ""
    lang: str = "en"


@sending_frames.post("/api/camera/frame")
def frame() -> Response:
    """It answers once the next frame is wanted."""
    refuse_in_demo()
    sender, now = validate(request.args.to_dict(), _Sender), evening()
    now.rig.take_frame(sender.device, request.get_data(), takes_over=sender.begin)
    return answer(sender_json(now.lookout))


@sending.post("/api/photo")
def photo() -> Response:
    refuse_in_demo()
    request.max_content_length = MOST_PHOTO_MEGABYTES * 2**20
    picture = decode_picture(request.get_data(), excerpt(request.args.get("name", "photo")))
    return answer({"markers": evening().rig.take_photo(picture)})


@sending.get("/api/phone-camera")
def phone_camera() -> Response:
    return answer({"addresses": sharing.addresses(), "address": _door().address, "url": _door().url})


class _Address(Body, frozen=True):
    address: str | None = Field(max_length=60)


@sending.post("/api/phone-camera")
def open_the_door() -> Response:
    if address := body(_Address).address:
        _door().open(address)
    else:
        _door().shut()
    return phone_camera()


@sending.get("/api/phone-camera.svg")
def phone_camera_code() -> Response:
    if (url := _door().url) is None:
        raise Problem("No phone has been asked for; choose a phone as the camera first.")
    return qr_code(url)


def _door() -> CameraDoor:
    return cast(CameraDoor, current_app.extensions["camera_door"])
