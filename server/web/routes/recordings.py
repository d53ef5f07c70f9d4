"""Recordings of the camera: making, listing and deleting them."""

from flask import Blueprint
from typing_extensions import TypedDict

from server.web.exchange import Answer, Body, Nothing, answer, evening, takes_body

routes = Blueprint("recordings", __name__)


class _Switch(Body, frozen=True):
    on: bool


@routes.post("/api/recording")
@takes_body
def record(body: _Switch) -> Answer[Nothing]:
    evening().rig.record(body.on)
    return answer({})


class RecordingJson(TypedDict):
    name: str
    path: str
    size_bytes: int
    is_running: bool


class RecordingsJson(TypedDict):
    recordings: list[RecordingJson]


@routes.get("/api/recordings")
def recordings() -> Answer[RecordingsJson]:
    running = evening().rig.recording
    listed: list[RecordingJson] = [
        {
            "name": each.path.name,
            "path": str(each.path),
            "size_bytes": each.size_bytes,
            "is_running": each.path == running,
        }
        for each in evening().shelf.footage.recordings()
    ]
    return answer({"recordings": listed})


@routes.post("/api/recordings/<name>/delete")
def delete_recording(name: str) -> Answer[Nothing]:
    evening().rig.delete_recording(name)
    return answer({})
