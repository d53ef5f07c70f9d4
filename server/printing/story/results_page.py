"""The first page: the winner, the awards and everybody's score."""

from collections.abc import Sequence

from rules.game.awards import Award, winners
from rules.game.known import has_scores
from rules.game.state import Game
from rules.game.tales import Night, Tale
from server.printing.sheet import BOLD, HEAVY, ITALIC, Sheet
from server.printing.story.chart import Chart
from server.printing.story.lettering import MIDDLE, Pen
from server.printing.story.ornaments import BLOOD, FADED, STONE, crown, divider
from server.words.language import listing, say, say_count
from server.words.names import ending_name, players_name
from server.words.tales import award_name, award_reason, fate_in_brief, holders_names, why_the_winner_won
from vision.kit.shapes import Line

_LEFT, _RIGHT, _FOOT = 22.0, 188.0, 23.0
_WIDTH = _RIGHT - _LEFT
_SMALLEST_CHART = 40


def results_page(sheet: Sheet, night: Night, awards: Sequence[Award]) -> None:
    game = night.game
    Pen(12, HEAVY).centred(sheet, say("The story of the night").upper(), (MIDDLE, 222), 146)
    Pen(4.6, ITALIC).centred(sheet, _how_it_stands(game), (MIDDLE, 214), 146)
    y = 208.0
    if winners(game):
        y = _winners(sheet, game, y)
    if awards:
        y = _awards(sheet, game, awards, y)
    if night.tales:
        y = _scores(sheet, night, y)
    if (room := y - _FOOT - 4) >= _SMALLEST_CHART:
        chart = Chart.whole(game.layout, (MIDDLE, _FOOT + room / 2), _WIDTH, room)
        sheet.draw(chart.ground())
        sheet.draw(shape for tale in night.tales for leg in tale.legs for shape in chart.path(leg, 0.35))


def ranked(night: Night) -> list[Tale]:
    """The players' tales, the winners first, and then by kills."""
    game, leaders = night.game, night.game.leaders
    return sorted(night.tales, key=lambda tale: (tale.player not in leaders, -game.score(tale.player)))


def _how_it_stands(game: Game) -> str:
    if not game.round:
        return say("Night has not yet fallen.")
    state = ending_name(game) if game.ending else say("The night is not over yet")
    return f"{say('Round {round}', round=game.round)} · {state}"


def _winners(sheet: Sheet, game: Game, top: float) -> float:
    won = winners(game)
    sheet.draw(crown((MIDDLE, top - 7), 1.1))
    caption = say_count("The winner", "The winners", len(won))
    kills = say_count("{count} kill", "{count} kills", game.score(won[0]))
    Pen(4, colour=FADED).centred(sheet, f"{caption} · {kills}", (MIDDLE, top - 12.5), _WIDTH)
    names = listing(players_name(winner, game) for winner in won)
    Pen(10, HEAVY, BLOOD).paragraph(sheet, names, (MIDDLE, top - 14), _WIDTH, 14)
    if why := why_the_winner_won(game):
        Pen(3.6, ITALIC).centred(sheet, why, (MIDDLE, top - 31), _WIDTH)
        return top - 36
    return top - 31


def _awards(sheet: Sheet, game: Game, awards: Sequence[Award], y: float) -> float:
    sheet.draw(divider((MIDDLE, y), 120))
    y -= 3
    for award in awards:
        Pen(3.9, BOLD, BLOOD).left(sheet, award_name(award), (_LEFT, y - 4.4), 42)
        Pen(3.9, BOLD).paragraph(sheet, holders_names(award, game), (MIDDLE + 2, y), 80, 6.4)
        Pen(3.5, ITALIC, FADED).left(sheet, award_reason(award), (_RIGHT - 38, y - 4.4), 38)
        y -= 6.6
    return y - 3


def _scores(sheet: Sheet, night: Night, y: float) -> float:
    game = night.game
    sheet.draw(divider((MIDDLE, y), 120))
    y -= 3
    pitch = min(7.5, (y - _FOOT) / len(night.tales))
    size = min(4, pitch * 0.7)
    for page, tale in enumerate(ranked(night), 2):
        line = y - pitch * 0.7
        Pen(size, BOLD).left(sheet, players_name(tale.player, game), (_LEFT, line), 72)
        if has_scores(game):
            kills = say_count("{count} kill", "{count} kills", game.score(tale.player))
            Pen(size, BOLD, BLOOD).left(sheet, kills, (_LEFT + 76, line), 20)
        Pen(size * 0.9, ITALIC).left(sheet, fate_in_brief(tale), (_LEFT + 99, line), 52)
        Pen(size * 0.75, colour=FADED).left(sheet, say("page {number}", number=page), (_RIGHT - 12, line), 12)
        y -= pitch
        sheet.draw([Line(((_LEFT, y), (_RIGHT, y)), STONE)])
    return y
