"""Cards for the phases in which everybody rolls at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.combat.charts import STANDS_ON, Fate
from rules.combat.profile import Rule
from rules.combat.shooting import Shot
from rules.commands.command import Result
from rules.commands.movement import Reform
from rules.commands.phases import Aim, Roll, Tally
from rules.game.brawls import (
    Brawl,
    Strike,
    brawls,
    is_horde,
    likely_targets,
    may_reform,
    must_test_fear,
    strikes,
)
from rules.game.fighter import Fighter
from rules.game.shots import chosen_shot, shots_open
from rules.game.state import Game, Outcome, Phase
from rules.play.flow import rollers
from rules.table import Side
from server.views.cards import Button, Card, Row, fate_button, harm_buttons, roll_button, rolls_of, titled
from server.words.language import listing, percent, say, say_count
from server.words.names import namer
from server.words.needs import blow_needs, shot_needs


def infection_risk(hero: Fighter) -> str:
    tokens = min(6, hero.tokens)
    return say_count(
        "{count} token: turns on {faces} ({odds})",
        "{count} tokens: turns on {faces} ({odds})",
        hero.tokens,
        faces="1" if tokens == 1 else f"1\N{EN DASH}{tokens}",
        odds=percent(tokens / 6),
    )


def single_die_cards(game: Game) -> Iterator[Card]:
    """For infection, or to stand up."""
    infection = game.phase is Phase.INFECTION
    for fighter in rollers(game, game.phase):
        fate = fate_button(game, fighter.id, fighter.id, Fate.TURNS if infection else Fate.STANDS)
        detail = infection_risk(fighter) if infection else say("Stands on {needs}+.", needs=STANDS_ON)
        buttons = [fate, roll_button(Roll(id=fighter.id))]
        yield Card(titled(game, fighter), detail, [], buttons, rolls_of(game, [fighter.id]), fighter.id)


def shooter_cards(game: Game) -> Iterator[Card]:
    for hero in game.heroes:
        if shots := shots_open(game, hero):
            yield shooter_card(game, hero, shots, other_targets=4)


def shooter_card(game: Game, hero: Fighter, shots: Sequence[Shot], other_targets: int) -> Card:
    name = namer(game)
    fired = (shot for shot in shots if (hero.id, shot.attack.defender) in game.tally)
    shot = next(fired, None) or chosen_shot(game, hero, list(shots))
    assert shot
    target = game.fighters[shot.attack.defender]
    missed = game.tally.get((hero.id, target.id)) == Outcome()
    miss = Button(
        say("Missed"),
        Tally(actor=hero.id, subject=target.id, result=None if missed else Result()),
        None,
        missed,
    )
    buttons = [miss, *harm_buttons(game, hero.id, target)]
    rows = [Row(say("At {target}", target=name(target.id)), shot_needs(shot), buttons, target.id, "shot")]
    if others := [other.attack.defender for other in shots if other is not shot][:other_targets]:
        rows.append(
            Row(
                say("Or at"), buttons=[Button(name(other), Aim(id=hero.id, target=other)) for other in others]
            )
        )
    rolls = rolls_of(game, [hero.id, target.id]) if (hero.id, target.id) in game.tally else []
    return Card(titled(game, hero), "", rows, [roll_button(Roll(id=hero.id))], rolls, hero.id)


def brawl_cards(game: Game) -> Iterator[Card]:
    for brawl in brawls(game):
        heroes = [fighter for member in brawl if (fighter := game.fighters[member]).side is Side.HERO]
        title = listing(titled(game, hero) for hero in heroes)
        tests = " ".join(test for hero in heroes for test in _opening_tests(game, hero, len(heroes) > 1))
        yield Card(
            title,
            tests,
            _strike_rows(game, brawl),
            [roll_button(Roll(id=brawl[0]))],
            rolls_of(game, brawl),
            brawl[0],
        )


def reform_cards(game: Game) -> Iterator[Card]:
    for hero in game.heroes:
        if may_reform(game, hero):
            label = say("Face {target}", target=namer(game)(game.enemies_of(hero.id)[0].id))
            yield Card(titled(game, hero), buttons=[Button(label, Reform(id=hero.id), "turn")], model=hero.id)


def _opening_tests(game: Game, hero: Fighter, named: bool) -> Iterator[str]:
    profile, who = game.profile_of(hero), f"{namer(game)(hero.id)}: " if named else ""
    if profile.has(Rule.PRIMAL_FURY) and not hero.down:
        yield who + say("Primal Fury on {leadership} or less: re-roll misses.", leadership=profile.leadership)
    if must_test_fear(game, hero):
        yield who + say("Fear test: {leadership} or less.", leadership=profile.leadership)


def _strike_rows(game: Game, brawl: Brawl) -> list[Row]:
    """In strike order. The horde's like blows at one hero share a row, since nobody scores them."""
    alike: dict[object, list[Strike]] = {}
    for strike in strikes(game, brawl):
        shared = is_horde(game.fighters[strike.attack.attacker])
        alike.setdefault(
            replace(strike, attack=replace(strike.attack, attacker="")) if shared else strike, []
        ).append(strike)
    steps = sorted({group[0].step for group in alike.values()}, reverse=True)
    groups = (part for group in alike.values() for part in _split_off_rolled(game, group))
    return [_strike_row(game, group, steps.index(group[0].step) + 1) for group in groups]


def _split_off_rolled(game: Game, group: list[Strike]) -> list[list[Strike]]:
    """A row's taps go to its first striker, so any other with a rolled result needs a row of its own."""
    rolled = [
        s for s in group[1:] if game.tally.get((s.attack.attacker, s.attack.defender), Outcome()) != Outcome()
    ]
    return [[strike for strike in group if strike not in rolled], *([strike] for strike in rolled)]


def _strike_row(game: Game, group: list[Strike], turn: int) -> Row:
    name, attack = namer(game), group[0].attack
    attacker, defender = game.fighters[attack.attacker], game.fighters[attack.defender]
    attackers = [strike.attack.attacker for strike in group]
    text = f"{turn}. {listing(map(name, attackers))} \N{RIGHTWARDS ARROW} {name(defender.id)}"
    detail = blow_needs(replace(attack, count=attack.count * len(group)), group[0].to_hit_if_afraid)
    enemies = game.enemies_of(attacker.id)
    targets = likely_targets(attacker, enemies)
    buttons = harm_buttons(game, attacker.id, defender)
    if len(targets) > 1:
        detail = say("if a die picks this hero: {needs}", needs=detail)
    elif len(enemies) > 1 and not is_horde(attacker):
        buttons.insert(
            0, Button(say("Aim"), Aim(id=attacker.id, target=defender.id), "shot", defender in targets)
        )
    return Row(text, detail, buttons, defender.id)
