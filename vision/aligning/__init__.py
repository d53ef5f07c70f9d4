"""Finds where a projector's page falls on the table, by showing patterns to the camera."""

from vision.aligning.aligner import Aligner
from vision.aligning.patterns import Pattern

__all__ = ["Aligner", "Pattern"]
