"""Which phone reports for which player. A phone is known by the hash of its secret."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.game.fighter import Player
from rules.game.state import Game
from rules.play.play import Refusal, moved_on
from rules.table import ModelId
from server.files.phones_file import Seat, read_phones, save_phones
from server.live.evening import Evening
from server.live.host import Host
from vision.kit.codes import HEROES


class Seats:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._lock = threading.RLock()
        self.phones = read_phones(evening.shelf.folder)
        """A snapshot, to be read without the lock."""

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
            players = [player.id for player in self._host(game).snapshot.game.players]
            others = [seat for seat in self._taken() if seat.phone != phone]
            if hero is not None and hero not in players:
                raise Refusal("no_hero", "That hero is no longer in the game; choose another.")
            if any(seat.hero == hero for seat in others):
                raise Refusal(
                    "seat_taken", "Another phone has that hero; ask the game master to free the seat."
                )
            own = [Seat(hero=hero, phone=phone)] if hero else []
            self._change(game=game, seats=(*others, *own))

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
            self._keep(seat for seat in self._taken() if seat.hero != hero)

    def drop_the_departed(self) -> None:
        """Frees the seats of withdrawn heroes, since the next hero on that marker gets the same id."""
        with self._lock:
            self._keep(self._taken())

    @contextmanager
    def following_their_players(self) -> Iterator[None]:
        """Carries the seats over into a new game that is begun within it."""
        with self._lock:
            old, seats = self._evening.host.snapshot, self._taken()
            yield
            new = self._evening.host.snapshot
            if new.name != old.name:
                ids = _new_ids(old.game, new.game)
                moved = tuple(Seat(hero=ids[s.hero], phone=s.phone) for s in seats if s.hero in ids)
                self._change(game=new.name, seats=moved)

    def _taken(self) -> tuple[Seat, ...]:
        snapshot = self._evening.host.snapshot
        return self.phones.seats_in(snapshot.name, snapshot.game)

    def _keep(self, seats: Iterable[Seat]) -> None:
        """Keeps only these seats. Those of another game are left alone, for when it is opened again."""
        if self.phones.game == self._evening.host.name:
            self._change(seats=tuple(seats))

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


def _new_ids(old: Game, new: Game) -> dict[ModelId, ModelId]:
    """Each player's id in the new game, by the old one. Players who are alike are told apart by marker."""
    pairs = [(was, now) for was in old.players for now in new.players if was.player == now.player]
    ids: dict[ModelId, ModelId] = {}
    for was, now in sorted(pairs, key=lambda p: (p[0].marker != p[1].marker, p[0].id != p[1].id)):
        if was.id not in ids and now.id not in ids.values():
            ids[was.id] = now.id
    return ids
