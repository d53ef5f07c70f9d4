"""A calibration on disk."""

from pathlib import Path

from calibration.model import Calibration
from server.files.json_file import read_json
from server.files.saving import save


def read_calibration(path: Path) -> Calibration:
    return read_json(path, Calibration)


def write_calibration(calibration: Calibration, path: Path) -> None:
    save(path, calibration.model_dump_json(indent=1).encode())
