"""Which phone reports for which player.

An address gets one hero unasked. Whatever else a phone wants, it asks the game master for.
"""

import threading
from collections.abc import Collection, Iterable
from contextlib import suppress

from rules.commands import Command, decide
from rules.commands.setup import Enlist
from rules.game.state import Game, Phase
from rules.play.play import Refusal
from rules.table import ModelId
from server.errors import Problem
from server.files.journal import NotSaved
from server.files.phones_file import Seat, read_phones, save_phones
from server.live.allowance import Allowance
from server.live.evening import Evening
from server.live.host import Host, Snapshot
from server.live.waiting_room import Hero, Phone, WaitingRoom
from vision.kit.codes import HEROES

_MOST_SEATS = 500
"""The seats of the last few dozen games."""


class Seats:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._lock = threading.RLock()
        self.phones = read_phones(evening.shelf.folder)
        """A snapshot, to be read without the lock."""
        self.waiting_room = WaitingRoom()
        self._reports = Allowance(at_once=30, each_s=2)
        """For each hero in each phase. The busiest fight takes a dozen taps."""
        self._seat_changes = Allowance(at_once=30, each_s=10)
        """For each address, which a whole table may share."""
        self._addresses: dict[str, str] = {}
        """Where each seated phone was last heard from."""
        self._spoken_for: set[tuple[Hero, Phone]] = set()
        """Who has written for which hero. Leaving the seat does not end that."""
        now = evening.host.snapshot
        unsure = [seat for seat in self._taken() if seat.arrival_s is None]
        self._replace(unsure, [_seat(now, seat.hero, seat.phone) for seat in unsure])

    def hero_of(self, phone: Phone) -> ModelId | None:
        """The phone's hero. Its address is noted, since the saved seats hold none."""
        hero = next((seat.hero for seat in self._taken() if seat.phone == phone.id), None)
        if hero:
            self._addresses[phone.id] = phone.address
        return hero

    def allow(self, report: bool) -> None:
        """Lets phones report, or stops them. Either way the seats are kept."""
        try:
            self._change(report=report)
        except Problem as cause:
            raise NotSaved(
                "This could not be saved, so it holds only until the program stops. {cause}", cause=cause
            ) from cause

    def take(self, game: str, phone: Phone, hero: ModelId | None) -> None:
        """Seats the phone, or has it ask. With no `hero` it gives up its seat, and any request."""
        with self._lock:
            now = self._evening.host_of(game).snapshot
            self._seat_changes.spend(phone.address)
            wish = Hero.of(now, hero) if hero else None
            if wish and not self._may_take(now, phone, wish):
                self.waiting_room.enter(now, phone, wish)
            else:
                self._sit(now, phone, hero)

    def sign_up(self, game: str, phone: Phone, command: Enlist) -> None:
        """Seats the phone at a new hero, or has it ask. One that has a seat is only repeating itself."""
        with self._lock:
            host = self._evening.host_of(game)
            if self.hero_of(phone):
                return
            self._seat_changes.spend(phone.address)
            now = host.snapshot
            _check_newcomer(now.game, command)
            is_welcome = not (self._heroes_of(now, phone) or self.waiting_room.has_turned_away(phone))
            if now.game.phase is Phase.SETUP and is_welcome:
                self._enlist(host, phone, command, by_phone=True)
            else:
                self.waiting_room.enter(now, phone, command)

    def answer(self, request_id: str, *, yes: bool) -> None:
        """The game master's answer to a phone that has asked."""
        with self._lock:
            host = self._evening.host
            request = self.waiting_room.find(host.snapshot, request_id)
            if not yes:
                self.waiting_room.turn_away(request.phone)
            elif isinstance(request.wish, Hero):
                self.free(host.name, request.wish.id)
                self._sit(host.snapshot, request.phone, request.wish.id)
            else:
                _check_newcomer(host.snapshot.game, request.wish)
                self._enlist(host, request.phone, request.wish, by_phone=False)

    def report(self, game: str, phone: Phone, command: Command, seen: int) -> None:
        with self._lock:
            host = self._evening.host_of(game)
            if (seated_at := self.hero_of(phone)) is None:
                raise Refusal("no_seat", "This phone has no seat; choose your hero first.")
            now = host.snapshot
            hero = Hero.of(now, seated_at)
            self._reports.spend((hero, now.game.round, now.game.phase))
            host.command(command, seen=seen, by=hero.id)
            self._spoken_for.add((hero, phone))

    def free(self, game: str, hero: ModelId) -> None:
        with self._lock:
            self._evening.host_of(game)
            self._replace([seat for seat in self._taken() if seat.hero == hero], [])

    def start_again(self, *, same_players: bool, seen: str | None) -> None:
        """Begins a new game on the same table. Players who stay keep their seats."""
        with self._lock:
            old, seats = self._evening.host.snapshot, self._taken()
            self._evening.start_again(same_players=same_players, seen=seen)
            new = self._evening.host.snapshot
            if same_players and new.name != old.name:
                ids = _new_ids(old.game, new.game)
                self._replace(
                    [], [_seat(new, ids[seat.hero], seat.phone) for seat in seats if seat.hero in ids]
                )

    def _may_take(self, now: Snapshot, phone: Phone, hero: Hero) -> bool:
        if holder := next((seat.phone for seat in self._taken() if seat.hero == hero.id), None):
            return holder == phone.id
        theirs = self._heroes_of(now, phone)
        return (not theirs or hero.id in theirs) and not self.waiting_room.has_turned_away(phone)

    def _heroes_of(self, now: Snapshot, phone: Phone) -> set[ModelId]:
        """The heroes that this phone or its address has written for, or at which that address seats another.

        So a phone that has only tapped the wrong name is free to choose again.
        """
        others = (seat for seat in self._taken() if seat.phone != phone.id)
        held = {seat.hero for seat in others if phone.may_be_at(self._addresses.get(seat.phone))}
        return held | {
            hero.id
            for hero, speaker in self._spoken_for
            if hero.is_in(now) and (speaker.id == phone.id or phone.may_be_at(speaker.address))
        }

    def _enlist(self, host: Host, phone: Phone, command: Enlist, *, by_phone: bool) -> None:
        hero = host.sign_up(command, by_phone=by_phone)
        self._sit(host.snapshot, phone, hero)
        self._spoken_for.add((Hero.of(host.snapshot, hero), phone))

    def _sit(self, now: Snapshot, phone: Phone, hero: ModelId | None) -> None:
        """The phone gives up any other seat in this game."""
        phones = self.phones
        own = [seat for seat in phones.seats if seat.phone == phone.id and phones.game_of(seat) == now.name]
        self._replace(own, [_seat(now, hero, phone.id)] if hero else [])
        if hero:
            self._addresses[phone.id] = phone.address
        self.waiting_room.leave(phone)

    def _taken(self) -> tuple[Seat, ...]:
        snapshot = self._evening.host.snapshot
        return self.phones.seats_in(snapshot.name, snapshot.arrivals)

    def _replace(self, old: Collection[Seat], new: Iterable[Seat]) -> None:
        kept = (seat for seat in self.phones.seats if seat not in old)
        with suppress(Problem):  # a seat that is not saved is soon taken again
            self._change(seats=(*kept, *new)[-_MOST_SEATS:])

    def _change(self, **changes: object) -> None:
        with self._lock:
            if (phones := self.phones.model_copy(update=changes)) != self.phones:
                self.phones = phones
                save_phones(self._evening.shelf.folder, phones)


def _check_newcomer(game: Game, command: Enlist) -> None:
    """Refuses a hero who could not join, so that the game master is never asked about one."""
    if game.ending:
        raise Refusal("over", "This game is over; sign up for the next.")
    if len(game.players) >= len(HEROES):
        raise Refusal("no_marker", "Every hero's marker is in use; ask the game master for a place.")
    decide(game, command, iter(()), 0)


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
