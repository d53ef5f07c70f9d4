"""The armies and terrain that we ship. Games store their English names, which we translate."""

from rules.game.layout import Layout, Piece
from rules.game.sketches import parts_of_name, region_of
from server.words.language import N_, say
from server.words.names import TERRAIN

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
_IN_REGION = {
    "south-west": N_("south-west {kind}"),
    "south": N_("south {kind}"),
    "south-east": N_("south-east {kind}"),
    "west": N_("west {kind}"),
    "middle": N_("middle {kind}"),
    "east": N_("east {kind}"),
    "north-west": N_("north-west {kind}"),
    "north": N_("north {kind}"),
    "north-east": N_("north-east {kind}"),
}


def army_name(stored: str) -> str:
    """A shipped army's name in the reader's language. Any other stays as the user typed it."""
    return say(stored) if stored in ARMIES else stored


def terrain_name(stored: str) -> str:
    """A name that we gave a piece, translated and in the nominative. Any other stays as the user typed it."""
    if parts := parts_of_name(stored):
        region, kind, number = parts
        return say(_IN_REGION[region], kind=say(TERRAIN[kind])) + number
    return say(stored) if stored in _GRAVEYARD else stored


def distinct_name(piece: Piece, layout: Layout) -> str:
    """A piece's name, with its part of the table if another has that name too."""
    name = terrain_name(piece.name)
    has_a_namesake = sum(other.name == piece.name for other in layout.pieces) > 1
    return say(_IN_REGION[region_of(piece.polygon, layout)], kind=name) if has_a_namesake else name


def terrain_names(layout: Layout) -> dict[str, str]:
    """How the page shows each piece's stored name."""
    return {piece.name: terrain_name(piece.name) for piece in layout.pieces}
