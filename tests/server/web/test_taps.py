"""Commands from a page that has not yet seen the latest decisions: its own quick taps, or another tab's."""

import pytest

WALL = {
    "name": "wall",
    "kind": "high_wall",
    "polygon": [[2, 2], [6, 2], [6, 3], [2, 3]],
    "blocks_sight": True,
    "blocks_movement": True,
}


@pytest.fixture
def freeze(page):
    """Gives a way to send commands as a tab would that sees nothing after this moment."""

    def tab():
        state = page.state()
        stamp = {"game": state["game"], "seen": state["decision"]}

        def tap(do, dice=None, lang="en", **fields):
            body = {**stamp, "command": {"do": do, **fields}, "dice": dice}
            return page.post("/api/commands", json=body, query_string={"lang": lang})

        return tap

    return tab


@pytest.fixture
def fight(page):
    page.begin()
    page.do("add_zombie", at={"x": 2, "y": 2, "facing": 180})
    page.do("charge", id="H1", target="Z1", made_it=True)
    page.do("advance")


def model(page, model_id):
    return next(each for each in page.state()["models"] if each["id"] == model_id)


def test_quick_taps_add_up(page, fight, freeze):
    tap = freeze()
    for what in "token", "down":
        tap("mark", actor="Z1", subject="H1", what=what)
    for _ in range(3):
        tap("adjust", id="H1", counter="tokens", by=1)
        tap("nudge", id="Z2", east=1)
    tap("advance")
    assert (model(page, "H1")["tokens"], model(page, "H1")["down"], model(page, "Z2")["x"]) == (4, True, 5)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "advance"},
        {"do": "roll_for", "id": "H1"},
        {"do": "nothing", "id": "H1"},
        {"do": "mark", "actor": "H1", "subject": "Z1", "what": "dead"},
        {"do": "enlist", "player": {"name": "Olo"}},
        {"do": "withdraw", "id": "Z2"},
        {"do": "add_piece", "piece": WALL},
    ],
    ids=lambda command: command["do"],
)
def test_a_repeat_is_harmless(page, fight, freeze, command):
    tap, before = freeze(), page.state()["decision"]
    assert [tap(**command).status_code for _ in range(2)] == [200, 200]
    assert page.state()["decision"] == before + 1


def test_a_change_of_mind_is_no_repeat(page, fight, freeze):
    tap = freeze()
    tap("mark", actor="H1", subject="Z1", what="dead")
    tap("nothing", id="H1")
    tap("mark", actor="H1", subject="Z1", what="dead")
    tap("advance")
    assert page.state()["players"][0]["kills"] == 1


def test_what_was_undone_can_be_done_again_by_a_tab_that_saw_neither(page, fight, freeze):
    tap = freeze()
    page.do("advance")
    page.decide("steps", kind="undo")
    tap("advance")
    assert page.state()["phase"] != "heroes_combat"


def test_two_tabs_tick_off_different_zombies(page, freeze):
    page.do("enlist", player={})
    page.do("deploy_horde", count=2)
    page.do("advance")
    page.do("advance")
    assert page.state()["phase"] == "horde_move"
    first, second = freeze(), freeze()
    assert (first("carry_out", id="Z1").status_code, second("carry_out", id="Z2").status_code) == (200, 200)
    assert all(order["done"] for order in page.state()["orders"])


def test_a_tap_for_a_phase_that_is_over_is_refused_and_a_correction_is_not(page, fight, freeze):
    tap = freeze()
    page.do("advance")
    page.do("advance")
    assert page.state()["phase"] == "zombies_combat"
    assert tap("mark", actor="Z1", subject="H1", what="token").json["code"] == "out_of_date"
    assert tap("adjust", id="H1", counter="tokens", by=1).status_code == 200


def test_typed_dice_are_never_used_for_another_roll(page, freeze):
    for name in "Iza", "Olo":
        page.do("enlist", player={"name": name})
    page.do("deploy_horde", count=1)
    for hero in "H1", "H2":
        page.infect(hero)
    page.do("advance")
    pad = freeze()
    assert pad("roll_for", dice=[]).json["text"].startswith("Iza")
    page.do("nothing", id="H1")
    assert pad("roll_for", dice=[1]).json["code"] == "out_of_date"


