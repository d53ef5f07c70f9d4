"""Each close-up, worked out once for each change to the game, language and kind of reader."""

import threading
from collections.abc import Sequence

from rules.game.state import Game
from rules.orders import Order
from rules.table import ModelId
from server.views.closeup import CloseupJson, closeup


class CloseupCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._game: Game | None = None
        self._closeups: dict[tuple[ModelId, tuple[Order, ...], str, bool], CloseupJson] = {}

    def closeup(
        self, game: Game, model_id: ModelId, orders: Sequence[Order], language: str, *, master: bool
    ) -> CloseupJson:
        """A model's close-up. All who ask share it, so it must not be changed."""
        # Not by the state's version, which changes again when the preview arrives, and with the camera.
        own_orders = tuple(order for order in orders if order.id == model_id)
        key = model_id, own_orders, language, master
        with self._lock:
            if game is not self._game:
                self._game, self._closeups = game, {}
            if key not in self._closeups:
                self._closeups[key] = closeup(game, game.fighters[model_id], own_orders, master=master)
            return self._closeups[key]
