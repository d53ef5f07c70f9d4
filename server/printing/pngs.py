"""The kit as one PNG a piece, listed in `kit.json`."""

import json
from pathlib import Path

from calibration.cards import CARD_MM, Corner
from rules.table import MM_PER_INCH, Table
from server.printing.cutting import square_piece
from vision.kit.artwork import card_piece, marker_piece
from vision.kit.codes import KIT_VERSION, MARKERS, Marker
from vision.kit.raster import rasterise
from vision.kit.shapes import Piece

PX_PER_MM = 12


def write_pngs(folder: Path, *, squares: bool = False) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    listing = {
        "version": KIT_VERSION,
        "markers": [_write_marker(marker, folder, squares) for marker in MARKERS],
        "cards": [_write_card(corner, folder) for corner in Corner],
    }
    (folder / "kit.json").write_text(json.dumps(listing, indent=1), encoding="utf-8")


def _write_marker(marker: Marker, folder: Path, squares: bool) -> dict[str, object]:
    piece = square_piece(marker) if squares else marker_piece(marker)
    file = _write(piece, folder / f"{marker.id}.png")
    return {"id": marker.id, "side": marker.side, "file": file, "size_mm": piece.width}


def _write_card(corner: Corner, folder: Path) -> dict[str, object]:
    file = _write(card_piece(corner), folder / f"card-{corner.words}.png")
    x, y = corner.card_centre(Table.width, Table.depth)
    size = {"width_mm": CARD_MM, "height_mm": CARD_MM}
    return {"file": file, **size, "x": round(x, 4), "y": round(y, 4), "facing": 0}


def _write(piece: Piece, path: Path) -> str:
    dpi = PX_PER_MM * MM_PER_INCH
    rasterise(piece, PX_PER_MM).save(path, dpi=(dpi, dpi))
    return path.name
