"""Finds where a projector's page falls on the table, by showing patterns to the camera."""

from vision.aligning.aligner import Aligner
from vision.aligning.lamp import Floor
from vision.aligning.watch import LightWatch

__all__ = ["Aligner", "Floor", "LightWatch"]
