"""How a game is run, as against what its rules are. Games store these, so this is a stored format."""

from pydantic import BaseModel, Field


class Options(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    near_enough: float = Field(default=1.5, ge=0.25, le=3)
    """How far from its ghost, in inches, a zombie may be put down and count as moved."""
    just_the_horde: bool = False
    """True: the program only moves the horde, and the players see to dice, wounds and scores."""
