"""The sources that are read in a child process."""

from vision.sources.stream import Stream
from vision.sources.webcam import Webcam

__all__ = ["Device", "Stream", "Webcam"]

Device = Webcam | Stream
