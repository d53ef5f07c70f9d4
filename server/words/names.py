"""What things are called."""

import re
from collections.abc import Callable
from functools import lru_cache

from anyascii import anyascii

from rules.combat.dice import Purpose
from rules.combat.profile import Profile, Rule
from rules.combat.shooting import Penalty
from rules.combat.weapons import Armour, Missile, Weapon
from rules.game.brawls import is_horde
from rules.game.fighter import Fighter
from rules.game.layout import Kind
from rules.game.state import Edge, Ending, Game, Phase
from rules.table import ModelId
from server.words.language import N_, listing, say

Namer = Callable[[ModelId], str]
_LIKE_A_MARKER = re.compile(r"^[hz]\d+$|\([hz]\d\S*\)$")
"""A typed name that another model may go by, such as "Z7" or "Ala (H1)"."""

_PHASES = {
    Phase.SETUP: N_("Set-up"),
    Phase.INFECTION: N_("Infection"),
    Phase.HEROES_MOVE: N_("Heroes move"),
    Phase.HEROES_STAND: N_("Heroes stand up"),
    Phase.SHOOTING: N_("Shooting"),
    Phase.HEROES_COMBAT: N_("Close combat"),
    Phase.HEROES_REFORM: N_("Reforms"),
    Phase.STEERED_MOVE: N_("Players' zombies move"),
    Phase.HORDE_CHARGE: N_("The horde charges"),
    Phase.HORDE_MOVE: N_("The horde moves"),
    Phase.ZOMBIES_STAND: N_("Zombies stand up"),
    Phase.ZOMBIES_COMBAT: N_("Close combat"),
    Phase.ZOMBIES_REFORM: N_("Reforms"),
}
_ENDINGS = {
    Ending.HEROES_WIN: N_("Every zombie is destroyed"),
    Ending.ZOMBIES_WIN: N_("No hero is left alive"),
    Ending.TIME_UP: N_("Time is up"),
}
EDGES = {Edge.NORTH: N_("north"), Edge.EAST: N_("east"), Edge.SOUTH: N_("south"), Edge.WEST: N_("west")}
PURPOSES = {
    Purpose.CHARGE: N_("charge"),
    Purpose.FLEE: N_("flight"),
    Purpose.RALLY: N_("rally test"),
    Purpose.MARCH: N_("march test"),
    Purpose.RESTRAINT: N_("test to hold back"),
    Purpose.FEAR: N_("Fear test"),
    Purpose.FURY: N_("Primal Fury test"),
    Purpose.CHOICE: N_("whom to strike"),
    Purpose.HIT: N_("to hit"),
    Purpose.HIT_AGAIN: N_("to hit, re-rolled"),
    Purpose.LONG_SHOT: N_("to hit, second die"),
    Purpose.WOUND: N_("to wound"),
    Purpose.SAVE: N_("armour save"),
    Purpose.WARD: N_("ward or parry"),
    Purpose.FATE: N_("down or dead"),
    Purpose.STAND: N_("to stand up"),
    Purpose.INFECTION: N_("against infection"),
}
PENALTIES = {
    Penalty.MOVED: N_("moved"),
    Penalty.LONG_RANGE: N_("long range"),
    Penalty.STAND_AND_SHOOT: N_("stand and shoot"),
    Penalty.SOFT_COVER: N_("soft cover"),
    Penalty.HARD_COVER: N_("hard cover"),
    Penalty.SKIRMISHER: N_("skirmisher"),
    Penalty.MULTIPLE_SHOTS: N_("multiple shots"),
}
TERRAIN = {
    Kind.BUILDING: N_("building"),
    Kind.HIGH_WALL: N_("high wall"),
    Kind.LOW_WALL: N_("low wall"),
    Kind.FENCE: N_("fence"),
    Kind.WOOD: N_("wood"),
    Kind.POND: N_("pond"),
    Kind.HILL: N_("hill"),
}
WEAPONS = {
    Weapon.HAND_WEAPON: N_("hand weapon"),
    Weapon.TWO_HAND_WEAPONS: N_("two hand weapons"),
    Weapon.HALBERD: N_("halberd"),
    Weapon.GREAT_WEAPON: N_("great weapon"),
    Weapon.FLAIL: N_("flail"),
    Weapon.MORNING_STAR: N_("morning star"),
    Weapon.SPEAR: N_("spear"),
}
MISSILES = {
    Missile.SHORTBOW: N_("shortbow"),
    Missile.BOW: N_("bow"),
    Missile.LONGBOW: N_("longbow"),
    Missile.GLADE_GUARD_LONGBOW: N_("Glade Guard longbow"),
    Missile.CROSSBOW: N_("crossbow"),
    Missile.REPEATER_CROSSBOW: N_("repeater crossbow"),
    Missile.HANDGUN: N_("handgun"),
    Missile.REPEATER_HANDGUN: N_("repeater handgun"),
    Missile.PISTOL: N_("pistol"),
    Missile.BRACE_OF_PISTOLS: N_("brace of pistols"),
    Missile.SLING: N_("sling"),
    Missile.JAVELIN: N_("javelin"),
    Missile.THROWING_WEAPONS: N_("throwing weapons"),
    Missile.THROWING_AXES: N_("throwing axes"),
    Missile.BLOWPIPE: N_("blowpipe"),
}
ARMOURS = {
    Armour.LIGHT: N_("light armour"),
    Armour.HEAVY: N_("heavy armour"),
    Armour.PLATE: N_("4+ armour"),
}
RULES = {
    Rule.ALWAYS_STRIKES_FIRST: N_("Always Strikes First"),
    Rule.ALWAYS_STRIKES_LAST: N_("Always Strikes Last"),
    Rule.ASRAI_ARCHERY: N_("Asrai Archery"),
    Rule.CHOPPAS: N_("Choppas"),
    Rule.COLD_BLOODED: N_("Cold-blooded"),
    Rule.FEAR: N_("Fear"),
    Rule.FRENZY: N_("Frenzy"),
    Rule.HATRED: N_("Hatred"),
    Rule.IMMUNE_TO_PSYCHOLOGY: N_("Immune to Psychology"),
    Rule.KILLING_BLOW: N_("Killing Blow"),
    Rule.POISONED_ATTACKS: N_("Poisoned Attacks"),
    Rule.POISONED_SHOTS: N_("Poisoned Shots"),
    Rule.PRIMAL_FURY: N_("Primal Fury"),
    Rule.RELENTLESS: N_("Relentless"),
    Rule.SCURRY_AWAY: N_("Scurry Away"),
    Rule.SKIRMISHERS: N_("Skirmishers"),
    Rule.SPEED_OF_ASURYAN: N_("Speed of Asuryan"),
    Rule.UNBREAKABLE: N_("Unbreakable"),
    Rule.UNDEAD: N_("Undead"),
}


