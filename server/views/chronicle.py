"""A game from start to finish, a phase at a time: its log, its replay, and the points to go back to."""

from itertools import groupby, islice

from typing_extensions import TypedDict

from rules.game.history import History, Step
from rules.game.layout import Layout
from rules.game.state import Game, Phase
from server.views.models import ModelJson, model_json
from server.words.language import listing, say
from server.words.names import ending_name, phase_name, players_name
from server.words.story import lines_of


class SummaryJson(TypedDict):
    title: str
    players: str
    time_s: float


class ChapterJson(TypedDict):
    title: str
    lines: list[str]
    steps_back: int
    models: list[ModelJson]


class StoryJson(TypedDict):
    layout: Layout
    chapters: list[ChapterJson]


def heading(game: Game) -> str:
    if game.ending:
        return ending_name(game)
    if game.phase is Phase.SETUP:
        return phase_name(game, game.phase)
    return say("Round {round}: {phase}", round=game.round, phase=phase_name(game, game.phase))


def summary(history: History) -> SummaryJson:
    game = history.game
    return {
        "title": heading(game),
        "players": listing(players_name(player, game) for player in game.players),
        "time_s": history.last_time_s,
    }


def story_json(history: History) -> StoryJson:
    return {"layout": history.game.layout, "chapters": chapters(history)}


def chapters(history: History) -> list[ChapterJson]:
    """A chapter for each phase played, with the table as that phase began. The last is the present."""
    found = []
    steps_back = len(history.past)
    for _, group in groupby(history.past, lambda step: (step.before.round, step.before.phase)):
        steps = list(group)
        found.append(_chapter(steps[0].before, steps, steps_back))
        steps_back -= len(steps)
    return [*found, _chapter(history.game, [], 0)]


def latest_lines(steps: list[Step], count: int) -> list[str]:
    """The last `count` lines of the story, the newest first."""
    lines = (line for step in reversed(steps) for line in reversed(list(lines_of(step))))
    return list(islice(lines, count))


def _chapter(game: Game, steps: list[Step], steps_back: int) -> ChapterJson:
    return {
        "title": heading(game),
        "lines": [line for step in steps for line in lines_of(step, dice=True)],
        "steps_back": steps_back,
        "models": [model_json(game, fighter, None) for fighter in game.in_play],
    }
