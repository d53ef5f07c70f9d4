"""The house rules that shape a whole evening. Games store these, so this is a stored format.

With every default, the evening is the sheet's. To add a variant, add a field here, or a row to `READY`.
"""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel, Field

LARGEST_HORDE = 80
"""The kit has no more zombies' markers."""


class EveningName(StrEnum):
    SHEET = "sheet"
    TURNCOATS = "turncoats"
    SIEGE = "siege"


class Scenario(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    wave: int = Field(default=0, ge=0, le=LARGEST_HORDE)
    """How many zombies arrive each round, from the second. With 0, as many as `top_up_to` leaves room for."""
    top_up_to: int = Field(default=0, ge=0, le=LARGEST_HORDE)
    """No wave makes the horde larger than this. With 0, only the kit limits it."""
    last_wave: int = Field(default=0, ge=0, le=1000)
    """The last round in which zombies arrive. With 0, they never stop."""
    all_steer: bool = False
    """Every turned player steers their zombie, with or without a model of it."""
    comebacks: int = Field(default=0, ge=0, le=9)
    """How many times a player who is out may come back as a new hero."""
    tie_break: bool = False
    """Of those with the most kills, a living hero wins, and then whoever got there first."""
    evening: EveningName | None = None
    """The ready evening that these rules are. Its numbers then follow the number of players."""

    @property
    def name(self) -> EveningName | None:
        """The ready evening that these rules are, or None for rules of the user's own."""
        is_the_sheet = self == Scenario(tie_break=self.tie_break)
        return EveningName.SHEET if is_the_sheet else self.evening

    def as_evening(self, name: EveningName, players: int) -> "Scenario":
        """A ready evening's rules. The tie-break is no part of those, and stays."""
        evening = None if name is EveningName.SHEET else name
        ready = READY[name].scenario(players)
        return ready.model_copy(update={"tie_break": self.tie_break, "evening": evening})

    def sends_waves_after(self, round_number: int) -> bool:
        return bool(self.wave or self.top_up_to) and (not self.last_wave or round_number < self.last_wave)

    def wave_size(self, round_number: int, horde: int) -> int:
        """How many zombies arrive in a round that begins with `horde` of them on the table."""
        if round_number < 2 or not self.sends_waves_after(round_number - 1):
            return 0
        room = max(0, (self.top_up_to or LARGEST_HORDE) - horde)
        return min(room, self.wave or room)


@dataclass(frozen=True)
class ReadyEvening:
    """A ready evening, whose numbers of zombies are for each player."""

    zombies: float
    wave: float = 0
    top_up_to: float = 0
    all_steer: bool = False
    comebacks: int = 0

    def horde(self, players: int) -> int:
        return _in_all(self.zombies, players)

    def scenario(self, players: int) -> Scenario:
        return Scenario(
            wave=_in_all(self.wave, players),
            top_up_to=_in_all(self.top_up_to, players),
            all_steer=self.all_steer,
            comebacks=self.comebacks,
        )


READY = {
    EveningName.SHEET: ReadyEvening(zombies=2),
    EveningName.TURNCOATS: ReadyEvening(zombies=1, wave=0.3, top_up_to=2.4, all_steer=True, comebacks=1),
    EveningName.SIEGE: ReadyEvening(zombies=2.1, top_up_to=2.1, comebacks=1),
}


def _in_all(each: float, players: int) -> int:
    return min(LARGEST_HORDE, max(1, round(each * players))) if each else 0
