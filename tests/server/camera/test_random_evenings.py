"""Whatever befalls the camera, only a hand moves a model. EVENINGS=24 in the environment plays more."""

import math
import os
import random
from contextlib import closing

import pytest

from tests.evening import Evening, Room, apart, hill
from vision.simulated import OPENING

STILL_IN, FOLLOWED_IN = 0.2, 0.25
MISHAPS_AN_EVENING = 14


class RandomEvening(Evening):
    """Each method is one thing that may happen. Throughout, what no hand has moved must stay as it was."""

    def __init__(self, folder, seed):
        super().__init__(folder, Room(seed=seed))
        self.chance, self.story = random.Random(seed), []
        self.begin().page.post("/api/camera-height", json={"inches": 58})
        self.places, self.handled, self.undoable = self.models, set(), 0

    def wait(self, seconds=0.75):
        """A model that jumps and comes back has been moved all the same."""
        for _ in range(round(seconds * 4)):
            super().wait(0.25)
            if hasattr(self, "places"):
                self.check()
        return self

    def check(self):
        state = self.page.state()
        if state["round"] == 0:
            return
        for model in state["models"]:
            marker = model["marker"]
            assert not model["noisy"] or marker in self.handled, (marker, self.story)
            if marker in self.places and not state["layout"]["pieces"]:
                assert apart(model, self.places[marker]) <= STILL_IN, (marker, self.story)

    def knock(self):
        self.aim_anew()
        self.wait()

    def aim_anew(self):
        uniform = self.chance.uniform
        self.room.knock(uniform(-40, 40), uniform(-12, 12), uniform(-1.5, 1.5))

    def restart_after_a_knock(self):
        self.close()
        self.aim_anew()
        self.start()
        self.wait()

    def tear(self):
        self.room.tearing = True
        self.wait(self.chance.choice([0.25, 1, 2]))
        self.room.tearing = False
        self.wait()

    def black_out(self):
        self.room.light = 0.04
        self.wait(self.chance.choice([0.5, 1.5]))
        if self.chance.random() < 0.5:
            self.aim_anew()
        self.room.light = 1
        self.wait(1)

    def hide_or_show_the_cards(self):
        self.room.cards = not self.room.cards
        self.wait()

    def cover_some_markers(self):
        self.room.covered = self.chance.sample(sorted(self.room.figures), 3)
        self.wait(0.5)
        self.chance.choice([self.knock, self.restart_after_a_knock, self.edit_the_terrain])()
        self.room.covered = ()
        self.wait()

    def edit_the_terrain(self):
        """For a while there is a hill, or the table has another size. That is undone, or mended by hand."""
        hero = self.chance.choice(OPENING[:8])
        layout = self.chance.choice(
            [{"pieces": [hill(hero.x, hero.y)]}, {"width": 44, "pieces": [hill(9, 9, 0)]}]
        )
        assert self.page.do("lay_out", layout=layout).status_code == 200
        self.wait(0.5)
        self.chance.choice([self.wait, self.knock, self.restart_after_a_knock])()
        if self.chance.random() < 0.5:
            self.undo()
        else:
            self.page.do("lay_out", layout={})
            self.undoable = 0
        self.wait()

    def give_a_token(self):
        self.page.do("adjust", id="H1", counter="tokens", by=1 if self.models["H1"]["tokens"] < 4 else -1)
        self.undoable += 1

    def take_tokens_back(self):
        if self.undoable:
            self.undo(self.undoable)
            self.undoable = 0
        self.wait(0.25)

    def play_another_game_for_a_while(self):
        game = self.page.state()["game"]
        self.page.post("/api/games", json={})
        self.chance.choice([self.wait, self.knock])()
        self.page.post(f"/api/games/{game}/open", json={})
        self.wait(0.25)

    def move_a_model(self):
        figure = self.room.figures[self.chance.choice(OPENING[1:8]).marker]
        others = [other for other in self.room.figures.values() if other is not figure]
        while True:
            x, y = self.chance.uniform(17, 31), self.chance.uniform(17, 30)
            if (
                min(math.dist((x, y), (other.x, other.y)) for other in others) > 2
                and math.dist((x, y), (figure.x, figure.y)) > 1
            ):
                break
        self.handled.add(figure.marker)
        del self.places[figure.marker]
        self.room.put(figure.marker, x, y, self.chance.uniform(0, 360))
        self.chance.choice([self.wait, self.knock, self.restart_after_a_knock, self.black_out])()
        model = self.wait(0.5).models[figure.marker]
        assert apart(model, self.room.figures[figure.marker]) <= FOLLOWED_IN, (figure.marker, self.story)
        self.places[figure.marker] = model

    def play(self):
        mishaps = [
            self.knock,
            self.restart_after_a_knock,
            self.tear,
            self.black_out,
            self.hide_or_show_the_cards,
            self.cover_some_markers,
            self.edit_the_terrain,
            self.give_a_token,
            self.take_tokens_back,
            self.play_another_game_for_a_while,
            self.move_a_model,
        ]
        # Each happens at least once.
        mishaps += self.chance.choices(mishaps, k=MISHAPS_AN_EVENING - len(mishaps))
        for mishap in [*self.chance.sample(mishaps, len(mishaps)), self.move_a_model]:
            self.story.append(mishap.__name__)
            mishap()
            self.check()
            assert self.camera["health"] == "watching", self.story


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 1))))
def test_only_a_hand_moves_a_model_and_a_moved_one_is_followed(tmp_path, seed):
    with closing(RandomEvening(tmp_path, seed)) as evening:
        assert len(evening.places) == len(OPENING)
        evening.play()
