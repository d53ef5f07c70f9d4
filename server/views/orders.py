"""An order as JSON, for the page and for `geheimnisnacht orders`."""

from dataclasses import asdict
from typing import Any

from rules.geometry import compass
from rules.orders import Order
from server.words.names import Namer
from server.words.orders import instruction, reason


def order_json(order: Order, name: Namer = str) -> dict[str, Any]:
    return asdict(order) | {
        "path": [[round(x, 3), round(y, 3)] for x, y in order.path],
        "facing": compass(round(order.facing, 2)),
        "distance": None if order.distance is None else round(order.distance, 2),
        "instruction": instruction(order, name),
        "reason": reason(order, name),
    }
