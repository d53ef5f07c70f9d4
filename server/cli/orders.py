"""`geheimnisnacht orders`: one zombie movement phase from a table file, with no camera."""

from pathlib import Path

import click


@click.command()
@click.argument("table_file", metavar="TABLE.json", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a list.")
def orders(table_file: Path, as_json: bool) -> None:
    """Plan the zombies' moves for a table described in a file."""
