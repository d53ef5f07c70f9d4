"""A lazy game master, whose every tap is counted as at the laptop."""

from collections import Counter

from rules.combat.charts import Fate
from rules.following.question import Topic
from rules.game.state import Phase
from tests.benchmarks.taps.buttons import buttons_of, matches, offered
from tests.benchmarks.taps.unruly.answers import corrections, is_true
from tests.benchmarks.taps.unruly.careful import plight_in
from tests.benchmarks.taps.unruly.referee import Kind
from tests.benchmarks.taps.unruly.sitting import models_of, moment_of

PATIENCE_S = 10
"""How long the table is still before the large button is pressed."""


def _by_hand(model, fate, state):
    """How the whole game's close-up gives a fate."""
    if fate is Fate.DEAD and (shown := plight_in(state, model)) and not shown[2]:
        return {"do": "withdraw", "id": model}
    if fate in (Fate.DEAD, Fate.TURNS):
        return {"do": "slay", "id": model}
    return {"do": "adjust", "id": model, "counter": "wounds", "by": -1 if fate is Fate.DOWN else 1}


class Master:
    has_phones = False

    def __init__(self, sitting, careful, referee, *, is_eager):
        self._sitting, self._careful, self._referee = sitting, careful, referee
        self._is_eager = is_eager
        self.taps, self.calls = Counter(), {}

    def __call__(self, _player, **wanted):
        """Tells a result of the dice, unless the page has it already."""
        if wanted.get("what") in ("down", "dead", "stands") and self._knows_of(wanted):
            return
        if self.tap("dice", **wanted):
            return
        self._referee.note(Kind.LOST, str(wanted), str(wanted))
        match wanted:  # a reading's error may have put a shot or a charge out of reach
            case {"do": "mark", "subject": model, "what": Fate() as fate}:
                self.tap_model("overrides", model, **_by_hand(model, fate, self._sitting.state))
            case {"do": "charge", "id": hero, "target": zombie}:
                self.tap_model("overrides", hero, do="set_fight", hero=hero, zombie=zombie, engaged=True)
            case {"do": "aim", "id": hero} if not models_of(self._sitting.state)[hero]["noisy"]:
                self.tap_model("overrides", hero, do="set_noise", id=hero, noisy=True)

    def is_offered(self, **wanted):
        return bool(offered(self._sitting.state["panel"]["cards"], wanted))

    def is_pressed(self, **wanted):
        return any(button["pressed"] for button, _ in self._buttons() if matches(button, wanted))

    def tap(self, why, **wanted):
        """Presses the button that sends this command, by the fewest taps. False if there is none."""
        found = [each for each in self._buttons() if matches(each[0], wanted)]
        return bool(found) and self._press(why, *min(found, key=lambda each: each[1]))

    def tap_model(self, why, model_id, **wanted):
        """As `tap`, but if need be in the model's close-up."""
        if self.tap(why, **wanted) or not self._shows(model_id):
            return
        command = offered(self._sitting.closeup(model_id), wanted)
        if not (command and self._press(why, {"command": command}, 2)):
            self._referee.note(Kind.LOST, str(wanted), str(wanted))

    def answer(self):
        """Answers each question that needs it, if a true answer is offered."""
        given = []
        while found := next((each for each in self._true_answers() if each[0] not in given), None):
            given.append(found[0])
            self._press("answers", *found)

    def see_it_reach(self, goal):
        """Moves the game on to that moment, or to a screen that shows its dice."""
        sitting = self._sitting

        def is_there():
            return moment_of(sitting.state) >= goal or sitting.state["ending"]

        def is_beside():
            return self.is_offered(do="tell_early", phase=list(Phase)[goal[1]])

        while not is_there():
            if not is_beside():
                self.nudge(until=lambda: is_there() or is_beside())
                continue
            if sitting.state["frozen"]:  # the table may yet end the horde's turn
                sitting.wait_for_the_hands()
                sitting.wait(PATIENCE_S, is_there)
            return

    def nudge(self, until, before_pressing=lambda: None):
        """Gives the game time to follow by itself, then answers its questions, and then moves it on."""
        sitting = self._sitting
        sitting.wait_for_the_hands()
        sitting.wait(PATIENCE_S, until)
        if not until() and sitting.state["frozen"] and any(self._true_answers()):
            self.answer()
            sitting.wait(PATIENCE_S, until)
        if not until():
            before_pressing()
        if not until():
            panel = sitting.state["panel"]
            why = f"large button in {sitting.state['phase']}"
            assert self._press(why, panel["advance"], 2 if panel["warning"] else 1), f"{why} is refused"

    def _shows(self, model_id):
        return plight_in(self._sitting.state, model_id) is not None

    def _knows_of(self, mark):
        shown = plight_in(self._sitting.state, mark["subject"])
        if shown is None or self.is_pressed(**mark):
            return True
        return mark["what"] == "stands" and not shown[1]

    def _true_answers(self):
        state = self._sitting.state
        for card in (card for card in state["notices"] if card.get("about", True)):
            if offered([card], {"do": "advance"}):
                continue  # the large button says the same, when its time comes
            if not self._is_eager and self._referee.played_as_down() >= set(card.get("about", [None])):
                continue
            true = [
                (button, taps)
                for button, taps in _buttons_on(card)
                if not button["disabled"] and is_true(button["command"], self._careful, self.calls, state)
            ]
            if not true and not card["key"].startswith(Topic.HIDDEN.name):  # that one holds nothing up
                gestures = (corrections(model, self._careful, state) for model in card.get("about", ()))
                true = [({"command": command}, 1) for each in gestures for command in each]
            yield from true[:1]

    def _buttons(self):
        state = self._sitting.state
        yield from ((button, 1) for button in state["panel"]["buttons"])
        for card in state["panel"]["cards"] + state["notices"]:
            yield from _buttons_on(card)

    def _press(self, why, button, taps):
        self.taps[why] += taps
        self._sitting.trace(f"tap: {button['command']}")
        return self._sitting.send(button["command"])


def _buttons_on(card):
    """Each with the taps that it takes. One under More takes two, and a third if that then stays open."""
    yield from ((button, 1) for _, button in buttons_of(card))
    for _, button in buttons_of(card["more"]) if card["more"] else ():
        yield button, 3 if button["repeats"] or button["rolls"] or button["command"]["do"] == "aim" else 2
