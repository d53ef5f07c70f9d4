"""Where the table and the game disagree. Each is a question for the game master, and never a block."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.commands.setup import AddZombie, Bind, Enlist, FinishRound
from rules.commands.table import TakeTable
from rules.game.deployment import Breach, breach, piece_under
from rules.game.fighter import Fighter, MarkerId, Player, side_of
from rules.game.landing import RIGHT_WAY_DEG, has_a_new_place, where_it_belongs
from rules.game.state import Game, Phase
from rules.geometry import bearing, turn
from rules.play.flow import next_phase
from rules.play.witness import is_astray
from rules.table import Pose, Side
from server.views.cards import Button, Card, Row
from server.views.evenings import evening_notices, waiting_at_the_edge
from server.views.lines.just_the_horde import charges_notice
from server.words.language import N_, inches, listing, say
from server.words.names import namer
from server.words.shipped import terrain_name

_BREACHES = {
    Breach.FAR_FROM_CENTRE: N_('More than 6" from the centre'),
    Breach.FAR_FROM_EDGE: N_('More than 6" from an edge'),
    Breach.FACING_AWAY: N_("Not facing the centre"),
}
_MOST_ROWS = 4
_COMPASS = (
    N_("north"),
    N_("north-east"),
    N_("east"),
    N_("south-east"),
    N_("south"),
    N_("south-west"),
    N_("west"),
    N_("north-west"),
)


def notices(game: Game, seen: Collection[MarkerId] | None, now_s: float) -> Iterator[Card]:
    """The cards for the page's tray. `seen` holds the markers in plain view, and is None with no camera."""
    yield from evening_notices(game, seen)
    if game.phase is Phase.SETUP:
        yield from _deployment(game)
    elif game.clock.stops_play_at(now_s) and not game.ending:
        yield Card(
            say("Time is up"), buttons=[Button(say("Finish the round"), FinishRound())], tone="warning"
        )
    moved = [fighter for fighter in game.in_play if has_a_new_place(game, fighter)]
    if walled_in := [fighter for fighter in moved if piece_under(game.layout, fighter)]:
        yield _first_few(say("Inside terrain"), [_inside(game, fighter) for fighter in walled_in], "hint")
    charges = charges_notice(game) if game.options.just_the_horde and not game.ending else None
    if charges:
        yield charges
    if seen is None or game.ending:
        return
    if rows := list(_strangers(game, seen)):
        yield _first_few(say("New on the table"), rows, "warning")
    if rows := list(_hints(game, seen)):
        card = _first_few(say("To be put in place"), rows, "hint")
        yield replace(card, buttons=[Button(say("Leave them"), take_table(seen))])
    hidden = [hero.id for hero in game.heroes if hero.marker not in seen and not _may_hide(game, hero)]
    if hidden and game.phase is not Phase.SETUP and next_phase(game) is Phase.HORDE_CHARGE:
        detail = say(
            "The camera cannot see {names}. If the place shown is wrong, drag it.",
            names=listing(map(namer(game), hidden)),
        )
        yield Card(say("Before the orders freeze"), detail, tone="hint")


def take_table(seen: Collection[MarkerId]) -> TakeTable:
    return TakeTable(markers=tuple(sorted(seen)))


def lies_astray(game: Game, fighter: Fighter, seen: Collection[MarkerId]) -> Pose | None:
    """Where its marker is plainly seen, if that is not where it belongs."""
    return game.sightings[fighter.marker] if fighter.marker in seen and is_astray(game, fighter) else None


def _first_few(title: str, rows: list[Row], tone: str) -> Card:
    return Card(f"{title}: {len(rows)}", rows=rows[:_MOST_ROWS], tone=tone, key=title)


def _inside(game: Game, fighter: Fighter) -> Row:
    piece = piece_under(game.layout, fighter)
    assert piece
    detail = say("move it clear ({piece})", piece=terrain_name(piece.name))
    return Row(namer(game)(fighter.id), detail, model=fighter.id)


def _may_hide(game: Game, hero: Fighter) -> bool:
    return hero.down or bool(game.enemies_of(hero.id))


def _deployment(game: Game) -> Iterator[Card]:
    name = namer(game)
    found = {fighter.id: breach(game.layout, fighter) for fighter in game.in_play}
    rows = []
    for kind, text in _BREACHES.items():
        if names := [name(model) for model, fault in found.items() if fault is kind]:
            rows.append(Row(say(text), listing(names)))
    if rows:
        yield Card(say("Deployment"), say("You may begin all the same."), rows, tone="hint")


def _strangers(game: Game, seen: Collection[MarkerId]) -> Iterator[Row]:
    """A row for each marker in view that the game doesn't know. A destroyed model's is only a trophy."""
    name = namer(game)
    known = {fighter.marker for fighter in game.fighters.values()}
    known |= {*game.fighters, *waiting_at_the_edge(game)}
    turned = [zombie for zombie in game.zombies if side_of(zombie.marker) is Side.HERO]
    for marker in sorted(set(seen) - known):
        if side_of(marker) is Side.HERO:
            yield Row(marker, buttons=[Button(say("Late player"), Enlist(player=Player(), marker=marker))])
        else:
            swaps = [
                Button(say("It is {name}", name=name(z.id)), Bind(id=z.id, marker=marker)) for z in turned
            ]
            yield Row(marker, buttons=[Button(say("Add to the horde"), AddZombie(marker=marker)), *swaps])


def _hints(game: Game, seen: Collection[MarkerId]) -> Iterator[Row]:
    for fighter in game.in_play:
        if _is_awaited(game, fighter, seen):
            yield Row(namer(game)(fighter.id), say("put it where the page shows it"), model=fighter.id)
        elif fighter.marker in seen and (goal := where_it_belongs(game, fighter)):
            way = _way_to(goal, game.sightings[fighter.marker], game.options.near_enough)
            yield Row(namer(game)(fighter.id), way, model=fighter.id)


def _is_awaited(game: Game, fighter: Fighter, seen: Collection[MarkerId]) -> bool:
    """Whether it has just joined a game under way, and its model has yet to be put on the table."""
    is_new = game.phase is not Phase.SETUP and fighter.id not in game.last_phase.fighters
    return is_new and fighter.marker not in seen


def _way_to(goal: Pose, lies: Pose, near_enough: float) -> str:
    steps = []
    distance = math.dist(lies.at, goal.at)
    swing = turn(lies.facing, goal.facing)
    if distance > near_enough or abs(swing) <= RIGHT_WAY_DEG:
        direction = say(_COMPASS[round(bearing(lies.at, goal.at) / 45) % len(_COMPASS)])
        to_the_half_inch = round(2 * distance) / 2
        steps.append(
            say("move it {distance} {direction}", distance=inches(to_the_half_inch), direction=direction)
        )
    if abs(swing) > RIGHT_WAY_DEG:
        steps.append(say("turn it right") if swing > 0 else say("turn it left"))
    return listing(steps)
