"""A source's lasting identity, which is neither its place in a list nor its name."""

from dataclasses import dataclass
from pathlib import Path

from vision.frames import SourceError
from vision.sources.backends import backend_named_by, webcam_backends
from vision.sources.cameras import Camera, list_cameras
from vision.sources.specs import is_camera, is_url, source_name


@dataclass(frozen=True)
class KnownSource:
    spec: str
    name: str
    identity: str
    device: Camera | None = None
    """The webcam, if the system lists it."""
    others: frozenset[str] = frozenset()
    """The identities of the webcams that were listed beside it."""

    def spec_now(self) -> str:
        """How to open the same source now.

        Cameras are renumbered when one is unplugged, and the old number may be the laptop's own.
        """
        if self.device is None:
            return self.spec
        strangers = [camera for camera in _listed_with(self.spec) if camera.identity not in self.others]
        if (camera := _same_camera(strangers, self.identity, self.name)) is None:
            raise SourceError(
                "{name} is not plugged in; check its cable, or choose another camera.", name=self.name
            )
        return camera.spec


def identify(spec: str) -> KnownSource:
    name = source_name(spec)
    if is_url(spec):
        return KnownSource(spec, name, name)
    if not is_camera(spec):
        return KnownSource(spec, name, str(Path(spec).resolve()))
    cameras = _listed_with(spec)
    device = next((camera for camera in cameras if int(camera.spec) == int(spec)), None)
    if device is None:
        return KnownSource(spec, name, name)
    others = frozenset(camera.identity for camera in cameras) - {device.identity}
    return KnownSource(spec, device.name, device.identity, device, others)


def last_camera(spec_or_identity: str | None, name: str | None) -> str | None:
    """How to open, today, the camera that the settings remember. Only a listed webcam has a `name` there."""
    if name is None:
        return spec_or_identity
    # One that was chosen by a number like 700 has the path which that backend gave it.
    by_other_backends = (camera for backend in webcam_backends()[1:] for camera in list_cameras(backend))
    cameras = list_cameras() + [camera for camera in by_other_backends if camera.identity == spec_or_identity]
    camera = _same_camera(cameras, spec_or_identity, name)
    return camera.spec if camera else None


def _listed_with(spec: str) -> list[Camera]:
    """Each backend numbers the cameras in its own order."""
    return list_cameras(backend_named_by(int(spec)))


def _same_camera(cameras: list[Camera], identity: str | None, name: str) -> Camera | None:
    """The camera with this identity, or else the only one of this name.

    A cheap webcam has no serial number, so in another socket it is known only as the one of its name.
    """
    same = [camera for camera in cameras if camera.identity == identity]
    namesakes = [camera for camera in cameras if camera.name == name]
    if same:
        return same[0]
    return namesakes[0] if len(namesakes) == 1 else None
