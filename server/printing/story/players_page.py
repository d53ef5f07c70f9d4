"""A player's own page: their name, their fate, their path, and a gravestone for each kill."""

import math
from collections.abc import Sequence

from rules.combat.profile import Profile
from rules.game.awards import Award, winners
from rules.game.known import has_scores
from rules.game.state import Game
from rules.game.tales import Mark, Tale, What
from server.printing.sheet import BOLD, HEAVY, ITALIC, Sheet
from server.printing.story.journey import draw_journey, kill_flag
from server.printing.story.lettering import MIDDLE, Pen
from server.printing.story.ornaments import BLOOD, FADED, STONE, divider, lancet, outlined
from server.words.language import say, say_count
from server.words.names import players_name
from server.words.shipped import army_name
from server.words.tales import award_name, fate_in_full, name_then
from vision.kit.shapes import Spot

_WIDTH = 170.0
_CHART_TOP, _FOOT = 189.0, 23.0
_STONES_A_ROW, _MOST_ROWS = 10, 3


def players_page(sheet: Sheet, tale: Tale, game: Game, awards: Sequence[Award]) -> None:
    player = tale.player
    assert player.player
    profile = player.player.profile
    Pen(14, HEAVY).centred(sheet, players_name(player, game).upper(), (MIDDLE, 222), 146)
    # The default name is a placeholder, and is in English.
    trooper = profile.name if profile.name != Profile().name else ""
    origin = " · ".join(filter(None, (trooper, army_name(profile.army))))
    Pen(3.8, colour=FADED).centred(sheet, origin, (MIDDLE, 215.5), 146)
    Pen(4.6, BOLD, BLOOD).centred(sheet, " · ".join(_honours(tale, game, awards)), (MIDDLE, 208), _WIDTH)
    Pen(4.8, ITALIC).paragraph(sheet, fate_in_full(tale, game), (MIDDLE, 205), _WIDTH, 14)
    top_of_graves = _graves(sheet, tale, game)
    draw_journey(sheet, tale, game.layout, _CHART_TOP, _CHART_TOP - top_of_graves - 3)


def _honours(tale: Tale, game: Game, awards: Sequence[Award]) -> list[str]:
    won = [say_count("The winner", "The winners", 1)] if tale.player in winners(game) else []
    kills = [say_count("{count} kill", "{count} kills", game.score(tale.player))] if has_scores(game) else []
    return [*won, *kills, *(award_name(award) for award in awards if tale.player.id in award.holders)]


def _graves(sheet: Sheet, tale: Tale, game: Game) -> float:
    """Draws a gravestone for each kill, at the foot of the page. Returns how high they reach."""
    kills = tale.all(What.KILLED)
    y = _FOOT
    shown = kills[: _STONES_A_ROW * _MOST_ROWS]
    if remark := _remark(len(kills), len(shown), game.score(tale.player)):
        Pen(3.2, ITALIC, FADED).centred(sheet, remark, (MIDDLE, y), _WIDTH)
        y += 5
    rows = math.ceil(len(shown) / _STONES_A_ROW)
    height = 25 if rows == 1 else 15.5
    for row in reversed(range(rows)):
        stones = list(enumerate(shown, 1))[row * _STONES_A_ROW : (row + 1) * _STONES_A_ROW]
        pitch = min(24, _WIDTH / min(len(shown), _STONES_A_ROW))
        for place, (number, kill) in enumerate(stones):
            x = MIDDLE + (place - (len(stones) - 1) / 2) * pitch
            _gravestone(sheet, number, kill, game, (x, y), (pitch - 1.5, height))
        y += height + 1.2
    if shown:
        sheet.draw(divider((MIDDLE, y + 2), 120))
    return y + 4


def _remark(kills: int, shown: int, score: int) -> str:
    remarks = [say("Kills with no room for a stone: {count}.", count=kills - shown)] if kills > shown else []
    if score != kills:
        remarks.append(
            say("The game master has corrected the score by {change}.", change=format(score - kills, "+"))
        )
    return " ".join(remarks)


def _gravestone(
    sheet: Sheet, number: int, kill: Mark, game: Game, foot: Spot, size: tuple[float, float]
) -> None:
    assert kill.other
    x, y = foot
    width, height = size
    sheet.draw(outlined(lancet(width, height), STONE), foot)
    kill_flag(sheet, (x, y + height * 0.78), number)
    name = name_then(kill.other, game)
    Pen(height / 5, BOLD).paragraph(sheet, name, (x, y + height * 0.61), width - 1.5, height * 0.38)
    when = say("Round {round}", round=kill.round)
    Pen(2.2 + height / 40, ITALIC).centred(sheet, when, (x, y + height * 0.08), width - 1.5)
