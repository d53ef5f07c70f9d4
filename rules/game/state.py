"""The whole game at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from rules.combat.charts import Fate
from rules.combat.dice import Roll
from rules.combat.profile import ZOMBIE, Profile, Rule
from rules.frozen import derived, replace
from rules.game.clues import Clue, PieceClue, Sign, Weight
from rules.game.fighter import Fighter, MarkerId
from rules.game.layout import Layout, Piece, piece_keys
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.shift import Shift
from rules.orders import Order
from rules.table import HouseRules, Many, Model, ModelId, Pose, Side, Table, Terrain, by_number

K = TypeVar("K")
T = TypeVar("T")


class Phase(StrEnum):
    """In the order of play."""

    SETUP = "setup"
    INFECTION = "infection"
    HEROES_MOVE = "heroes_move"
    HEROES_STAND = "heroes_stand"
    SHOOTING = "shooting"
    HEROES_COMBAT = "heroes_combat"
    HEROES_REFORM = "heroes_reform"
    STEERED_MOVE = "steered_move"
    HORDE_CHARGE = "horde_charge"
    HORDE_MOVE = "horde_move"
    ZOMBIES_STAND = "zombies_stand"
    ZOMBIES_COMBAT = "zombies_combat"
    ZOMBIES_REFORM = "zombies_reform"

    @property
    def turn(self) -> Side:
        phases = list(Phase)
        return Side.HERO if phases.index(self) < phases.index(Phase.STEERED_MOVE) else Side.ZOMBIE


HORDE_PHASES = (Phase.HORDE_CHARGE, Phase.HORDE_MOVE)
STAND_PHASES = (Phase.HEROES_STAND, Phase.ZOMBIES_STAND)
COMBAT_PHASES = (Phase.HEROES_COMBAT, Phase.ZOMBIES_COMBAT)
REFORM_PHASES = (Phase.HEROES_REFORM, Phase.ZOMBIES_REFORM)
ONE_DIE_PHASES = (Phase.INFECTION, *STAND_PHASES)
TALLIED_PHASES = (Phase.SHOOTING, *ONE_DIE_PHASES, *COMBAT_PHASES)


class Ending(StrEnum):
    HEROES_WIN = "heroes_win"
    ZOMBIES_WIN = "zombies_win"
    TIME_UP = "time_up"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


@dataclass(frozen=True)
class Wave:
    due: int = 0
    """How many zombies are still to arrive in this round."""
    edges: Many[Edge] = ()


@dataclass(frozen=True)
class Clock:
    left_s: float = 2 * 60 * 60
    since_s: float | None = None
    """When that much was left. None while the clock is paused."""
    finishing_round: bool = False

    def left_at(self, now_s: float) -> float:
        return self.left_s if self.since_s is None else self.left_s - max(0, now_s - self.since_s)

    def stops_play_at(self, now_s: float) -> bool:
        return self.left_at(now_s) <= 0 and not self.finishing_round


@dataclass(frozen=True)
class Outcome:
    """What one model did to another in this phase, or what befell it. Empty means nothing."""

    tokens: int = 0
    wounds: int = 0
    """Lost short of the last."""
    fate: Fate | None = None


@dataclass(frozen=True)
class EarlyDie:
    """What a model's die for infection or to stand came to, as told before its phase."""

    phase: Phase
    fate: Fate | None
    tokens: int
    """The number of tokens that the die was rolled against."""


@dataclass(frozen=True)
class Fight:
    hero: ModelId
    zombie: ModelId
    fresh: bool = True
    """No round of the fight has been fought yet."""


@dataclass(frozen=True)
class Kill:
    killer: ModelId
    victim: ModelId
    victim_side: Side
    final: bool = False
    """The victim's player has come back since, so bringing that model back no longer undoes the kill."""


@dataclass(frozen=True)
class PhaseEnd:
    """The models, clues and fights as a phase ended, which tells what is new since."""

    fighters: Mapping[ModelId, Fighter] = field(default_factory=dict)
    clues: Mapping[MarkerId, Clue] = field(default_factory=dict)
    fights: tuple[Fight, ...] = ()


