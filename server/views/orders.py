"""An order as JSON, for the page and for `geheimnisnacht orders`."""

from typing import Literal

from typing_extensions import TypedDict

from rules.geometry import compass
from rules.orders import Action, Detour, Hindrance, NoCharge, Order
from rules.table import ModelId, Point
from server.words.names import Namer
from server.words.orders import instruction, reason


class DetourJson(TypedDict):
    obstacle: str
    is_terrain: bool
    side: Literal["left", "right"]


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
    detour: DetourJson | None
    hindrance: Hindrance | None
    waits_for: tuple[ModelId, ...]
    instruction: str
    reason: str


def order_json(order: Order, name: Namer = str) -> PlannedOrderJson:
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
        "detour": _detour(order.detour) if order.detour else None,
        "hindrance": order.hindrance,
        "waits_for": order.waits_for,
        "instruction": instruction(order, name),
        "reason": reason(order, name),
    }


def _detour(detour: Detour) -> DetourJson:
    return {"obstacle": detour.obstacle, "is_terrain": detour.is_terrain, "side": detour.side}
