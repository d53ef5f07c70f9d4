"""A line for each hero who carries a missile weapon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.combat.shooting import Shot
from rules.commands.command import Result
from rules.commands.phases import Aim, Tally
from rules.game.fighter import Fighter
from rules.game.reckoning import Reckoning
from rules.game.shots import NoShot, chosen_shot, shots_open, why_no_shot
from rules.game.state import Game, Outcome
from server.views.cards import (
    Button,
    Card,
    Row,
    all_disabled,
    harm_buttons,
    name_and_marker,
    roll_for_button,
    rolls_of,
)
from server.words.language import N_, say
from server.words.names import namer
from server.words.needs import brief_needs, shot_needs

_OTHER_TARGETS = 12
_NO_SHOT = {
    NoShot.UNARMED: N_("Has no missile weapon."),
    NoShot.BUSY: N_("Can't shoot while down, fleeing or in a fight."),
    NoShot.HURRIED: N_("Can't shoot after marching, charging or rallying."),
    NoShot.MOVED: N_("Can't shoot this weapon after moving."),
    None: N_("Can't shoot: no zombie outside a fight is in its arc, sight and range."),
}


def shooter_cards(game: Game) -> Iterator[Card]:
    """A card for each hero with a missile weapon. Those who cannot shoot come last, with the reason."""
    reckoning = Reckoning(game)
    armed = [hero for hero in game.heroes if game.profile_of(hero).missile]
    idle = []
    for hero in armed:
        if shots := shots_open(game, hero):
            yield _shooter_card(game, reckoning, hero, shots)
        else:
            idle.append(
                Card(name_and_marker(game, hero), no_shot_reason(game, hero), model=hero.id, tone="idle")
            )
    yield from idle


def no_shot_reason(game: Game, hero: Fighter) -> str:
    return say(_NO_SHOT[why_no_shot(game, hero)])


def _shooter_card(game: Game, reckoning: Reckoning, hero: Fighter, shots: Sequence[Shot]) -> Card:
    name = namer(game)
    fired = [shot for shot in shots if (hero.id, shot.attack.defender) in game.tally]
    shot = chosen_shot(game, hero, fired or list(shots))
    assert shot
    target = game.fighters[shot.attack.defender]
    outcome = game.tally.get((hero.id, target.id))
    miss = Tally(actor=hero.id, subject=target.id, result=Result())
    missed = Button(say("Missed"), miss, pressed=outcome == Outcome())
    harms = harm_buttons(hero.id, target, outcome or Outcome())
    too_late = reckoning.found_by(hero.id, target.id).removed
    buttons = [missed, *(all_disabled(harms) if too_late else harms)]

    def row(text: str, needs: str) -> Row:
        return Row(
            text, say("already dead") if too_late else needs, buttons, target.id, key="shot", faded=too_late
        )

    line = row(say("Shoots {target}", target=name(target.id)), brief_needs(shot.attack))
    full = row(say("At {target}", target=name(target.id)), shot_needs(shot))
    targets = [each.attack.defender for each in shots[:_OTHER_TARGETS]]
    aims = [
        Button(name(other), Aim(id=hero.id, target=other), pressed=other == target.id) for other in targets
    ]
    roll = roll_for_button(game, hero.id)
    rub_out = Button(say("Rub out"), miss.model_copy(update={"result": None}), "undo", disabled=not fired)
    more = Card(
        name_and_marker(game, hero),
        rows=[full, Row(say("Target"), buttons=aims)],
        buttons=[rub_out, roll],
        rolls=rolls_of(game, [hero.id, target.id]) if fired else [],
        model=hero.id,
    )
    return Card(more.title, "", [line], [replace(roll, bare=True)], model=hero.id, more=more)
