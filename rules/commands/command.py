"""What all commands share."""

from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer

from rules.combat.charts import Fate
from rules.combat.profile import HIGHEST_CHARACTERISTIC
from rules.game.layout import Layout
from rules.game.state import Outcome
from rules.geometry import compass
from rules.play.play import Play
from rules.table import Pose

T = TypeVar("T", bound=BaseModel)
Id = Annotated[str, Field(min_length=1, max_length=40)]
Marker = Annotated[str, Field(pattern=r"^[HZ][1-9][0-9]{0,2}$")]
MOST_HITS = 60


class Checked(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


class Command(Checked, frozen=True):
    once: ClassVar[bool] = False
    """Whether the command is meant once, if pages that had not yet seen its effect send it twice."""

    def play(self, play: Play) -> None:
        raise NotImplementedError


class OnlyWhatChanges(BaseModel, frozen=True):
    """A command whose missing fields mean "leave as it is". Its JSON leaves them out too."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, as_dict: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # With a return type, pydantic would put that in the schema in place of the command's fields.
        whole = as_dict(self)
        return {"do": whole["do"], **_given(self, whole)}


def _given(model: BaseModel, whole: dict[str, Any]) -> dict[str, Any]:
    values = {name: getattr(model, name) for name in whole if name in model.model_fields_set}
    return {
        name: _given(value, whole[name]) if isinstance(value, BaseModel) else whole[name]
        for name, value in values.items()
    }


def changed(old: T, changes: BaseModel) -> T:
    """`old`, with every field that was given in `changes`, however deep it lies."""
    update = {}
    for name in changes.model_fields_set:
        value = getattr(changes, name)
        update[name] = changed(getattr(old, name), value) if isinstance(value, BaseModel) else value
    return old.model_copy(update=update)


class Spot(Checked, frozen=True):
    x: float
    y: float
    facing: float

    def on(self, layout: Layout) -> Pose:
        """The spot as a pose. One that is over the edge is brought onto the table."""
        x = min(max(0, self.x), layout.width)
        y = min(max(0, self.y), layout.depth)
        return Pose(x, y, compass(self.facing))


class Result(Checked, frozen=True):
    """An outcome as the game master taps it."""

    tokens: int = Field(default=0, ge=0, le=MOST_HITS)
    wounds: int = Field(default=0, ge=0, le=HIGHEST_CHARACTERISTIC - 1)
    fate: Fate | None = None

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.tokens, self.wounds, self.fate)
