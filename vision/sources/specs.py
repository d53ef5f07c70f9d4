"""What the user typed for a source, and how to say it back without giving a password away."""

import re
from pathlib import Path

_URL = re.compile(r"\s*([a-z][a-z0-9+.-]+)://(.*)", re.IGNORECASE | re.DOTALL)
_HIDDEN = "***"


def is_camera(spec: str) -> bool:
    return re.fullmatch(r"\s*[0-9]+\s*", spec) is not None


def is_url(spec: str) -> bool:
    return _URL.match(spec) is not None


def source_name(spec: str) -> str:
    """A short name to show to people."""
    if is_camera(spec):
        return f"Camera {spec.strip()}"
    if url := _URL.match(spec):
        return f"{url[1]}://{_without_secrets(url[2].strip())}"
    return Path(safe_path(spec)).name or safe_path(spec)


def safe_path(spec: str) -> str:
    """The path as typed, unless it is really a stream's address with a mistyped or missing scheme."""
    has_secrets = re.search(r"^[^/\\]{2,}:.*@|\?.*=", spec, re.DOTALL)
    return _without_secrets(spec) if has_secrets else spec


def _without_secrets(address: str) -> str:
    # Not urlsplit: people paste passwords with a bare @, / or #, and it takes those for the host or path.
    login, _, place = address.rpartition("@")
    if "?" in login or "=" in login:
        return _HIDDEN  # The @ may be within a query's password, so neither side of it is safe.
    user, colon, _ = login.partition(":")
    # Some cameras take /user=me&password=secret as a path, with no question mark.
    place = re.sub(r"([?#]|/(?=[^/?#]*=)).*", rf"\1{_HIDDEN}", place, count=1, flags=re.DOTALL)
    if not login:
        return place
    return f"{user}:{_HIDDEN}@{place}" if colon else f"{_HIDDEN}@{place}"
