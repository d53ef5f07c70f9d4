"""Which camera is in use: choosing one, remembering it, and finding the same one again."""

import threading
from contextlib import suppress
from datetime import datetime
from functools import partial

from calibration.arrays import Picture
from calibration.errors import N_
from calibration.model import STANDARD_TABLE
from rules.play.play import Refusal
from server.camera.feed import CameraFeed
from server.camera.reader import FrameReader, Reopen
from server.camera.status import FeedState
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.shelf import Shelf
from server.projector.projector import Projector
from vision.frames import FrameSource
from vision.recorder import Recorder
from vision.sources import PacedVideo, identify, last_camera, open_source
from vision.sources.pushed import Inbox, decode_pushed
from vision.tracking.observation import Observation
from vision.tracking.photos import at_working_size, find_table

PHOTOS, BROWSER = "photos:", "browser:"
"""Sources that are sent to us, and are chosen and remembered by these names. A browser adds its own id."""
_TRUSTED = "trusted:"
"""In the settings, before the address of a stream whose certificate the user has accepted."""
PHOTOS_NAME, BROWSER_NAME = N_("Photos"), N_("A browser's camera")


class Rig:
    """Holds the one `CameraFeed` that is in use, and replaces it when another source is chosen."""

    def __init__(self, shelf: Shelf, link: TableLink, projector: Projector) -> None:
        self._shelf, self._link, self._projector = shelf, link, projector
        self._choosing = threading.RLock()
        self._inbox: Inbox | None = None
        self.feed: CameraFeed | None = None
        self.spec: str | None = None

    @property
    def takes_frames(self) -> bool:
        """Whether the source is a browser, which sends its frames."""
        return self._inbox is not None

    def choose(self, spec: str | None, *, from_s: float = 0, trust_certificate: bool = False) -> None:
        """Switches to a source and remembers it, or with None to no camera.

        If a file or an address is refused, the old source stays.
        """
        with self._choosing:
            if spec is None:
                self.close()
                self._link.play_without_a_camera()
                self._remember(camera=None, camera_name=None)
            elif spec == PHOTOS:
                if self.spec != PHOTOS:
                    self._use(None, PHOTOS_NAME, PHOTOS)
                self._remember(camera=spec, camera_name=PHOTOS_NAME)
            elif spec.startswith(BROWSER):
                inbox = Inbox()
                self._use(FrameReader(inbox.open(), inbox.open), BROWSER_NAME, spec)
                self._inbox = inbox
                self._remember(camera=spec, camera_name=BROWSER_NAME)
            else:
                self._open(spec, from_s, trust_certificate)
            self.spec = spec

    def choose_the_last(self) -> None:
        settings = self._shelf.settings()
        kept = settings.camera or ""
        if kept.startswith((PHOTOS, BROWSER, _TRUSTED)):
            self.choose(kept.removeprefix(_TRUSTED), trust_certificate=kept.startswith(_TRUSTED))
        elif spec := last_camera(settings.camera, settings.camera_name):
            self.choose(spec)

    def use_source(self, source: FrameSource, reopen: Reopen | None, name: str) -> None:
        """Switches to a source that the caller has opened, which is known by its name."""
        self._use(FrameReader(source, reopen), name, name)

    def take_frame(self, device: str, jpeg: bytes, *, takes_over: bool) -> None:
        """Hands on a browser's frame, and returns once another is wanted."""
        picture, spec = decode_pushed(jpeg), BROWSER + device
        with self._choosing:
            if takes_over and self.spec != spec:
                self.choose(spec)
            inbox = self._inbox
            if self.spec != spec or inbox is None:
                raise Refusal(
                    "other_camera", "Another camera has been chosen; start this one again to use it."
                )
        inbox.offer(picture)

    def take_photo(self, picture: Picture) -> int:
        """Reads a photo, and gives how many markers it shows.

        Photos take over from anything but a working camera, once one of them has proved fit to use.
        """
        with self._choosing:
            if self.spec != PHOTOS:
                if self.feed and self.feed.status.feed is FeedState.RUNNING:
                    raise Refusal(
                        "other_camera", "A camera is in use; choose Photos in the camera step first."
                    )
                claim = self._shelf.camera_memory(PHOTOS, PHOTOS).claim()
                find_table(at_working_size(picture), self._link.expected().table or STANDARD_TABLE, claim)
                self.choose(PHOTOS)
            feed = self.in_use()
        return feed.take_photo(picture)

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
            feed = self.feed
            self.feed = self.spec = self._inbox = None
            if feed:
                feed.close()
                self._link.receive(Observation())

    def _open(self, spec: str, from_s: float, trust_certificate: bool) -> None:
        if spec == self.spec:
            self.close()  # a camera cannot be opened twice
        opener = partial(open_source, live=True, trust_certificate=trust_certificate)
        source, known = opener(spec), identify(spec)
        if from_s and isinstance(source, PacedVideo):
            source.skip_to(from_s)
        is_live = source.kind in ("camera", "stream")
        reopen = (lambda: opener(known.spec_now())) if is_live else None
        self._use(FrameReader(source, reopen), known.name, known.identity)
        if known.device:
            self._remember(camera=known.identity, camera_name=known.name)
        elif source.kind == "stream" and known.name != spec:
            self._remember(camera=None, camera_name=None)  # its address may hold a password
        elif source.kind == "stream" and trust_certificate:
            self._remember(camera=_TRUSTED + spec, camera_name=known.name)
        elif is_live:
            self._remember(camera=spec, camera_name=None)

    def _use(self, reader: FrameReader | None, name: str, identity: str) -> None:
        with self._choosing:
            self.close()
            memory = self._shelf.camera_memory(identity, name)
            self.feed = CameraFeed(reader, name, memory, self._link, self._projector)

    def _remember(self, **settings: object) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self._shelf.remember(**settings)
