"""The commands that read a camera or a recording."""

import json
import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from server.cli.outputs import refuse_to_overwrite
from server.cli.terminal import echo
from server.errors import Problem
from vision.kit.codes import MarkerSide

Pixel = tuple[float, float]
Taps = list[tuple[MarkerSide, Pixel]]
NUMBER = r"-?\d{1,6}(?:\.\d+)?"


class _Decimal(click.FloatRange):
    """Takes a decimal comma too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        value = str(value).replace(",", ".")
        number = float(super().convert(value, param, ctx))
        if math.isnan(number):  # which click takes to lie within any range
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


def _table_size(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[float, ...] | None:
    from calibration.model import LONGEST_SIDE, SHORTEST_SIDE

    if text is None:
        return None
    found = re.fullmatch(rf"\s*({NUMBER})\s*[xX\u00d7]\s*({NUMBER})\s*", text.replace(",", "."))
    if not found or not all(SHORTEST_SIDE <= float(side) <= LONGEST_SIDE for side in found.groups()):
        raise Problem(
            f"--table {text} is no table size; give width and depth in inches,"
            f" each from {SHORTEST_SIDE} to {LONGEST_SIDE}, as in --table 48x36."
        )
    return float(found[1]), float(found[2])


def _card_width(context: click.Context, option: click.Parameter, text: str | None) -> float:
    from calibration.cards import CARD_MM, LARGEST_CARD_MM, SMALLEST_CARD_MM

    return _Decimal(SMALLEST_CARD_MM, LARGEST_CARD_MM).convert(text or CARD_MM, option, context)


def _corners(_context: click.Context, _option: click.Parameter, text: str | None) -> list[Pixel] | None:
    if text is None:
        return None
    pairs = re.sub(r"\s*,\s*", ",", text).split()
    if len(pairs) != 4 or not all(re.fullmatch(f"{NUMBER},{NUMBER}", pair) for pair in pairs):
        raise Problem(
            f'--corners "{text}" is not four pixels; give the south-west, south-east, north-east and'
            ' north-west corners, as in --corners "420,1040 1500,1040 1480,30 440,30".'
        )
    return [_pixel(pair) for pair in pairs]


def _pixel(pair: str) -> Pixel:
    x, y = pair.split(",")
    return float(x), float(y)


def _ring_taps(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> Taps:
    taps: Taps = []
    for text in texts:
        found = re.fullmatch(f"(hero|zombie)=({NUMBER},{NUMBER})", text.lower().replace(" ", ""))
        if not found:
            raise Problem(f"--ring {text} names no side and pixel; give them as in --ring zombie=503,586.")
        taps.append(("hero" if found[1] == "hero" else "zombie", _pixel(found[2])))
    return taps


trust_option = click.option(
    "--trust-certificate", is_flag=True, help="Accept an https stream's self-signed certificate."
)


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a command that finds the table in a source. `open_footage` takes them all."""
    for option in (
        trust_option,
        click.option(
            "--card-mm",
            callback=_card_width,
            metavar="MM",
            help="The corner cards' width, if they were printed too large [90].",
        ),
        click.option(
            "--table", callback=_table_size, metavar="WxD", help="The table's size in inches [48x48]."
        ),
        click.option(
            "--corners",
            callback=_corners,
            metavar='"X,Y X,Y X,Y X,Y"',
            help="The table's SW, SE, NE and NW corners in pixels, in place of the cards.",
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("source")
@click.option("--out", type=click.Path(path_type=Path), default="calibration.json", show_default=True)
@source_options
def calibrate(source: str, out: Path, **options: Any) -> None:
    """Find the table in a picture, a video, a stream or a camera (0, 1, ...).

    Example: geheimnisnacht calibrate 0 --out calibration.json
    """
    from server.cli.footage import open_footage
    from server.files.calibration_file import view_path, write_location

    refuse_to_overwrite([Path(source)], "--out", [out, view_path(out)])
    with open_footage(source, **options) as footage:
        location = footage.find_table()
    write_location(location, out)
    echo(f"Saved the calibration as {out}.")


@click.command()
@click.argument("source")
@click.option(
    "--calibration", "saved", type=click.Path(path_type=Path), help="Without it, the cards are used."
)
@click.option("--trust-calibration", is_flag=True, help="Use it even if nothing in view bears it out.")
@source_options
@click.option(
    "--ring",
    "taps",
    multiple=True,
    callback=_ring_taps,
    metavar="SIDE=X,Y",
    help="Look for plain rings, of the colour at this pixel, in place of the kit. Repeatable.",
)
@click.option("--ring-mm", type=_Decimal(15, 80), default=34, show_default=True, help="A ring's diameter.")
@click.option(
    "--annotate", type=click.Path(path_type=Path), metavar="OUT", help="Draw what was seen onto a copy."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for every frame.")
def detect(
    source: str,
    saved: Path | None,
    trust_calibration: bool,
    taps: Taps,
    ring_mm: float,
    annotate: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Say where the models stand in a picture, a video, a stream or a camera.

    Example: geheimnisnacht detect table.jpg --annotate seen.jpg
    """
    from server.cli.footage import changes_in_words, open_footage, sighting_json
    from server.files.calibration_file import view_path

    if saved and options["corners"]:
        raise Problem("--calibration and --corners both say where the table is; give only one of them.")
    if annotate:
        inputs = [Path(source), saved, view_path(saved)] if saved else [Path(source)]
        refuse_to_overwrite(inputs, "--annotate", [annotate])
    with open_footage(source, **options) as footage:
        location = footage.verified(saved, is_trusted=trust_calibration) if saved else footage.find_table()
        beliefs = footage.watch(location, footage.rings(taps, ring_mm), annotate)
        # A bar would garble the lines if both went to the terminal, and there they show the progress.
        quiet = sys.stdout.isatty() or not sys.stderr.isatty()
        with click.progressbar(
            beliefs, footage.source.frame_count, file=sys.stderr, hidden=quiet
        ) as progress:
            as_objects = (
                {"frame": n, "models": list(map(sighting_json, each))} for n, each in enumerate(progress)
            )
            for line in map(json.dumps, as_objects) if as_json else changes_in_words(progress):
                echo(line)


@click.command()
@click.argument("source", required=False)
@source_options
def doctor(source: str | None, **options: Any) -> None:
    """Say what to fix in a camera's picture, or in a problem report. With no SOURCE, list the cameras.

    If the kit's uncut sheets lie in the picture, it says whether the game will work there.

    Example: geheimnisnacht doctor 0
    """
    from server.cli.examination import examine_footage, examine_report
    from server.cli.footage import open_footage
    from server.files.report import is_report
    from vision.sources.cameras import list_cameras

    if source is None:
        cameras = [f"{camera.spec}  {camera.name}" for camera in list_cameras()]
        echo("\n".join(cameras) or "No camera is plugged in. A picture or a stream's URL will do too.")
    elif is_report(source):
        echo(
            "\n".join(examine_report(Path(source), options["corners"], options["table"], options["card_mm"]))
        )
    else:
        with open_footage(source, **options) as footage:
            echo("\n".join(examine_footage(footage)))
