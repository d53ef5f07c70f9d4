"""Two players with one name, on every screen."""

import json
import re


def test_no_screen_gives_a_shared_name_without_one_marker(page):
    for _ in range(2):
        page.do("enlist", player={"name": "Ala"})
    page.do("deploy_horde", count=2)
    page.do("advance")
    screens = [page.state()]
    page.do("slay", id="Z1", by="H1")
    page.do("slay", id="Z2", by="H2")
    screens += [page.state(), page.get("/api/games").json]
    assert [seat["name"] for seat in page.state()["players"]] == ["Ala (H1)", "Ala (H2)"]
    shown = json.dumps(screens).replace('"player": {"name": "Ala"', "")
    shown = shown.replace("Ala joins the game.", "")  # there was no other Ala then
    assert set(re.findall(r"Ala(?: \(H\d\))*", shown)) == {"Ala (H1)", "Ala (H2)"}
