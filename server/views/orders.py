"""An order as JSON, for the page and for `geheimnisnacht orders`."""

from typing_extensions import TypedDict

from rules.game.contact import ghost_of
from rules.game.state import Game
from rules.geometry import compass
from rules.orders import Action, Detour, Hindrance, NoCharge, Order
from rules.table import ModelId, Point, Pose
from server.words.directions import Places, instruction
from server.words.names import Namer
from server.words.orders import reason


class PlannedOrderJson(TypedDict):
    id: ModelId
    action: Action
    path: list[Point]
    facing: float
    target: ModelId | None
    distance: float | None
    sees: tuple[ModelId, ...]
    hears: tuple[ModelId, ...]
    needs: int | None
    dice: tuple[int, int] | None
    reached: bool | None
    tied_with: tuple[ModelId, ...]
    overruled: bool
    hidden_by: str | None
    no_charge: NoCharge | None
    detour: Detour | None
    hindrance: Hindrance | None
    waits_for: tuple[ModelId, ...]
    instruction: str
    reason: str


def places_of(game: Game) -> Places:
    """Where each model stands. A zombie that has moved counts as where it began, so its words hold still."""
    return {f.id: f.start if f.id in game.carried_out else f.pose for f in game.fighters.values()}


def ghost_json(order: Order) -> Pose:
    ghost = ghost_of(order)
    return Pose(round(ghost.x, 3), round(ghost.y, 3), compass(round(ghost.facing, 2)))


def order_json(order: Order, places: Places, name: Namer = str) -> PlannedOrderJson:
    return {
        "id": order.id,
        "action": order.action,
        "path": [(round(x, 3), round(y, 3)) for x, y in order.path],
        "facing": compass(round(order.facing, 2)),
        "target": order.target,
        "distance": None if order.distance is None else round(order.distance, 2),
        "sees": order.sees,
        "hears": order.hears,
        "needs": order.needs,
        "dice": order.dice,
        "reached": order.reached,
        "tied_with": order.tied_with,
        "overruled": order.overruled,
        "hidden_by": order.hidden_by,
        "no_charge": order.no_charge,
        "detour": order.detour,
        "hindrance": order.hindrance,
        "waits_for": order.waits_for,
        "instruction": instruction(order, places, name),
        "reason": reason(order, name),
    }
