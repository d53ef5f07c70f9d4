"""The command that finds the terrain in pictures."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from server.cli.camera import NUMBER, source_options
from server.cli.outputs import refuse_to_overwrite
from server.cli.terminal import echo
from server.errors import Problem

if TYPE_CHECKING:
    from rules.game.layout import Piece
    from vision.terrain.look import Found, Look

Spot = tuple[float, float]
_MOST_PICTURES = 8


def _spots(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[Spot]:
    spots = []
    for text in texts:
        if not (found := re.fullmatch(rf"\s*({NUMBER})\s*,\s*({NUMBER})\s*", text)):
            raise Problem(f"--at {text} is no spot; give inches east and north, as in --at 12.5,30.")
        spots.append((float(found[1]), float(found[2])))
    return spots


@click.command()
@click.argument("pictures", metavar="PICTURE...", nargs=-1, required=True)
@click.option("--bare", metavar="PICTURE", help="The same mat with nothing on it.")
@click.option(
    "--at",
    "spots",
    multiple=True,
    callback=_spots,
    metavar="X,Y",
    help="A spot on a piece, in inches. Only such pieces are wanted. Repeatable.",
)
@click.option("--out", type=click.Path(path_type=Path), help="Write a layout that the page can open.")
@source_options
@click.option("--json", "as_json", is_flag=True, help="Print the pieces as JSON.")
def terrain(
    pictures: tuple[str, ...],
    bare: str | None,
    spots: list[Spot],
    out: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Outline the terrain in one picture of a table, or in several from different sides.

    Example: geheimnisnacht terrain laid.jpg --bare bare.jpg --out layout.json
    """
    from rules.game.layout import Layout
    from rules.game.tracing import with_pieces
    from server.camera.terrain_search import sketch_of
    from server.files.exports import export_layout
    from server.files.saving import save

    _check(pictures, bare, spots, options["corners"])
    if out:
        refuse_to_overwrite([Path(each) for each in (*pictures, bare) if each], "--out", [out])
    looks = [_look_at(picture, options) for picture in pictures]
    width, depth = looks[0].top_view.calibration.table
    if off := next(((x, y) for x, y in spots if not (0 <= x <= width and 0 <= y <= depth)), None):
        raise Problem(f"--at {off[0]:g},{off[1]:g} is off the table; give inches from its south-west corner.")
    found = _against_the_mat(looks, bare, options) if bare else []
    if spots:
        found = [piece for spot in spots if (piece := _piece_at(spot, found, looks))]
    layout = with_pieces(Layout(width=width, depth=depth), map(sketch_of, found))
    if out:
        save(out, export_layout(layout))
    if as_json:
        fields = {"name", "kind", "polygon", "height"}
        echo(json.dumps({"terrain": [each.model_dump(include=fields) for each in layout.pieces]}))
    else:
        echo("\n".join([f"Pieces found: {len(layout.pieces)}", *map(_in_words, layout.pieces)]))


def _check(pictures: tuple[str, ...], bare: str | None, spots: list[Spot], corners: object) -> None:
    if not (bare or spots):
        raise Problem(
            f"Terrain cannot be told from the mat in {pictures[0]} unaided; give a picture of the mat with"
            " --bare, or a spot on each piece with --at."
        )
    if len(pictures) > _MOST_PICTURES:
        raise Problem(
            f"That is more than {_MOST_PICTURES} pictures; give two or three, from different sides."
        )
    if corners and len(pictures) > 1:
        raise Problem("--corners fits one view of the table; give one picture, or put the cards in view.")


def _look_at(picture: str, options: dict[str, Any]) -> "Look":
    from server.cli.footage import open_footage
    from vision.frames import Frame
    from vision.pipeline import Pipeline
    from vision.terrain.look import Look, places_of

    with open_footage(picture, **options) as footage:
        location = footage.find_table()
    pixels = footage.frame.picture if location.source is None else location.source
    frame = Frame(pixels, 0)
    seen = Pipeline.trusting(location, frame).take(frame, last=True)
    return Look.at(pixels, location.calibration, places_of(seen.sightings))


def _against_the_mat(looks: list["Look"], bare: str, options: dict[str, Any]) -> list["Found"]:
    from calibration.errors import TranslatableError
    from vision.terrain.finding import find_pieces
    from vision.terrain.showing import Showing

    mat = _look_at(bare, options).picture
    try:
        return find_pieces([Showing(look, mat) for look in looks])
    except TranslatableError as error:
        raise Problem("{name}: {cause}", name=bare, cause=error) from error


def _piece_at(spot: Spot, found: list["Found"], looks: list["Look"]) -> "Found | None":
    import shapely

    from vision.terrain.tapping import outline_at

    there = (each for each in found if shapely.contains_xy(shapely.Polygon(each.foot), *spot))
    piece = next(there, None) or next(filter(None, (outline_at(look, spot) for look in looks)), None)
    if piece is None:
        echo(f"No piece stands out at {spot[0]:g},{spot[1]:g}; try its middle, or draw it by hand.", err=True)
    return piece


def _in_words(piece: "Piece") -> str:
    xs, ys = zip(*piece.polygon, strict=True)
    return f'{piece.name}: {min(xs):.1f}-{max(xs):.1f}" east, {min(ys):.1f}-{max(ys):.1f}" north'
