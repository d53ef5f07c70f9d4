"""What a game master's hands do."""

from playwright.sync_api import expect


def press(within, name, **options):
    within.get_by_role("button", name=name, **{"exact": True, **options}).first.click()
    getattr(within, "page", within).evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")


def whole_game(page):
    """Answers the question with which an untouched game begins."""
    press(page.locator(".ways"), "The whole game", exact=False)
    expect(page.get_by_role("list", name="Set-up")).to_be_visible()
    return page


def after_latency(page, milliseconds):
    """Delays each of the page's requests."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)
    return page


def card(page, title):
    return page.locator("section.card", has=page.get_by_role("heading", name=title))


def move_on(page, to):
    page.locator("button.advance").click()
    expect(page.locator("div.turn")).to_contain_text(to)


def type_dice(page, dice):
    expect(page.get_by_role("dialog", name="What did the dice say?")).to_be_visible()
    page.keyboard.type(dice)
    expect(page.get_by_role("dialog")).to_be_hidden()


def on_screen(page, x, y):
    """Where a spot on the table is drawn."""
    script = "(plane, [x, y]) => new DOMPoint(x, -y).matrixTransform(plane.getScreenCTM()).toJSON()"
    spot = page.locator("main .plane").evaluate(script, [x, y])
    return spot["x"], spot["y"]


def tap_table(page, x, y):
    page.mouse.click(*on_screen(page, x, y))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=4)
    page.mouse.up()


def state_on(page, *keys):
    """Those parts of the state that the page has drawn."""
    script = """async (keys) => {
        const { state } = (await import("/page/js/core/live.js")).live;
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        return keys.map((key) => state?.[key]);
    }"""
    return tuple(page.evaluate(script, list(keys)))


def hides_dice(page):
    """Whether the large button's next press will only bring untold dice into sight."""
    return page.evaluate('async () => (await import("/page/js/master/later_dice.js")).areDiceOutOfSight()')
