"""The pipeline with no game behind it, for a table that has already been found."""

from calibration.claim import Claim
from calibration.model import Calibration, size_of
from calibration.top_view import TopView, top_view
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.tracking.observation import Sighting, View

__all__ = ["Sighting", "Watcher"]


class Watcher:
    """A thin front for `Pipeline`: frames in, sightings out.

    It stays because the first release offered it by this name, as the argument of `Footage.watch` too. New
    code uses `Pipeline`.
    """

    def __init__(self, calibration: Calibration | Claim, rings: Rings | None = None) -> None:
        """A bare calibration is taken to fit the first frame. With `rings`, those stand in for the kit."""
        self._given = calibration if isinstance(calibration, Claim) else Claim(calibration)
        self._pipeline = Pipeline(rings=rings)
        self._has_begun = False
        self.stirs = 0
        """Grows whenever the table looks different."""

    @property
    def calibration(self) -> Calibration:
        return (self._pipeline.claim or self._given).calibration

    @property
    def top_view(self) -> TopView:
        return top_view(self.calibration)

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return self._pipeline.observation.sightings

    @property
    def lost(self) -> bool:
        """The camera has moved or is covered, so the positions are being held."""
        return self._pipeline.observation.view not in (View.VERIFIED, View.CHECKING)

    @property
    def is_mirrored(self) -> bool:
        return self._pipeline.is_mirrored

    def watch(self, frame: Frame) -> tuple[Sighting, ...]:
        if not self._has_begun:
            self._pipeline.assume(self._first_claim(frame), frame)
            self._has_begun = True
        self._pipeline.take(frame)
        if self._pipeline.verified_frame is frame:
            self.stirs += 1
        return self.sightings

    def _first_claim(self, frame: Frame) -> Claim:
        if self._given.reference:
            return self._given
        return Claim.of(frame.picture, self._given.calibration.resized(size_of(frame.picture)))
