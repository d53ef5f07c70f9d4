"""How a player's result gets into the game."""

from tests.benchmarks.taps.laptop import buttons_of, matches
from tests.running import GUESTS_ADDRESS, Client, Phone


def offered(cards, wanted):
    return next((b["command"] for card in cards for _, b in buttons_of(card) if matches(b, wanted)), None)


class ToTheGameMaster:
    has_phones = False

    def __init__(self, laptop):
        self.laptop, self.club, self.lost = laptop, laptop.club, []

    def __call__(self, _player, **command):
        if not self.laptop.tap(**command):
            self.lost.append(command)

    def is_offered(self, **wanted):
        return bool(offered(self.club.state()["panel"]["cards"], wanted))


class ByPhone(ToTheGameMaster):
    """The phones are scripts at the guests' door, which press the buttons of their own cards."""

    has_phones = True

    def __init__(self, laptop):
        super().__init__(laptop)
        master = Client(self.club.url)
        master.ask("seats", {"allowed": True})
        door = master.ask("sharing", {"address": GUESTS_ADDRESS})["url"]
        self.phones = {hero.id: Phone(door, hero.id) for hero in self.club.game.heroes}

    def __call__(self, player, **wanted):
        card = self.club.state()["reports"]["cards"].get(player)
        if command := offered([card] if card else [], wanted):
            self.phones[player].report(command)
        else:
            super().__call__(player, **wanted)
