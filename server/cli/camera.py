"""The commands that read a camera or a recording."""

import json
import re
import sys
from pathlib import Path

import click

from server.errors import Problem

_NUMBER = r"-?\d{1,6}(?:\.\d+)?"


def _table_size(_context: click.Context, _option: click.Parameter, text: str) -> tuple[float, float]:
    from calibration.model import LONGEST_SIDE, SHORTEST_SIDE

    found = re.fullmatch(rf"\s*({_NUMBER})\s*[xX\u00d7]\s*({_NUMBER})\s*", text.replace(",", "."))
    if not found or not all(SHORTEST_SIDE <= float(side) <= LONGEST_SIDE for side in found.groups()):
        raise Problem(
            f"--table {text} is no table size; give width and depth in inches,"
            f" each from {SHORTEST_SIDE} to {LONGEST_SIDE}, as in --table 48x36."
        )
    return float(found[1]), float(found[2])


def _corners(_context: click.Context, _option: click.Parameter, text: str | None) -> list[list[float]] | None:
    if text is None:
        return None
    pairs = re.sub(r"\s*,\s*", ",", text).split()
    if len(pairs) != 4 or not all(re.fullmatch(f"{_NUMBER},{_NUMBER}", pair) for pair in pairs):
        raise Problem(
            f'--corners "{text}" is not four pixels; give the south-west, south-east, north-east and'
            ' north-west corners, as in --corners "420,1040 1500,1040 1480,30 440,30".'
        )
    return [[float(number) for number in pair.split(",")] for pair in pairs]


table_option = click.option(
    "--table",
    default="48x48",
    callback=_table_size,
    metavar="WxD",
    help="The table's size in inches [48x48].",
)
corners_option = click.option(
    "--corners",
    callback=_corners,
    metavar='"X,Y X,Y X,Y X,Y"',
    help="The table's SW, SE, NE and NW corners in pixels, in place of the cards.",
)


@click.command()
@click.argument("source")
@click.option("--out", type=click.Path(path_type=Path), default="calibration.json", show_default=True)
@corners_option
@table_option
def calibrate(source: str, out: Path, corners: list[list[float]] | None, table: tuple[float, float]) -> None:
    """Find the table in a picture, a video, a stream or a camera (0, 1, ...).

    Example: geheimnisnacht calibrate 0 --out calibration.json
    """
    from server.files.calibration_file import write_calibration
    from server.footage import Footage

    with Footage(source) as footage:
        write_calibration(footage.calibrate(table, corners), out)
    click.echo(f"Saved the calibration as {out}.")


@click.command()
@click.argument("source")
@click.option(
    "--calibration", "saved", type=click.Path(path_type=Path), help="Without it, the cards are used."
)
@corners_option
@table_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for every frame.")
def detect(
    source: str,
    saved: Path | None,
    corners: list[list[float]] | None,
    table: tuple[float, float],
    as_json: bool,
) -> None:
    """Say where the models stand in a picture, a video, a stream or a camera.

    Example: geheimnisnacht detect table.jpg --json
    """
    from server.files.calibration_file import read_calibration
    from server.footage import Footage, changes_in_words, sighting_json

    if saved and corners:
        raise Problem("--calibration and --corners both say where the table is; give only one of them.")
    with Footage(source) as footage:
        beliefs = footage.watch(read_calibration(saved) if saved else footage.calibrate(table, corners))
        if not as_json:
            for line in changes_in_words(beliefs):
                click.echo(line)
            return
        # A bar would garble the lines if both went to the terminal.
        quiet = sys.stdout.isatty() or not sys.stderr.isatty() or not footage.frame_count
        with click.progressbar(beliefs, footage.frame_count, file=sys.stderr, hidden=quiet) as progress:
            for number, sightings in enumerate(progress):
                click.echo(json.dumps({"frame": number, "models": [sighting_json(s) for s in sightings]}))
