"""Paper to draw on, in millimetres from the bottom left corner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from server.printing.fonts import printable, register_source_sans
from vision.kit.shapes import BLACK, CAPITAL_HEIGHT, FONT_FILE, Label, Line, Patch, Rgb, Shape, Spot

# As wide as A4 and as tall as Letter, so that neither paper makes a printer shrink it.
WIDTH, HEIGHT = 210.0, 279.4
MARGIN = 11.0
LEFT, RIGHT, BOTTOM, TOP = MARGIN, WIDTH - MARGIN, MARGIN, HEIGHT - MARGIN
PLAIN, BOLD, HEAVY, ITALIC = "Regular", "Bold", "Black", "It"
"""Faces of Source Sans Pro."""
_ARTWORK = "KitArtwork"
"""The markers' lettering is part of their stored format, but its font has no Polish letters."""
DARK_GREY: Rgb = (85, 85, 85)
GREY: Rgb = (150, 150, 150)
PALE_GREY: Rgb = (228, 228, 228)
_LEADING = 1.3


class Sheet:
    def __init__(self, title: str) -> None:
        registerFont(TTFont(_ARTWORK, FONT_FILE))
        for face in PLAIN, BOLD, HEAVY, ITALIC:
            register_source_sans(face)
        # Without a first font of our own, the file would call for Helvetica, which is not embedded.
        self._canvas = Canvas("", (WIDTH * mm, HEIGHT * mm), initialFontName=BOLD)  # type: ignore[arg-type]
        self._canvas.setTitle(title)
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("Duplex", "Simplex")  # or cutting one page would ruin the next

    @contextmanager
    def page(self) -> Iterator[None]:
        self._canvas.scale(mm, mm)
        yield
        self._canvas.showPage()

    def draw(self, shapes: Iterable[Shape], at: Spot = (0, 0), anticlockwise: float = 0) -> None:
        self._canvas.saveState()
        self._canvas.translate(*at)
        self._canvas.rotate(anticlockwise)
        for shape in shapes:
            self._draw(shape)
        self._canvas.restoreState()

    def write(self, text: str, at: Spot, size: float, font: str = PLAIN, colour: Rgb = BLACK) -> None:
        """One line, from the left end of its baseline."""
        self._use(font, size, colour)
        self._canvas.drawString(*at, printable(text, font))

    def write_centred(self, text: str, at: Spot, size: float, font: str = PLAIN, colour: Rgb = BLACK) -> None:
        """One line, about the middle of its baseline."""
        self._use(font, size, colour)
        self._canvas.drawCentredString(*at, printable(text, font))

    def write_wrapped(self, text: str, at: Spot, size: float, width: float) -> None:
        for number, line in enumerate(simpleSplit(text, PLAIN, size, width)):
            self.write(line, (at[0], at[1] - number * size * _LEADING), size)

    def pdf(self) -> bytes:
        return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]

    def _draw(self, shape: Shape) -> None:
        match shape:
            case Patch(outline, colour):
                self._canvas.setFillColorRGB(*_shares(colour))
                self._canvas.drawPath(self._path(outline), stroke=0, fill=1)
            case Line(spots, colour, width):
                self._canvas.setStrokeColorRGB(*_shares(colour))
                self._canvas.setLineWidth(width)
                self._canvas.drawPath(self._path(spots))
            case Label(text, (x, y), height, colour):
                self._use(_ARTWORK if text.isascii() else BOLD, height / CAPITAL_HEIGHT, colour)
                self._canvas.drawCentredString(x, y - height / 2, text)

    def _path(self, spots: tuple[Spot, ...]) -> PDFPathObject:
        path: PDFPathObject = self._canvas.beginPath()
        path.moveTo(*spots[0])
        for spot in spots[1:]:
            path.lineTo(*spot)
        if spots[0] == spots[-1]:
            path.close()
        return path

    def _use(self, font: str, size: float, colour: Rgb) -> None:
        self._canvas.setFont(font, size)
        self._canvas.setFillColorRGB(*_shares(colour))


def _shares(colour: Rgb) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
