"""One game under the simulated camera, in simulated time, as its page shows it."""

import time

from rules.commands.setup import ChangeOptions, Enlist, LayOut
from rules.game.options import Options
from rules.game.state import Phase
from server.graveyard import graveyard, party
from tests.benchmarks.taps.club import NAMES, bring_into_view, opening
from tests.evening import FPS, Evening, Room

FRAME_S, _STILL_FRAME_S = 3 / 8, 3 / 4
"""Between frames. A slow camera keeps the run short, and a still table has little to show."""
_SETTLING_S, _FIRST_LOOK_S = 1.5, 7


def moment(round_number, phase):
    """A point in a game. Later ones are greater."""
    return round_number, list(Phase).index(Phase(phase))


def moment_of(state):
    return moment(state["round"], state["phase"])


def models_of(state):
    return {model["id"]: model for model in state["models"]}


def _news(before, after):
    def lines(state):
        questions = (card for card in state["notices"] if card.get("about"))
        return [
            f"page: round {state['round']}, {state['phase']}",
            *(f"story: {line}" for line in state["story"]),
            *(f"asks: {card['title']} {card['about']}" for card in questions),
        ]

    old = lines(before)
    return [line for line in lines(after) if line not in old]


class Sitting:
    def __init__(self, folder, chance, heroes, zombies, *, just_the_horde):
        self.just_the_horde = just_the_horde
        self.evening = Evening(folder, Room(opening(chance, heroes, zombies), chance.randrange(2**32)))
        self.room = self.evening.room
        # Nobody steers a zombie, so that every one is the horde's to move.
        players = (
            player.model_copy(update={"name": name, "brought_zombie": False})
            for player, name in zip(party(heroes), NAMES, strict=False)
        )
        self.set_up = [LayOut(layout=graveyard()), *(Enlist(player=player) for player in players)]
        way = ChangeOptions(options=Options(just_the_horde=just_the_horde))
        self.evening.companion.evening.start_game([*self.set_up, way])
        bring_into_view(self.evening.wait(_FIRST_LOOK_S), chance)
        self._stirred_s = self.now_s
        self.is_traced = False
        self.watch = lambda before, after, tapped: None
        self.state = self._fetch()
        self.send(self.state["panel"]["advance"]["command"])

    def close(self):
        self.evening.close()

    @property
    def now_s(self):
        return self.room.now_s

    def wait(self, seconds, until=lambda: False):
        """Shows the server so many seconds of frames, or fewer if `until` comes true."""
        end_s = self.now_s + seconds
        while self.now_s < end_s and not until():
            if self.room.camera.busy:
                self._stirred_s = self.now_s
            is_still = self.now_s - self._stirred_s > _SETTLING_S
            self.room.now_s += (_STILL_FRAME_S if is_still else FRAME_S) - 1 / FPS
            self.evening.wait(1 / FPS)
            self._look(tapped=False)

    def wait_for_the_hands(self):
        while self.room.camera.busy:
            self.wait(FRAME_S)

    def settle(self):
        self.wait_for_the_hands()
        self.wait(_SETTLING_S)

    def send(self, command):
        """Whether the game took it."""
        answer = self.evening.page.decide("commands", command=command, dice=None)
        self._look(tapped=True)
        return answer.status_code == 200

    def trace(self, line):
        if self.is_traced:
            print(f"      {self.now_s:6.1f} {line}")

    def closeup(self, model_id):
        return self.evening.page.get(f"/api/models/{model_id}").json["cards"]

    def _look(self, *, tapped):
        before, self.state = self.state, self._fetch()
        if self.state != before:
            for line in _news(before, self.state):
                self.trace(line)
            self.watch(before, self.state, tapped)

    def _fetch(self):
        """The preview takes no simulated time, so a seed plays the same on a busy machine."""
        while (state := self.evening.page.state())["planning"]:
            time.sleep(0.005)
        return state
