"""Which camera is in use: choosing one, remembering it, and finding the same one again."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from server.camera.feed import CameraFeed
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.shelf import Shelf
from vision.frames import FrameSource
from vision.recorder import Recorder
from vision.sources import PacedVideo, identify, last_camera, open_source
from vision.tracking.observation import Observation


class Rig:
    def __init__(self, shelf: Shelf, link: TableLink) -> None:
        self._shelf, self._link = shelf, link
        self._choosing = threading.RLock()
        self.feed: CameraFeed | None = None
        self.spec: str | None = None

    def choose(self, spec: str | None, *, from_s: float = 0) -> None:
        """None is no camera. If a file or an address is refused, the old source stays."""
        with self._choosing:
            if spec is None:
                self.close()
                self._link.play_without_a_camera()
                self._remember(camera=None, camera_name=None)
                return
            if spec == self.spec:
                self.close()  # a camera cannot be opened twice
            source, known = open_source(spec, live=True), identify(spec)
            if from_s and isinstance(source, PacedVideo):
                source.skip_to(from_s)
            is_live = source.kind in ("camera", "stream")
            self.watch(
                source, partial(_reopen, known.spec_now) if is_live else None, known.name, known.identity
            )
            self.spec = spec
            if known.device:
                self._remember(camera=known.identity, camera_name=known.name)
            elif source.kind == "camera" or (is_live and known.name == spec):
                self._remember(camera=spec, camera_name=None)

    def choose_the_last(self) -> None:
        settings = self._shelf.settings()
        if spec := last_camera(settings.camera, settings.camera_name):
            self.choose(spec)

    def watch(
        self, source: FrameSource, reopen: Callable[[], FrameSource] | None, name: str, identity: str
    ) -> None:
        with self._choosing:
            self.close()
            self.feed = CameraFeed(
                source, reopen, name, self._shelf.camera_memory(identity, name), self._link
            )

    def in_use(self) -> CameraFeed:
        if (feed := self.feed) is None:
            raise Problem("No camera is in use; choose one first.")
        return feed

    def record(self, on: bool) -> None:
        path = self._shelf.footage / f"{datetime.now():%Y-%m-%d_%H%M%S}.mkv"
        self.in_use().record(Recorder(path) if on else None)

    def set_height(self, inches: float) -> None:
        self._remember(camera_height=inches)
        self._link.set_camera_height(inches)

    def close(self) -> None:
        with self._choosing:
            feed, self.feed, self.spec = self.feed, None, None
            if feed:
                feed.close()
                self._link.observe(Observation())

    def _remember(self, **settings: object) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self._shelf.remember(**settings)


def _reopen(spec_now: Callable[[], str]) -> FrameSource:
    return open_source(spec_now())
