"""Paragraphs that are set as large as their space allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.pdfbase.pdfmetrics import stringWidth

from server.printing.fonts import printable
from server.printing.sheet import PLAIN, Sheet
from vision.kit.shapes import BLACK, Rgb, Spot

_LEADING = 1.25
_SHRINK = 0.97


@dataclass(frozen=True)
class Paragraph:
    text: str
    size: float
    font: str = PLAIN
    colour: Rgb = BLACK
    space_above: float = 0


@dataclass(frozen=True)
class Column:
    top_left: Spot
    width: float
    height: float

    def fitting_scale(self, paragraphs: Sequence[Paragraph]) -> float:
        """What to multiply the paragraphs' sizes by, at most 1."""
        scale = 1.0
        while max((drop for _, _, drop in self._lines(paragraphs, scale)), default=0) > self.height:
            scale *= _SHRINK
        return scale

    def write(self, sheet: Sheet, paragraphs: Sequence[Paragraph], scale: float | None = None) -> None:
        scale = scale or self.fitting_scale(paragraphs)
        left, top = self.top_left
        for line, paragraph, drop in self._lines(paragraphs, scale):
            sheet.write(line, (left, top - drop), paragraph.size * scale, paragraph.font, paragraph.colour)

    def _lines(self, paragraphs: Sequence[Paragraph], scale: float) -> Iterator[tuple[str, Paragraph, float]]:
        """The wrapped lines, each with its paragraph and how far its baseline lies below the top."""
        drop = 0.0
        for paragraph in paragraphs:
            if drop:
                drop += paragraph.space_above * scale
            for line in _wrapped(paragraph.text, paragraph.font, paragraph.size * scale, self.width):
                drop += paragraph.size * scale * _LEADING
                yield line, paragraph, drop


def _wrapped(text: str, font: str, size: float, width: float) -> Iterator[str]:
    """Breaks text into lines. Unlike reportlab's own, it also breaks a word that is wider than the column."""
    line, line_width = "", 0.0
    for letter in printable(text, font):
        line += letter
        line_width += stringWidth(letter, font, size)
        if line_width > width and not letter.isspace():
            full, _, rest = line.rpartition(" ")
            yield full or line[:-1]
            line = rest if full else letter
            line_width = stringWidth(line, font, size)
    if line.strip():
        yield line
