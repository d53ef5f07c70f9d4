"""The table and the party that the demo shows, and that the simulator plays by default."""

from itertools import cycle, islice

from rules.game.fighter import Player
from rules.game.layout import USUAL_EFFECTS, Kind, Layout, Piece
from server.files.profile_file import SHIPPED, read_profiles
from vision.simulated import GRAVEYARD

_KINDS = {
    "chapel": Kind.BUILDING,
    "crypt": Kind.BUILDING,
    "tomb": Kind.BUILDING,
    "wall": Kind.HIGH_WALL,
    "fence": Kind.FENCE,
    "copse": Kind.WOOD,
    "oak": Kind.WOOD,
    "pond": Kind.POND,
    "grave": Kind.POND,
}
_PARTY = (
    "Hammerer",
    "Handgunner",
    "Sword Master",
    "Glade Guard",
    "Greatsword",
    "Witch Elf",
    "Quarreller",
    "Swordsman",
)


def graveyard() -> Layout:
    return Layout(
        pieces=tuple(
            Piece(
                name=scenery.name,
                kind=_KINDS[scenery.kind],
                polygon=scenery.outline,
                blocks_sight=scenery.blocks_sight,
                blocks_movement=scenery.blocks_movement,
                cover=USUAL_EFFECTS[_KINDS[scenery.kind]].cover,
            )
            for scenery in GRAVEYARD
        )
    )


def party(size: int) -> list[Player]:
    """So many players, named after their profiles. Every second one has brought a zombie model."""
    profiles = {profile.name: profile for profile in read_profiles(SHIPPED)}
    names = islice(cycle(_PARTY), size)
    return [
        Player(name=name, profile=profiles[name], brought_zombie=n % 2 == 0) for n, name in enumerate(names)
    ]
