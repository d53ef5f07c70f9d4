"""A game master at a 1366x768 laptop, whose every tap and scroll is counted."""

from playwright.sync_api import expect

from tests.benchmarks.taps.buttons import buttons_of, matches
from tests.browser.hands import hides_dice, state_on
from tests.running import eventually

OVERFLOW = "(list) => list.scrollHeight > list.clientHeight + 1"
OUT_OF_SIGHT = """(button) => {
    const own = button.getBoundingClientRect();
    const list = button.closest(".scroll, .tray, .contents")?.getBoundingClientRect();
    return Boolean(list) && (own.top < list.top - 1 || own.bottom > list.bottom + 1);
}"""


class Laptop:
    def __init__(self, chromium, club):
        self.club, self.taps, self.scrolls, self.overflows = club, 0, 0, set()
        self.page = chromium.new_page(viewport={"width": 1366, "height": 768}, locale="en-GB")
        self.page.goto(club.url)

    def shown(self):
        eventually(lambda: state_on(self.page, "version") == (self.club.state()["version"],))
        state = self.club.state()
        if self.page.locator(".panel .scroll").evaluate(OVERFLOW):
            self.overflows.add((state["round"], state["phase"]))
        return state

    def click(self, button):
        expect(button).to_be_enabled()
        self.scrolls += button.evaluate(OUT_OF_SIGHT)
        button.click()
        self.taps += 1

    def send(self, button):
        with self.page.expect_response("**/api/commands*") as answer:
            self.click(button)
        assert answer.value.ok, answer.value.text()
        self.page.wait_for_timeout(520)  # so that the next tap is no double

    def named(self, within, row, label):
        if row is not None:
            within = within.locator(".row", has=self.page.get_by_text(row, exact=True))
        return within.get_by_role("button", name=label).last

    def tap(self, **wanted):
        """Presses the button that sends this command, by the fewest taps. False if there is none."""
        state = self.shown()
        for button in (each for each in state["panel"]["buttons"] if matches(each, wanted)):
            self.send(self.page.locator(".brief").get_by_role("button", name=button["label"]))
            return True
        for card in state["panel"]["cards"] + state["notices"]:
            line = self.page.locator(
                "section.card", has=self.page.get_by_role("heading", name=card["title"], exact=True)
            )
            for row, button in buttons_of(card):
                if matches(button, wanted):
                    self.send(self.named(line, row, button["label"]))
                    return True
            for row, button in buttons_of(card["more"]) if card["more"] else []:
                if matches(button, wanted):
                    self._tap_one_deeper(line, row, button)
                    return True
        return False

    def _tap_one_deeper(self, line, row, button):
        self.click(line.get_by_role("button", name="More"))
        self.page.wait_for_timeout(520)
        dialog = self.page.get_by_role("dialog")
        self.send(self.named(dialog, row, button["label"]))
        if dialog.count():
            self.click(dialog.get_by_role("button", name="Close"))

    def tap_model(self, model_id, label):
        self.shown()
        self.click(self.page.locator(f"g.model[data-id={model_id}] .disc"))
        self.send(self.page.locator(".closeup").get_by_role("button", name=label, exact=True))

    def move_on(self):
        large = self.page.locator("button.advance")
        if self.shown()["panel"]["warning"] or hides_dice(self.page):
            self.click(large)
            expect(large).to_contain_text("Move on anyway")
        self.send(large)
