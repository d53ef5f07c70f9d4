"""Whether entries from outside make a game that the program can hold and show."""

from collections.abc import Iterator, Sized

from rules.game.events import Entered
from rules.game.history import Entry, History
from rules.game.layout import LONGEST_SIDE
from rules.game.state import Game
from rules.play.roster import MOST_MODELS
from rules.table import ModelId
from server.errors import Problem

_MOST_EVENTS_AN_ENTRY = 10_000
"""Rolling every die of the largest game takes a few thousand."""
_MOST_EVENTS = 400_000
"""More than a real game can fit in a file of the largest size."""
_MOST_THINGS = 5_000
"""In a game at one moment."""
_MOST_THINGS_KEPT = 5_000_000
"""A game is kept as it was at every decision, for undo. A thing takes up to about 80 bytes."""
_THINGS_IN_AN_EMPTY_GAME = 100
_THINGS_IN_A_MODEL = 8
"""A model that has changed is kept anew, and one that has not is shared."""
_FARTHEST = 10 * LONGEST_SIDE


def check_event_counts(entries: object) -> object:
    """Looks at the bare JSON, since too many events would fill the memory while they were being read."""
    if isinstance(entries, list):
        lists = (entry.get("events") for entry in entries if isinstance(entry, dict))
        counts = [len(events) for events in lists if isinstance(events, list)]
        if sum(counts) > _MOST_EVENTS or max(counts, default=0) > _MOST_EVENTS_AN_ENTRY:
            raise _too_long()
    return entries


def check_game(entries: list[Entry]) -> None:
    try:
        history = _folded_within_limits(entries)
    except LookupError:
        raise _nonsense() from None
    games = history.game, *(step.before for step in history.past), *(game for _, game in history.future)
    if not all(map(_hangs_together, games)):
        raise _nonsense()


def _folded_within_limits(entries: list[Entry]) -> History:
    history, kept = History(), 0
    last_kept = history.game
    for entry in entries:
        things = _things_in(history.game)
        if entry.kind != "sighting":
            kept += entry.steps * things + _THINGS_IN_A_MODEL * _models_changed(last_kept, history.game)
            last_kept = history.game
        if things > _MOST_THINGS or kept > _MOST_THINGS_KEPT:
            raise _too_long()
        history.add(entry)
        has_newcomers = any(isinstance(event, Entered) for event in entry.events)
        if has_newcomers and len(history.game.in_play) > MOST_MODELS:
            raise Problem(
                "it has more than {most} models in play, so check that it is the right file", most=MOST_MODELS
            )
    return history


def _things_in(game: Game) -> int:
    """A measure of the memory that a game takes."""
    parts: list[Sized] = [game.fighters, game.sightings, game.corrections, game.notes, game.tally, game.early]
    parts += [game.fights, game.kills, game.comebacks, game.orders, game.rolls, game.clues, game.owed]
    parts.append(game.piece_clues)
    deeds = sum(len(fighter.deeds) for fighter in game.fighters.values())
    return _THINGS_IN_AN_EMPTY_GAME + sum(map(len, parts)) + deeds


def _models_changed(old: Game, new: Game) -> int:
    return sum(fighter is not old.fighters.get(fighter.id) for fighter in new.fighters.values())


def _hangs_together(game: Game) -> bool:
    fighters = game.fighters.values()
    spots = (pose.at for fighter in fighters for pose in (fighter.pose, fighter.start))
    in_play = {fighter.id for fighter in fighters if not fighter.removed}
    return (
        all(fighter.id.isprintable() and fighter.marker.isprintable() for fighter in fighters)
        and all(abs(x) + abs(y) < _FARTHEST for x, y in spots)
        and all(actor in game.fighters for actor, _ in game.tally)
        and in_play.issuperset(_must_be_in_play(game))
        and all(order.path for order in (*game.orders, *game.owed.values()))
        and all(order.id == zombie for zombie, order in game.owed.items())
        and game.wave.due <= MOST_MODELS
    )


def _must_be_in_play(game: Game) -> Iterator[ModelId]:
    for fight in game.fights:
        yield from (fight.hero, fight.zombie)
    yield from (order.id for order in game.orders)
    yield from game.owed
    yield from (subject for _, subject in game.tally)


def _nonsense() -> Problem:
    return Problem("its entries do not add up to a game, so export it again")


def _too_long() -> Problem:
    return Problem("it is longer than any game can be, so check that it is the right file")
