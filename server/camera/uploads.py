"""A picture or a video that a browser has sent, since a browser never tells where a file lies."""

import re
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from server.camera.rig import Rig
from server.errors import Problem
from server.files.saving import put_in_place
from vision.frames import SourceError
from vision.recorder import KEEP_FREE_BYTES
from vision.sources import open_source

_one_at_a_time = threading.Lock()


def open_upload(rig: Rig, folder: Path, name: str, content: IO[bytes], size: int) -> None:
    """Copies an upload into the folder and makes it the source.

    Nothing is replaced until it has proved to be a picture or a video. Only the latest copy is kept.
    """
    path = folder / (re.sub(r"[^\w .-]", "_", name[-60:]).strip(". ") or "footage")
    draft = folder / ".draft"
    with _one_at_a_time:
        try:
            _copy(content, size, draft)
            _check(draft, path.name)
            _swap_in(rig, draft, path)
        finally:
            _discard(draft)
        for other in folder.iterdir():
            if other != path:
                _discard(other)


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


def _swap_in(rig: Rig, draft: Path, path: Path) -> None:
    was_in_use = rig.spec == str(path)
    if was_in_use:
        rig.close()  # Windows will not replace a file that is open
    try:
        put_in_place(draft, path)
    except Problem:
        if was_in_use:
            rig.choose(str(path))
        raise
    rig.choose(str(path))


def _discard(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is open, and the next upload tries again
        path.unlink()
