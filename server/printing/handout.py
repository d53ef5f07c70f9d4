"""The players' paper: a page of rules, and then a card for each hero."""

from rules.game.state import Game
from server.printing.column import Column, Paragraph
from server.printing.hero_card import CARD_HEIGHT, CARD_WIDTH, hero_card
from server.printing.sheet import BOLD, BOTTOM, DARK_GREY, LEFT, RIGHT, TOP, Sheet
from server.words.aid import Section, aid_sections
from server.words.language import say
from vision.kit.shapes import Line

_CARDS_ACROSS, _CARDS_ON_A_PAGE = 2, 4
_GUTTER = 8.0
_TEXT_TOP = TOP - 23


def handout_pdf(game: Game) -> bytes:
    sheet = Sheet(f"Geheimnisnacht: {say('How to play tonight')}")
    with sheet.page():
        _aid_page(sheet, aid_sections(game))
    for first in range(0, len(game.players), _CARDS_ON_A_PAGE):
        with sheet.page():
            for place, hero in enumerate(game.players[first : first + _CARDS_ON_A_PAGE]):
                row, column = divmod(place, _CARDS_ACROSS)
                hero_card(sheet, game, hero, (LEFT + column * CARD_WIDTH, TOP - row * CARD_HEIGHT))
    return sheet.pdf()


def _aid_page(sheet: Sheet, sections: list[Section]) -> None:
    sheet.write("Geheimnisnacht", (LEFT, TOP - 9), 11, BOLD)
    sheet.write(say("How to play tonight"), (LEFT, TOP - 16), 4.6, colour=DARK_GREY)
    sheet.draw([Line(((LEFT, TOP - 20), (RIGHT, TOP - 20)), width=0.6)])
    width, height = (RIGHT - LEFT - _GUTTER) / 2, _TEXT_TOP - BOTTOM - 1
    left, right = (Column((x, _TEXT_TOP), width, height) for x in (LEFT, RIGHT - width))

    def scale_if_split(at: int) -> float:
        return min(
            left.fitting_scale(_paragraphs(sections[:at])), right.fitting_scale(_paragraphs(sections[at:]))
        )

    # The second column begins with a heading: whichever allows the largest type.
    middle = len(sections) // 2
    split = max((middle, middle - 1, middle + 1), key=scale_if_split)
    scale = scale_if_split(split)
    left.write(sheet, _paragraphs(sections[:split]), scale)
    right.write(sheet, _paragraphs(sections[split:]), scale)


def _paragraphs(sections: list[Section]) -> list[Paragraph]:
    paragraphs = []
    for section in sections:
        paragraphs.append(Paragraph(section.title, 5.2, BOLD, space_above=4.5))
        paragraphs += [Paragraph(text, 4, space_above=1.4) for text in section.paragraphs]
    return paragraphs
