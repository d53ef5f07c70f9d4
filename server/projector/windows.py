"""Whether the projector's page is in the window that it was aligned in."""

from calibration.alignment import Alignment, Window


class WindowCheck:
    def __init__(self) -> None:
        self.latest: Window | None = None
        self._first: Window | None = None
        """The first window, or the first full screen. It stands in where an alignment names no window."""

    def note(self, window: Window) -> None:
        self.latest = window
        if self._first is None or (window.at is None and self._first.at is not None):
            self._first = window

    def forget(self) -> None:
        self.latest = self._first = None

    def fits(self, alignment: Alignment) -> bool:
        window, aligned_in = self.latest, alignment.window or self._first
        return window is None or aligned_in is None or window.is_like(aligned_in)
