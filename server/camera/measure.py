"""Where the markers lie now, and where the game last heard that they lay, both in today's measure."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.game.fighter import MarkerId
from rules.table import Pose
from server.camera.placing import Placing, carried
from vision.tracking.observation import Observation

Poses = Mapping[MarkerId, Pose]


@dataclass(frozen=True)
class Measure:
    in_view: Poses
    last_seen: Poses
    remeasured: Poses
    """Those of `last_seen` that a new calibration, size or height has given other numbers."""
    lying: Poses
    """Every marker that the pipeline knows of. A hidden one lies where it was last seen."""


def measure(seen: Observation, sightings: Poses, then: Placing, now: Placing) -> Measure:
    """Puts an observation, and the game's `sightings` that were placed by `then`, into today's measure."""
    remeasured = _remeasured(sightings, then, now, _flats(seen, then)) if then != now else {}
    last_seen = {**sightings, **remeasured}
    poses = {marker: now.lowered(flat) for marker, flat in _flats(seen, now).items()}
    in_view = {each.marker: poses[each.marker] for each in seen.sightings if each.seen}
    lying = {marker: in_view.get(marker) or last_seen.get(marker, pose) for marker, pose in poses.items()}
    return Measure(in_view, last_seen, remeasured, lying)


def _flats(seen: Observation, placing: Placing) -> dict[MarkerId, Pose]:
    """Where the markers appear on the table's surface, by that placing."""
    assert seen.calibration
    flats = carried([Pose(s.x, s.y, s.facing) for s in seen.sightings], seen.calibration, placing.calibration)
    return {sighting.marker: flat for sighting, flat in zip(seen.sightings, flats, strict=True)}


def _remeasured(sightings: Poses, then: Placing, now: Placing, hints: Poses) -> dict[MarkerId, Pose]:
    flats = [then.raised(pose, hints.get(marker)) for marker, pose in sightings.items()]
    moved = carried(flats, then.calibration, now.calibration)
    return dict(zip(sightings, map(now.lowered, moved), strict=True))
