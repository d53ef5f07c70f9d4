"""`geheimnisnacht simulate`: whole games with no camera and no players."""

import json
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rules.game.scenario import LARGEST_HORDE, READY, EveningName
from server.cli.serve import usual_folder
from server.cli.terminal import echo

if TYPE_CHECKING:
    from server.simulation import Shares

_ZOMBIES = click.IntRange(0, LARGEST_HORDE)


@click.command(context_settings={"show_default": True})
@click.option("--heroes", type=click.IntRange(1, 40), help="[default: the saved roster, or 8]")
@click.option("--zombies", type=click.IntRange(1, 200), help="[default: the evening's, or 4 for each hero]")
@click.option(
    "--evening", type=click.Choice([name.value for name in EveningName]), help="A ready evening's rules."
)
@click.option("--wave", type=_ZOMBIES, help="So many zombies arrive each round.")
@click.option("--top-up-to", type=_ZOMBIES, help="Waves make the horde this large, and no larger.")
@click.option("--all-steer/--no-all-steer", default=None, help="Every turned player steers their zombie.")
@click.option("--comebacks", type=click.IntRange(0, 9), help="New heroes for a player who is out.")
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
    evening: str | None,
    games: int,
    rounds: int,
    seed: int,
    cores: int | None,
    saved: bool,
    data: Path | None,
    as_json: bool,
    **house_rules: int | None,
) -> None:
    """Play many games with simple heroes, to see how hard a horde is.

    Example: geheimnisnacht simulate --heroes 8 --zombies 16 --games 20
    """
    from rules.game.state import Game
    from server.files.shelf import latest_game
    from server.graveyard import graveyard, party
    from server.simulation import Trial, play_all, shares

    table = latest_game(data or usual_folder()) if saved or data else Game(graveyard())
    roster = [fighter.player for fighter in table.players if fighter.player] or party(8)
    players = tuple(islice(cycle(roster), heroes or len(roster)))
    ready = READY[EveningName(evening)] if evening else None
    scenario = ready.scenario(len(players)) if ready else table.scenario
    given = {name: value for name, value in house_rules.items() if value is not None}
    table = replace(table, scenario=scenario.model_copy(update={**given, "evening": None}))
    zombies = zombies or (ready.horde(len(players)) if ready else min(200, 4 * len(players)))
    trials = [Trial(table, players, zombies, rounds, f"{seed}/{n}") for n in range(games)]
    with click.progressbar(
        play_all(trials, cores), games, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as verdicts:
        result = shares(list(verdicts))
    echo(json.dumps(result) if as_json else _in_words(result))


def _in_words(result: "Shares") -> str:
    first_out = result["first_out_median"]
    return (
        f"Of {result['games']} games the heroes win {result['heroes_win']:.0%} and the zombies"
        f" {result['zombies_win']:.0%}, and time runs out in {result['time_up']:.0%}."
        f" The median game lasts {result['rounds_median']:g} rounds.\n"
        + (f"The first player goes out in round {first_out}" if first_out else "Mostly nobody goes out")
        + f", and the median player plays until round {result['playing_until_median']:g}."
        f" A round has {result['moves_mean']:g} zombies to move."
    )
