"""The faces that we print in, and text in the letters that they have."""

import unicodedata
from importlib.resources import files

from anyascii import anyascii
from reportlab.pdfbase.pdfmetrics import getFont, registerFont
from reportlab.pdfbase.ttfonts import TTFont

_UNPRINTED = "Mn", "Me", "Cf"
"""Unicode's categories of loose accents, which would land beside their letters, and invisible signs."""


def register_source_sans(face: str) -> None:
    """Makes one face of Source Sans Pro, such as "Bold", usable under that name."""
    registerFont(TTFont(face, str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{face}.ttf")))


def printable(text: str, font: str) -> str:
    """The text with each accent joined to its letter, and what the font lacks spelt in Latin letters."""
    glyphs = getFont(font).face.charToGlyph  # type: ignore[attr-defined]
    return "".join(
        letter if ord(letter) in glyphs else anyascii(letter)
        for letter in unicodedata.normalize("NFC", text)
        if unicodedata.category(letter) not in _UNPRINTED
    )
