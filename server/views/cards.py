"""The side panel is a stack of cards. Each button carries its command, so the page needs to know no rules."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.combat.charts import Fate
from rules.combat.dice import Purpose, Roll, within_leadership
from rules.commands import Command
from rules.commands.phases import Mark, RollFor
from rules.game.fighter import Fighter
from rules.game.reckoning import Pair, line_of
from rules.game.state import Game, Outcome
from rules.table import ModelId, Side
from server.words.language import N_, say
from server.words.names import Namer, namer
from server.words.needs import LEADERSHIP_TESTS, roll_name

FATES = {
    Fate.DOWN: N_("Down"),
    Fate.DEAD: N_("Dead"),
    Fate.TURNS: N_("Turns"),
    Fate.STANDS: N_("Stands"),
}
_HARMS = {
    Side.HERO: {Fate.DOWN: N_("Hero down"), Fate.DEAD: N_("Hero dead")},
    Side.ZOMBIE: {Fate.DOWN: N_("Zombie down"), Fate.DEAD: N_("Zombie dead")},
}
"""A fight has buttons for both sides, so each says whom it befalls."""


@dataclass(frozen=True)
class Button:
    """The page tells buttons apart by their labels, so a label never holds what a tap changes."""

    label: str
    command: Command | None
    """None on a button that is disabled because its work is done."""
    icon: str | None = None
    pressed: bool | None = None
    rolls: bool = False
    """The button's dice are typed in, if that is how the game master likes it."""
    disabled: bool = False
    """The button cannot be used just now, and keeps its place so that its neighbours do."""
    bare: bool = False
    """Only the button's icon shows."""
    repeats: bool = False
    """A double tap means two."""
    count: int | None = None


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    buttons: Sequence[Button] = ()
    model: ModelId | None = None
    icon: str | None = None
    key: str = ""
    """Tells the row from its neighbours, if its text can change."""
    faded: bool = False
    """The row is done, or no longer counts."""


@dataclass(frozen=True)
class Dice:
    text: str
    dice: Sequence[int]
    good: Sequence[bool]


@dataclass(frozen=True)
class Card:
    title: str
    detail: str = ""
    rows: Sequence[Row] = ()
    buttons: Sequence[Button] = ()
    rolls: Sequence[Dice] = ()
    model: ModelId | None = None
    tone: str | None = None
    key: str = ""
    """Tells the card from its neighbours, if its title can change."""
    more: "Card | None" = None
    """The same in full, with the rarer choices, if this is only its one line."""
    about: Sequence[str] = ()
    """The models' ids and the pieces' names that it asks about. Empty on a card that asks nothing."""


def name_and_marker(game: Game, fighter: Fighter) -> str:
    """A player's name with the marker beside it, so that the model can be found."""
    return with_marker(namer(game)(fighter.id), fighter)


def with_marker(name: str, fighter: Fighter) -> str:
    beside = f" ({fighter.marker})"
    return name if name == fighter.marker else name.removesuffix(beside) + beside


def roll_button(command: Command, label: str | None = None, *, disabled: bool = False) -> Button:
    return Button(label or say("Roll"), command, "dice", rolls=True, disabled=disabled)


def roll_for_button(game: Game, model_id: ModelId) -> Button:
    return roll_button(RollFor(id=model_id), disabled=bool(line_of(game, model_id)))


def fate_button(pair: Pair, fate: Fate, outcome: Outcome | None) -> Button:
    """A button that marks this fate. It is no toggle: another button of its row takes the fate back."""
    actor, subject = pair
    chosen = outcome is not None and outcome.fate is fate
    return Button(say(FATES[fate]), Mark(actor=actor, subject=subject, what=fate), fate, pressed=chosen)


def harm_buttons(actor: ModelId, subject: Fighter, outcome: Outcome) -> list[Button]:
    def counter(label: str, what: Literal["token", "wound"], count: int) -> Button:
        command = Mark(actor=actor, subject=subject.id, what=what)
        return Button(label, command, what, pressed=count > 0, repeats=True, count=count)

    buttons = []
    if subject.side is Side.HERO:
        buttons.append(counter(say("Token"), "token", outcome.tokens))
    if subject.wounds > 1:
        buttons.append(counter(say("Wound"), "wound", outcome.wounds))
    for fate, label in _HARMS[subject.side].items():
        buttons.append(replace(fate_button((actor, subject.id), fate, outcome), label=say(label)))
    return buttons


def all_disabled(buttons: Iterable[Button]) -> list[Button]:
    return [replace(button, disabled=True) for button in buttons]


def rolls_of(game: Game, members: Collection[ModelId]) -> list[Dice]:
    name = namer(game)
    return [dice_of(roll, name) for roll in game.rolls if roll.who in members]


def dice_of(roll: Roll, name: Namer) -> Dice:
    needs, dice = roll.needs, roll.dice
    if needs is None:
        good = [True] * len(dice)
    elif roll.purpose in LEADERSHIP_TESTS:
        lowest_two = sorted(dice)[:2]
        good = [within_leadership(sum(lowest_two), needs)] * len(dice)
    elif roll.purpose is Purpose.CHARGE:
        good = [sum(dice) >= needs] * len(dice)
    else:
        good = [die >= needs for die in dice]
    return Dice(f"{name(roll.who)}: {roll_name(roll.purpose, needs)}", dice, good)
