"""The preview, hearing, the TV's moments and its pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import card
from tests.browser.test_layout import catch_up

# All at once, since a moment does not wait.
MOMENT = """() => {
    const [moment, table] = [".moment", ".map"].map((part) => document.querySelector(part));
    if (!moment) return null;
    const [box, map] = [moment, table].map((part) => part.getBoundingClientRect());
    const isClear = box.left >= map.right || box.bottom <= map.top;
    return [moment.querySelector("p").textContent, isClear, document.getAnimations().length];
}"""
PAGE = """() => {
    const room = document.querySelector(".paged");
    const texts = (card, part) => [...card.querySelectorAll(part)].map((each) => each.textContent);
    const cards = [...room.querySelectorAll("section.card")].filter((card) => card.offsetHeight);
    const sides = cards.map((card) => [texts(card, "h3")[0], texts(card, ".row b")]);
    return [room.querySelector(".page-number").dataset.page, room.scrollHeight <= room.clientHeight, sides];
}"""


@pytest.fixture
def server(start):
    """Just the horde. Z1 has its back to Iza, and Z2 is far off."""
    server = start("serve")
    server.do("change_options", options={"just_the_horde": True})
    for number, name in enumerate(["Iza", "Olo", "Ala"], 1):
        server.do("enlist", player={"name": name})
        server.place(f"H{number}", 24, 26 - 2 * number)
    for x, y in (24, 31), (40, 36), (8, 36):
        server.do("add_zombie", at={"x": x, "y": y, "facing": 0})
    server.do("advance")
    return server


def test_a_preview_has_no_ghosts_and_a_noise_moves_no_button(server, visit):
    page = visit(server, size=(1024, 340))
    server.do("set_noise", id="H1", noisy=True)
    expect(page.locator(".hearing .follows")).to_contain_text("Z1 hears Iza")
    expect(page.locator(".model.follows")).to_have_attribute("data-id", "Z1")
    expect(page.locator(".caption")).to_contain_text("Preview")
    expect(page.locator(".ghost")).to_have_count(0)
    ghost = next(order["ghost"] for order in server.state()["orders"] if order["id"] == "Z1")
    tip = page.locator("[data-id=Z1] .tip").evaluate(
        "(tip) => { const { e, f } = tip.transform.baseVal[0].matrix; return [e, -f]; }"
    )
    assert tip == pytest.approx([ghost["x"], ghost["y"]], abs=0.01)

    assert page.locator("div.scroll").evaluate("(list) => { list.scrollTop = 9999; return list.scrollTop; }")
    button = card(page, "Ala").get_by_role("button", name="Noisy")
    place = button.bounding_box()
    server.do("set_noise", id="H1", noisy=False)
    expect(page.locator(".hearing")).to_have_count(0)
    assert button.bounding_box() == place

    server.do("advance")
    expect(page.locator(".ghost")).to_have_count(3)
    expect(page.locator(".caption, .preview")).to_have_count(0)


def test_a_moment_is_shown_once_and_never_over_the_table(server, visit):
    tv = visit(server, "tv", reduced_motion="reduce")
    moment = tv.locator(".moment")
    catch_up(tv, server)

    def step(which):
        state = server.state()
        server.ask("steps", {"game": state["game"], "decision": state["decision"], "kind": which})
        catch_up(tv, server)

    server.do("slay", id="H2")
    assert tv.wait_for_function(MOMENT).json_value() == ["Olo turns, and is lost to the horde.", True, 0]
    for which in "undo", "redo":
        step(which)
        assert moment.count() == 0

    server.do("advance")
    server.do("slay", id="Z2", by="H1")
    assert tv.wait_for_function(MOMENT).json_value() == ["Iza destroys Z2.", True, 0]
    expect(moment).to_have_count(0)
    tv.reload()
    catch_up(tv, server)
    assert moment.count() == 0


def test_moves_that_need_pages_stay_under_their_heading(server, visit):
    for number in range(90):
        server.do("add_zombie", at={"x": 2 + 2.5 * (number % 18), "y": 1 + 2.2 * (number // 18), "facing": 0})
    server.do("advance")
    tv = visit(server, "tv", (1024, 768))
    tv.clock.install()
    tv.reload()
    catch_up(tv, server)
    pages = {}
    for _ in range(8):
        number, fits, sides = tv.evaluate(PAGE)
        assert fits
        pages[number] = sides
        tv.clock.fast_forward(6000)
    assert set(pages) == {f"{number} / {len(pages)}" for number in range(1, len(pages) + 1)}
    read = [(side, move) for sides in pages.values() for side, moves in sides for move in moves]
    sides = server.state()["panel"]["cards"]
    assert sorted(read) == sorted((side["title"], row["text"]) for side in sides for row in side["rows"])
