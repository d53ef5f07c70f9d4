"""A picture or a video that a browser has sent, since a browser never tells where a file lies."""

import shutil
import threading
from pathlib import Path
from typing import IO

from server.camera.rig import Rig
from server.errors import Problem
from server.files.footage import FootageFolder
from server.files.saving import discard
from vision.frames import SourceError
from vision.recorder import KEEP_FREE_BYTES
from vision.sources import open_source

_one_at_a_time = threading.Lock()


def open_upload(rig: Rig, footage: FootageFolder, name: str, content: IO[bytes], size: int) -> None:
    """Copies an upload into the folder and makes it the source, once it has proved a picture or a video."""
    path, draft = footage.upload_path(name), footage.upload_draft
    with _one_at_a_time:
        try:
            _copy(content, size, draft)
            _check(draft, path.name)
            rig.choose_upload(draft, path)
        finally:
            discard(draft)


def _copy(content: IO[bytes], size: int, draft: Path) -> None:
    try:
        draft.parent.mkdir(exist_ok=True)
        if shutil.disk_usage(draft.parent).free < size + KEEP_FREE_BYTES:
            raise Problem("The disk has no room for a copy of that file; type its path instead.")
        with draft.open("wb") as file:
            shutil.copyfileobj(content, file)
    except OSError as error:
        raise Problem(
            "A copy of that file cannot be written ({cause}); type its path instead.", cause=error.strerror
        ) from error


def _check(draft: Path, name: str) -> None:
    try:
        open_source(str(draft)).close()
    except SourceError as fault:
        raise SourceError(fault.template, **fault.fields | {"name": name}) from fault
