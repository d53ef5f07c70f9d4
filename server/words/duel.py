"""What a hero and a zombie need to roll against each other, for the hero's card."""

from collections.abc import Iterator

from rules.combat.dice import Purpose
from rules.combat.profile import Profile, Rule
from rules.combat.shooting import shot
from rules.combat.weapons import BALLISTICS, Missile
from rules.game.brawls import Strike, must_test_fear, stance, strike_at
from rules.game.fighter import Fighter, Player
from rules.game.state import Fight, Game
from rules.table import Pose, Side
from server.words.aid import Section
from server.words.language import say
from server.words.needs import blow_needs, roll_name, shot_needs

_HERO, _ZOMBIE = "H1", "Z1"


def duel_sections(game: Game, profile: Profile) -> Iterator[Section]:
    duel = _duel(game, profile)
    own, theirs = _strike(duel, _HERO, _ZOMBIE), _strike(duel, _ZOMBIE, _HERO)
    lines = [*_tests(duel), _needs(own)]
    first = _strike(_duel(game, profile, first_round=True), _HERO, _ZOMBIE)
    if first != own:
        lines.append(say("In a fight's first round: {needs}", needs=_needs(first)))
    yield Section(_who_is_first(own, theirs), lines)
    lines = [_needs(theirs)]
    if _strike(_duel(game, profile, back_turned=True), _ZOMBIE, _HERO) != theirs:
        lines.append(say("You parry only to your front."))
    yield Section(say("A zombie strikes you"), lines)
    if profile.missile:
        yield Section(say("You shoot, standing still"), list(_shots(duel, profile.missile)))


def _duel(game: Game, profile: Profile, *, first_round: bool = False, back_turned: bool = False) -> Game:
    """A game of just these two, so that the card's figures come from the code that plays a real fight."""
    here, there = Pose(10, 10, 180 if back_turned else 0), Pose(10, 11, 180)
    fighters = {
        _HERO: Fighter(_HERO, _HERO, Side.HERO, here, here, Player(profile=profile)),
        _ZOMBIE: Fighter(_ZOMBIE, _ZOMBIE, Side.ZOMBIE, there, there),
    }
    fight = Fight(_HERO, _ZOMBIE, fresh=first_round)
    return Game(house_rules=game.house_rules, zombie=game.zombie, fighters=fighters, fights=(fight,))


def _strike(duel: Game, attacker: str, defender: str) -> Strike:
    return strike_at(duel, duel.fighters[attacker], duel.fighters[defender])


def _needs(strike: Strike) -> str:
    return blow_needs(strike.attack, strike.to_hit_if_afraid)


def _who_is_first(own: Strike, theirs: Strike) -> str:
    if own.step == theirs.step:
        return say("You strike, at the same time as a zombie")
    return say("You strike, before a zombie") if own.step > theirs.step else say("You strike, after a zombie")


def _tests(duel: Game) -> Iterator[str]:
    hero = duel.fighters[_HERO]
    profile = duel.profile_of(hero)
    if must_test_fear(duel, hero):
        yield roll_name(Purpose.FEAR, profile.leadership)
    if profile.has(Rule.PRIMAL_FURY):
        yield f"{roll_name(Purpose.FURY, profile.leadership)}: {say('re-rolls misses')}"


def _shots(duel: Game, missile: Missile) -> Iterator[str]:
    hero, zombie = stance(duel, duel.fighters[_HERO]), stance(duel, duel.fighters[_ZOMBIE])
    weapon = BALLISTICS[missile]
    for distance in weapon.range / 2, weapon.range:
        yield say("Up to {needs}", needs=shot_needs(shot(hero, missile, zombie, distance)))
    if weapon.move_or_fire:
        yield say("No shot in a turn in which you move.")
