"""A hurried game master on a slow network ends up with the very game that a careful one does."""

import random
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.evenings import eight_fights
from tests.browser.hands import after_latency, state_on
from tests.running import eventually, running

ROUNDS = 2
TAPS_A_PHASE = 3
WORTH_A_TAP = (
    "Token",
    "Hero down",
    "Hero dead",
    "Zombie down",
    "Zombie dead",
    "Nothing",
    "Made it",
    "Failed",
    "Missed",
    "Stands",
    "Safe",
    "Done",
    "Noisy",
)


@dataclass(frozen=True)
class Tap:
    card: str | None
    """None for the large button."""
    row: str | None
    label: str
    times: int = 1


def offered(state):
    """Buttons that roll are left out, since the two games would roll differently."""
    for card in state["panel"]["cards"]:
        for row in (card, *card["rows"]):
            for button in row["buttons"]:
                if button["label"] in WORTH_A_TAP and not (button["disabled"] or button["rolls"]):
                    yield card["title"], row.get("text"), button


def play_carefully(server, chance):
    """Gives each phase's taps. It waits for every answer."""
    phases = []

    def settled():
        return eventually(lambda: not (state := server.state())["planning"] and state)

    def send(command):
        state = server.state()
        server.ask("commands", {"game": state["game"], "seen": state["decision"], "command": command})

    while (state := settled())["round"] <= ROUNDS and not state["ending"]:
        taps, tapped = [], set()
        for _ in range(TAPS_A_PHASE):
            if choices := [choice for choice in offered(settled()) if choice[:2] not in tapped]:
                card, row, button = chance.choice(choices)
                tapped.add((card, row))
                taps.append(Tap(card, row, button["label"], chance.randint(1, 3) if button["repeats"] else 1))
                for _ in range(taps[-1].times):
                    send(button["command"])
        if state["phase"] == "horde_charge" and not (rest := settled()["panel"]["buttons"][1])["disabled"]:
            taps.append(Tap(None, None, rest["label"]))
            send(rest["command"])
        send(settled()["panel"]["advance"]["command"])
        phases.append(((state["round"], state["phase"]), taps))
    return phases


def button_for(page, tap):
    within = page.locator(".panel")
    if tap.card:
        within = within.locator("section.card", has=page.get_by_role("heading", name=tap.card, exact=True))
    if tap.row:
        within = within.locator(".row", has=page.get_by_text(tap.row, exact=True))
    return within.get_by_role("button", name=tap.label, exact=tap.label != "Token")


def by_mouse(page, other_tab, tap, chance):
    button = button_for(page, tap)
    if tap.label == "Token":
        button.click(click_count=tap.times)
    elif tap.label == "Noisy" or chance.random() < 0.5:
        button.dblclick(delay=60)
    else:
        twin = button_for(other_tab, tap)
        expect(twin).to_be_enabled()
        under_the_finger = twin.element_handle()
        button.click()
        under_the_finger.evaluate(
            "(button, ms) => new Promise((done) => setTimeout(() => done(button.click()), ms))",
            chance.choice([0, 500]),
        )


def by_keyboard(page, _other_tab, tap, _chance):
    button = button_for(page, tap)
    expect(button).to_be_enabled()
    target = button.element_handle()
    follows = "(it) => document.activeElement.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING"
    key = "Tab" if target.evaluate(follows) else "Shift+Tab"
    for _ in range(300):
        if target.evaluate("(button) => button === document.activeElement"):
            break
        page.keyboard.press(key)
    expect(button).to_be_focused()
    for _ in range(tap.times if tap.label == "Token" else 2):
        page.keyboard.press("Enter")


def wait_for_phase(page, moment):
    eventually(lambda: state_on(page, "round", "phase") == moment)
    expect(page.locator("button.advance")).to_be_enabled()


def space_in_both(page, other_tab):
    """The other tab's comes just after it has shown the new phase, which is the worst moment."""
    other_tab.evaluate(
        """() => {
            const turn = document.querySelector("div.turn");
            const space = new KeyboardEvent("keydown", { key: " ", bubbles: true });
            window.pressed = new Promise((done, fail) => {
                setTimeout(() => fail(new Error("the phase never changed")), 30000);
                const watcher = new MutationObserver(() => {
                    watcher.disconnect();
                    setTimeout(() => done(document.body.dispatchEvent(space)), 400);
                });
                watcher.observe(turn, { subtree: true, characterData: true });
            });
        }"""
    )
    # In one step, since a tap's answer may bring a die at any moment.
    only_showed_dice = page.evaluate(
        """async () => {
            const { areDiceOutOfSight } = await import("/page/js/master/later_dice.js");
            const wereHidden = areDiceOutOfSight();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
            return wereHidden;
        }"""
    )
    if only_showed_dice:
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        expect(page.locator("button.advance")).to_be_enabled()
        page.keyboard.press("Space")
    page.keyboard.press("Space")
    other_tab.evaluate("window.pressed")


def outcome(server):
    state = server.state()
    return {
        key: state[key] for key in ("round", "phase", "decision", "models", "players", "destroyed", "story")
    }


@pytest.mark.parametrize(("seed", "hand"), [(1, by_mouse), (2, by_keyboard)])
def test_an_untidy_game_ends_as_a_careful_one_does(start, visit, tmp_path_factory, seed, hand):
    chance = random.Random(seed)
    with running("serve", "--data", tmp_path_factory.mktemp("careful")) as careful:
        eight_fights(careful)
        phases = play_carefully(careful, chance)
        expected = outcome(careful)
    assert sum(len(taps) for _, taps in phases) > 25

    server = start("serve")
    eight_fights(server)
    page, other_tab = (after_latency(visit(server), 150) for _ in range(2))
    for moment, taps in phases:
        for tab in page, other_tab:
            wait_for_phase(tab, moment)
        for tap in taps:
            hand(page, other_tab, tap, chance)
        space_in_both(page, other_tab)
        for tab in page, other_tab:
            expect(tab.locator(".toast")).to_be_empty()
    wait_for_phase(page, (expected["round"], expected["phase"]))
    assert outcome(server) == expected
