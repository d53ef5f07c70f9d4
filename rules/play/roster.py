"""Models joining the game."""

from collections.abc import Collection, Iterator
from itertools import count
from string import ascii_lowercase

from rules.frozen import replace
from rules.game import events
from rules.game.fighter import MARKER_LETTERS, Fighter, MarkerId, Player
from rules.game.scenario import EveningName
from rules.game.state import Game
from rules.horde.manoeuvres import step_clear
from rules.play.play import Play, Refusal
from rules.table import ModelId, Pose, Side

MOST_MODELS = 300


def free_marker(game: Game, side: Side) -> MarkerId:
    """The first marker that this game has never used."""
    return _first_marker(side, game.last_on_markers.keys() | game.fighters.keys())


def unused_marker(game: Game, side: Side) -> MarkerId:
    """The first marker that is not on the table, be it a destroyed model's, so the kit never runs out."""
    used = {fighter.marker for fighter in game.in_play} | game.sightings.keys()
    return _first_marker(side, used)


def _first_marker(side: Side, used: Collection[MarkerId]) -> MarkerId:
    markers = (f"{MARKER_LETTERS[side]}{number}" for number in count(1))
    return next(marker for marker in markers if marker not in used)


def set_evening(play: Play, name: EveningName | None) -> None:
    """Fits a ready evening's numbers to the players that there are now. With no `name`, nothing changes."""
    old = play.game.scenario
    if name and (new := old.as_evening(name, len(play.game.players))) != old:
        play.emit(events.ScenarioSet(scenario=new))


def check_room(game: Game) -> None:
    if len(game.in_play) >= MOST_MODELS:
        raise Refusal("too_many", "A game holds at most {most} models; remove some first.", most=MOST_MODELS)


def check_free(game: Game, marker: MarkerId) -> None:
    if holder := game.standing_on(marker):
        raise Refusal(
            "marker_in_use", "{id} stands on marker {marker}; choose another.", id=holder.id, marker=marker
        )


def enter(
    play: Play, marker: MarkerId, pose: Pose, player: Player | None, *, make_room: bool = False
) -> ModelId:
    """Adds a model to the game and gives its id, which is its marker's. The second on Z7 is Z7b."""
    game = play.game
    check_room(game)
    check_free(game, marker)
    model_id = next(name for name in _ids_for(marker) if name not in game.fighters)
    wounds = (player.profile if player else game.zombie).wounds
    fighter = Fighter(model_id, marker, Side.HERO if player else Side.ZOMBIE, pose, pose, player, wounds)
    if make_room:
        pose = step_clear(game.table, game.model(fighter))
    play.emit(events.Entered(fighter=replace(fighter, pose=pose, start=pose)))
    return model_id


def _ids_for(marker: MarkerId) -> Iterator[ModelId]:
    """Z7, then Z7b to Z7z, then Z7aa, Z7bb and so on."""
    yield marker
    for number in count(1):
        laps, letter = divmod(number, len(ascii_lowercase))
        yield marker + ascii_lowercase[letter] * (laps + 1)
