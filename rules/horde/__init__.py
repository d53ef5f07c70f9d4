"""The horde's movement phase: what each zombie senses, and where it goes. `docs/rules.md` has the rules."""

from rules.horde.outlines import earshot, field_of_view
from rules.horde.phase import answers_to, plan_horde, replan

__all__ = ["answers_to", "earshot", "field_of_view", "plan_horde", "replan"]