@dataclass(frozen=True)
class Game:
    layout: Layout = field(default_factory=Layout)
    house_rules: HouseRules = field(default_factory=HouseRules)
    zombie: Profile = ZOMBIE
    fighters: Mapping[ModelId, Fighter] = field(default_factory=dict)
    fights: tuple[Fight, ...] = ()
    kills: tuple[Kill, ...] = ()
    comebacks: tuple[ModelId, ...] = ()
    """A player is listed once for each time that they have come back."""
    notes: Mapping[ModelId, str] = field(default_factory=dict)
    """What a player's profile can't say, for the game master to remember."""
    round: int = 0
    wave: Wave = Wave()
    phase: Phase = Phase.SETUP
    phase_closed: bool = False
    """The phase is played out. It stays so only while the game is over."""
    clock: Clock = Clock()
    clock_is_set: bool = False
    """The clock has been set or started. Just the horde has no time limit until then."""
    ending: Ending | None = None
    orders: tuple[Order, ...] = ()
    """The horde's orders, which are frozen while it moves."""
    carried_out: frozenset[ModelId] = frozenset()
    tally: Mapping[tuple[ModelId, ModelId], Outcome] = field(default_factory=dict)
    """This phase's outcomes, by who did it and to whom. They take effect as the phase ends."""
    early: Mapping[tuple[Phase, ModelId], EarlyDie] = field(default_factory=dict)
    """Dice that were told early. They join the tally as their phase begins."""
    rolls: tuple[Roll, ...] = ()
    """This phase's dice."""
    reported: frozenset[ModelId] = frozenset()
    """The players whose own phones have sent something in this phase."""
    sightings: Mapping[MarkerId, Pose] = field(default_factory=dict)
    """Where the camera last said that each marker lies."""
    clues: Mapping[MarkerId, Clue] = field(default_factory=dict)
    owed: Mapping[ModelId, Order] = field(default_factory=dict)
    """The moves of the horde's last turn that were not made."""
    rewound: bool = field(default=False, compare=False)
    """Nothing has happened on the table since an undo or a redo, so there is nothing new to conclude."""
    last_phase: PhaseEnd = field(default_factory=PhaseEnd)
    corrections: Mapping[ModelId, Shift] = field(default_factory=dict)
    """How far each model's place has been corrected, all told. An undo carries these over."""
    scenario: Scenario = field(default_factory=Scenario)
    options: Options = field(default_factory=Options)
    piece_keys: tuple[str, ...] = ()
    """A key for each piece of the layout, since its number changes when another is deleted."""
    piece_clues: Mapping[str, PieceClue] = field(default_factory=dict)
    """The clues about terrain, by the pieces' keys. A clue ends when its piece is given another outline."""

    def __post_init__(self) -> None:
        if not self.piece_keys:  # any pieces that the game is made with were never laid out
            object.__setattr__(self, "piece_keys", piece_keys(Layout(), (), self.layout))

    @derived("layout", "piece_keys")
    def pieces(self) -> dict[str, Piece]:
        return dict(zip(self.piece_keys, self.layout.pieces, strict=True))

    @derived("fighters")
    def _by_number(self) -> list[Fighter]:
        return [self.fighters[model_id] for model_id in sorted(self.fighters, key=by_number)]

    @derived("fighters")
    def in_play(self) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self._by_number if not fighter.removed)

    @derived("fighters")
    def heroes(self) -> list[Fighter]:
        return [fighter for fighter in self.in_play if fighter.side is Side.HERO]

    @derived("fighters")
    def zombies(self) -> list[Fighter]:
        return [fighter for fighter in self.in_play if fighter.side is Side.ZOMBIE]

    @derived("fighters")
    def players(self) -> list[Fighter]:
        return [fighter for fighter in self._by_number if fighter.player]

    @derived("orders", "carried_out")
    def pending(self) -> list[Order]:
        return [order for order in self.orders if order.id not in self.carried_out]

    def pending_for(self, model_id: ModelId) -> Order | None:
        return next((order for order in self.pending if order.id == model_id), None)

    def standing_on(self, marker: MarkerId) -> Fighter | None:
        return next((fighter for fighter in self.in_play if fighter.marker == marker), None)

    def hero(self, model_id: ModelId | None) -> Fighter | None:
        """The model with this id, if it is still a hero and in play."""
        return next((hero for hero in self.heroes if hero.id == model_id), None)

    @property
    def last_on_markers(self) -> dict[MarkerId, Fighter]:
        """For each marker, the last model to join the game of those that have it, destroyed or not."""
        return {fighter.marker: fighter for fighter in self.fighters.values()}

    def clue_of(self, fighter: Fighter) -> Clue | None:
        """The clue about a model in play, unless it has been explained."""
        clue = self.clues.get(fighter.marker)
        return None if clue is None or clue.weight is Weight.EXPLAINED else clue

    def sign_of(self, fighter: Fighter) -> Sign | None:
        return clue.sign if (clue := self.clue_of(fighter)) else None

    def enemies_of(self, model_id: ModelId) -> list[Fighter]:
        """The enemies in base contact with a model."""
        return [self.fighters[enemy] for enemy in self._contacts.get(model_id, ())]

    @derived("fights")
    def _contacts(self) -> dict[ModelId, tuple[ModelId, ...]]:
        contacts: dict[ModelId, tuple[ModelId, ...]] = {}
        for fight in self.fights:
            for own, enemy in (fight.hero, fight.zombie), (fight.zombie, fight.hero):
                contacts[own] = (*contacts.get(own, ()), enemy)
        return contacts

    def profile_of(self, fighter: Fighter) -> Profile:
        if fighter.player is None:
            return self.zombie
        own = fighter.player.profile
        if fighter.side is Side.HERO:
            return own
        if fighter.steered and self.house_rules.keep_profile:
            return own.model_copy(update={"missile": None, "rules": (*own.rules, Rule.UNDEAD, Rule.FEAR)})
        return self.zombie

    @property
    def ended_early(self) -> bool:
        """The game master has called time while there was some left."""
        return self.ending is Ending.TIME_UP and self.clock.since_s is None and self.clock.left_s > 0

    def score(self, fighter: Fighter) -> int:
        return max(0, sum(kill.killer == fighter.id for kill in self.kills) + fighter.extra_kills)

    @property
    def leaders(self) -> list[Fighter]:
        """The players with the most kills, who are the winners once the game has ended."""
        best = max(map(self.score, self.players), default=0)
        tied = [player for player in self.players if self.score(player) == best]
        return [min(tied, key=self._rank_in_a_tie)] if self.scenario.tie_break and best else tied

    def _rank_in_a_tie(self, player: Fighter) -> tuple[bool, int]:
        own_kills = [number for number, kill in enumerate(self.kills) if kill.killer == player.id]
        return player not in self.heroes, max(own_kills, default=len(self.kills))

    def model(self, fighter: Fighter) -> Model:
        known = self._models.get(fighter.id)
        if known is None or known[0] is not fighter:
            known = self._models[fighter.id] = fighter, self._new_model(fighter)
        return known[1]

    @derived("zombie", "fights", "orders")
    def _models(self) -> dict[ModelId, tuple[Fighter, Model]]:
        """Each fighter as `model` was last asked for it, since an event changes few of them."""
        return {}

    def _new_model(self, fighter: Fighter) -> Model:
        return Model(
            fighter.id,
            fighter.side,
            fighter.pose,
            (fighter.player.profile if fighter.player else self.zombie).base_mm,
            acted=fighter.side is Side.HERO and fighter.acted,
            down=fighter.down,
            engaged_with=self._contacts.get(fighter.id, ()),
            controlled=fighter.steered,
            charge_dice=self._charge_dice.get(fighter.id),
            fleeing=fighter.fleeing,
            prey=fighter.prey,
        )

    @derived("orders")
    def _charge_dice(self) -> dict[ModelId, tuple[int, int] | None]:
        return {order.id: order.dice for order in reversed(self.orders)}

    @derived("layout")
    def _terrain(self) -> tuple[Terrain, ...]:
        return tuple(piece.terrain for piece in self.layout.pieces)

    @derived("layout", "house_rules", "zombie", "fighters", "fights", "orders")
    def table(self) -> Table:
        models = tuple(map(self.model, self.in_play))
        return Table(self.layout.width, self.layout.depth, self._terrain, models, self.house_rules)

    def changing(self, model_id: ModelId, **changes: Any) -> "Game":
        fighter = replace(self.fighters[model_id], **changes)
        return replace(self, fighters={**self.fighters, model_id: fighter})


def without(mapping: Mapping[K, T], key: K) -> dict[K, T]:
    return {other: value for other, value in mapping.items() if other != key}
