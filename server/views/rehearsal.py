"""The rehearsal, as the page shows it."""

from typing_extensions import TypedDict

from calibration.model import Pixel
from server.words.language import tell
from vision.rehearsal.verdict import Rehearsal, SheetScore, Verdict


class VerdictJson(TypedDict):
    verdict: Verdict
    headline: str
    change: str | None
    facts: list[str]
    sheets: list[SheetScore]
    table: list[Pixel]


class RehearsalJson(TypedDict):
    result: VerdictJson | None
    """None while the card sheet is not in view."""


def rehearsal_json(rehearsal: Rehearsal | None) -> RehearsalJson:
    if rehearsal is None:
        return {"result": None}
    return {
        "result": {
            "verdict": rehearsal.verdict,
            "headline": tell(rehearsal.headline),
            "change": tell(rehearsal.change) if rehearsal.change else None,
            "facts": list(map(tell, rehearsal.facts)),
            "sheets": rehearsal.sheets,
            "table": rehearsal.table,
        }
    }
