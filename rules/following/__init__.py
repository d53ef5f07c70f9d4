"""The table leads. What the camera sees is put to `read_table`, which follows, concludes or asks."""

from dataclasses import dataclass

from rules.following.conclusions import Conclusion, conclusions
from rules.following.question import Question
from rules.following.questions import questions
from rules.game.events import Event
from rules.game.state import Game
from rules.play.witness import Report, notice


@dataclass(frozen=True)
class Follow:
    """Models have moved as they may, or have left clues. These events are no decision."""

    events: tuple[Event, ...]


@dataclass(frozen=True)
class Ask:
    """The game has caught up with the table, but for what has several readings."""

    questions: tuple[Question, ...]


def read_table(game: Game, report: Report | None, now_s: float) -> Follow | Conclusion | Ask:
    """The next step in catching up with the table. Take it and call again, until the answer is `Ask`.

    With no `report`, it goes by the clues that the game holds, as it must after every decision.
    """
    if game.ending:
        return Ask(())
    if events := notice(game, report):
        return Follow(events)
    conclusion = next(conclusions(game, report.watch if report else None, now_s), None)
    return conclusion or Ask(tuple(questions(game)))
