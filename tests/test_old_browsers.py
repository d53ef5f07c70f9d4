"""The page must run in Chromium 87, which TVs of 2022 have, and in Safari 15.0.

`tsc` holds the language to that. It knows no dates for CSS or for the browser's own objects, so the likely
slips are listed here.
"""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[1] / "server/page"
TOO_NEW = {
    ".css": [
        r":(is|where|has)\(",
        r":not\([^)]*[ ,>]",
        r":focus-visible[^{]*,|,[^{]*:focus-visible",  # One unknown selector voids its whole list.
        r"@(container|layer|property|scope)|&",
        r"@media[^{]*[<>]",
        r"\d(cq(w|h|i|b|min|max)|r?lh)\b",
        r"(color-mix|oklch|oklab|light-dark)\(|subgrid",
        r"[{;]\s*(aspect-ratio|translate|rotate|scale):",
        r"overflow-wrap: anywhere|overflow(-[xy])?: clip",
        r"(?<!-webkit-user-select: none; )(?<!-)user-select",
        # A new unit follows the same property in an old one.
        r"(?<!vh; )(?<![\w-])[\w-]+:[^;{}]*\d[dsl]v[hw]",
    ],
    ".js": [
        r"AbortSignal\.|structuredClone|randomUUID|requestSubmit|checkVisibility|showPopover|roundRect",
        r"addEventListener\(.*signal",
        r"\(\?<[=!]|\bstatic \{",
    ],
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_the_page_uses_nothing_too_new(suffix):
    files = sorted(PAGE.rglob(f"*{suffix}"))
    slips = [
        f"{path.name}:{number}: {found[0]}"
        for path in files
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for pattern in TOO_NEW[suffix]
        if (found := re.search(pattern, line))
    ]
    assert files
    assert not slips, "\n".join(slips)
