"""Play from photos: the moments that need one, and what the photos of a moment have shown."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.game.fighter import MarkerId
from rules.game.state import Game, Phase
from rules.play.waiting import Watch
from rules.play.witness import Report
from vision.tracking.observation import Sighting


class Occasion(StrEnum):
    """Models are moved twice a round, so a round needs two photos at most."""

    SET_UP = "set_up"
    HEROES = "heroes"
    HORDE = "horde"


# The heroes' photo is asked for from their move on, until the orders freeze.
_PHASES = list(Phase)
_OCCASIONS = {
    Phase.SETUP: Occasion.SET_UP,
    **dict.fromkeys(
        _PHASES[_PHASES.index(Phase.HEROES_MOVE) : _PHASES.index(Phase.HORDE_CHARGE)], Occasion.HEROES
    ),
    Phase.HORDE_MOVE: Occasion.HORDE,
}


def awaits_the_horde(game: Game) -> bool:
    """No photo has yet shown a zombie moved. One that was taken too early doesn't count."""
    return game.phase is Phase.HORDE_MOVE and not game.carried_out


def as_a_new_photo(report: Report, watch: Watch) -> Report:
    """The report of a photo. People finish before they take one, so all that it shows has long been so."""
    bare_s, covered_s, rested_s = (
        dict.fromkeys(markers, math.inf) for markers in (watch.bare_s, watch.covered_s, watch.rested_s)
    )
    settled = Watch(watch.in_view, bare_s, covered_s, rested_s=rested_s, still_s=math.inf)
    return replace(report, watch=settled, insisted=set(watch.in_view).difference(report.ignored))


@dataclass(frozen=True)
class Moment:
    game: str
    round: int
    occasion: Occasion | None
    phases_undone: int
    """An undone phase takes its photo's moves with it, so it is another moment when it comes again."""

    @classmethod
    def of(cls, name: str, game: Game, phases_undone: int) -> "Moment":
        return cls(name, game.round, None if game.ending else _OCCASIONS.get(game.phase), phases_undone)

    @property
    def is_set_up(self) -> bool:
        return self.occasion is Occasion.SET_UP


@dataclass(frozen=True)
class Photos:
    """What the latest moment's photos have shown."""

    moment: Moment | None = None
    seen: frozenset[MarkerId] = frozenset()

    def with_another(self, moment: Moment, sightings: Collection[Sighting]) -> "Photos":
        """These photos and one more.

        A marker that was seen before counts if this photo hides it, but not if it finds its place bare.
        """
        earlier = self.seen if moment == self.moment else frozenset()
        return Photos(
            moment, frozenset(each.marker for each in sightings if each.seen or each.marker in earlier)
        )
