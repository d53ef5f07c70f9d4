"""The data folder's large files: recordings, and the copy of an upload."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from server.errors import Problem
from server.files.names import free_path, names_in
from server.files.saving import discard

_RECORDING = ".mkv"


@dataclass(frozen=True)
class Recording:
    path: Path
    size_bytes: int


class FootageFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.upload_draft = path / "opened" / ".draft"
        """Where an upload lies until it has proved to be a picture or a video."""

    def new_recording_path(self) -> Path:
        return free_path(self.path / f"{datetime.now():%Y-%m-%d_%H%M%S}{_RECORDING}")

    def recordings(self) -> list[Recording]:
        """The recordings, newest first."""
        found = []
        for name in reversed(names_in(self.path, _RECORDING)):
            path = self.path / (name + _RECORDING)
            with suppress(OSError):  # it has just been deleted
                if path.is_file():
                    found.append(Recording(path, path.stat().st_size))
        return found

    def recording_path(self, name: str) -> Path | None:
        """Where the recording with this file name lies, if there is one."""
        return next((each.path for each in self.recordings() if each.path.name == name), None)

    def upload_path(self, name: str) -> Path:
        return self.upload_draft.with_name(re.sub(r"[^\w .-]", "_", name[-60:]).strip(". ") or "footage")

    def discard_uploads(self, *, in_use: str | None) -> None:
        """Deletes each copy but the source that is `in_use`. Its original is still with the user."""
        for path in self.upload_draft.parent.glob("*"):
            if path != self.upload_draft and not is_source(path, in_use):
                discard(path)


def delete_recording(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(
            "The recording {name} cannot be deleted; close it in any other program and try again.",
            name=path.name,
        ) from error


def is_source(path: Path, spec: str | None) -> bool:
    """Whether a source's `spec` names this file, however it is spelt."""
    try:
        return spec is not None and path.samefile(spec)
    except (OSError, ValueError):
        return False
