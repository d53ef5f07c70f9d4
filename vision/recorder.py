"""Writes a camera's frames to a film, at a rate that keeps an evening small."""

import shutil
from pathlib import Path

import cv2

from calibration.model import size_of
from vision.frames import Frame, SourceError

FPS = 3
KEEP_FREE_BYTES = 500 * 2**20
"""For the game's journal, which matters more."""
_LONGEST_GAP_S = 5


class Recorder:
    """Writes the frames that it is given to a film.

    Give it a Matroska file's name: one that is cut off by a flat battery still plays.
    """

    def __init__(self, path: Path, fps: float = FPS) -> None:
        self.path, self._fps = path, fps
        self._writer: cv2.VideoWriter | None = None
        self._size, self._due_s = (0, 0), -float("inf")

    def add(self, frame: Frame) -> None:
        if frame.time_s < self._due_s:
            return
        if frame.time_s - self._due_s > _LONGEST_GAP_S:
            self._due_s = frame.time_s
        writer = self._writer or self._open(frame)
        if shutil.disk_usage(self.path.parent).free < KEEP_FREE_BYTES:
            raise SourceError("Recording has stopped, as the disk is nearly full; make room to record again.")
        picture = (
            frame.picture if size_of(frame.picture) == self._size else cv2.resize(frame.picture, self._size)
        )
        while self._due_s <= frame.time_s:  # a slow camera's frame is repeated, so that the film keeps time
            writer.write(picture)
            self._due_s += (1 - 1e-6) / self._fps

    def close(self) -> None:
        if self._writer:
            self._writer.release()

    def _open(self, frame: Frame) -> cv2.VideoWriter:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise SourceError(
                "Recording needs FFmpeg, which OpenCV lacks on this kind of computer; record on another one."
            )
        self._size = size_of(frame.picture)
        self._writer = cv2.VideoWriter(
            str(self.path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), self._fps, self._size
        )
        if not self._writer.isOpened():
            raise SourceError(
                "Cannot write {name}; choose an .mp4 or .mkv file in a folder that exists.", name=self.path
            )
        return self._writer
