"""`geheimnisnacht markers`: the kit, to print or as pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from server.cli.terminal import echo
from server.errors import Problem
from vision.kit.codes import HEROES, MARKERS, USUAL_HEROES, USUAL_ZOMBIES, ZOMBIES

_PLACE = click.Path(path_type=Path, readable=False)


@click.command(context_settings={"show_default": True})
@click.option("--out", type=_PLACE, metavar="FILE", help="Where to write the PDF.  [default: kit.pdf]")
@click.option(
    "--heroes", default=USUAL_HEROES, metavar="N", help=f"Hero markers in the PDF, 0 to {len(HEROES)}."
)
@click.option(
    "--zombies", default=USUAL_ZOMBIES, metavar="N", help=f"Zombie markers in the PDF, 0 to {len(ZOMBIES)}."
)
@click.option(
    "--png", type=_PLACE, metavar="DIR", help="Write every marker and card as a PNG, with kit.json."
)
@click.option("--polish", is_flag=True, help="Write the PDF's instructions in Polish.")
@click.option("--squares", is_flag=True, help="Make square markers, to cut with a guillotine.")
def markers(
    out: Path | None, heroes: int, zombies: int, png: Path | None, polish: bool, squares: bool
) -> None:
    """Make the printable kit: markers, corner cards, counters and measuring sticks.

    Example: geheimnisnacht markers --heroes 10 --zombies 40 --out kit.pdf
    """
    for option, count, most in ("--heroes", heroes, len(HEROES)), ("--zombies", zombies, len(ZOMBIES)):
        if not 0 <= count <= most:
            raise Problem(f"The kit cannot have {option} {count}; choose a number from 0 to {most}.")
    if out or not png:
        _write_pdf(out or Path("kit.pdf"), heroes, zombies, polish, squares)
    if png:
        _write_pictures(png, squares)


def _write_pdf(path: Path, heroes: int, zombies: int, polish: bool, squares: bool) -> None:
    from server.printing.pdf import kit_pdf
    from server.words.language import speaking

    with speaking("pl" if polish else "en"):
        pdf = kit_pdf(heroes, zombies, squares=squares)
    with _writing(path, "give --out a file that is not open elsewhere, in a folder that you can write to"):
        path.write_bytes(pdf)
    echo(f"Wrote {path}. Print it at 100%, in colour, on matte paper.")


def _write_pictures(folder: Path, squares: bool) -> None:
    from server.printing.pngs import write_pngs

    with _writing(folder, "give --png a folder that you can write to"):
        write_pngs(folder, squares=squares)
    echo(f"Wrote {len(MARKERS)} markers, the corner cards and kit.json to {folder}.")


@contextmanager
def _writing(place: Path, cure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise Problem(f"{place} cannot be written ({cause}); {cure}.") from None
