"""The state says who hears whom, and what the night's great moments were."""

import pytest
import shapely

from tests.running import eventually


@pytest.fixture
def night(page):
    """Z1 and Z2 have their backs to Iza, Z3 faces her, Olo is beside her, and Ala is far off."""
    page.do("change_options", options={"just_the_horde": True})
    for number, (name, x, y) in enumerate([("Iza", 24, 24), ("Olo", 24, 22), ("Ala", 4, 4)], 1):
        page.do("enlist", player={"name": name})
        page.place(f"H{number}", x, y)
    for x, y, facing in (24, 30, 0), (29, 26, 90), (19, 25, 90), (44, 44, 0):
        page.do("add_zombie", at={"x": x, "y": y, "facing": facing})
    page.do("advance")
    return page


def hearing_after_noises(page, *heroes):
    for hero in heroes:
        page.do("set_noise", id=hero, noisy=True)
    eventually(lambda: not page.state()["planning"])
    return page.state()["hearing"]


def lines(hearing):
    return [(group["effect"], [noise["line"] for noise in group["noises"]]) for group in hearing["groups"]]


def moments(page):
    return [(moment["kind"], moment["sentence"]) for moment in page.state()["moments"]]


def test_those_whose_move_a_noise_decides_come_first_and_every_noisy_hero_is_named(night):
    assert hearing_after_noises(night) == {"outline": [], "groups": [], "notes": []}
    hearing = hearing_after_noises(night, "H1", "H2", "H3")
    assert lines(hearing) == [("follows", ["Z1, Z2 hear Iza"]), ("sees", ["Z3 hears Iza"])]
    assert hearing["notes"] == [
        "Heard, but another noise is nearer: Olo",
        "Heard by no zombie that can move: Ala",
    ]


def test_a_noise_does_not_decide_the_move_of_a_zombie_that_was_sent(night):
    assert night.do("set_prey", id="Z1", prey="H3").status_code == 200
    assert lines(hearing_after_noises(night, "H1"))[::2] == [
        ("follows", ["Z2 hears Iza"]),
        ("sent", ["Z1 hears Iza"]),
    ]


def test_earshots_that_overlap_have_one_outline_which_keeps_to_the_table(night):
    outline = hearing_after_noises(night, "H1", "H2", "H3")["outline"]
    each = [shapely.Polygon(earshot) for earshot in night.state()["earshots"].values()]
    assert (len(each), len(outline)) == (3, 2)
    heard = shapely.union_all(each).intersection(shapely.box(0, 0, 48, 48))
    assert shapely.MultiPolygon(map(shapely.Polygon, outline)).symmetric_difference(heard).area < 1


def test_a_kill_and_a_turning_are_a_moment_each_until_they_are_undone(night):
    night.do("slay", id="Z1", by="H1")
    night.do("withdraw", id="Z2")
    night.do("slay", id="H2", by="Z3")
    assert moments(night) == [
        ("kill", "Iza destroys Z1."),
        ("turning", "Olo turns, and is lost to the horde."),
    ]
    turning = night.state()["moments"][-1]
    assert (turning["model"], turning["at"]) == ("H2", [24, 22])
    night.decide("steps", kind="undo")
    assert len(moments(night)) == 1
    night.do("slay", id="H2", by="Z3")
    assert night.state()["moments"][-1]["key"] == turning["key"]


def test_a_wave_is_a_moment(page):
    page.do("enlist", player={"name": "Iza"})
    assert page.do("choose_evening", name="siege").status_code == 200
    page.do("deploy_horde", count=3)
    page.do("advance")
    page.do("slay", id="Z1")
    page.do("slay", id="Z2")
    for _ in range(20):
        if page.state()["round"] < 2:
            page.do("advance")
    kind, sentence = moments(page)[-1]
    assert (kind, "arrive" in sentence) == ("wave", True)
