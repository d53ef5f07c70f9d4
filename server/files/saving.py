"""Writes a file whole or not at all."""

import contextlib
import os
from pathlib import Path

from server.errors import Problem


def save(path: Path, content: bytes) -> None:
    draft = path.parent / f".{path.name}.part"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise Problem(
            "Cannot write {path} ({cause}); choose a file in a folder that exists and has room.",
            path=path,
            cause=error.strerror,
        ) from error
