"""Forty moves can be read at once, on the table's drawing and in words, with nobody scrolling."""

import math
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.game.state import Phase
from server.graveyard import graveyard
from tests.browser.evenings import PLAYERS, eight_fights
from tests.browser.test_layout import a_little_happens, catch_up, faults_of

TV_SIZES = (1920, 1080), (1280, 720)
SIDES = "width", "height"
NAMES = [*list(PLAYERS)[:9], "Włodzimierz Brzęczyszczykiewicz"]
PILED_LABELS = Path(__file__).with_name("piled_labels.js").read_text("utf-8")


def ten_against_forty(server):
    """Ten archers in a huddle, and zombies in files of two: half may charge, and half pick their way."""
    server.do("lay_out", layout=graveyard().model_dump(mode="json"))
    for number, name in enumerate(NAMES, 1):
        server.do("enlist", player={"name": name, "profile": {"missile": "bow"}})
        server.place(f"H{number}", **_round_the_centre(36 * number, 4))
    for number in range(40):
        radius = (12, 14, 21.2, 23.2)[number % 4]
        server.do("add_zombie", at=_round_the_centre(18 * (number // 2), radius, turned=180))


def forty_moves(server):
    ten_against_forty(server)
    while server.state()["phase"] != Phase.HORDE_CHARGE:
        server.do("advance")
    for order in server.state()["orders"][:5]:
        server.do("call_charge", id=order["id"], made_it=True)
    server.do("call_charge", made_it=False)
    server.do("advance")


def _round_the_centre(degrees, radius, turned=0):
    east, north = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return {"x": 24 + radius * east, "y": 24 + radius * north, "facing": degrees + turned}


def faults_at(page, size, name):
    """What cannot be read without scrolling."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    name = f"{name}-{size[0]}"
    faults = faults_of(page, name) + [f"{name}: {fault}" for fault in page.evaluate(PILED_LABELS)]
    hidden = page.locator(".paged, div.scroll").evaluate("(list) => list.scrollHeight - list.clientHeight")
    if waiting := page.locator(".off-page").count():
        faults.append(f"{name}: {waiting} cards are on another page")
    return faults + ([f"{name}: {hidden} px are out of sight"] if hidden > 1 else [])


@pytest.mark.parametrize("language", ["en", "pl"])
def test_forty_moves_fit_the_tv_and_the_laptop(start, visit, language):
    server = start("serve")
    forty_moves(server)
    faults = []
    for view, sizes in ("tv", TV_SIZES), ("", [(1366, 768)]):
        page = visit(server, f"{view}?lang={language}&turn={90 * (language == 'pl')}")
        catch_up(page, server)
        assert page.locator(".horde_move .row").count() == 40
        assert page.locator(".names text").all_text_contents() == [
            f"H{number} {name}" for number, name in enumerate([*NAMES[:9], "Włodzimierz B…"], 1)
        ]
        for size in sizes:
            faults += faults_at(page, size, f"forty-{view or 'master'}-{language}")
    assert not faults, "\n".join(faults)


def test_a_ghost_has_its_number_and_shows_whether_the_charge_arrives(start, visit):
    server = start("serve")
    forty_moves(server)
    page, state = visit(server, "tv"), server.state()
    catch_up(page, server)
    numbers = page.locator(".ghost-labels .number").all_text_contents()
    assert numbers == [order["id"].removeprefix("Z") for order in state["orders"]]
    assert set(page.locator(".sequence").all_text_contents()) >= {"A", "B"}

    arrives, fails = (next(o for o in state["orders"] if o["reached"] is result) for result in (True, False))
    prey = next(model for model in state["models"] if model["id"] == arrives["target"])
    x, y = page.locator(f"g.order[data-id={arrives['id']}] .ghost").evaluate(
        "(ghost) => { const { e, f } = ghost.transform.baseVal[0].matrix; return [e, -f]; }"
    )
    assert math.dist((x, y), (prey["x"], prey["y"])) == pytest.approx(44 / 25.4, abs=0.02)

    def look(order):
        drawn = page.locator(f"g.order[data-id={order['id']}]")
        dashes = drawn.locator(".outline").evaluate("(ring) => getComputedStyle(ring).strokeDasharray")
        return dashes, drawn.locator(".glyph").get_attribute("d")

    assert set(look(arrives)).isdisjoint(look(fails))


@pytest.mark.parametrize("set_up", [eight_fights, ten_against_forty])
def test_every_phase_of_a_crowded_game_fits_the_tv(start, visit, set_up):
    server = start("serve")
    set_up(server)
    pages = {language: visit(server, f"tv?lang={language}") for language in ("en", "pl")}
    faults = []
    while (state := server.state())["round"] < 2:
        if set_up is eight_fights:
            a_little_happens(server, state["phase"])
        elif state["phase"] == Phase.HORDE_CHARGE:
            server.do("call_charge", made_it=True)
        for language, page in pages.items():
            catch_up(page, server)
            expect(page.locator(".moment")).to_have_count(0)
            for size in TV_SIZES:
                faults += faults_at(page, size, f"tv-{set_up.__name__}-{state['phase']}-{language}")
                assert min(page.locator(".mat").bounding_box()[side] for side in SIDES) > 0.85 * size[1]
        server.do("advance")
    assert not faults, "\n".join(faults)
