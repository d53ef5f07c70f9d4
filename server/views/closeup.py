"""One model, or one spot, looked at closely."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from rules.commands.overrides import Correct, Restore, SetFight, SetPrey, Slay
from rules.commands.setup import Bind, Withdraw
from rules.game.charges import charges_open
from rules.game.fighter import Fighter
from rules.game.shots import shots_open
from rules.game.state import Game, Phase
from rules.geometry import base_gap
from rules.horde import answers_to, earshot, field_of_view
from rules.orders import Order
from rules.play.roster import free_marker, side_of
from rules.table import Model, ModelId, Point, Pose, Side, by_number
from server.views.cards import Button, Card, Row, titled
from server.views.fights import infection_risk, shooter_card
from server.views.moves import mover_card, noise_button
from server.words.language import listing, say, say_count
from server.words.names import characteristics, kit, namer
from server.words.needs import charge_needs, shot_needs
from server.words.orders import reason
from server.words.shipped import army_name

_NEIGHBOUR_IN = 3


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
    cards = [_summary(game, fighter, orders)]
    if fighter.removed:
        return {"cards": [*cards, _last_word(game, fighter)][: 1 + master], "view": [], "notice": None}
    model = game.model(fighter)
    notice = probe(game, model) if fighter.side is Side.HERO else None
    cards += [
        *([notice["card"]] if notice else []),
        *_choices(game, fighter),
        *[_last_word(game, fighter)] * master,
    ]
    view = field_of_view(game.table, model) if fighter.side is Side.ZOMBIE else []
    return {"cards": cards, "view": view, "notice": notice}


def probe_spot(game: Game, x: float, y: float, hero: Fighter | None) -> ProbeJson:
    model = game.model(hero) if hero else Model("?", Side.HERO, Pose(x, y, 0))
    return probe(game, replace(model, pose=Pose(x, y, model.pose.facing), engaged_with=()))


def probe(game: Game, model: Model) -> ProbeJson:
    """Who would hear, see and charge a hero who made a noise here."""
    name = namer(game)
    hear, see, charges = answers_to(game.table, replace(model, acted=True))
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


def _summary(game: Game, fighter: Fighter, orders: Sequence[Order]) -> Card:
    profile, name = game.profile_of(fighter), namer(game)
    order = next((order for order in orders if order.id == fighter.id), None)
    rows = []
    if fighter.player:
        rows.append(
            Row(
                f"{army_name(profile.army)} {profile.name}".strip(),
                f"{characteristics(profile)} · {kit(profile)}",
            )
        )
        rows.append(Row(say_count("{count} kill", "{count} kills", game.score(fighter)), icon="dead"))
    if fighter.side is Side.HERO:
        rows.append(Row(infection_risk(fighter) if fighter.tokens else say("Not infected"), icon="token"))
    detail = say("Destroyed.") if fighter.removed else reason(order, name) if order else ""
    buttons = [noise_button(fighter)] if fighter in game.heroes else []
    return Card(titled(game, fighter), detail, rows, buttons, model=fighter.id)


def _choices(game: Game, fighter: Fighter) -> Iterator[Card]:
    if charges := list(charges_open(game, fighter)):
        yield replace(mover_card(game, fighter, charges), title=say("Charges"), buttons=())
    if fighter.side is Side.HERO and (shots := shots_open(game, fighter)):
        if game.phase is Phase.SHOOTING:
            yield replace(shooter_card(game, fighter, shots, len(shots)), title=say("Shooting"))
        name = namer(game)
        yield Card(say("Targets"), rows=[Row(name(s.attack.defender), shot_needs(s)) for s in shots[:6]])


def _last_word(game: Game, fighter: Fighter) -> Card:
    rows = [_kills(game, fighter)] if fighter.player else []
    if not fighter.removed:
        rows += [*_counters(fighter), *_ties(game, fighter)]
    return Card(say("The game master's word"), rows=[*rows, Row("", buttons=list(_fates(game, fighter)))])


def _stepper(text: str, model_id: str, counter: str, value: int, most: int) -> Row:
    steps = (say("Fewer"), "minus", value - 1), (say("More"), "plus", value + 1)
    buttons = [
        Button(label, Correct.model_validate({"id": model_id, counter: new}), icon)
        for label, icon, new in steps
        if 0 <= new <= most
    ]
    return Row(f"{text}: {value}", buttons=buttons)


def _kills(game: Game, fighter: Fighter) -> Row:
    return _stepper(say("Kills"), fighter.id, "kills", game.score(fighter), 999)


def _counters(fighter: Fighter) -> Iterator[Row]:
    if fighter.side is Side.HERO:
        yield _stepper(say("Tokens"), fighter.id, "tokens", fighter.tokens, 99)
    yield _stepper(say("Wounds"), fighter.id, "wounds", fighter.wounds, 10)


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
    if fighter.side is Side.HERO:
        yield Button(say("Turns"), Slay(id=fighter.id), "turns")
    for enemy in game.enemies_of(fighter.id):
        yield Button(
            say("Killed by {name}", name=namer(game)(enemy.id)), Slay(id=fighter.id, by=enemy.id), "dead"
        )
    yield Button(say("Remove"), Withdraw(id=fighter.id), "close")
