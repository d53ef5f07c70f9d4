"""Artwork as pixels."""

from PIL import Image, ImageDraw, ImageFont

from vision.kit.shapes import CAPITAL_HEIGHT, FONT_FILE, Label, Line, Patch, Piece, Shape, Spot

OVERSAMPLING = 3


def rasterise(piece: Piece, px_per_mm: float) -> Image.Image:
    """An RGBA picture of the piece, transparent where the paper is cut away."""
    size = round(piece.width * px_per_mm), round(piece.height * px_per_mm)
    picture = Image.new("RGBA", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    for shape in piece.shapes:
        _draw(picture, shape, picture.width / piece.width)
    return picture.reduce(OVERSAMPLING)


def _draw(picture: Image.Image, shape: Shape, scale: float) -> None:
    def pixel(spot: Spot) -> Spot:
        return picture.width / 2 + spot[0] * scale, picture.height / 2 - spot[1] * scale

    pen = ImageDraw.Draw(picture)
    match shape:
        case Patch(outline, colour):
            pen.polygon([pixel(spot) for spot in outline], fill=colour)
        case Line(spots, colour, width):
            pen.line([pixel(spot) for spot in spots], fill=colour, width=max(1, round(width * scale)))
        case Label(text, (x, y), height, colour):
            font = ImageFont.truetype(FONT_FILE, height / CAPITAL_HEIGHT * scale)
            pen.text(pixel((x, y - height / 2)), text, fill=colour, font=font, anchor="ms")
