"""A pretend webcam over a pretend graveyard, for the demo and for tests."""

from vision.simulated.camera import SimulatedCamera
from vision.simulated.errands import Move
from vision.simulated.layout import GRAVEYARD, OPENING, Figure, Scenery
from vision.simulated.mount import Mount
from vision.simulated.projector import SimulatedProjector

__all__ = [
    "GRAVEYARD",
    "OPENING",
    "Figure",
    "Mount",
    "Move",
    "Scenery",
    "SimulatedCamera",
    "SimulatedProjector",
]
