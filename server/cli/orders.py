"""`geheimnisnacht orders`: one zombie movement phase from a table file, with no camera."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from server.cli.terminal import echo

if TYPE_CHECKING:
    from rules.orders import Order
    from server.words.directions import Places


@click.command()
@click.argument("table_file", metavar="TABLE.json", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a list.")
def orders(table_file: Path, as_json: bool) -> None:
    """Plan the zombies' moves for a table described in a file.

    Example: geheimnisnacht orders table.json
    """
    from rules.horde import plan_horde
    from server.files.table_file import read_table
    from server.views.orders import order_json

    table = read_table(table_file)
    plan, places = plan_horde(table), {model.id: model.pose for model in table.models}
    if as_json:
        echo(json.dumps({"orders": [order_json(order, places) for order in plan]}, default=vars))
    else:
        echo(_listing(plan, places))


def _listing(plan: "tuple[Order, ...]", places: "Places") -> str:
    from server.words.directions import instruction
    from server.words.orders import reason

    width, lines = max((len(order.id) for order in plan), default=0), []
    for order in plan:
        end, words = order.end, instruction(order, places)
        place = f"to ({end.x:.1f}, {end.y:.1f}), facing {round(end.facing) % 360}"
        headline = f"{words}: {place}" if len(order.path) > 1 else words
        lines += [f"{order.id:{width}}  {headline}", f"{'':{width}}  {reason(order)}"]
    return "\n".join(lines) or "There are no zombies on this table."
