"""The cards that come and go by themselves: the table's questions, and reminders. None is a block."""

from collections.abc import Collection, Iterator, Sequence

from rules.commands.disputes import TakeTable
from rules.commands.setup import FinishRound
from rules.following.question import Question
from rules.game.deployment import Breach, breach, piece_under
from rules.game.fighter import Fighter, MarkerId
from rules.game.landing import has_a_new_place, is_astray
from rules.game.state import Game, Phase
from rules.table import Pose
from server.views.cards import Button, Card, Row
from server.views.evenings import evening_notices
from server.views.questions import question_cards
from server.words.language import N_, listing, say
from server.words.names import namer
from server.words.shipped import terrain_name

_BREACHES = {
    Breach.FAR_FROM_CENTRE: N_('More than 6" from the centre'),
    Breach.FAR_FROM_EDGE: N_('More than 6" from an edge'),
    Breach.FACING_AWAY: N_("Not facing the centre"),
}
_MOST_ROWS = 4


def notices(
    game: Game, asked: Sequence[Question], seen: Collection[MarkerId] | None, now_s: float
) -> Iterator[Card]:
    """The cards for the page's tray. `seen` holds the markers in plain view, and is None with no camera."""
    yield from question_cards(game, asked, seen or ())
    yield from evening_notices(game, seen)
    if game.phase is Phase.SETUP:
        yield from _deployment(game)
    elif game.clock.stops_play_at(now_s) and not game.ending:
        yield Card(
            say("Time is up"), buttons=[Button(say("Finish the round"), FinishRound())], tone="warning"
        )
    if walled_in := list(_inside_terrain(game)):
        yield _first_few(say("Inside terrain"), walled_in)
    if seen is None or game.ending:
        return
    if awaited := [fighter for fighter in game.in_play if _is_awaited(game, fighter, seen)]:
        rows = [Row(namer(game)(f.id), say("put it where the page shows it"), model=f.id) for f in awaited]
        yield _first_few(say("To be put on the table"), rows)


def take_table(seen: Collection[MarkerId]) -> TakeTable:
    return TakeTable(markers=tuple(sorted(seen)))


def lies_astray(game: Game, fighter: Fighter, seen: Collection[MarkerId]) -> Pose | None:
    """Where a model's marker is plainly seen, if that is not where it belongs."""
    return game.sightings[fighter.marker] if fighter.marker in seen and is_astray(game, fighter) else None


def _first_few(title: str, rows: list[Row]) -> Card:
    return Card(f"{title}: {len(rows)}", rows=rows[:_MOST_ROWS], tone="hint", key=title)


def _inside_terrain(game: Game) -> Iterator[Row]:
    for fighter in game.in_play:
        if has_a_new_place(game, fighter) and (piece := piece_under(game.layout, fighter)):
            detail = say("move it clear ({piece})", piece=terrain_name(piece.name))
            yield Row(namer(game)(fighter.id), detail, model=fighter.id)


def _deployment(game: Game) -> Iterator[Card]:
    name = namer(game)
    found = {fighter.id: breach(game.layout, fighter) for fighter in game.in_play}
    rows = []
    for kind, text in _BREACHES.items():
        if names := [name(model) for model, fault in found.items() if fault is kind]:
            rows.append(Row(say(text), listing(names)))
    if rows:
        yield Card(say("Deployment"), say("You may begin all the same."), rows, tone="hint")


def _is_awaited(game: Game, fighter: Fighter, seen: Collection[MarkerId]) -> bool:
    """Whether a fighter has just joined a game under way, and its model has yet to be put on the table."""
    is_new = game.phase is not Phase.SETUP and fighter.id not in game.last_phase.fighters
    return is_new and fighter.marker not in seen
