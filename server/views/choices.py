"""What the page's forms offer."""

from dataclasses import asdict
from typing import Any

from rules.combat.profile import Profile
from rules.game.layout import USUAL_EFFECTS
from server.errors import Problem
from server.files.profile_file import SHIPPED, all_profiles, read_profiles
from server.files.shelf import Shelf
from server.words import names
from server.words.language import say, tell
from vision.kit.codes import HEROES


def choices(shelf: Shelf) -> dict[str, Any]:
    try:
        profiles, fault = all_profiles(shelf.profiles_path), None
    except Problem as problem:
        profiles, fault = read_profiles(SHIPPED), tell(problem)
    labelled: dict[str, dict[Any, str]] = {
        "weapons": names.WEAPONS,
        "missiles": names.MISSILES,
        "armours": names.ARMOURS,
        "rules": names.RULES,
    }
    return {
        "profiles": profiles,
        "profiles_fault": fault,
        "profiles_path": str(shelf.profiles_path),
        "plain_profile": Profile(),
        "hero_markers": [marker.id for marker in HEROES],
        "terrain": [
            {"kind": kind, "name": say(name), **asdict(USUAL_EFFECTS[kind])}
            for kind, name in names.TERRAIN.items()
        ],
        **{group: {key: say(text) for key, text in labels.items()} for group, labels in labelled.items()},
    }
