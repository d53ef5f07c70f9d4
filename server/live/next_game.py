"""What a new game takes over from the last one."""

from rules.combat.profile import ZOMBIE, Profile
from rules.commands import Command
from rules.commands.evening import ChooseEvening
from rules.commands.setup import (
    LARGEST_DEPLOYMENT,
    ChangeRules,
    DeployHorde,
    EnlistAgain,
    LayOut,
    SetClock,
    SetRules,
)
from rules.game.fighter import Fighter, MarkerId, side_of
from rules.game.history import History
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import Game, Phase
from rules.table import ModelId, Side


def next_game(last: History, *, same_players: bool, has_camera: bool) -> list[Command]:
    """The commands that set up the next game, with the same table, rules, options and clock's length."""
    game, opening = last.game, _as_it_began(last)
    scenario = _scenario_to_keep(last)
    # Nobody means a horde of human troopers, but games are stored in which a button made it one.
    is_spoilt = game.zombie == Profile(move=game.zombie.move)
    commands: list[Command] = [
        LayOut(layout=game.layout),
        SetRules(house_rules=game.house_rules, zombie=ZOMBIE if is_spoilt else game.zombie),
    ]
    # Every field is named, since only those are changed.
    if (game.options, scenario) != (Options(), Scenario()):
        commands.append(
            ChangeRules(options=Options(**dict(game.options)), scenario=Scenario(**dict(scenario)))
        )
    if scenario.evening:
        commands.append(ChooseEvening(name=scenario.evening))
    if opening.clock_is_set and opening.clock.left_s > 0:
        commands.append(SetClock(running=False, left_s=opening.clock.left_s))
    if same_players:
        commands += _enlistments(last)
    horde = sum(not zombie.player for zombie in opening.zombies)
    if same_players and horde and not has_camera:  # a camera finds the horde by itself
        commands.append(DeployHorde(count=min(horde, LARGEST_DEPLOYMENT)))
    return commands


def _scenario_to_keep(history: History) -> Scenario:
    """The evening's rules, without what only settled this game: that nobody came back, or how a tie went."""
    kept: dict[str, object] = {}
    for step in history.past:
        before, after = step.before, step.after
        changed = {name: old for name, old in before.scenario if old != getattr(after.scenario, name)}
        nobody_comes_back = (
            before.round and not before.heroes and "comebacks" in changed and not before.ending
        )
        for name, old in changed.items():
            if nobody_comes_back or (name == "tie_break" and before.ending):
                kept.setdefault(name, old)
            else:
                kept.pop(name, None)
    return history.game.scenario.model_copy(update=kept)


def _as_it_began(history: History) -> Game:
    return next((step.before for step in history.past if step.after.phase is not Phase.SETUP), history.game)


def _enlistments(history: History) -> list[EnlistAgain]:
    """Enlists each player again on their marker. One that two have used goes to whoever had it last."""
    players = history.game.players
    last_marker = {fighter.id: _last_hero_marker(history, fighter) for fighter in players}
    holders: dict[MarkerId, ModelId] = {}
    for game in *(step.after for step in history.past), history.game:
        holders |= {
            f.marker: f.id
            for f in game.fighters.values()
            if not f.removed and last_marker.get(f.id) == f.marker
        }
    kept = {model_id: marker for marker, model_id in holders.items()}
    # Those with a marker go first, so that none of theirs is handed out as free.
    in_order = sorted(players, key=lambda fighter: fighter.id not in kept)
    notes = history.game.notes
    return [
        EnlistAgain(player=f.player, marker=kept.get(f.id), note=notes.get(f.id))
        for f in in_order
        if f.player
    ]


def _last_hero_marker(history: History, fighter: Fighter) -> MarkerId | None:
    """The last hero's marker that it stood on. One who has turned may be on a zombie's by now."""
    earlier = (step.before.fighters.get(fighter.id) for step in reversed(history.past))
    markers = (then.marker for then in (fighter, *earlier) if then)
    return next((marker for marker in markers if side_of(marker) is Side.HERO), None)
