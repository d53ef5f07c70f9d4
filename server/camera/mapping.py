"""Maps between the camera's picture and the game's table, allowing for hills and upper floors."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
import shapely

from calibration.heights import Viewpoint, viewpoint
from calibration.model import Calibration
from rules.game.fighter import MarkerId
from rules.game.layout import Layout
from rules.geometry import ahead, bearing
from rules.table import Point, Pose
from server.projector.relief import floors_of
from vision.aligning import Floor
from vision.tracking.observation import Observation

Poses = Mapping[MarkerId, Pose]
_viewpoint = lru_cache(4)(viewpoint)
_SAME_IN = 0.01


@dataclass(frozen=True)
class TableMapping:
    """All that decides where a marker is on the table. A *flat* pose is where it appears on the surface."""

    calibration: Calibration
    layout: Layout
    camera: Viewpoint | None

    @classmethod
    def of(cls, calibration: Calibration, layout: Layout, camera_height: float | None) -> Self:
        """The mapping for a layout. The table's corners stay where they are in the picture, at any size."""
        sized = calibration.for_table((layout.width, layout.depth))
        return cls(sized, layout, _viewpoint(sized, camera_height))

    def lowered(self, flat: Pose) -> Pose:
        """Where a model that appears at `flat` stands: on the highest piece that it could be on."""
        if self.camera:
            for floor, height in self._floors:
                at = self.camera.lowered(*flat.at, height)
                if shapely.contains_xy(floor, *at):
                    return Pose(*at, flat.facing)
        return flat

    def raised(self, pose: Pose, hint: Pose | None = None) -> Pose:
        """Undoes `lowered`. At a hill's edge there are two answers, and the one nearer `hint` is taken."""
        flats = [Pose(*at, pose.facing) for at in self._could_appear_at(pose.at)]
        fitting = [flat for flat in flats if math.dist(self.lowered(flat).at, pose.at) < _SAME_IN] or [pose]
        return min(fitting, key=lambda flat: math.dist(flat.at, hint.at)) if hint else fitting[0]

    def _could_appear_at(self, at: Point) -> Iterator[Point]:
        if self.camera:
            for floor, height in self._floors:
                if shapely.contains_xy(floor, *at):
                    yield self.camera.raised(*at, height)
        yield at

    @cached_property
    def _floors(self) -> list[Floor]:
        below = self.camera.height if self.camera else 0
        return [floor for floor in floors_of(self.layout) if floor.height < below]


@dataclass(frozen=True)
class MarkerPoses:
    """Where the markers lie now, and where the game last heard that they lay, by today's mapping."""

    in_view: Poses
    last_seen: Poses
    remapped: Poses
    """The poses of `last_seen` that a new calibration, size or height has given other numbers."""
    lying: Poses
    """Every marker that the pipeline knows of. A hidden one lies where it was last seen."""


def marker_poses(seen: Observation, sightings: Poses, then: TableMapping, now: TableMapping) -> MarkerPoses:
    """Puts an observation, and the game's `sightings` that were placed by `then`, through today's mapping."""
    remapped = _remapped(sightings, then, now, _flats(seen, then)) if then != now else {}
    last_seen = {**sightings, **remapped}
    poses = {marker: now.lowered(flat) for marker, flat in _flats(seen, now).items()}
    in_view = {each.marker: poses[each.marker] for each in seen.sightings if each.seen}
    lying = {marker: in_view.get(marker) or last_seen.get(marker, pose) for marker, pose in poses.items()}
    return MarkerPoses(in_view, last_seen, remapped, lying)


def _flats(seen: Observation, mapping: TableMapping) -> dict[MarkerId, Pose]:
    """Where the markers appear on the table's surface, by that mapping."""
    assert seen.calibration
    flats = _carried(
        [Pose(s.x, s.y, s.facing) for s in seen.sightings], seen.calibration, mapping.calibration
    )
    return {sighting.marker: flat for sighting, flat in zip(seen.sightings, flats, strict=True)}


def _remapped(sightings: Poses, then: TableMapping, now: TableMapping, hints: Poses) -> dict[MarkerId, Pose]:
    flats = [then.raised(pose, hints.get(marker)) for marker, pose in sightings.items()]
    moved = _carried(flats, then.calibration, now.calibration)
    return dict(zip(sightings, map(now.lowered, moved), strict=True))


def _carried(flats: Sequence[Pose], old: Calibration, new: Calibration) -> list[Pose]:
    """The poses that the new calibration gives the same pixels."""
    if old == new or not flats:
        return list(flats)
    spots = np.array([(flat.at, ahead(flat.at, flat.facing, 0.1)) for flat in flats])
    moved = new.to_inches(old.to_pixels(spots)).tolist()
    return [Pose(x, y, bearing((x, y), (front_x, front_y))) for (x, y), (front_x, front_y) in moved]
