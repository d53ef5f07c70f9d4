"""The `geheimnisnacht` command. Each subcommand imports its heavy libraries itself, so `--help` is quick."""

import io
import sys
from typing import Any

import click

from calibration.errors import TranslatableError
from server.cli.camera import calibrate, detect, doctor
from server.cli.markers import markers
from server.cli.orders import orders
from server.cli.serve import demo, serve
from server.cli.simulate import simulate
from server.cli.terminal import harmless
from server.cli.terrain import terrain
from server.threads import stop_idle_spinning


class PlainSpoken(click.Group):
    """Reports the user's mistakes in one sentence, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TranslatableError as problem:
            raise click.ClickException(harmless(str(problem))) from None
        except click.UsageError as mistake:
            raise click.UsageError(harmless(mistake.format_message()), mistake.ctx) from None


@click.group(
    cls=PlainSpoken,
    commands=[serve, demo, markers, calibrate, detect, doctor, terrain, orders, simulate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="geheimnisnacht")
def main() -> None:
    """A webcam over the table tells the game master where every zombie goes."""
    stop_idle_spinning()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe may have no Polish letters
            stream.reconfigure(errors="replace")
