"""What can happen. A game is the fold of its events, which are stored: add to them, but change none.

An event records a result, so an old game still opens after a rule is corrected. But a few apply a small rule
as they are folded, and changing one of those changes how old games replay.
"""

import functools
import operator
from typing import Annotated, Any

from pydantic import Field

from rules.game.events.base import Event, ModelEvent
from rules.game.events.deeds import Aimed, Charged, Did, Overruled, Silenced, Tested
from rules.game.events.evidence import Concluded, Noticed, Owed, PieceNoticed
from rules.game.events.fates import (
    CameBack,
    Entered,
    Infected,
    Killed,
    KnockedDown,
    Restored,
    ScoreCorrected,
    StoodUp,
    Turned,
    Withdrawn,
    WoundsSet,
)
from rules.game.events.places import Corrected, Engaged, Moved, Parted, RoundFought, Sighted
from rules.game.events.rounds import (
    Arrived,
    CarriedOut,
    Ended,
    OrdersGiven,
    PhaseBegan,
    PhaseClosed,
    Reported,
    Rolled,
    RoundBegan,
    Tallied,
    ToldEarly,
    WaveCalled,
)
from rules.game.events.settings import (
    Bound,
    ClockCleared,
    ClockSet,
    LaidOut,
    Noted,
    OptionsSet,
    RulesSet,
    ScenarioSet,
    Seated,
)

_KINDS = [kind for kind in Event.__subclasses__() + ModelEvent.__subclasses__() if kind is not ModelEvent]
AnyEvent: Any = Annotated[functools.reduce(operator.or_, _KINDS), Field(discriminator="kind")]
