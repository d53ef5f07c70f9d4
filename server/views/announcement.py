"""What the camera has just concluded, so that nothing happens in silence."""

from itertools import takewhile

from typing_extensions import TypedDict

from server.live.host import Snapshot
from server.words.findings import finding_line

_AT_ONCE_S = 5
"""Conclusions that come this close together are announced as one."""


class AnnouncementJson(TypedDict):
    decision: int
    lines: list[str]


def announcement_json(snapshot: Snapshot) -> AnnouncementJson | None:
    """None unless the latest decision is the camera's."""
    if not snapshot.latest or snapshot.can_redo:
        return None
    time_s = snapshot.latest[-1].entry.time_s
    recent = takewhile(
        lambda s: s.conclusion and time_s - s.entry.time_s <= _AT_ONCE_S, reversed(snapshot.latest)
    )
    lines = list(dict.fromkeys(finding_line(step) for step in reversed(list(recent))))
    return {"decision": snapshot.decision, "lines": lines} if lines else None
