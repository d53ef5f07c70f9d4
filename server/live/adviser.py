"""Plans the preview in the background, for the newest game only, so that the state need not wait for it."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from rules.game.charges import charges_open
from rules.game.fighter import Fighter
from rules.game.landing import touches
from rules.game.state import HORDE_PHASES, Game
from rules.orders import Order
from rules.play.horde import preview
from rules.table import ModelId

_CHARGES_OFFERED = 2


@dataclass(frozen=True, eq=False)
class Advice:
    game: Game | None = None
    orders: tuple[Order, ...] = ()
    charges: dict[ModelId, list[Order]] = field(default_factory=dict)


def advise(game: Game) -> Advice:
    orders = game.orders if game.phase in HORDE_PHASES else preview(game)
    movers = (fighter for fighter in game.in_play if fighter.player)
    return Advice(game, orders, {fighter.id: _likely_charges(game, fighter) for fighter in movers})


def _likely_charges(game: Game, fighter: Fighter) -> list[Order]:
    """The charges to offer: the nearest, and those at whomever the model has been moved up against."""
    charges = list(islice(charges_open(game, fighter), _CHARGES_OFFERED))
    offered = {order.target for order in charges}
    if charges and fighter.has_moved:
        enemies = (
            other for other in game.in_play if other.side is not fighter.side and other.id not in offered
        )
        for enemy in (other for other in enemies if touches(game, fighter.pose.at, other)):
            charges += charges_open(game, fighter, enemy.id)
    return charges


class Adviser:
    def __init__(self, present: Callable[[], Game]) -> None:
        self._present = present
        self.advice = Advice()
        self._reconsider()
        self._stale, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="adviser", daemon=True)
        self._thread.start()

    def nudge(self) -> None:
        self._stale.set()

    def close(self) -> None:
        """Gives a plan that is under way a moment to finish, so that Python does not exit beneath it."""
        self._closed = True
        self._stale.set()
        self._thread.join(1)

    def _run(self) -> None:
        while self._stale.wait() and not self._closed:
            self._stale.clear()
            self._reconsider()

    def _reconsider(self) -> None:
        game = self._present()
        try:
            self.advice = advise(game)
        except Exception:  # One impossible table must not cost the rest of the evening its arrows.
            logging.getLogger(__name__).exception("Could not plan the horde's moves")
            self.advice = Advice(game)
