"""A hero's card: who it is, what it needs to roll, and boxes to tick."""

from rules.combat.profile import Profile
from rules.game.fighter import Fighter
from rules.game.known import knows_profile
from rules.game.state import Game
from server.printing.column import Column, Paragraph
from server.printing.sheet import BOLD, BOTTOM, DARK_GREY, GREY, LEFT, PALE_GREY, RIGHT, TOP, Sheet
from server.words.duel import duel_sections
from server.words.language import say
from server.words.names import characteristics, kit
from server.words.shipped import army_name
from vision.kit.shapes import Label, Line, Patch, Spot, box

CARD_WIDTH, CARD_HEIGHT = (RIGHT - LEFT) / 2, (TOP - BOTTOM) / 2
_PADDING = 4.5
_INNER_WIDTH = CARD_WIDTH - 2 * _PADDING
_MARKER_WIDTH = 15.0
_BOX, _BOX_PITCH = 6.0, 7.15
_TOKEN_BOXES, _KILL_BOXES = 6, 12
"""With six tokens no roll can save a hero. Twelve boxes fill the card's width."""


def hero_card(sheet: Sheet, game: Game, hero: Fighter, top_left: Spot) -> None:
    assert hero.player
    profile = hero.player.profile
    centre = top_left[0] + CARD_WIDTH / 2, top_left[1] - CARD_HEIGHT / 2
    sheet.draw([Line(box(CARD_WIDTH, CARD_HEIGHT, centre), GREY, 0.2)])
    left, top = top_left[0] + _PADDING, top_left[1] - _PADDING
    is_known = knows_profile(game, hero.player)
    unit = ": ".join(filter(None, [army_name(profile.army), profile.name]))
    _heading(sheet, hero.player.name, hero.marker, unit if is_known else "", (left, top))
    _characteristics(sheet, profile, (left, top - 16), blank=not is_known)
    body = [Paragraph(kit(profile), 3.5), *_note(game, hero), *_rolls(game, profile)]
    Column((left, top - 27), _INNER_WIDTH, 67).write(sheet, body if is_known else _note(game, hero))
    _boxes(sheet, say("Infection tokens: roll more than you have, or turn"), _TOKEN_BOXES, (left, top - 99))
    _boxes(sheet, say("Kills"), _KILL_BOXES, (left, top - 112))


def _heading(sheet: Sheet, name: str, marker: str, unit: str, top_left: Spot) -> None:
    left, top = top_left
    width = _INNER_WIDTH - _MARKER_WIDTH - 2
    # A hero with no name yet leaves room for a pen.
    Column((left, top + 1), width, 8.5).write(sheet, [Paragraph(name, 6.5, BOLD)])
    Column((left, top - 8.5), _INNER_WIDTH, 6).write(sheet, [Paragraph(unit, 3.6, colour=DARK_GREY)])
    middle = left + _INNER_WIDTH - _MARKER_WIDTH / 2, top - 4
    sheet.draw([Line(box(_MARKER_WIDTH, 8, middle), width=0.4), Label(marker, middle, 3)])


def _characteristics(sheet: Sheet, profile: Profile, top_left: Spot, *, blank: bool) -> None:
    """Draws the characteristics. `blank` leaves their values to a pen."""
    left, top = top_left
    entries = characteristics(profile).split()
    pitch = _INNER_WIDTH / len(entries)
    sheet.draw([Patch(box(_INNER_WIDTH, 10, (left + _INNER_WIDTH / 2, top - 5)), PALE_GREY)])
    for number, entry in enumerate(entries):
        name, middle = entry.rstrip("0123456789.,"), left + (number + 0.5) * pitch
        sheet.write_centred(name, (middle, top - 3.6), 3, colour=DARK_GREY)
        if not blank:
            sheet.write_centred(entry.removeprefix(name), (middle, top - 8.4), 4.6, BOLD)


def _note(game: Game, hero: Fighter) -> list[Paragraph]:
    note = game.notes.get(hero.id)
    return [Paragraph(f"{say('Note')}: {note}", 3.5, colour=DARK_GREY, space_above=0.8)] if note else []


def _rolls(game: Game, profile: Profile) -> list[Paragraph]:
    paragraphs = []
    for section in duel_sections(game, profile):
        paragraphs.append(Paragraph(section.title, 3.7, BOLD, space_above=1.8))
        paragraphs += [Paragraph(text, 3.5, space_above=0.3) for text in section.paragraphs]
    return paragraphs


def _boxes(sheet: Sheet, title: str, count: int, at: Spot) -> None:
    left, baseline = at
    sheet.write(title, at, 3.2, BOLD)
    for number in range(count):
        middle = left + _BOX / 2 + number * _BOX_PITCH, baseline - 1.6 - _BOX / 2
        sheet.draw([Line(box(_BOX, _BOX, middle), width=0.25), Label(str(number + 1), middle, 2, GREY)])
