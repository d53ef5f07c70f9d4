"""One model, or one spot, looked at closely."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from typing_extensions import TypedDict

from rules.commands.by_hand import Adjust, Counter
from rules.commands.overrides import Restore, SetFight, SetPrey, Slay
from rules.commands.setup import Bind, Withdraw
from rules.game.charges import charges_open
from rules.game.fighter import Fighter, side_of
from rules.game.shots import shots_open
from rules.game.state import Game
from rules.geometry import base_gap
from rules.horde import answers_to, earshot, field_of_view
from rules.orders import Order
from rules.play.roster import free_marker
from rules.table import Model, ModelId, Point, Pose, Side, by_number
from server.views.cards import Button, Card, Row, titled
from server.views.lines.just_the_horde import fate_buttons
from server.views.lines.moves import mover_in_full, noise_button
from server.views.lines.shooting import no_shot_reason
from server.views.lines.single_dice import infection_risk
from server.words.language import listing, say, say_count
from server.words.names import characteristics, kit, namer
from server.words.needs import charge_needs, shot_needs
from server.words.orders import reason
from server.words.shipped import army_name

_NEIGHBOUR_IN = 3
_MOST_TARGETS = 6
_answers_to = lru_cache(32)(answers_to)
"""Every phone asks at each change, and most changes leave the table as it was."""


class ProbeJson(TypedDict):
    card: Card
    at: Point
    earshot: Sequence[Point]
    hear: Sequence[ModelId]
    see: Sequence[ModelId]
    charge: Sequence[ModelId]


class CloseupJson(TypedDict):
    cards: list[Card]
    view: Sequence[Sequence[Point]]
    notice: ProbeJson | None


def closeup(game: Game, fighter: Fighter, orders: Sequence[Order], *, master: bool) -> CloseupJson:
    cards = [_summary(game, fighter, orders, master=master)]
    if master:
        cards.append(_last_word(game, fighter))
    if fighter.removed:
        return {"cards": cards, "view": [], "notice": None}
    model = game.model(fighter)
    notice = probe(game, model) if fighter.side is Side.HERO else None
    if not game.options.just_the_horde:
        cards += _choices(game, fighter)
    if notice:
        cards.append(notice["card"])
    view = field_of_view(game.table, model) if fighter.side is Side.ZOMBIE else []
    return {"cards": cards, "view": view, "notice": notice}


def probe_spot(game: Game, x: float, y: float, hero: Fighter | None) -> ProbeJson:
    model = game.model(hero) if hero else Model("?", Side.HERO, Pose(x, y, 0))
    return probe(game, replace(model, pose=Pose(x, y, model.pose.facing), engaged_with=()))


def probe(game: Game, model: Model) -> ProbeJson:
    """Who would hear, see and charge a hero who made a noise here."""
    name = namer(game)
    hear, see, charges = _answers_to(game.table, replace(model, acted=True))
    rows = [
        Row(
            say_count("{count} would hear", "{count} would hear", len(hear)),
            listing(map(name, hear)),
            icon="follow_noise",
        ),
        Row(
            say_count("{count} would see", "{count} would see", len(see)),
            listing(map(name, see)),
            icon="advance",
        ),
        *(
            Row(say("{name} would charge", name=name(o.id)), charge_needs(o.needs or 0), icon="charge")
            for o in charges
        ),
    ]
    return {
        "card": Card(say("Who would hear me?"), rows=rows),
        "at": model.pose.at,
        "earshot": earshot(game.table, model),
        "hear": hear,
        "see": see,
        "charge": [order.id for order in charges],
    }


def _summary(game: Game, fighter: Fighter, orders: Sequence[Order], *, master: bool) -> Card:
    profile, name = game.profile_of(fighter), namer(game)
    order = next((order for order in orders if order.id == fighter.id), None)
    rows = [Row(say("Note"), note)] if (note := game.notes.get(fighter.id)) else []
    if game.options.just_the_horde:
        rows += [Row("", buttons=fate_buttons(fighter))] if master and not fighter.removed else []
    elif fighter.player:
        rows.append(
            Row(
                f"{army_name(profile.army)} {profile.name}".strip(),
                f"{characteristics(profile)} · {kit(profile)}",
            )
        )
        rows.append(Row(say_count("{count} kill", "{count} kills", game.score(fighter)), icon="dead"))
    if fighter.side is Side.HERO and not game.options.just_the_horde:
        rows.append(Row(infection_risk(fighter) if fighter.tokens else say("Not infected"), icon="token"))
    detail = say("Destroyed.") if fighter.removed else reason(order, name) if order else ""
    buttons = [noise_button(fighter)] if fighter in game.heroes else []
    return Card(titled(game, fighter), detail, rows, buttons, model=fighter.id)


def _choices(game: Game, fighter: Fighter) -> Iterator[Card]:
    if charges := list(charges_open(game, fighter)):
        yield replace(mover_in_full(game, fighter, charges), title=say("Charges"), buttons=())
    if fighter.side is Side.HERO and game.profile_of(fighter).missile:
        name, shots = namer(game), shots_open(game, fighter)[:_MOST_TARGETS]
        rows = [Row(name(shot.attack.defender), shot_needs(shot)) for shot in shots]
        yield Card(say("Targets"), "" if shots else no_shot_reason(game, fighter), rows)


def _last_word(game: Game, fighter: Fighter) -> Card:
    rows = [] if game.options.just_the_horde else list(_counters(game, fighter))
    if not fighter.removed:
        rows += _ties(game, fighter)
    rows.append(Row("", buttons=list(_fates(game, fighter)), key="fates"))
    return Card(say("The game master's word"), rows=rows)


def _stepper(text: str, fighter: Fighter, counter: Counter, value: int) -> Row:
    fewer, more = Adjust(id=fighter.id, counter=counter, by=-1), Adjust(id=fighter.id, counter=counter, by=1)
    buttons = [
        Button(say("Fewer"), fewer, "minus", bare=True, repeats=True),
        Button(say("More"), more, "plus", bare=True, repeats=True),
    ]
    return Row(f"{text}: {value}", buttons=buttons, key=counter)


def _counters(game: Game, fighter: Fighter) -> Iterator[Row]:
    if fighter.player:
        yield _stepper(say("Kills"), fighter, "kills", game.score(fighter))
    if fighter.removed:
        return
    if fighter.side is Side.HERO:
        yield _stepper(say("Tokens"), fighter, "tokens", fighter.tokens)
    yield _stepper(say("Wounds"), fighter, "wounds", fighter.wounds)


def _ties(game: Game, fighter: Fighter) -> Iterator[Row]:
    """Its prey, its fights, and its marker."""
    name, model, fights = namer(game), game.model(fighter), []
    for enemy in game.zombies if fighter.side is Side.HERO else game.heroes:
        engaged = enemy.id in model.engaged_with
        if engaged or base_gap(model, game.model(enemy)) <= _NEIGHBOUR_IN:
            hero, zombie = (fighter, enemy) if fighter.side is Side.HERO else (enemy, fighter)
            fights.append(
                Button(
                    name(enemy.id),
                    SetFight(hero=hero.id, zombie=zombie.id, engaged=not engaged),
                    None,
                    engaged,
                )
            )
    if fights:
        yield Row(say("Fights"), buttons=fights)
    if fighter.side is Side.HERO:
        return
    preys = (
        Button(
            name(hero.id),
            SetPrey(id=fighter.id, prey=None if hero.id == fighter.prey else hero.id),
            None,
            hero.id == fighter.prey,
        )
        for hero in game.heroes
    )
    yield Row(say("Send after"), buttons=list(preys))
    if side_of(fighter.marker) is Side.HERO:
        spare = {f.marker for f in game.fighters.values() if side_of(f.marker) is Side.ZOMBIE}
        spare -= {f.marker for f in game.in_play}
        markers = [*sorted(spare, key=by_number), free_marker(game, Side.ZOMBIE)]
        yield Row(
            say("Stand on marker"),
            buttons=[Button(marker, Bind(id=fighter.id, marker=marker)) for marker in markers],
        )


def _fates(game: Game, fighter: Fighter) -> Iterator[Button]:
    if fighter.player and (fighter.side is Side.ZOMBIE or fighter.removed):
        yield Button(say("Make a hero again"), Restore(id=fighter.id, side=Side.HERO), "undo")
    if fighter.removed and fighter.side is Side.ZOMBIE:
        yield Button(say("Bring back"), Restore(id=fighter.id, side=Side.ZOMBIE), "undo")
    if fighter.removed:
        return
    if not game.options.just_the_horde:
        yield from _deaths(game, fighter)
    yield Button(say("Remove"), Withdraw(id=fighter.id), "close")


def _deaths(game: Game, fighter: Fighter) -> Iterator[Button]:
    if fighter.side is Side.HERO:
        yield Button(say("Turns"), Slay(id=fighter.id), "turns")
    for enemy in game.enemies_of(fighter.id):
        yield Button(
            say("Killed by {name}", name=namer(game)(enemy.id)), Slay(id=fighter.id, by=enemy.id), "dead"
        )
