"""Where models are put down. The game stores a fight base to base, but on the table the collars touch."""

from rules.geometry import ahead
from rules.orders import Order
from rules.table import MM_PER_INCH, USUAL_BASE_MM, Pose

COLLARS_TOUCH_IN = 44 / MM_PER_INCH
"""Between the centres of two models on the printed kit."""
STAND_OFF_IN = COLLARS_TOUCH_IN - USUAL_BASE_MM / MM_PER_INCH
"""How far short of flush that leaves a charger, on the usual bases. On wider ones it is a little less."""


def stood_off(flush: Pose) -> Pose:
    """Where a charger really stands, its collar touching, when the game has it flush."""
    return Pose(*ahead(flush.at, flush.facing, -STAND_OFF_IN), flush.facing)


def ghost_of(order: Order) -> Pose:
    """Where the zombie is to be put down."""
    return stood_off(order.end) if order.ends_in_contact and len(order.path) > 1 else order.end
