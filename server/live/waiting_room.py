"""The phones that have asked the game master for a seat, in the order of their asking."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from secrets import token_hex
from time import monotonic

from rules.commands.setup import Enlist
from rules.play.play import Refusal
from rules.table import ModelId
from server.live.host import Snapshot

_MOST_FROM_ONE_ADDRESS = 3
"""A family behind one hotspot can ask together, and one guest cannot fill the room."""
_MOST_WAITING = 30
_TURNED_AWAY_S = 120


@dataclass(frozen=True)
class Phone:
    id: str
    """The hash of the secret in its cookie."""
    address: str
    """The address outlasts the cookie, but several phones may share it."""

    def may_be_at(self, address: str | None) -> bool:
        """Whether a phone at that address may be this one with another cookie.

        The laptop's own browsers are taken at their word, since they could as well be the game master.
        """
        return address == self.address and not address.startswith("127.")


@dataclass(frozen=True)
class Hero:
    """One hero of one game, and no other who has had that id."""

    game: str
    id: ModelId
    arrival_s: float

    @classmethod
    def of(cls, now: Snapshot, hero: ModelId) -> "Hero":
        if hero not in now.arrivals:
            raise Refusal("no_hero", "That hero is no longer in the game; choose another.")
        return cls(now.name, hero, now.arrivals[hero])

    def is_in(self, now: Snapshot) -> bool:
        return self.game == now.name and now.arrivals.get(self.id) == self.arrival_s


@dataclass(frozen=True)
class SeatRequest:
    game: str
    phone: Phone
    wish: Hero | Enlist
    id: str = field(default_factory=lambda: token_hex(8))
    """An answer names this id, so that none is given to a request that the game master has not seen."""


def still_open(requests: Iterable[SeatRequest], now: Snapshot) -> tuple[SeatRequest, ...]:
    """The requests that could be granted in this game as it stands."""
    return tuple(
        each
        for each in requests
        if (each.wish.is_in(now) if isinstance(each.wish, Hero) else not now.game.ending)
        and each.game == now.name
    )


class WaitingRoom:
    """The phones that are asking for a seat. They change only under the lock of `Seats`."""

    def __init__(self) -> None:
        self.requests: tuple[SeatRequest, ...] = ()
        """A snapshot, to be read without the lock."""
        self._turned_away_at_s: dict[str, float] = {}

    def enter(self, now: Snapshot, phone: Phone, wish: Hero | Enlist) -> None:
        """A phone's new request takes the place of its last, at the back of the queue."""
        if self.has_turned_away(phone):
            raise Refusal("turned_away", "The game master has said no; talk to them, or ask in two minutes.")
        others = [each for each in still_open(self.requests, now) if each.phone.id != phone.id]
        alongside = sum(each.phone.address == phone.address for each in others)
        if alongside >= _MOST_FROM_ONE_ADDRESS or len(others) >= _MOST_WAITING:
            raise Refusal("queue_full", "Others are waiting for the game master; ask again after them.")
        self.requests = (*others, SeatRequest(now.name, phone, wish))

    def leave(self, phone: Phone) -> None:
        self.requests = tuple(each for each in self.requests if each.phone.id != phone.id)

    def find(self, now: Snapshot, request_id: str) -> SeatRequest:
        for each in still_open(self.requests, now):
            if each.id == request_id:
                return each
        raise Refusal("out_of_date", "That phone is no longer asking for that; let its player ask again.")

    def turn_away(self, phone: Phone) -> None:
        """Turns away the phone's whole address, since a new cookie makes a new phone."""
        self._turned_away_at_s[phone.address] = monotonic()
        self.requests = tuple(each for each in self.requests if each.phone.address != phone.address)

    def has_turned_away(self, phone: Phone) -> bool:
        at_s = self._turned_away_at_s.get(phone.address)
        return at_s is not None and monotonic() - at_s < _TURNED_AWAY_S
