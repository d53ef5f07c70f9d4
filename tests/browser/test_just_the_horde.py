from playwright.sync_api import expect

from tests.browser.hands import card, move_on, press
from tests.running import SAMPLES, eventually


def test_one_tap_from_the_table_to_the_arrows_and_two_for_a_fall(start, visit, barriers):
    server = start("serve")
    page, tv = visit(server), visit(server, "tv", (1920, 1080))
    press(page, "Just the horde", exact=False)
    server.ask("camera", {"source": str(SAMPLES / "standard.jpg")})
    expect(page.locator("button.advance")).to_contain_text("Begin the game")
    move_on(page, "The heroes act")
    expect(page.locator("g.order").first).to_be_visible()

    press(card(page, "H1").first, "Noisy")
    for screen in page, tv:
        expect(screen.locator(".earshot")).to_be_visible()
        expect(screen.locator(".scores, .clock")).to_have_count(0)
    assert not barriers(page)

    page.locator("g.model[data-id=Z1] .disc").click()
    press(page.locator(".closeup"), "Down")
    expect(page.locator("g.model.down")).to_have_count(1)
    expect(card(page, "H1").first).to_contain_text("Is heard.")
    move_on(page, "The horde moves")
    move_on(page, "Round 2")
    press(page, "Undo")
    eventually(lambda: server.state()["phase"] == "horde_move")
