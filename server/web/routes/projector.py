"""The projector: its page, what that shows, and aligning it."""

from typing import Annotated, Literal

import cv2
from flask import Blueprint, Response, current_app, request
from pydantic import Field
from typing_extensions import TypedDict

from calibration.alignment import Window
from rules.table import Point
from server.camera.status import FeedState
from server.errors import Problem
from server.projector.by_hand import Marks, Part, aligned_by_marks, corners_of
from server.projector.projection import DARK
from server.projector.projector import Task
from server.projector.relief import floors_of
from server.web.exchange import Answer, Body, answer, companion, evening, takes_body
from server.words.language import tell

routes = Blueprint("projector", __name__)
_Share = Annotated[float, Field(ge=0, le=1)]
_Mark = tuple[_Share, _Share]


class ProjectorJson(TypedDict):
    corners: Marks | None
    lit: list[Point]
    """The outline of the part of the table that it reaches, in inches."""
    hills_are_dark: bool
    """The table has hills, and the alignment can't allow for their height."""
    open: bool
    task: Task
    progress: float | None
    has_camera: bool
    fault: str | None
    parts: dict[Part, list[Point]]


class ProjectionJson(TypedDict):
    version: str
    areas: tuple[list[Point], ...] | None
    """None if the page says that it has this version."""
    pattern: bool
    marks: Marks | None


class _NoWish(Body, frozen=True):
    pass


class _ShowWish(Body, frozen=True):
    show: Literal["game", "check"]


class _MarksWish(Body, frozen=True):
    part: Part
    marks: tuple[_Mark, _Mark, _Mark, _Mark]


@routes.get("/projector")
def page() -> Response:
    return current_app.send_static_file("projector.html")


@routes.get("/api/projector")
def status() -> Answer[ProjectorJson]:
    projector, layout = evening().projector, evening().game.layout
    projector.note_dialog_is_open()
    # The task first, so that one that is over is never told of with the alignment from before it.
    task, alignment, fault = projector.task, projector.alignment, projector.fault or projector.why_dark
    table = layout.width, layout.depth
    return answer(
        {
            "corners": alignment.corners if alignment else None,
            "lit": alignment.lit_part(table).round(2).tolist() if alignment else [],
            "hills_are_dark": bool(alignment and not alignment.lamp and floors_of(layout)),
            "open": projector.is_open,
            "task": task,
            "progress": projector.progress,
            "has_camera": _has_a_live_camera(),
            "fault": tell(fault) if fault else None,
            "parts": {part: corners_of(part, *table).tolist() for part in Part},
        }
    )


@routes.get("/api/projector/projection")
def projection() -> Answer[ProjectionJson]:
    demo, window = companion().demo, _window()
    # While the demo has a simulated projector, a real one stays dark.
    is_dark = (demo and demo.projector) or (window and not evening().projector.admit(window))
    shown = DARK if is_dark else evening().projection()
    return answer(
        {
            "version": shown.version,
            "areas": None if request.args.get("has") == shown.version else shown.areas,
            "pattern": shown.pattern is not None,
            "marks": shown.marks,
        }
    )


@routes.get("/api/projector/pattern.png")
def pattern() -> Response:
    if (picture := evening().projection().pattern) is None:
        return Response(status=204)
    return Response(cv2.imencode(".png", picture)[1].tobytes(), mimetype="image/png")


@routes.post("/api/projector/align")
@takes_body
def align(body: _NoWish) -> Answer[ProjectorJson]:
    if not _has_a_live_camera():
        raise Problem("Only a live camera can align the projector; choose one, or align it by hand.")
    evening().projector.begin(Task.ALIGN)
    return status()


@routes.post("/api/projector/marks")
@takes_body
def show_marks(body: _MarksWish) -> Answer[ProjectorJson]:
    evening().projector.show_marks(body.marks)
    return status()


@routes.post("/api/projector/corners")
@takes_body
def keep_marks(body: _MarksWish) -> Answer[ProjectorJson]:
    evening().projector.keep(aligned_by_marks(body.part, body.marks))
    return status()


@routes.post("/api/projector/show")
@takes_body
def show(body: _ShowWish) -> Answer[ProjectorJson]:
    evening().projector.begin(Task(body.show))
    return status()


def _window() -> Window | None:
    """The window of the page that asks, if it says."""
    width, height, left, top = (
        request.args.get(name, type=int) for name in ("width", "height", "left", "top")
    )
    if width is None or height is None:
        return None
    return Window(size=(width, height), at=None if left is None or top is None else (left, top))


def _has_a_live_camera() -> bool:
    camera = evening().camera_status
    return camera is not None and camera.feed in (FeedState.OPENING, FeedState.RUNNING)
