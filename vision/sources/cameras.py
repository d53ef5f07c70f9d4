"""The list of webcams."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2

from vision.sources.backends import webcam_backends
from vision.sources.enumeration import system_cameras
from vision.sources.specs import source_name

_LINUX_SOCKETS = Path("/dev/v4l/by-path")


@dataclass(frozen=True)
class Camera:
    spec: str
    name: str
    identity: str = field(default="", compare=False)
    """The same from day to day, and different for two webcams of one model."""


def list_cameras(backend: int = cv2.CAP_ANY) -> list[Camera]:
    """The cameras that the system knows of, found without opening any.

    Given a backend, their numbers name it too: DirectShow's are 700, 701 and so on.
    """
    # Asked for one backend only, or the system lists each camera once for every backend.
    entries = system_cameras(backend or webcam_backends()[0])
    found = {backend + number: (name, path) for number, name, path in entries}
    cameras = []
    for number, (name, path) in sorted(found.items()):
        name = name or source_name(str(number))
        cameras.append(Camera(str(number), name, f"{name} at {_lasting_path(path)}"))
    return cameras


def _lasting_path(path: str | None) -> str | None:
    """A path that outlasts a replugging.

    Windows and macOS give one. On Linux /dev/video0 is only a number, but a link names its socket.
    """
    links = (link for link in sorted(_LINUX_SOCKETS.glob("*")) if str(link.resolve()) == path)
    return next(map(str, links), path)
