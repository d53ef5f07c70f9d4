"""The sources that are read in a child process."""

from vision.sources.stream import Stream
from vision.sources.webcam import Webcam

Device = Webcam | Stream
