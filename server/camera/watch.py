"""How long the table has been as the camera sees it."""

from collections.abc import Collection, Mapping

from rules.game.fighter import MarkerId
from rules.game.layout import Piece
from rules.play.pushed import PieceSeen
from rules.play.waiting import Watch
from vision.tracking.observation import Observation, Shows


def watch_of(seen: Observation, in_view: Collection[MarkerId], pieces: Mapping[str, Piece]) -> Watch:
    """The observation's times as durations."""

    def lasted(since_s: float) -> float:
        return max(0, seen.time_s - since_s)

    def showing(shows: Shows) -> dict[MarkerId, float]:
        return {marker: lasted(each.since_s) for marker, each in seen.absences.items() if each.shows is shows}

    def seen_of(piece: Piece) -> PieceSeen | None:
        news = seen.terrain[piece.polygon]
        return PieceSeen(news.lies, lasted(news.since_s)) if news else None

    return Watch(
        in_view=frozenset(in_view),
        bare_s=showing(Shows.MAT),
        covered_s=showing(Shows.COVER),
        buried_s=showing(Shows.COLLAR),
        rested_s={marker: lasted(seen.put_down_s.get(marker, seen.time_s)) for marker in in_view},
        still_s=0 if seen.still_since_s is None else lasted(seen.still_since_s),
        pieces={key: seen_of(piece) for key, piece in pieces.items() if piece.polygon in seen.terrain},
    )
