"""Outlines the piece that somebody points at, with no picture of the bare mat."""

from vision.terrain.look import Found, Look


def outline_at(look: Look, spot: tuple[float, float]) -> Found | None:
    """The piece at this spot, in inches. None if nothing there stands out from the mat."""
    raise NotImplementedError
