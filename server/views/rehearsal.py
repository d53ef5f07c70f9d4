"""The rehearsal, as the page shows it."""

from typing_extensions import TypedDict

from calibration.model import Pixel
from server.camera.rehearser import Judgement
from server.words.language import tell
from vision.rehearsal.verdict import SheetScore, Verdict


class VerdictJson(TypedDict):
    verdict: Verdict
    headline: str
    change: str | None
    facts: list[str]
    sheets: list[SheetScore]
    table: list[Pixel]


class RehearsalJson(TypedDict):
    judging: bool
    result: VerdictJson | None
    """None while judging, or if the card sheet is not in view."""


def rehearsal_json(judgement: Judgement) -> RehearsalJson:
    if not judgement.done():
        return {"judging": True, "result": None}
    if (rehearsal := judgement.result()) is None:
        return {"judging": False, "result": None}
    return {
        "judging": False,
        "result": {
            "verdict": rehearsal.verdict,
            "headline": tell(rehearsal.headline),
            "change": tell(rehearsal.change) if rehearsal.change else None,
            "facts": list(map(tell, rehearsal.facts)),
            "sheets": rehearsal.sheets,
            "table": rehearsal.table,
        },
    }
