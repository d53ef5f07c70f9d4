"""One model, or one spot, looked at closely."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from typing_extensions import TypedDict

from rules.commands.overrides import Adjust, Restore, SetFight, SetPrey
from rules.commands.setup import Bind, Withdraw
from rules.game.charges import charges_open
from rules.game.fighter import Fighter, side_of
from rules.game.killers import NEIGHBOUR_IN
from rules.game.known import knows_profile
from rules.game.shots import shots_open
from rules.game.state import Game
from rules.geometry import base_gap
from rules.horde import answers_to, earshot, field_of_view
from rules.orders import Order
from rules.play.counters import Counter
from rules.play.roster import free_marker
from rules.table import Model, ModelId, Point, Pose, Side, by_number
from server.views.cards import Button, Card, Row, name_and_marker
from server.views.fates import fate_rows
from server.views.lines.moves import mover_in_full, noise_button
from server.views.lines.shooting import no_shot_reason
from server.views.lines.single_dice import infection_risk
from server.words.language import listing, say, say_count
from server.words.names import characteristics, kit, namer
from server.words.needs import charge_needs, shot_needs
from server.words.orders import reason
from server.words.shipped import army_name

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
        cards.append(_overrides_card(game, fighter))
    if fighter.removed:
        return {"cards": cards, "view": [], "notice": None}
    model = game.model(fighter)
    notice = probe(game, model) if fighter.side is Side.HERO else None
    if not game.options.just_the_horde:
        cards += _charges_and_targets(game, fighter)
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
    profile = game.profile_of(fighter)
    rows = [Row(say("Note"), note)] if (note := game.notes.get(fighter.id)) else []
    if fighter.player and knows_profile(game, fighter.player):
        rows.append(
            Row(
                f"{army_name(profile.army)} {profile.name}".strip(),
                f"{characteristics(profile)} · {kit(profile)}",
            )
        )
    # The game master reads these at their steppers, which a new row here would push from under the finger.
    if not master and (kills := game.score(fighter)):
        rows.append(Row(say_count("{count} kill", "{count} kills", kills), icon="dead"))
    if not master and fighter.side is Side.HERO and fighter.tokens:
        rows.append(Row(infection_risk(fighter), icon="token"))
    detail = _what_it_does(game, fighter, orders)
    buttons = [noise_button(fighter)] if fighter in game.heroes else []
    return Card(name_and_marker(game, fighter), detail, rows, buttons, model=fighter.id)


def _what_it_does(game: Game, fighter: Fighter, orders: Sequence[Order]) -> str:
    if fighter.removed:
        return say("Destroyed.")
    order = next((order for order in orders if order.id == fighter.id), None)
    return reason(order, namer(game)) if order else ""


def _charges_and_targets(game: Game, fighter: Fighter) -> Iterator[Card]:
    if charges := list(charges_open(game, fighter)):
        yield replace(mover_in_full(game, fighter, charges), title=say("Charges"), buttons=())
    if fighter.side is Side.HERO and game.profile_of(fighter).missile:
        name = namer(game)
        shots = shots_open(game, fighter)[:_MOST_TARGETS]
        rows = [Row(name(shot.attack.defender), shot_needs(shot)) for shot in shots]
        yield Card(say("Targets"), "" if shots else no_shot_reason(game, fighter), rows)


def _overrides_card(game: Game, fighter: Fighter) -> Card:
    rows = [] if fighter.removed else list(fate_rows(game, fighter))
    rows += _counters(game, fighter)
    if not fighter.removed:
        if fights := list(_fight_buttons(game, fighter)):
            rows.append(Row(say("Fights"), buttons=fights))
        if fighter.side is Side.ZOMBIE:
            rows.append(Row(say("Send after"), buttons=list(_prey_buttons(game, fighter))))
            if side_of(fighter.marker) is Side.HERO:
                rows.append(Row(say("Stand on marker"), buttons=_marker_buttons(game, fighter)))
    rows.append(Row("", buttons=list(_comings_and_goings(fighter)), key="presence"))
    return Card(say("The game master's word"), rows=rows)


def _stepper(text: str, fighter: Fighter, counter: Counter, value: int) -> Row:
    fewer = Adjust(id=fighter.id, counter=counter, by=-1)
    more = Adjust(id=fighter.id, counter=counter, by=1)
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
        risk = infection_risk(fighter) if fighter.tokens else say("Not infected")
        yield replace(_stepper(say("Tokens"), fighter, "tokens", fighter.tokens), detail=risk)
    if not game.options.just_the_horde:
        yield _stepper(say("Wounds"), fighter, "wounds", fighter.wounds)


def _fight_buttons(game: Game, fighter: Fighter) -> Iterator[Button]:
    """A button for each enemy nearby, which begins or ends a fight with it."""
    name = namer(game)
    model = game.model(fighter)
    is_hero = fighter.side is Side.HERO
    enemies = game.zombies if is_hero else game.heroes
    for enemy in enemies:
        engaged = enemy.id in model.engaged_with
        if engaged or base_gap(model, game.model(enemy)) <= NEIGHBOUR_IN:
            hero, zombie = (fighter, enemy) if is_hero else (enemy, fighter)
            toggle = SetFight(hero=hero.id, zombie=zombie.id, engaged=not engaged)
            yield Button(name(enemy.id), toggle, pressed=engaged)


def _prey_buttons(game: Game, zombie: Fighter) -> Iterator[Button]:
    name = namer(game)
    for hero in game.heroes:
        is_prey = hero.id == zombie.prey
        yield Button(name(hero.id), SetPrey(id=zombie.id, prey=None if is_prey else hero.id), pressed=is_prey)


def _marker_buttons(game: Game, turned: Fighter) -> list[Button]:
    """A button for each zombie marker that a turned hero could move to."""
    used = {fighter.marker for fighter in game.fighters.values() if side_of(fighter.marker) is Side.ZOMBIE}
    spare = used - {fighter.marker for fighter in game.in_play}
    markers = [*sorted(spare, key=by_number), free_marker(game, Side.ZOMBIE)]
    return [Button(marker, Bind(id=turned.id, marker=marker)) for marker in markers]


def _comings_and_goings(fighter: Fighter) -> Iterator[Button]:
    if fighter.player and (fighter.side is Side.ZOMBIE or fighter.removed):
        yield Button(say("Make a hero again"), Restore(id=fighter.id, side=Side.HERO), "undo")
    if fighter.removed and fighter.side is Side.ZOMBIE:
        yield Button(say("Bring back"), Restore(id=fighter.id, side=Side.ZOMBIE), "undo")
    if not fighter.removed:
        yield Button(say("Remove"), Withdraw(id=fighter.id), "close")