def namer(game: Game) -> Namer:
    """What to call each model: by its player's name or, if the horde has it, by its marker."""

    def name(model_id: ModelId) -> str:
        fighter = game.fighters.get(model_id)
        if fighter is None:
            return model_id
        return fighter.marker if is_horde(fighter) else players_name(fighter, game)

    return name


def players_name(fighter: Fighter, game: Game) -> str:
    """The player's name, whatever has become of the model, or else its marker.

    A name that could be taken for another's has the marker after it, as in "Ala (H2)".
    """
    name = _own_name(fighter)
    others = (other for other in game.fighters.values() if other.player and other.id != fighter.id)
    namesakes = [other for other in others if _likeness(_own_name(other)) == _likeness(name)]
    markers = [each.marker for each in (fighter, *namesakes)]
    if len(set(markers)) < len(markers):  # a player who is out leaves the marker to the next
        return f"{name} ({fighter.id})"
    if name != fighter.marker and (namesakes or _LIKE_A_MARKER.search(_likeness(name))):
        return f"{name} ({fighter.marker})"
    return name


def _own_name(fighter: Fighter) -> str:
    name = fighter.player.name.strip() if fighter.player else ""
    return name if _likeness(name) else fighter.marker


@lru_cache(maxsize=256)
def _likeness(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or script."""
    return "".join(anyascii(name).lower().split())


def phase_name(game: Game, phase: Phase) -> str:
    if game.options.just_the_horde and phase is Phase.HEROES_MOVE:
        return say("The heroes act")
    if game.options.just_the_horde and phase is Phase.HORDE_CHARGE:
        return say(_PHASES[Phase.HORDE_MOVE])  # its charges are rolled on the way there
    return say(_PHASES[phase])


def ending_name(game: Game) -> str:
    assert game.ending
    return say("The game master has ended the game") if game.ended_early else say(_ENDINGS[game.ending])


def kit(profile: Profile) -> str:
    items = [say(WEAPONS[profile.weapon])]
    if profile.missile:
        items.append(say(MISSILES[profile.missile]))
    if profile.armour:
        items.append(say(ARMOURS[profile.armour]))
    if profile.shield:
        items.append(say("shield"))
    items += [say(RULES[rule]) for rule in profile.rules]
    if profile.ward:
        items.append(say("ward {needs}+", needs=profile.ward))
    if profile.scaly_skin:
        items.append(say("scaly skin {needs}+", needs=profile.scaly_skin))
    return listing(items)


def characteristics(profile: Profile) -> str:
    return say(
        "M{move:g} WS{weapon_skill} BS{ballistic_skill} S{strength} T{toughness} W{wounds} I{initiative}"
        " A{attacks} Ld{leadership}",
        **dict(profile),
    )
