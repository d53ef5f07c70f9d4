from tests.running import eventually


def test_the_state_holds_models_orders_and_a_growing_revision(page):
    empty = page.state()
    page.begin()
    state = eventually(lambda: not (state := page.state())["planning"] and state)
    assert state["revision"] > empty["revision"]
    assert {"id": "H1", "side": "hero", "marker": "H1", "seen": False}.items() <= state["models"][0].items()
    assert state["orders"][0]["reason"] == 'Sees Zażółć 7.2" away and charges, needing 4.'


def test_two_tabs_cannot_overwrite_each_other(page):
    page.begin()
    seen = {key: page.state()[key] for key in ("game", "decision")}
    first, second = (page.post("/api/commands", json={**seen, "command": {"do": "advance"}}) for _ in "12")
    assert (first.status_code, second.status_code, second.json["code"]) == (200, 409, "out_of_date")


def test_typed_dice_are_asked_for_until_there_are_enough(page):
    page.begin()
    before = page.state()["revision"]
    asked = page.do("charge", dice=[3], id="H1", target="Z1").json
    assert (asked["more_dice"], asked["text"], page.state()["revision"]) == (1, "Zażółć: charge 4+", before)
    assert page.do("charge", dice=[3, 1, 1], id="H1", target="Z1").json["code"] == "spare_dice"
    page.do("charge", dice=[3, 1], id="H1", target="Z1")
    assert page.state()["models"][0]["engaged_with"] == ["Z1"]


def test_the_story_counts_a_second_token(page):
    page.begin()
    page.infect("H1", 2)
    assert page.state()["story"][0] == "Zażółć has 2 infection tokens."


def test_going_back_to_the_start_of_a_phase_and_forward_again(page):
    page.begin()
    page.infect("H1")
    page.do("advance")
    chapter = page.get(f"/api/games/{page.state()['game']}/story").json["chapters"][1]
    assert chapter["lines"] == ["Zażółć has 1 infection token."]
    page.decide("steps", kind="undo", steps=chapter["steps_back"])
    assert (page.state()["phase"], page.state()["models"][0]["tokens"]) == ("heroes_move", 0)
    page.decide("steps", kind="redo", steps=2)
    assert page.state()["phase"] == "horde_charge"


def test_the_large_button_says_when_moving_on_leaves_a_die_unrolled(page):
    page.do("enlist", player={})
    page.do("deploy_horde", count=1)
    page.infect("H1", 3)
    page.do("advance")
    assert page.state()["panel"]["next"].startswith("Rolls no dice.")


def test_a_new_decision_leaves_nothing_to_redo(page):
    page.begin()
    page.infect("H1")
    page.decide("steps", kind="undo")
    page.do("set_noise", id="H1", noisy=True)
    assert (page.state()["can_redo"], page.decide("steps", kind="redo").status_code) == (False, 409)


def test_a_game_is_exported_imported_listed_and_reopened(page):
    page.begin()
    old = page.state()
    exported = page.get(f"/api/games/{old['game']}/export").data
    page.post("/api/games", json={"same_players": True})
    assert [(seat["name"], page.state()["round"]) for seat in page.state()["players"]] == [("Zażółć", 0)]
    name = page.post("/api/games/import", data=exported).json["name"]
    assert page.get("/api/games").json["count"] == 3
    page.post(f"/api/games/{name}/open")
    assert page.state()["models"] == old["models"]


def test_a_name_stays_text_in_the_results(page):
    page.begin(name="=1+1")
    page.do("slay", id="Z1", by="H1")
    lines = page.get(f"/api/games/{page.state()['game']}/results").data.decode("utf-8-sig").splitlines()
    assert lines[1] == "'=1+1,H1,,Trooper,1,0,alive,yes"


def test_an_outline_that_crosses_itself_is_mended_and_a_layout_is_kept(page):
    bow_tie = {
        "name": "w",
        "kind": "wood",
        "polygon": [[0, 0], [4, 4], [4, 0], [0, 4]],
        "blocks_sight": True,
        "blocks_movement": True,
    }
    page.do("lay_out", layout={"pieces": [bow_tie]})
    page.post("/api/layouts", json={"name": "Mój cmentarz"})
    layout = page.get("/api/layouts/Mój cmentarz").json
    assert (
        layout
        == page.state()["layout"]
        == page.post("/api/layout/read", data=page.get("/api/layout/export").data).json
    )
    assert len(layout["pieces"][0]["polygon"]) > 4
    assert page.post("/api/layouts", json={"name": "../escape"}).status_code == 400


def test_who_would_hear_me(page):
    page.begin()
    near, far = (page.get("/api/probe", query_string={"x": 24, "y": y}).json for y in (40, 4))
    assert (near["hear"], near["see"], far["hear"], far["see"]) == (["Z1"], [], [], ["Z1"])


def test_the_demo_leaves_the_users_game_alone(page):
    page.begin()
    own = page.state()
    page.post("/api/demo", json={"wish": "enter"})
    eventually(lambda: len(page.state()["models"]) == 40)
    page.post("/api/demo", json={"wish": "leave"})
    assert (page.state()["models"], page.get("/api/games").json["count"]) == (own["models"], 1)


def test_how_many_zombies_plays_real_games_and_can_be_cancelled(page):
    assert "enter the players first" in page.post("/api/forecast").json["error"]
    page.do("enlist", player={"profile": {"weapon_skill": 0, "attacks": 0, "move": 1}})
    page.post("/api/forecast")
    report = eventually(
        lambda: (report := page.get("/api/forecast").json["forecast"])["played"] >= 40 and report, 90
    )
    few, *_, many = report["points"]
    assert (few["zombies"], many["zombies"]) == (1, 5)
    assert many["rounds"][0] < few["rounds"][0], "a helpless hero lasts longer against one than against five"
    assert not page.post("/api/forecast/cancel").json["forecast"]["running"]
