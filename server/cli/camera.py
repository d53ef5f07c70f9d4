"""The commands that read a camera or a recording."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from server.cli.outputs import refuse_to_overwrite
from server.cli.terminal import echo
from server.errors import Problem
from vision.kit.codes import MarkerSide

if TYPE_CHECKING:
    from calibration.claim import Claim
    from server.cli.footage import Footage

Pixel = tuple[float, float]
Taps = list[tuple[MarkerSide, Pixel]]
_NUMBER = r"-?\d{1,6}(?:\.\d+)?"


class _Decimal(click.FloatRange):
    """Takes a decimal comma too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        value = str(value).replace(",", ".")
        return float(super().convert(value, param, ctx))


def _table_size(_context: click.Context, _option: click.Parameter, text: str) -> tuple[float, float]:
    from calibration.model import LONGEST_SIDE, SHORTEST_SIDE

    found = re.fullmatch(rf"\s*({_NUMBER})\s*[xX\u00d7]\s*({_NUMBER})\s*", text.replace(",", "."))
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
    if len(pairs) != 4 or not all(re.fullmatch(f"{_NUMBER},{_NUMBER}", pair) for pair in pairs):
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
        found = re.fullmatch(f"(hero|zombie)=({_NUMBER},{_NUMBER})", text.lower().replace(" ", ""))
        if not found:
            raise Problem(f"--ring {text} names no side and pixel; give them as in --ring zombie=503,586.")
        taps.append(("hero" if found[1] == "hero" else "zombie", _pixel(found[2])))
    return taps


table_option = click.option(
    "--table",
    default="48x48",
    callback=_table_size,
    metavar="WxD",
    help="The table's size in inches [48x48].",
)
card_option = click.option(
    "--card-mm",
    callback=_card_width,
    metavar="MM",
    help="The corner cards' width, if they were printed too large [90].",
)
corners_option = click.option(
    "--corners",
    callback=_corners,
    metavar='"X,Y X,Y X,Y X,Y"',
    help="The table's SW, SE, NE and NW corners in pixels, in place of the cards.",
)
trust_option = click.option(
    "--trust-certificate", is_flag=True, help="Accept an https stream's self-signed certificate."
)


@click.command()
@click.argument("source")
@click.option("--out", type=click.Path(path_type=Path), default="calibration.json", show_default=True)
@corners_option
@table_option
@card_option
@trust_option
def calibrate(
    source: str,
    out: Path,
    corners: list[Pixel] | None,
    table: tuple[float, float],
    card_mm: float,
    trust_certificate: bool,
) -> None:
    """Find the table in a picture, a video, a stream or a camera (0, 1, ...).

    Example: geheimnisnacht calibrate 0 --out calibration.json
    """
    from server.cli.footage import calibrated_picture
    from server.files.calibration_file import view_path, write_claim

    refuse_to_overwrite([Path(source)], "--out", [out, view_path(out)])
    _, claim = calibrated_picture(source, table, corners, card_mm, trust_certificate=trust_certificate)
    write_claim(claim, out)
    echo(f"Saved the calibration as {out}.")


