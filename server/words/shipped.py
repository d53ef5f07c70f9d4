"""The armies and terrain that we ship. Games store their English names, which are translated when shown."""

from server.words.language import N_, say

ARMIES = (
    N_("Beastmen"),
    N_("Bretonnia"),
    N_("Chaos Dwarfs"),
    N_("Dark Elves"),
    N_("Dwarfs"),
    N_("Empire"),
    N_("High Elves"),
    N_("Lizardmen"),
    N_("Ogre Kingdoms"),
    N_("Orcs & Goblins"),
    N_("Skaven"),
    N_("Warriors of Chaos"),
    N_("Wood Elves"),
)
_GRAVEYARD = (
    N_("chapel"),
    N_("crypt"),
    N_("north wall"),
    N_("east wall"),
    N_("west wall"),
    N_("iron fence"),
    N_("copse"),
    N_("pond"),
    N_("old oak"),
    N_("knight's tomb"),
    N_("abbot's tomb"),
    N_("open grave"),
)


def army_name(stored: str) -> str:
    """Any other name is the user's own, and stays as it was typed."""
    return say(stored) if stored in ARMIES else stored


def terrain_name(stored: str) -> str:
    """In the nominative. Any other name is the user's own, and stays as it was typed."""
    return say(stored) if stored in _GRAVEYARD else stored


def terrain_names() -> dict[str, str]:
    """How the page shows each stored name of ours."""
    return {stored: say(stored) for stored in _GRAVEYARD}
