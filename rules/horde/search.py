"""The shortest way to any of several goals: A* over the corners of just those obstacles that it runs into.

Prey is in plain sight or a few inches off, so a way meets few obstacles. That makes this cheaper than a
graph of the whole table, which every move would put out of date.
"""

import heapq
from dataclasses import dataclass
from itertools import count

import numpy as np

from rules.geometry import Vectors
from rules.horde.corners import GRAZE, Corner
from rules.horde.room import Room

_NO_OBSTACLE = -1
_ANY_WAY = (0j, 0j)


@dataclass(slots=True, eq=False)
class Bend:
    corner: Corner
    obstacle: int
    goal: complex
    """The goal that is nearest this corner."""
    walked: float = 0
    before: "Bend | None" = None
    ways_out: tuple[complex, complex] = _ANY_WAY

    def arrive_from(self, before: "Bend") -> None:
        leg = self.corner.at - before.corner.at
        self.walked = before.walked + abs(leg)
        self.before = before
        if self.corner.grazed_by(leg):
            self.ways_out = self.corner.ways_out(leg)


class Search:
    def __init__(self, room: Room, goals: Vectors) -> None:
        self.met: set[int] = set()
        """The obstacles that the search has run into."""
        self._room, self._goals = room, goals
        self._reached: list[Bend] = []
        self._unreached: dict[Bend, None] = {}  # a set that keeps its order, so that ties fall the same way
        self._legs: list[tuple[float, int, Bend, Bend | None]] = []
        self._serial = count()
        nearest = complex(goals[np.abs(goals - room.start).argmin()])
        self._reach(Bend(Corner(room.start, 0, 0), _NO_OBSTACLE, nearest))

    @property
    def exhausted(self) -> bool:
        return not self._legs

    def run(self, patience: int) -> list[Bend] | None:
        """The start and the bends of the shortest way, unless it takes more than `patience` tries to find."""
        while self._legs and patience:
            _, _, origin, bend = heapq.heappop(self._legs)
            if bend and bend not in self._unreached:
                continue
            patience -= 1
            if hit := self._room.hit_by(origin.corner.at, bend.corner.at if bend else origin.goal):
                if self.met.isdisjoint(hit):
                    self._meet(hit[0])
            elif bend:
                bend.arrive_from(origin)
                del self._unreached[bend]
                self._reach(bend)
            else:
                return _way_to(origin)
        return None

    def _reach(self, bend: Bend) -> None:
        self._reached.append(bend)
        length = bend.walked + abs(bend.goal - bend.corner.at)
        heapq.heappush(self._legs, (length, next(self._serial), bend, None))
        self._offer(bend, list(self._unreached))

    def _meet(self, obstacle: int) -> None:
        self.met.add(obstacle)
        corners = self._room.corners(obstacle)
        places = np.array([corner.at for corner in corners], np.complex128)
        goals = self._goals[np.abs(self._goals - places[:, None]).argmin(axis=1)].tolist()
        usable = zip(corners, goals, self._room.on_table(places).tolist(), strict=True)
        bends = [Bend(corner, obstacle, goal) for corner, goal, on_table in usable if on_table]
        self._unreached.update(dict.fromkeys(bends))
        for origin in self._reached:
            self._offer(origin, bends)

    def _offer(self, origin: Bend, bends: list[Bend]) -> None:
        """Queues the legs that wrap round one corner and graze the next: a shortest way has no others."""
        here = origin.corner.at
        pressed = () if origin.before else self._room.pressed
        right, left = origin.ways_out
        for bend in bends:
            leg = bend.corner.at - here
            wraps = (leg * right).imag >= -GRAZE and (leg * left).imag <= GRAZE
            if wraps and (bend.corner.grazed_by(leg) or bend.obstacle in pressed):
                length = origin.walked + abs(leg) + abs(bend.goal - bend.corner.at)
                heapq.heappush(self._legs, (length, next(self._serial), origin, bend))


def _way_to(last: Bend) -> list[Bend]:
    way = [last]
    while way[-1].before:
        way.append(way[-1].before)
    return way[::-1]
