"""The scenario on the page: the evenings to choose from, the wave that is due, and who may come back."""

from collections.abc import Collection, Iterator

from typing_extensions import TypedDict

from rules.commands.evening import ComeBack, Reinforce
from rules.commands.setup import ChangeRules
from rules.game.fairness import Unfair, proposed_horde, unfairness
from rules.game.fighter import MarkerId
from rules.game.newcomers import returning, waiting_at_the_edge, wave_spots
from rules.game.scenario import READY, EveningName, Scenario
from rules.game.state import Edge, Game, Phase
from rules.table import ModelId, Pose, Side
from server.views.cards import Button, Card
from server.words.language import N_, listing, say, say_count
from server.words.names import players_name
from server.words.story import wave_line

_EVENINGS = {
    EveningName.SHEET: (N_("The sheet"), N_("As written: one horde and one life. Short and deadly.")),
    EveningName.TURNCOATS: (
        N_("Turncoats"),
        N_("A small horde that grows by waves. The turned hunt their friends, then get one more hero."),
    ),
    EveningName.SIEGE: (
        N_("The siege"),
        N_("A full horde that is topped up every round. A player who is out gets one more hero."),
    ),
}
_UNFAIR = {Unfair.MASSACRE: N_("This horde is a massacre"), Unfair.WALK_OVER: N_("This horde is a walk-over")}


class ReadyEveningJson(TypedDict):
    name: EveningName
    title: str
    line: str
    chosen: bool


class EveningJson(TypedDict):
    ready: list[ReadyEveningJson]
    proposed_horde: int
    wave_edges: list[Edge]
    wave_spots: list[Pose]
    returning: list[ModelId]


def evening_json(game: Game) -> EveningJson:
    chosen = game.scenario.name
    is_due = game.wave.due > 0 and not game.ending
    return {
        "ready": [
            {
                "name": name,
                "title": say(_EVENINGS[name][0]),
                "line": say(_EVENINGS[name][1]),
                "chosen": name is chosen,
            }
            for name in READY
        ],
        "proposed_horde": proposed_horde(game),
        "wave_edges": list(game.wave.edges) if is_due else [],
        "wave_spots": wave_spots(game) if is_due else [],
        "returning": [] if game.ending else [player.id for player in returning(game)],
    }


def unfairness_text(game: Game) -> str:
    unfair = unfairness(game)
    return say(_UNFAIR[unfair]) if unfair else ""


def evening_notices(game: Game, seen: Collection[MarkerId] | None) -> Iterator[Card]:
    """Cards about an unfair horde, a wave that is due, and comebacks. `seen` is None with no camera."""
    if game.ending:
        return
    if game.phase is Phase.SETUP:
        if title := unfairness_text(game):
            detail = say_count(
                "About {count} zombie makes a game.",
                "About {count} zombies make a game.",
                proposed_horde(game),
            )
            yield Card(title, detail, tone="warning")
        return
    if game.wave.due:
        yield _wave_card(game, has_camera=seen is not None)
    if game.phase.turn is Side.HERO and (players := returning(game)):
        buttons = [Button(players_name(player, game), ComeBack(id=player.id), "player") for player in players]
        if not game.heroes:
            buttons.append(Button(say("Nobody does"), ChangeRules(scenario=Scenario(comebacks=0)), "close"))
        yield Card(say("May come back, in the centre"), buttons=buttons, tone="hint")


def _wave_card(game: Game, *, has_camera: bool) -> Card:
    detail = wave_line(game.wave)
    button = Button(say("Put them on the table"), Reinforce(), "plus")
    if has_camera:
        waiting = waiting_at_the_edge(game)
        detail += " " + (listing(waiting) or say("Put them there, on their markers."))
        command = Reinforce(markers=tuple(waiting)) if waiting else None
        button = Button(say("Take them in"), command, "plus", disabled=not waiting, count=len(waiting))
    return Card(say("A wave"), detail, buttons=[button], tone="hint")
