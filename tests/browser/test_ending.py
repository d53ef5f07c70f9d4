"""The ending, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout import SIZES, catch_up, faults_of

FEW = ["Iza", "Bartłomiej", "Małgorzata", "Olo"]
CROWD = [f"Żaneta Brzęczyszczykiewicz Wielkopols {number:02}" for number in range(16)]


def a_tied_night(server, names):
    """Everybody has one kill, and each award has a holder."""
    server.do("change_rules", scenario={"all_steer": True})
    for name in names:
        server.do("enlist", player={"name": name})
    server.do("deploy_horde", count=len(names) + 1)
    server.do("advance")
    server.place("H3", 10, 10)
    for number in range(2, len(names) + 1):
        server.do("slay", id=f"Z{number}", by=f"H{number}")
    server.do("slay", id="H1", by="Z1")
    server.do("slay", id="H2", by="H1")
    for number in range(5, len(names) + 1):
        server.do("slay", id=f"H{number}", by="Z1")
    server.do("end_game")


def test_the_game_master_breaks_a_tie_and_shares_it_again(start, visit, barriers):
    server = start("serve")
    a_tied_night(server, FEW)
    page, tv = visit(server), visit(server, "tv")
    expect(tv.locator(".awards li")).to_have_count(5)
    page.get_by_role("button", name="Break the tie").click()
    expect(tv.locator(".ending h2")).to_have_text("Małgorzata")
    expect(tv.locator(".ending")).to_contain_text("the first of the living")
    assert barriers(page) == []
    page.get_by_role("button", name="Share the win").click()
    expect(tv.locator(".ending h2")).to_have_text(", ".join(FEW))
    with page.expect_download() as download:
        page.get_by_role("link", name="The story of the night").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("names", "language"), [(FEW, "en"), (CROWD, "pl")], ids=["few", "crowd"])
def test_the_ending_can_be_read(start, visit, names, language):
    server = start("serve")
    a_tied_night(server, names)
    sizes = {"": SIZES, "tv": SIZES[2:], "phone": SIZES[:1]}
    pages = {view: visit(server, f"{view}?lang={language}") for view in sizes}
    # These are not the ending's: the TV turns its log's pages, and a phone cuts the scores' long names short.
    for view, part in ("tv", ".panel"), ("phone", ".scores"):
        pages[view].locator(part).evaluate("(part) => (part.style.display = 'none')")
    faults = []
    for broken in False, True:
        server.do("change_rules", scenario={"tie_break": broken})
        for view, page in pages.items():
            catch_up(page, server)
            for width, height in sizes[view]:
                page.set_viewport_size({"width": width, "height": height})
                faults += faults_of(page, f"ending-{language}-{view}-{width}-{broken}")
    assert faults == []
