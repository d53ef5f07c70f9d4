"""Changes by hand. Each starts from how things stand when it arrives, so quick ones add up."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.commands.command import Command, Id, Spot
from rules.commands.overrides import MOST_KILLS, MOST_WOUNDS, Correct
from rules.game.landing import is_at_its_ghost
from rules.game.layout import LONGEST_SIDE
from rules.play.fates import befall
from rules.play.harm import MOST_TOKENS
from rules.play.placing import put
from rules.play.play import Play

Counter = Literal["tokens", "wounds", "kills"]


class MoveTo(Command, frozen=True):
    """Moves a model. On its ghost a zombie faces as the ghost does, and elsewhere as it did."""

    do: Literal["move_to"] = "move_to"
    id: Id
    x: float
    y: float

    def play(self, play: Play) -> None:
        facing = play.fighter(self.id).pose.facing
        order = play.game.pending_for(self.id)
        if order and is_at_its_ghost(play.game, order, (self.x, self.y)):
            facing = order.facing
        put(play, self.id, Spot(x=self.x, y=self.y, facing=facing).on(play.game.layout))


class Nudge(Command, frozen=True):
    """Moves a model by so many inches, and turns it clockwise by so many degrees."""

    do: Literal["nudge"] = "nudge"
    id: Id
    east: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    north: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    degrees: float = Field(default=0, ge=-360, le=360)

    def play(self, play: Play) -> None:
        pose = play.fighter(self.id).pose
        spot = Spot(x=pose.x + self.east, y=pose.y + self.north, facing=pose.facing + self.degrees)
        put(play, self.id, spot.on(play.game.layout))


class Adjust(Command, frozen=True):
    """One more, or one fewer. A counter stops at its limits."""

    do: Literal["adjust"] = "adjust"
    id: Id
    counter: Counter
    by: Literal[-1, 1]

    def play(self, play: Play) -> None:
        fighter = play.anyone(self.id)
        value, most = {
            "tokens": (fighter.tokens, MOST_TOKENS),
            "wounds": (fighter.wounds, MOST_WOUNDS),
            "kills": (play.game.score(fighter), MOST_KILLS),
        }[self.counter]
        if 0 <= value + self.by <= most:
            Correct.model_validate({"id": self.id, self.counter: value + self.by}).play(play)


class SetFate(Command, frozen=True):
    """A model falls, stands, dies or turns at once, to nobody's credit."""

    once: ClassVar[bool] = True
    do: Literal["set_fate"] = "set_fate"
    id: Id
    fate: Fate

    def play(self, play: Play) -> None:
        fighter = play.fighter(self.id)
        befall(play, fighter, self.fate, fighter)
