"""Pictures that a browser sends: a camera's frames, or photos."""

from flask import Blueprint, Response, request
from pydantic import Field
from typing_extensions import TypedDict

from server.errors import Problem
from server.files.reading import excerpt
from server.views.camera import SenderJson, sender_json
from server.web.camera_door import camera_door
from server.web.exchange import Answer, Body, answer, evening, qr_code, query, refuse_in_demo, takes_body
from server.web.guard import Caller, caller
from server.web.routes.sharing import DoorAddress
from server.web.sharing import DoorJson, guests_door
from vision.sources.picture import decode_picture

routes = Blueprint("browser_camera", __name__)


class _Sender(Body, frozen=True):
    device: str = Field(pattern=r"^[a-z0-9]{6,40}$")
    begin: bool = False
    """Somebody has just started this camera, so it takes over from any other."""
    code: str = ""


@routes.post("/api/camera/frame")
def frame() -> Answer[SenderJson]:
    """Takes one frame from a browser's camera, and answers once the next is wanted."""
    refuse_in_demo()
    sender, now = query(_Sender), evening()
    now.rig.take_frame(sender.device, request.get_data(), takes_over=sender.begin)
    if sender.begin and caller() is not Caller.PHONE_CAMERA:
        camera_door().change_the_code()
    return answer(sender_json(now.camera_status))


class PhotoTakenJson(TypedDict):
    markers: int


@routes.post("/api/photo")
def photo() -> Answer[PhotoTakenJson]:
    refuse_in_demo()
    picture = decode_picture(request.get_data(), excerpt(request.args.get("name", "photo")))
    rig = evening().rig
    before = rig.spec
    try:
        return answer({"markers": rig.take_photo(picture)})
    finally:
        if rig.spec != before:
            camera_door().change_the_code()


@routes.get("/api/phone-camera")
def phone_camera() -> Answer[DoorJson]:
    return answer(guests_door().arrivals.door_json(camera_door().address, camera_door().url))


@routes.post("/api/phone-camera")
@takes_body
def open_the_door(body: DoorAddress) -> Answer[DoorJson]:
    if address := body.address:
        camera_door().open(address)
    else:
        camera_door().shut()
    return phone_camera()


@routes.get("/api/phone-camera.svg")
def phone_camera_code() -> Response:
    if (url := camera_door().url) is None:
        raise Problem("No phone has been asked for; choose a phone as the camera first.")
    return qr_code(url)
