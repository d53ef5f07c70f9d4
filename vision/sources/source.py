"""What `open_source` gives."""

from typing import Literal, Protocol

from vision.frames import FrameSource

Kind = Literal["camera", "stream", "video", "picture"]


class Source(FrameSource, Protocol):
    """Any thread may `close` it; `read` then gives None, even if it was already waiting."""

    @property
    def kind(self) -> Kind: ...

    @property
    def frame_count(self) -> int | None:
        """Good enough for a progress bar, and no more: headers are often a few frames out."""
