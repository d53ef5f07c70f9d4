"""By how much a model's place is corrected. Games store these, so this is a stored format."""

from dataclasses import dataclass

from rules.geometry import compass, turn
from rules.table import Point, Pose


@dataclass(frozen=True)
class Shift:
    east: float = 0
    north: float = 0
    degrees: float = 0

    @classmethod
    def between(cls, old: Pose, new: Pose) -> "Shift":
        return cls(new.x - old.x, new.y - old.y, turn(old.facing, new.facing))

    def __add__(self, other: "Shift") -> "Shift":
        return Shift(self.east + other.east, self.north + other.north, self.degrees + other.degrees)

    def __sub__(self, other: "Shift") -> "Shift":
        return Shift(self.east - other.east, self.north - other.north, self.degrees - other.degrees)

    def of(self, pose: Pose) -> Pose:
        return Pose(*self.of_point(pose.at), compass(pose.facing + self.degrees))

    def of_point(self, at: Point) -> Point:
        return at[0] + self.east, at[1] + self.north
