"""What the page's forms offer."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from typing_extensions import TypedDict

from rules.combat.profile import Profile
from rules.game.layout import USUAL_EFFECTS, Cover, Kind
from server.errors import Problem
from server.files.profile_doubts import Doubt, doubts
from server.files.profile_file import all_profiles, sound_profiles
from server.files.shelf import Shelf
from server.words import names
from server.words.language import say, speaking, tell
from server.words.shipped import ARMIES, army_name
from vision.kit.codes import HEROES

Word = TypeVar("Word", bound=str)


class EffectsJson(TypedDict):
    kind: Kind
    name: str
    blocks_sight: bool
    blocks_movement: bool
    cover: Cover | None


class AboutProfileJson(TypedDict):
    polish_army: str
    polish_unit: str
    """A unit is shown under its English name, as on the box, but a search finds the Polish names too."""
    unconfirmed: str


class ChoicesJson(TypedDict):
    profiles: Sequence[Profile]
    about_profiles: list[AboutProfileJson]
    """One for each profile, in the same order."""
    profiles_fault: str | None
    profiles_path: str
    plain_profile: Profile
    hero_markers: list[str]
    terrain: list[EffectsJson]
    armies: dict[str, str]
    weapons: dict[str, str]
    missiles: dict[str, str]
    armours: dict[str, str]
    rules: dict[str, str]


def choices(shelf: Shelf) -> ChoicesJson:
    try:
        profiles, fault = all_profiles(shelf.profiles_path), None
    except Problem as problem:
        profiles, fault = sound_profiles(shelf.profiles_path), tell(problem)
    our_names = {profile.name for profile in doubts()}
    return {
        "profiles": profiles,
        "about_profiles": [_about(profile, our_names) for profile in profiles],
        "profiles_fault": fault,
        "profiles_path": str(shelf.profiles_path),
        "plain_profile": Profile(),
        "hero_markers": [marker.id for marker in HEROES],
        "terrain": [_effects(kind) for kind in names.TERRAIN],
        "armies": {army: say(army) for army in ARMIES},
        "weapons": _labels(names.WEAPONS),
        "missiles": _labels(names.MISSILES),
        "armours": _labels(names.ARMOURS),
        "rules": _labels(names.RULES),
    }


def _about(profile: Profile, our_names: set[str]) -> AboutProfileJson:
    doubt = doubts().get(profile)
    with speaking("pl"):
        army, unit = army_name(profile.army), say(profile.name) if profile.name in our_names else profile.name
    return {"polish_army": army, "polish_unit": unit, "unconfirmed": _in_words(doubt) if doubt else ""}


def _in_words(doubt: Doubt) -> str:
    if doubt.later_book:
        source = say(
            "Numbers from the BSData catalogues, for the army book of {year}, which is later than this game.",
            year=doubt.later_book,
        )
    else:
        source = say("Numbers from the BSData catalogues.")
    if doubt.rules_too:
        unconfirmed = say("Kit, special rules and base are unconfirmed.")
    else:
        unconfirmed = say("The base and most kit are unconfirmed.")
    return f"{source} {unconfirmed}"


def _effects(kind: Kind) -> EffectsJson:
    usual = USUAL_EFFECTS[kind]
    return {
        "kind": kind,
        "name": say(names.TERRAIN[kind]),
        "blocks_sight": usual.blocks_sight,
        "blocks_movement": usual.blocks_movement,
        "cover": usual.cover,
    }


def _labels(texts: Mapping[Word, str]) -> dict[str, str]:
    return {word: say(text) for word, text in texts.items()}
