"""The story as one PDF, which prints at full size on both A4 and Letter."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from rules.game.awards import awards
from rules.game.tales import Night
from server.printing.sheet import Sheet
from server.printing.story.lettering import MIDDLE, Pen
from server.printing.story.ornaments import FADED, candle, frame, skyline
from server.printing.story.players_page import players_page
from server.printing.story.results_page import ranked, results_page
from server.words.language import say


def story_pdf(night: Night) -> bytes:
    given = awards(night)
    sheet = Sheet(f"Geheimnisnacht: {say('The story of the night')}")
    with _adorned_page(sheet, night, 1):
        results_page(sheet, night, given)
    for number, tale in enumerate(ranked(night), 2):
        with _adorned_page(sheet, night, number):
            players_page(sheet, tale, night.game, given)
    return sheet.pdf()


@contextmanager
def _adorned_page(sheet: Sheet, night: Night, number: int) -> Iterator[None]:
    with sheet.page():
        sheet.draw(frame())
        sheet.draw(skyline(), (MIDDLE, 238))
        for side in -1, 1:
            sheet.draw(candle(), (MIDDLE + side * 81, 213.5))
        footer = " · ".join(filter(None, ("G E H E I M N I S N A C H T", _day(night.time_s), str(number))))
        Pen(2.9, colour=FADED).centred(sheet, footer, (MIDDLE, 16.3), 150)
        yield


def _day(time_s: float) -> str | None:
    # An empty game has no time, and an imported one may have any.
    with suppress(OverflowError, OSError, ValueError):
        return date.fromtimestamp(time_s).isoformat() if time_s else None
    return None
