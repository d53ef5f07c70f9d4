"""What the user typed for a source, and how to say it back without giving a password away."""

import os
import re
from pathlib import Path

URL = re.compile(r"\s*([a-z][a-z0-9+.-]+)://(.*)", re.IGNORECASE | re.DOTALL)
HOST = r"[\w.-]+|\[[0-9a-fA-F:.]+\]"
_QUOTED = re.compile(r"""["'“„](.*)["'”“]""")
_TEXT_DIRECTION_MARK = "\N{LEFT-TO-RIGHT EMBEDDING}"
"""This mark comes unseen with a path that is copied from a file's Properties in Windows."""
_HIDDEN = "***"
_SECRET_WORD = r"pass|pwd|psw|token|secret|auth|login"
_SIGNS_OF_AN_ADDRESS = re.compile(
    rf"""^\s*(https?|rtsp)([:;]|[/\\]{{2}})            # a mistyped scheme
    | ^\s*(localhost|[\w.-]+\.local)(/|$)
    | (^|[\s@/])[0-9]{{1,3}}(\.[0-9]{{1,3}}){{3}}([:/?]|\s*$)
    | [^\\\s]{{2}}:([0-9]+([/?\#]|\s*$)|[^0-9\\]|.*@)  # a port or a password, but no drive or time of day
    | @[\w-]+(/|\s*$)
    | [?&].*= | ({_SECRET_WORD})\w*(=|%3d)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
# What is known to be harmless is listed, since cameras call a password anything at all.
_HARMLESS_KEYS = (
    "action|camera|channel|codec|compression|format|fps|framerate|height|id|mode|profile|proto|quality|res"
    "|resolution|size|src|stream|subtype|transportmode|type|unicast|videocodec|width"
)
_SETTING = rf"(?:(?:{_HARMLESS_KEYS})=[\w.-]*|[0-9]+x[0-9]+)"
_HARMLESS_START = re.compile(
    rf"""(?:\[[0-9a-f:.]*\]?|[\w.-]*) (?::[0-9]{{1,5}}(?=[/?\#]|$))?
    (?:/(?![^/?]*(?:{_SECRET_WORD}))(?:[\w.~-]|%20)*(?=[/?\#]|$))*
    (?:[/?](?!.*(?:{_SECRET_WORD})){_SETTING}(?:&{_SETTING})*$)?""",
    re.IGNORECASE | re.VERBOSE,
)


def unquoted(typed: str) -> str:
    """Without the quotes of Windows' "Copy as path", or the spaces that come along with a pasted text."""
    spec = typed.replace(_TEXT_DIRECTION_MARK, "").strip()
    quoted = _QUOTED.fullmatch(spec)
    return quoted[1].strip() if quoted else spec


def is_camera(spec: str) -> bool:
    return re.fullmatch(r"\s*[0-9]+\s*", spec) is not None


def is_url(spec: str) -> bool:
    """Whether the text is meant as a stream's address, however mistyped."""
    if URL.match(spec):
        return True
    # Path.exists raises on a name that is too long.
    return _SIGNS_OF_AN_ADDRESS.search(spec) is not None and not os.path.exists(spec)  # noqa: PTH110


def source_name(spec: str) -> str:
    """A short name to show to people. An address that can hold no password is its own name."""
    if is_camera(spec):
        return f"Camera {spec.strip()}"
    if url := URL.match(spec):
        return f"{url[1]}://{_without_secrets(url[2].strip())}"
    if is_url(spec):
        return _without_secrets(spec.strip())
    return Path(spec).name or spec


def _without_secrets(address: str) -> str:
    # Not urlsplit: people paste passwords with a bare @, / or #, and it takes those for the host or path.
    login, _, place = address.rpartition("@")
    if "?" in login or "=" in login:
        return _HIDDEN  # The @ may be within a query's password, so neither side of it is safe.
    harmless = _HARMLESS_START.match(place)
    if harmless and harmless.end() < len(place):
        place = place[: harmless.end() + 1] + _HIDDEN
    if not login:
        return place
    user, colon, _ = login.partition(":")
    return f"{user}:{_HIDDEN}@{place}" if colon and re.fullmatch(r"[\w./-]*", user) else f"{_HIDDEN}@{place}"
