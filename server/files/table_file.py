"""The table file that `geheimnisnacht orders` reads."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, Strict, StrictBool, field_validator, model_validator

from rules.combat.profile import Name
from rules.geometry import compass
from rules.table import HouseRules, Many, Model, ModelId, Pose, Side, Table, Terrain, by_number
from server.files.json_file import read_json

_LONGEST_SIDE = 240
_OVERHANG = 12  # a camera errs by far less: a model this far off the table was measured in other units


def _whole(value: object) -> object:
    """Takes 4.0 as 4, as a spreadsheet or a script may write it. Text and true are still no numbers."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_Number = Annotated[float, Strict()]
_Coordinate = Annotated[_Number, Field(ge=-_LONGEST_SIDE, le=2 * _LONGEST_SIDE)]
_Length = Annotated[_Number, Field(ge=2, le=_LONGEST_SIDE)]
_Die = Annotated[int, Strict(), Field(ge=1, le=6), BeforeValidator(_whole)]
_Id = Annotated[Name, Field(min_length=1)]


class _Entry(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


class _Size(_Entry, frozen=True):
    width: _Length = 48
    depth: _Length = 48


class _Piece(_Entry, frozen=True):
    name: _Id = "terrain"
    polygon: Many[tuple[_Coordinate, _Coordinate]] = Field(min_length=3, max_length=200)
    blocks_sight: StrictBool = True
    blocks_movement: StrictBool = True


class _Model(_Entry, frozen=True):
    id: _Id
    side: Side
    x: _Number
    y: _Number
    facing: _Number
    base_mm: _Number = Field(default=20, ge=10, le=200)
    acted: StrictBool = False
    down: StrictBool = False
    engaged_with: Many[_Id] = ()
    controlled: StrictBool = False
    charge_dice: tuple[_Die, _Die] | None = None

    def model(self, enemies: set[ModelId]) -> Model:
        return Model(
            id=self.id,
            side=self.side,
            pose=Pose(self.x, self.y, compass(self.facing)),
            base_mm=self.base_mm,
            acted=self.acted,
            down=self.down,
            engaged_with=tuple(sorted(enemies, key=by_number)),
            controlled=self.controlled,
            charge_dice=self.charge_dice,
        )


class _TableFile(_Entry, frozen=True):
    version: Literal[1] = 1
    table: _Size = _Size()
    terrain: Many[_Piece] = Field(default=(), max_length=500)
    models: Many[_Model] = Field(max_length=2000)
    house_rules: HouseRules = HouseRules()

    @field_validator("models")
    @classmethod
    def _ids_are_unique(cls, models: tuple[_Model, ...]) -> tuple[_Model, ...]:
        for model_id, count in Counter(model.id for model in models).items():
            if count > 1:
                raise ValueError(f"the id {model_id!r} is used {count} times, so give each model its own")
        return models

    @model_validator(mode="after")
    def _fights_are_between_enemies(self) -> Self:
        sides = {model.id: model.side for model in self.models}
        for model in self.models:
            for enemy in model.engaged_with:
                if sides.get(enemy, model.side) is model.side:
                    fault = "is on the same side" if enemy in sides else "is not among the models"
                    raise ValueError(
                        f"{model.id!r} fights {enemy!r}, who {fault}, so correct its engaged_with"
                    )
        return self

    @model_validator(mode="after")
    def _models_are_on_the_table(self) -> Self:
        width, depth = self.table.width, self.table.depth
        for model in self.models:
            if max(-model.x, -model.y, model.x - width, model.y - depth) > _OVERHANG:
                raise ValueError(
                    f"{model.id!r} stands at ({model.x:g}, {model.y:g}), far off the {width:g} x {depth:g} "
                    "table, so give its place in inches from the south-west corner"
                )
        return self


def read_table(path: Path) -> Table:
    file = read_json(path, _TableFile)
    enemies = {model.id: set(model.engaged_with) for model in file.models}
    for model in file.models:
        for enemy in model.engaged_with:
            enemies[enemy].add(model.id)
    return Table(
        width=file.table.width,
        depth=file.table.depth,
        terrain=tuple(Terrain(p.name, p.polygon, p.blocks_sight, p.blocks_movement) for p in file.terrain),
        models=tuple(model.model(enemies[model.id]) for model in file.models),
        house_rules=file.house_rules,
    )
