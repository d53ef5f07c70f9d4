"""Text for the terminal. A path or a name may hold characters that a terminal would obey."""

import re

import click

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
"""All but the line feed."""


def echo(text: str, *, err: bool = False) -> None:
    click.echo(harmless(text), err=err)


def harmless(text: str) -> str:
    return _CONTROLS.sub("?", text)
