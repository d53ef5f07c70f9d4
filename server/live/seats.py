"""Which phone reports for which player. A phone is known by the hash of its secret."""

import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from rules.game.fighter import Player
from rules.game.state import Game
from rules.play.play import Refusal, moved_on
from rules.table import ModelId
from server.files.phones_file import Seat, read_phones, save_phones
from server.live.evening import Evening
from server.live.host import Host, Snapshot
from vision.kit.codes import HEROES

_MOST_SEATS = 500
"""Those of the last few dozen games."""


class Seats:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._lock = threading.RLock()
        self.phones = read_phones(evening.shelf.folder)
        """A snapshot, to be read without the lock."""
        now = evening.host.snapshot
        unsure = [seat for seat in self._taken() if seat.arrival_s is None]
        self._replace(unsure, [_seat(now, seat.hero, seat.phone) for seat in unsure])

    def hero_of(self, phone: str) -> ModelId | None:
        return next((seat.hero for seat in self._taken() if seat.phone == phone), None)

    def allow(self, report: bool) -> None:
        """The seats are kept while it is off."""
        self._change(report=report)

    def remember_address(self, address: str | None) -> None:
        self._change(address=address)

    def take(self, game: str, phone: str, hero: ModelId | None) -> None:
        """The phone gives up any other seat, and with no `hero` takes none."""
        with self._lock:
            now = self._host(game).snapshot
            others = [seat for seat in self._taken() if seat.phone != phone]
            if hero is not None and hero not in now.arrivals:
                raise Refusal("no_hero", "That hero is no longer in the game; choose another.")
            if any(seat.hero == hero for seat in others):
                raise Refusal(
                    "seat_taken", "Another phone has that hero; ask the game master to free the seat."
                )
            phones = self.phones
            own = [seat for seat in phones.seats if seat.phone == phone and phones.game_of(seat) == game]
            self._replace(own, [_seat(now, hero, phone)] if hero else [])

    def sign_up(self, game: str, phone: str, player: Player, note: str = "") -> None:
        """Seats the phone at a new hero. One that has a seat is only repeating itself."""
        with self._lock:
            host = self._host(game)
            if self.hero_of(phone):
                return
            if len(host.snapshot.game.players) >= len(HEROES):
                raise Refusal("no_marker", "Every hero's marker is in use; ask the game master for a place.")
            self.take(game, phone, host.sign_up(player, note))

    def free(self, game: str, hero: ModelId) -> None:
        with self._lock:
            self._host(game)
            self._replace([seat for seat in self._taken() if seat.hero == hero], [])

    @contextmanager
    def following_their_players(self) -> Iterator[None]:
        """Carries the seats over into a new game that is begun within it."""
        with self._lock:
            old, seats = self._evening.host.snapshot, self._taken()
            yield
            new = self._evening.host.snapshot
            if new.name != old.name:
                ids = _new_ids(old.game, new.game)
                self._replace(
                    [], [_seat(new, ids[seat.hero], seat.phone) for seat in seats if seat.hero in ids]
                )

    def _taken(self) -> tuple[Seat, ...]:
        snapshot = self._evening.host.snapshot
        return self.phones.seats_in(snapshot.name, snapshot.arrivals)

    def _replace(self, old: Collection[Seat], new: Iterable[Seat]) -> None:
        kept = (seat for seat in self.phones.seats if seat not in old)
        self._change(seats=(*kept, *new)[-_MOST_SEATS:])

    def _host(self, game: str) -> Host:
        host = self._evening.host
        if game != host.name:
            raise moved_on()
        return host

    def _change(self, **changes: object) -> None:
        with self._lock:
            if (phones := self.phones.model_copy(update=changes)) != self.phones:
                save_phones(self._evening.shelf.folder, phones)
                self.phones = phones


def _seat(now: Snapshot, hero: ModelId, phone: str) -> Seat:
    return Seat(hero=hero, phone=phone, game=now.name, arrival_s=now.arrivals[hero])


def _new_ids(old: Game, new: Game) -> dict[ModelId, ModelId]:
    """Each player's id in the new game, by the old one. Players who are alike are told apart by marker."""
    pairs = [(was, now) for was in old.players for now in new.players if was.player == now.player]
    ids: dict[ModelId, ModelId] = {}
    for was, now in sorted(pairs, key=lambda p: (p[0].marker != p[1].marker, p[0].id != p[1].id)):
        if was.id not in ids and now.id not in ids.values():
            ids[was.id] = now.id
    return ids
