"""The kinds of source that can be chosen, and the strings by which requests and the settings name them."""

from dataclasses import dataclass, field

from vision.sources.pushed import Inbox

_PHOTOS, _BROWSER = "photos:", "browser:"
TRUSTED = "trusted:"
"""In the settings, before the address of a stream whose certificate the user has accepted."""


@dataclass(frozen=True)
class ByPhotos:
    spec = _PHOTOS


@dataclass(frozen=True)
class Browser:
    device: str
    inbox: Inbox = field(default_factory=Inbox, compare=False)

    @property
    def spec(self) -> str:
        return _BROWSER + self.device


@dataclass(frozen=True)
class Pulled:
    """A webcam, a stream or a file, which the program opens itself."""

    spec: str
    is_trusted: bool = False
    from_s: float = 0


Choice = ByPhotos | Browser | Pulled


def parse_choice(spec: str, *, is_trusted: bool = False) -> Choice:
    if spec.startswith(_BROWSER):
        return Browser(spec.removeprefix(_BROWSER))
    return ByPhotos() if spec == _PHOTOS else Pulled(spec, is_trusted)