def test_forms_that_were_open_at_once_keep_each_others_changes(page, freeze):
    page.do("enlist", player={"name": "Iza"})
    page.do("add_piece", piece=WALL)
    first, second = freeze(), freeze()
    first("change_rules", house_rules={"hearing": 10})
    second("change_rules", house_rules={"fear": False}, zombie={"toughness": 4})
    first("change_player", id="H1", player={"profile": {"move": 5}})
    second("change_player", id="H1", player={"name": "Ola", "profile": {"shield": True}})
    first("change_piece", number=0, changes={"name": "gate"})
    second("nudge_piece", number=0, east=1)
    state = page.state()
    rules, player, [piece] = state["house_rules"], state["players"][0]["player"], state["layout"]["pieces"]
    assert (rules["hearing"], rules["fear"], state["zombie"]["toughness"]) == (10, False, 4)
    assert state["zombie"]["weapon_skill"] == 1
    assert (player["name"], player["profile"]["move"], player["profile"]["shield"]) == ("Ola", 5, True)
    assert (piece["name"], piece["polygon"][0]) == ("gate", [3, 2])


def test_a_piece_is_not_mistaken_for_one_that_has_taken_its_number(page, freeze):
    page.do("lay_out", layout={"pieces": [WALL, WALL | {"name": "gate"}]})
    tap = freeze()
    page.do("remove_piece", number=0)
    assert tap("change_piece", number=0, changes={"height": 2}).json["code"] == "out_of_date"


def test_a_refusal_names_its_field_for_the_page(freeze):
    refusal = freeze()("set_length", minutes=-5).json
    assert (refusal["field"], refusal["of_field"]) == ("minutes", "{field} should be above 0, not -5.")


def test_five_who_charge_one_zombie_at_once_do_not_refuse_each_other(page, freeze):
    page.do("add_zombie", at={"x": 24, "y": 24, "facing": 0})
    for number, (x, y, facing) in enumerate(
        [(24, 30, 180), (30, 24, 270), (24, 18, 0), (18, 24, 90), (29, 29, 225)], 1
    ):
        page.do("enlist", player={})
        page.place(f"H{number}", x, y, facing)
    page.do("advance")
    tap = freeze()
    assert {tap("charge", id=f"H{n}", target="Z1", made_it=True).status_code for n in range(1, 6)} == {200}
    assert len(model(page, "Z1")["engaged_with"]) == 4


def test_a_charge_that_is_called_back_and_forth_ends_as_it_was_last_called(page, freeze):
    page.do("enlist", player={})
    page.place("H1", 24, 24)
    page.do("add_zombie", at={"x": 24, "y": 34, "facing": 180})
    while page.state()["phase"] != "horde_charge":
        page.do("advance")
    tap = freeze()
    for made_it in True, False, True:
        tap("call_charge", id="Z1", made_it=made_it)
    assert page.state()["decision"] == tap("call_charge", id="Z1", made_it=True).json["decision"]
    [[made_it, *_]] = [row["buttons"] for card in page.state()["panel"]["cards"] for row in card["rows"]]
    assert made_it["pressed"]


def test_moving_on_is_one_step_however_each_page_words_it(page, fight, freeze):
    tap = freeze()
    decided = page.do("advance").json
    assert tap("advance", past=["heroes_reform"]).json == decided


@pytest.mark.parametrize(
    "kill", [{"do": "mark", "actor": "H1", "subject": "Z1", "what": "dead"}, {"do": "slay", "id": "Z1"}]
)
def test_a_kill_that_has_just_been_entered_another_way_is_let_pass(page, fight, freeze, kill):
    tap = freeze()
    decided = page.do("slay", id="Z1", by="H1").json
    assert (tap(**kill).json, page.state()["players"][0]["kills"]) == (decided, 1)


def test_a_kill_that_has_just_gone_to_somebody_else_is_not_let_pass(page, fight, freeze):
    tap = freeze()
    page.do("slay", id="Z1")
    assert tap("mark", actor="H1", subject="Z1", what="dead").status_code == 409


def test_two_taps_that_each_add_a_zombie_add_two(page, freeze):
    tap, before = freeze(), len(page.state()["models"])
    tap("add_zombie"), tap("add_zombie")
    assert len(page.state()["models"]) == before + 2


def test_a_late_deletion_is_judged_by_its_piece_and_not_by_its_number(page, freeze):
    page.do("lay_out", layout={"pieces": [WALL | {"name": name} for name in ("wall", "gate", "well")]})
    tap = freeze()
    page.do("remove_piece", number=0), page.do("remove_piece", number=1)
    assert [tap("remove_piece", number=number).status_code for number in (1, 0)] == [200, 200]
    assert page.state()["layout"]["pieces"] == []
