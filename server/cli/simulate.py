"""`geheimnisnacht simulate`: whole games with no camera and no players."""

import json
import sys
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from server.cli.serve import usual_folder

if TYPE_CHECKING:
    from rules.game.state import Game


@click.command(context_settings={"show_default": True})
@click.option("--heroes", type=click.IntRange(1, 40), help="[default: the saved roster, or 8]")
@click.option("--zombies", type=click.IntRange(1, 200), help="[default: 4 for each hero]")
@click.option("--games", type=click.IntRange(1, 100_000), default=200)
@click.option("--rounds", type=click.IntRange(1, 1000), default=15, help="After this many, time is up.")
@click.option("--seed", type=int, default=0)
@click.option("--cores", type=click.IntRange(1, 256), help="[default: all]")
@click.option("--saved", is_flag=True, help="Use the table, rules and roster of your latest game.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="As --saved, from this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of sentences.")
def simulate(
    heroes: int | None,
    zombies: int | None,
    games: int,
    rounds: int,
    seed: int,
    cores: int | None,
    saved: bool,
    data: Path | None,
    as_json: bool,
) -> None:
    """Play many games with simple heroes, to see how hard a horde is.

    Example: geheimnisnacht simulate --heroes 8 --zombies 16 --games 20
    """
    from server.graveyard import party
    from server.simulation import Trial, play_all, shares

    table = _table(data or usual_folder() if saved or data else None)
    roster = [fighter.player for fighter in table.players if fighter.player] or party(8)
    players = tuple(islice(cycle(roster), heroes or len(roster)))
    trials = [
        Trial(table, players, zombies or min(200, 4 * len(players)), rounds, f"{seed}/{n}")
        for n in range(games)
    ]
    with click.progressbar(
        play_all(trials, cores), games, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as verdicts:
        result = shares(list(verdicts))
    click.echo(
        json.dumps(result)
        if as_json
        else "Of {games} games the heroes win {heroes_win:.0%} and the zombies {zombies_win:.0%},"
        " and time runs out in {time_up:.0%}. The median game lasts {rounds_median:g} rounds.".format(
            **result
        )
    )


def _table(folder: Path | None) -> "Game":
    from rules.game.state import Game
    from server.files.shelf import latest_game
    from server.graveyard import graveyard

    return latest_game(folder) if folder else Game(graveyard())
