"""A stream's address, taken apart as people type it. `urlsplit` trips over a bare @, / or # in a password."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, unquote

from vision.frames import SourceError
from vision.sources.specs import HOST, URL, source_name

_USUAL_PORTS = {"http": 80, "https": 443, "rtsp": 554}
_SCHEME_BY_PORT = {443: "https", 8443: "https", 554: "rtsp", 8554: "rtsp"}
_PLACE = re.compile(rf"(?P<host>{HOST})(?::(?P<port>[0-9]{{1,5}}))?(?P<path>[/?#].*)?", re.DOTALL)
_HAS_NO_LOGIN = re.compile(rf"(?:{HOST})(?:[/?]|:[0-9]+[/?][^@]*=)")
"""Any @ then belongs to the path or the query."""
_LAST_PORT = 65535


@dataclass(frozen=True)
class Address:
    name: str
    """The only part that is fit to be shown."""
    scheme: str
    host: str = field(repr=False)
    port: int = field(repr=False)
    path: str = field(repr=False)
    """With the query."""
    login: tuple[str, str] | None = field(repr=False)

    @classmethod
    def parse(cls, spec: str) -> Self:
        name, url = source_name(spec), URL.match(spec)
        scheme, rest = (url[1].lower(), url[2].strip()) if url else (None, spec.strip())
        if scheme and scheme not in _USUAL_PORTS:
            raise SourceError(
                "{name} is an unknown kind of stream; use an address that begins with http://, https://"
                " or rtsp://.",
                name=name,
            )
        login, _, after = ("", "", rest) if _HAS_NO_LOGIN.match(rest) else rest.rpartition("@")
        place = _PLACE.fullmatch(after)
        # Without a scheme, only the port tells what kind of stream it is.
        if not scheme and not (place and place["port"] and not re.match(r"\w+(:?/|:\\)", login)):
            raise SourceError(
                "{name} cannot be read as a file or an address; begin an address with http://, https://"
                " or rtsp://.",
                name=name,
            )
        if place is None or not 0 < int(place["port"] or 1) <= _LAST_PORT:
            raise mistyped(name)
        scheme = scheme or _SCHEME_BY_PORT.get(int(place["port"]), "http")
        user, _, password = login.partition(":")
        return cls(
            name,
            scheme,
            place["host"],
            int(place["port"] or _USUAL_PORTS[scheme]),
            _path(place["path"] or ""),
            (unquote(user), unquote(password)) if login else None,
        )

    def url(self, *, with_login: bool = False) -> str:
        login = ""
        if with_login and self.login:
            login = ":".join(quote(part, safe="") for part in self.login) + "@"
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{login}{self.host}{port}{self.path}"


def mistyped(name: str) -> SourceError:
    return SourceError(
        "{name} is a mistyped address; write it like http://192.168.1.20:8080/video, or with a password"
        " like http://user:password@192.168.1.20:8080/video.",
        name=name,
    )


def _path(typed: str) -> str:
    """A # within a value is part of a password; any other marks a place on a page."""
    before = typed.partition("#")[0]
    return typed.replace("#", "%23") if "=" in before else before
