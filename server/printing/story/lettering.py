"""Text that is made to fit, however long a name is."""

from dataclasses import dataclass, replace

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from server.printing.fonts import printable
from server.printing.sheet import PLAIN, WIDTH, Sheet
from server.printing.story.ornaments import INK
from vision.kit.shapes import Rgb, Spot

MIDDLE = WIDTH / 2
_SMALLEST = 2.1
"""About six points. What does not fit at this size is cut short."""
_LEADING = 1.25
_SHRINK = 0.95


@dataclass(frozen=True)
class Pen:
    size: float
    font: str = PLAIN
    colour: Rgb = INK

    def width_of(self, text: str) -> float:
        text, font = self._lettered(text)
        return stringWidth(text, font, self.size)

    def left(self, sheet: Sheet, text: str, at: Spot, room: float) -> None:
        text, size, font = self._fitted(text, room)
        sheet.write(text, at, size, font, self.colour)

    def centred(self, sheet: Sheet, text: str, at: Spot, room: float) -> None:
        text, size, font = self._fitted(text, room)
        sheet.write_centred(text, at, size, font, self.colour)

    def paragraph(self, sheet: Sheet, text: str, top: Spot, room: float, height: float) -> None:
        """Writes text centred in a box that hangs from `top`, in smaller letters if need be."""
        text, font = self._lettered(text)
        size = self.size
        lines = simpleSplit(text, font, size, room)
        while len(lines) * size * _LEADING > height and size > _SMALLEST:
            size = max(_SMALLEST, size * _SHRINK)
            lines = simpleSplit(text, font, size, room)
        most = max(1, int(height / (size * _LEADING)))
        # What is left over joins the last line, which `centred` cuts short.
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        first = top[1] - (height - len(lines) * size * _LEADING) / 2 - size * 0.9
        pen = replace(self, size=size, font=font)
        for number, line in enumerate(lines):
            pen.centred(sheet, line, (top[0], first - number * size * _LEADING), room)

    def _lettered(self, text: str) -> tuple[str, str]:
        """The text as printed, and its font. The italics lack Greek and Cyrillic, which stand upright."""
        upright = printable(text, PLAIN)
        return upright, self.font if printable(text, self.font) == upright else PLAIN

    def _fitted(self, text: str, room: float) -> tuple[str, float, str]:
        text, font = self._lettered(text)
        width = stringWidth(text, font, self.size)
        if width <= room:
            return text, self.size, font
        size = max(min(_SMALLEST, self.size), self.size * room / width)
        while len(text) > 1 and stringWidth(text, font, size) > room + 0.01:
            text = text[:-2] + "…"
        return text, size, font
