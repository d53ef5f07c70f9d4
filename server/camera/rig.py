"""Which camera is in use: choosing one, remembering it, and finding the same one again."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from calibration.arrays import Picture
from calibration.errors import N_
from rules.play.play import Refusal
from server.camera.camera_feed import CameraFeed
from server.camera.choice import TRUSTED, Browser, ByPhotos, Choice, Pulled, parse_choice
from server.camera.feed import Feed
from server.camera.photo_feed import PhotoFeed
from server.camera.reader import FrameReader, Reopen
from server.camera.status import CameraStatus, FeedState
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.footage import delete_recording, is_source
from server.files.saving import discard, put_in_place
from server.files.shelf import Shelf
from server.projector.projector import Projector
from vision.frames import FrameSource
from vision.recorder import Recorder
from vision.sources import open_source
from vision.sources.identity import identify, last_camera
from vision.sources.pushed import decode_pushed
from vision.sources.video import PacedVideo
from vision.tracking.observation import Observation

PHOTOS_NAME, BROWSER_NAME = N_("Photos"), N_("A browser's camera")


class Rig:
    """Holds the one `Feed` that is in use, and replaces it when another source is chosen."""

    def __init__(self, shelf: Shelf, link: TableLink, projector: Projector) -> None:
        self._shelf, self._link, self._projector = shelf, link, projector
        self._choosing = threading.RLock()
        self.feed: Feed | None = None
        self.chosen: Choice | None = None
        self._card_mm = shelf.settings().card_mm
        self._was_recording = False
        """Whether the last camera was being recorded when it was let go. If so, the next one is too."""
        discard(shelf.footage.upload_draft)
        shelf.footage.discard_uploads(in_use=shelf.settings().camera)

    @property
    def recording(self) -> Path | None:
        """The file that is being recorded."""
        return feed.status.recording if (feed := self.feed) else None

    @property
    def spec(self) -> str | None:
        return chosen.spec if (chosen := self.chosen) else None

    def choose(self, choice: Choice | None) -> None:
        """Switches to a source and remembers it, or with None to no camera.

        If a file or an address is refused, the old source stays.
        """
        with self._choosing:
            match choice:
                case None:
                    self._let_go()
                    self._link.play_without_a_camera()
                    self._remember(camera=None, camera_name=None)
                case ByPhotos():
                    if self.chosen != choice:
                        self._let_go()
                        self.feed = self._photo_feed()
                    self._remember(camera=choice.spec, camera_name=PHOTOS_NAME)
                case Browser(inbox=inbox):
                    self._use(FrameReader(inbox.open(), inbox.open), BROWSER_NAME, choice.spec)
                    self._remember(camera=choice.spec, camera_name=BROWSER_NAME)
                case Pulled():
                    self._open(choice)
            self.chosen = choice
            self._shelf.footage.discard_uploads(in_use=self.spec)

    def choose_upload(self, draft: Path, path: Path) -> None:
        """Gives an upload its name, and switches to it."""
        with self._choosing:
            was_in_use = is_source(path, self.spec)
            if was_in_use:
                self._let_go()  # Windows will not replace a file that is open
            try:
                put_in_place(draft, path)
            except Problem:
                if was_in_use:
                    self.choose(Pulled(str(path)))
                raise
            self.choose(Pulled(str(path)))

    def choose_the_last(self) -> None:
        settings = self._shelf.settings()
        kept = settings.camera or ""
        choice = parse_choice(kept.removeprefix(TRUSTED), is_trusted=kept.startswith(TRUSTED))
        if not isinstance(choice, Pulled) or choice.is_trusted:
            self.choose(choice)
        elif spec := last_camera(settings.camera, settings.camera_name):
            self.choose(Pulled(spec))
            self.play_at(0)  # a video that played by itself would move the saved game's models

    def use_source(self, source: FrameSource, reopen: Reopen | None, name: str) -> None:
        """Switches to a source that the caller has opened, which is known by its name."""
        self._use(FrameReader(source, reopen), name, name)

    def take_frame(self, device: str, jpeg: bytes, *, takes_over: bool) -> None:
        """Hands on a browser's frame, and returns once another is wanted."""
        picture, sender = decode_pushed(jpeg), Browser(device)
        with self._choosing:
            if takes_over and self.chosen != sender:
                self.choose(sender)
            if not isinstance(chosen := self.chosen, Browser) or chosen != sender:
                raise Refusal(
                    "other_camera", "Another camera has been chosen; start this one again to use it."
                )
        chosen.inbox.offer(picture)

    def take_photo(self, picture: Picture) -> int:
        """Reads a photo, and gives how many markers it shows.

        Photos take over from anything but a working camera, once one of them has proved fit to use.
        """
        with self._choosing:
            if self.feed and self.feed.status.feed is FeedState.RUNNING:
                raise Refusal("other_camera", "A camera is in use; choose Photos in the camera step first.")
            photo = self._photo_feed().examine(picture)
            if self.chosen != ByPhotos():
                self.choose(ByPhotos())
            return self._photo_feed().take(photo)

    def in_use(self) -> Feed:
        if (feed := self.feed) is None:
            raise Problem("No camera is in use; choose one first.")
        return feed

    def play_at(self, speed: float) -> None:
        if isinstance(feed := self.in_use(), CameraFeed):
            feed.play_at(speed)

    def reread_still(self) -> None:
        if isinstance(feed := self.feed, CameraFeed):
            feed.reread_still()

    def record(self, on: bool) -> None:
        with self._choosing:
            camera = _live_camera(self.in_use())
            if not on:
                self._was_recording = False
                if camera:
                    camera.record(None)
            elif camera is None:
                raise Problem("Only a camera can be recorded; choose one first.")
            elif not self.recording:
                camera.record(Recorder(self._shelf.footage.new_recording_path()))

    def delete_recording(self, name: str) -> None:
        """Deletes a recording that has ended, and stops playing it. A repeat does nothing."""
        with self._choosing:
            if (path := self._shelf.footage.recording_path(name)) is None:
                return
            if path == self.recording:
                raise Problem("{name} is still being recorded; untick Record the game first.", name=name)
            if is_source(path, self.spec):
                self._let_go()
                self._remember(camera=None, camera_name=None)
            delete_recording(path)

    def set_height(self, inches: float) -> None:
        self._link.set_camera_height(inches)
        try:
            self._shelf.remember(camera_height=inches)
        except Problem as cause:
            raise Problem(
                "That height is in use, but was not saved for the next start. {cause}", cause=cause
            ) from cause

    def set_card_width(self, mm: float) -> None:
        """Takes the printed cards to be so wide, for this source and every later one."""
        with self._choosing:
            self._card_mm = mm
            self._remember(card_mm=mm)
            if self.feed:
                self.feed.set_card_width(mm)

    def close(self) -> None:
        with self._choosing:
            self._let_go()
            self._shelf.footage.discard_uploads(in_use=self._shelf.settings().camera)

    def _let_go(self) -> None:
        feed = self.feed
        self.feed = self.chosen = None
        if feed:
            if _live_camera(feed):
                self._was_recording = feed.status.recording is not None
            feed.close()
            self._link.receive(Observation())

    def _open(self, choice: Pulled) -> None:
        spec = choice.spec
        if spec == self.spec:
            self._let_go()  # a camera cannot be opened twice
        opener = partial(open_source, live=True, trust_certificate=choice.is_trusted)
        source, known = opener(spec), identify(spec)
        if choice.from_s and isinstance(source, PacedVideo):
            source.skip_to(choice.from_s)
        is_live = source.kind in ("camera", "stream")
        reopen = (lambda: opener(known.spec_now())) if is_live else None
        self._use(FrameReader(source, reopen), known.name, known.identity)
        if known.device:
            self._remember(camera=known.identity, camera_name=known.name)
        elif source.kind == "stream" and known.name != spec:
            self._remember(camera=None, camera_name=None)  # its address may hold a password
        elif source.kind == "stream" and choice.is_trusted:
            self._remember(camera=TRUSTED + spec, camera_name=known.name)
        else:
            self._remember(camera=spec if is_live else known.identity, camera_name=None)

    def _use(self, reader: FrameReader, name: str, identity: str) -> None:
        with self._choosing:
            self._let_go()
            memory = self._shelf.camera_memory(identity, name)
            self.feed = CameraFeed(reader, name, memory, self._link, self._projector, self._card_mm)
            if self._was_recording and _live_camera(self.feed):
                self.record(True)

    def _photo_feed(self) -> PhotoFeed:
        """The one in use, or else a new one, which tells the game nothing until it takes a photo."""
        if isinstance(self.feed, PhotoFeed):
            return self.feed
        status = CameraStatus(PHOTOS_NAME, feed=FeedState.PHOTOS, card_mm=self._card_mm)
        memory = self._shelf.camera_memory(ByPhotos.spec, PHOTOS_NAME)
        return PhotoFeed(status, memory, self._link, self._projector)

    def _remember(self, **settings: object) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self._shelf.remember(**settings)


def _live_camera(feed: Feed) -> CameraFeed | None:
    """The feed, if it shows the table as it is now, frame after frame."""
    return feed if isinstance(feed, CameraFeed) and feed.status.kind not in ("picture", "video") else None