@click.command()
@click.argument("source")
@click.option(
    "--calibration", "saved", type=click.Path(path_type=Path), help="Without it, the cards are used."
)
@click.option("--trust-calibration", is_flag=True, help="Use it even if nothing in view bears it out.")
@corners_option
@table_option
@card_option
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
@trust_option
def detect(
    source: str,
    saved: Path | None,
    trust_calibration: bool,
    corners: list[Pixel] | None,
    table: tuple[float, float],
    card_mm: float,
    taps: Taps,
    ring_mm: float,
    annotate: Path | None,
    as_json: bool,
    trust_certificate: bool,
) -> None:
    """Say where the models stand in a picture, a video, a stream or a camera.

    Example: geheimnisnacht detect table.jpg --annotate seen.jpg
    """
    from server.cli.footage import Footage, changes_in_words, sighting_json
    from server.files.calibration_file import view_path

    if saved and corners:
        raise Problem("--calibration and --corners both say where the table is; give only one of them.")
    if annotate:
        inputs = [Path(source), saved, view_path(saved)] if saved else [Path(source)]
        refuse_to_overwrite(inputs, "--annotate", [annotate])
    with Footage(source, trust_certificate=trust_certificate, card_mm=card_mm) as footage:
        if saved:
            claim = _verified(saved, footage, _if_given(table), is_trusted=trust_calibration)
        else:
            claim = footage.find_table(table, corners)
        beliefs = footage.watch(claim, footage.rings(taps, ring_mm), annotate)
        # A bar would garble the lines if both went to the terminal, and there they show the progress.
        quiet = sys.stdout.isatty() or not sys.stderr.isatty()
        with click.progressbar(beliefs, footage.frame_count, file=sys.stderr, hidden=quiet) as progress:
            as_objects = (
                {"frame": n, "models": list(map(sighting_json, each))} for n, each in enumerate(progress)
            )
            for line in map(json.dumps, as_objects) if as_json else changes_in_words(progress):
                echo(line)
        if footage.is_cut_off:
            echo(f"{footage.name} is cut off, and was read as far as it goes; copy it again.", err=True)


def _if_given(table: tuple[float, float]) -> tuple[float, float] | None:
    """The table's size, unless it is only the default."""
    source = click.get_current_context().get_parameter_source("table")
    return None if source is ParameterSource.DEFAULT else table


def _verified(
    path: Path, footage: "Footage", table: tuple[float, float] | None, *, is_trusted: bool
) -> "Claim":
    """Reads a calibration, and puts it right for the footage. One that nothing bears out must be trusted."""
    from calibration.claim import Claim
    from server.files.calibration_file import read_claim
    from vision.tracking.table_finder import cards_disagree

    saved = read_claim(path)
    if table not in (None, saved.calibration.table):
        width, depth = saved.calibration.table
        raise Problem(f"{path} is for a {width:g}x{depth:g} table; leave --table out, or calibrate again.")
    claim = footage.verify(saved)
    if claim is None and not is_trusted:
        raise Problem(
            f"Nothing in {footage.name} bears out {path}, so the camera may have moved; calibrate again,"
            " or add --trust-calibration if it has not."
        )
    if cards_disagree((claim or saved).calibration, footage.frame.picture, footage.card_mm):
        echo(f"The cards in {footage.name} disagree with the corners in {path}; calibrate again.", err=True)
    return claim or Claim(saved.calibration)


@click.command()
@click.argument("source", required=False)
@corners_option
@table_option
@card_option
@trust_option
def doctor(
    source: str | None,
    corners: list[Pixel] | None,
    table: tuple[float, float],
    card_mm: float,
    trust_certificate: bool,
) -> None:
    """Say what to fix in a camera's picture, or in a problem report. With no SOURCE, list the cameras.

    If the kit's uncut sheets lie in the picture, it says whether the game will work there.

    Example: geheimnisnacht doctor 0
    """
    from server.cli.examination import examine, examine_report, examine_sheets
    from server.cli.footage import Footage
    from server.files.report import is_report
    from vision.sources.cameras import list_cameras

    if source is None:
        cameras = [f"{camera.spec}  {camera.name}" for camera in list_cameras()]
        echo("\n".join(cameras) or "No camera is plugged in. A picture or a stream's URL will do too.")
    elif is_report(source):
        echo("\n".join(examine_report(Path(source), corners, _if_given(table), card_mm)))
    else:
        with Footage(source, trust_certificate=trust_certificate, card_mm=card_mm) as footage:
            if not corners and (verdict := examine_sheets(footage.frame.picture, table)):
                echo("\n".join(verdict))
                return
            claim = footage.find_table(table, corners)
            echo("\n".join(examine(footage.frames(), claim)))
