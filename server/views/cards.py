"""The side panel is a stack of cards. Each button carries its command, so the page needs to know no rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.combat.charts import Fate
from rules.combat.dice import Purpose, Roll, within_leadership
from rules.commands import Command
from rules.commands.command import Result
from rules.commands.phases import Tally
from rules.game.fighter import Fighter
from rules.game.state import Game, Outcome
from rules.table import ModelId, Side
from server.words.language import N_, say
from server.words.names import Namer, namer
from server.words.needs import LEADERSHIP_TESTS, roll_name

_FATES = {
    Fate.DOWN: N_("Down"),
    Fate.DEAD: N_("Dead"),
    Fate.TURNS: N_("Turns"),
    Fate.STANDS: N_("Stands"),
}


@dataclass(frozen=True)
class Button:
    label: str
    command: Command
    icon: str | None = None
    pressed: bool | None = None
    rolls: bool = False
    """Its dice are typed in, if that is how the game master likes it."""


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    buttons: Sequence[Button] = ()
    model: ModelId | None = None
    icon: str | None = None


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


def titled(game: Game, fighter: Fighter) -> str:
    """A player's name with the marker beside it, so that the model can be found."""
    name = namer(game)(fighter.id)
    return name if name == fighter.marker else f"{name} ({fighter.marker})"


def roll_button(command: Command, label: str | None = None) -> Button:
    return Button(label or say("Roll"), command, "dice", rolls=True)


def fate_button(game: Game, actor: ModelId, subject: ModelId, fate: Fate) -> Button:
    """A second tap takes it back."""
    old = game.tally.get((actor, subject), Outcome())
    result = Result(tokens=old.tokens, fate=None if old.fate is fate else fate)
    return Button(
        say(_FATES[fate]), Tally(actor=actor, subject=subject, result=result), fate, old.fate is fate
    )


def harm_buttons(game: Game, actor: ModelId, subject: Fighter) -> list[Button]:
    old, buttons = game.tally.get((actor, subject.id), Outcome()), []

    def button(label: str, icon: str, pressed: bool | None, tokens: int, wounds: int) -> Button:
        result = Result(tokens=min(tokens, 60), wounds=min(wounds, 9), fate=old.fate)
        return Button(label, Tally(actor=actor, subject=subject.id, result=result), icon, pressed)

    if subject.side is Side.HERO:
        if old.tokens:  # it comes first, so that the others stay under the finger
            buttons.append(button(say("Fewer"), "minus", None, old.tokens - 1, old.wounds))
        label = f"+{old.tokens}" if old.tokens else say("Token")
        buttons.append(button(label, "token", bool(old.tokens), old.tokens + 1, old.wounds))
    if subject.wounds > 1:
        label = f"\N{MINUS SIGN}{old.wounds}" if old.wounds else say("Wound")
        buttons.append(
            button(label, "wound", bool(old.wounds), old.tokens, (old.wounds + 1) % subject.wounds)
        )
    fates = [Fate.DEAD] if subject.down else [Fate.DOWN, Fate.DEAD]
    return [*buttons, *(fate_button(game, actor, subject.id, fate) for fate in fates)]


def rolls_of(game: Game, members: Collection[ModelId]) -> list[Dice]:
    name = namer(game)
    return [dice_of(roll, name) for roll in game.rolls if roll.who in members]


def dice_of(roll: Roll, name: Namer) -> Dice:
    needs, dice = roll.needs, roll.dice
    if needs is None:
        good = [True] * len(dice)
    elif roll.purpose in LEADERSHIP_TESTS:
        good = [within_leadership(sum(sorted(dice)[:2]), needs)] * len(dice)
    elif roll.purpose is Purpose.CHARGE:
        good = [sum(dice) >= needs] * len(dice)
    else:
        good = [die >= needs for die in dice]
    return Dice(f"{name(roll.who)}: {roll_name(roll.purpose, needs)}", dice, good)
