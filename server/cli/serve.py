"""`geheimnisnacht serve` and `geheimnisnacht demo`: the page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from server.cli.camera import trust_option
from server.cli.terminal import echo

PORT = 8131


def usual_folder() -> Path:
    return user_data_path("geheimnisnacht", appauthor=False)


def _page_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the page."),
        click.option("--lan", is_flag=True, help="Share the game with phones and a TV on this network."),
        click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Where games are kept."),
        click.option(
            "--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes any."
        ),
        click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on."),
    ):
        command = option(command)
    return command


@click.command()
@click.option("--source", metavar="0|FILE|URL", help="A camera's number, a picture, a video or a stream.")
@trust_option
@_page_options
def serve(source: str | None, trust_certificate: bool, data: Path | None, **options: Any) -> None:
    """Run a game on the page.

    Example: geheimnisnacht serve --source 0
    """
    from server.web.serving import Options, run

    run(
        Options(data=data or usual_folder(), **options),
        echo,
        source=source,
        trust_certificate=trust_certificate,
    )


@click.command()
@_page_options
def demo(data: Path | None, **options: Any) -> None:
    """Watch a game on a simulated table, and take over when you like.

    It needs no camera, and leaves your own games alone.

    Example: geheimnisnacht demo
    """
    from server.web.serving import Options, run

    run(Options(data=data and data / "demo", **options), echo, demo=True)
