"""A model as the page draws it."""

from collections.abc import Collection

from typing_extensions import TypedDict

from rules.game.doubts import is_doubted
from rules.game.fighter import Fighter, MarkerId
from rules.game.state import Game
from rules.geometry import compass
from rules.table import ModelId, Pose, Side
from server.views.notices import lies_astray
from server.words.names import namer


class ModelJson(TypedDict):
    id: ModelId
    side: Side
    marker: MarkerId
    name: str
    x: float
    y: float
    facing: float
    seen: bool
    unsure: bool
    lies: Pose | None
    base_mm: float
    round_base: bool
    wounds: int
    tokens: int
    down: bool
    fleeing: bool
    noisy: bool
    steered: bool
    engaged_with: tuple[ModelId, ...]


def model_json(game: Game, fighter: Fighter, seen: Collection[MarkerId] | None) -> ModelJson:
    """The model as the page draws it. `seen` holds the markers in plain view, and is None with no camera."""
    model, pose = game.model(fighter), fighter.pose
    in_view = seen is not None and fighter.marker in seen
    is_hidden = seen is not None and not (in_view or fighter.down or model.engaged_with)
    return {
        "id": fighter.id,
        "side": fighter.side,
        "marker": fighter.marker,
        "name": namer(game)(fighter.id),
        "x": round(pose.x, 3),
        "y": round(pose.y, 3),
        "facing": compass(round(pose.facing, 1)),
        "seen": in_view,
        "unsure": is_doubted(game, fighter) or is_hidden,
        "lies": lies_astray(game, fighter, seen or ()),
        "base_mm": model.base_mm,
        "round_base": bool(fighter.player and fighter.player.round_base),
        "wounds": fighter.wounds,
        "tokens": fighter.tokens if fighter.side is Side.HERO else 0,
        "down": fighter.down,
        "fleeing": fighter.fleeing,
        "noisy": fighter.side is Side.HERO and model.noisy,
        "steered": fighter.steered,
        "engaged_with": model.engaged_with,
    }
