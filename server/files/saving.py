"""Writes a file whole or not at all."""

import contextlib
import os
import time
from pathlib import Path

from server.errors import Problem

_PAUSES_S = 0, 0.01, 0.05, 0.2, 0.5
"""Windows will not rename or replace a file that is open, and a virus scanner opens each new one briefly."""


def save(path: Path, content: bytes) -> None:
    draft = path.parent / f".{path.name}.part"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, path)
    except OSError as error:
        discard(draft)
        raise Problem(
            "Cannot write {path} ({cause}); choose a file in a folder that exists and has room.",
            path=path,
            cause=error.strerror,
        ) from error


def put_in_place(draft: Path, path: Path) -> None:
    """Gives a finished draft its name."""
    for pause_s in _PAUSES_S:
        time.sleep(pause_s)
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
    discard(draft)
    raise Problem(
        "Cannot write {path} (in use or protected); close it in any other program and try again.",
        path=path,
    )


def discard(path: Path) -> None:
    """Deletes a file that does no harm if it stays, as one that is open does on Windows."""
    with contextlib.suppress(OSError):
        path.unlink()
