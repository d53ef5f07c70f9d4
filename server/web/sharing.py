"""A second door, on the local network, for phones and the TV."""

import socket
import sys
import threading
from collections.abc import Iterable
from ipaddress import ip_address
from typing import cast
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import psutil
from flask import current_app
from typing_extensions import TypedDict

from server.errors import Problem
from server.files.reading import MOST_PHOTO_MEGABYTES
from server.web.guard import GUESTS_DOOR
from server.web.listener import Listener

PRIVATE_HOSTS = "127.0.0.1", "::1", "localhost"
_VIRTUAL = "docker", "veth", "vmnet", "vbox", "virbr", "br-", "bridge", "wsl", "virtual"
_TUNNELS = "tun", "tap", "vpn", "wg", "wireguard", "nordlynx", "tailscale", "zerotier"
_FAR_AWAY = "203.0.113.1", 9
"""An address that is kept for examples, so that only the default route leads to it."""


class DoorJson(TypedDict):
    """The addresses at which a door could be opened, and where it is open."""

    addresses: dict[str, str]
    address: str | None
    url: str | None
    reached: bool
    """Whether another device has got through to the door."""
    on_windows: bool


def addresses() -> dict[str, str]:
    """This machine's live addresses, with their adapters' names, the likeliest first."""
    unplugged = {adapter for adapter, stats in psutil.net_if_stats().items() if not stats.isup}
    found = {
        entry.address: adapter
        for adapter, entries in psutil.net_if_addrs().items()
        for entry in entries
        if adapter not in unplugged and entry.family == socket.AF_INET and _is_on_a_network(entry.address)
    }
    default = _default_routes_address() if len(found) > 1 else None

    def unlikely(address: str) -> tuple[bool, ...]:
        adapter = found[address].lower()
        return (
            any(word in adapter for word in _TUNNELS),  # a VPN takes the default route, and no phone is on it
            address != default,
            any(word in adapter for word in _VIRTUAL),
            address.endswith(".1"),  # the laptop is the router there, as it is for its virtual machines
            not address.startswith("192.168."),
        )

    return {address: found[address] for address in sorted(found, key=unlikely)}


def not_our_address(address: str) -> Problem:
    return Problem("{host} is not an address of this machine; choose one from the list.", host=address)


def _default_routes_address() -> str | None:
    """Connecting a UDP socket sends nothing: the system only looks up the route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:  # a network with no way out has no default route
        return None


def _is_on_a_network(address: str) -> bool:
    """Not loopback, nor 169.254.x.x, which an adapter gives itself when no router has answered."""
    return not (ip_address(address).is_loopback or ip_address(address).is_link_local)


def _is_spare_loopback(address: str) -> bool:
    """127.0.0.2 and up. None is offered, but they let a browser on this machine be a real guest."""
    return address in (f"127.0.0.{number}" for number in range(2, 255))


class Arrivals:
    """Which doors another device has got through to. A firewall shows in no other way."""

    def __init__(self) -> None:
        self._reached: set[str] = set()

    def note(self, door_url: str | None, asked_url: str, sender: str | None) -> None:
        """Notes a request, if it came to this door. The laptop's own requests pass any firewall."""
        if not door_url:
            return
        door, asked = urlsplit(door_url), urlsplit(asked_url)
        if (door.scheme, door.hostname) == (asked.scheme, asked.hostname) and sender != door.hostname:
            self._reached.add(door.netloc)

    def door_json(self, address: str | None, url: str | None) -> DoorJson:
        return {
            "addresses": addresses(),
            "address": address,
            "url": url,
            "reached": urlsplit(url or "").netloc in self._reached,
            "on_windows": sys.platform == "win32",
        }


class Sharing:
    def __init__(self, app: WSGIApplication, host: str, port: int) -> None:
        self._app, self._host, self._port = app, host, port
        self._lock = threading.Lock()
        self._listener: Listener | None = None
        self.address: str | None = None
        self.arrivals = Arrivals()
        """At this door, and at the camera's."""

    @property
    def url(self) -> str | None:
        return f"http://{self.address}:{self._port}/" if self.address else None

    @property
    def is_on(self) -> bool:
        """With `--host`, the game master's own door may be on the network too."""
        return self.address is not None or self._host not in PRIVATE_HOSTS

    def refuse_if_always_on(self) -> None:
        if self._host not in PRIVATE_HOSTS:
            raise Problem(
                "Sharing cannot be turned off, since the program was started with --host {host};"
                " start it without that, or change the table's code.",
                host=self._host,
            )

    def share(self, address: str | None) -> None:
        """Opens the guests' door at this address. None shuts it."""
        with self._lock:
            if address is not None and address not in addresses() and not _is_spare_loopback(address):
                raise not_our_address(address)
            if self._listener:
                self._listener.close()
            self._listener = self.address = None
            if address and self._host not in (address, "0.0.0.0"):
                self._listener = Listener(address, self._port)
                self._listener.serve(self._as_guest, MOST_PHOTO_MEGABYTES)
            self.address = address

    def _as_guest(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._app(environ | {GUESTS_DOOR: True}, start_response)


def guests_door() -> Sharing:
    return cast(Sharing, current_app.extensions["sharing"])
