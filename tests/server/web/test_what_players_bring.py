"""The shipped profiles, the barred armies, and a hero's note."""

import pytest

from rules.combat.profile import Profile
from rules.commands.setup import EnlistAgain
from rules.game.fighter import Player
from rules.play.eligibility import check_army, check_trooper
from rules.play.play import Refusal
from server.files.profile_file import SHIPPED, parse_profile_table, shipped_profiles

BARRED = (
    "Tomb-Kings; TombKings; Khemri; VC; v.c.; VC (8th); TK; TKs; DoC; doc army; Nehekhara; Undead Legions;"
    " Nieumarli; Ożywieńcy; Królowie Grobowców; krolowie grobowcow; Hrabiowie Wampirów; Dæmons; ChaosDaemons;"
    " Demony Chaosu; von Carstein"
)
HONEST = (
    "Warriors of Chaos; Chaos Dwarfs; Wojownicy Chaosu; Ovce; PVC men; Atkins' Own; Dock Rats; Doc's Raiders;"
    " Pandemonium; Vampire Hunters; Łowcy wampirów; Dogs of War; Strigany"
)


@pytest.mark.parametrize("army", BARRED.split("; "))
def test_a_barred_army_is_known_by_its_common_names(army):
    with pytest.raises(Refusal, match="bars"):
        check_army(army)


@pytest.mark.parametrize("army", HONEST.split("; "))
def test_an_honest_army_passes(army):
    check_army(army)


def test_every_shipped_profile_may_be_a_hero_and_loses_nothing_in_reading():
    for profile in shipped_profiles():
        check_army(profile.army)
        check_trooper(profile)
    assert [row.left_out for row in parse_profile_table(SHIPPED.read_bytes()).rows] == [()] * 72


def test_each_shipped_profile_says_what_is_unconfirmed_until_the_user_corrects_it(page):
    def unconfirmed():
        offered = page.get("/api/choices").json
        pairs = zip(offered["profiles"], offered["about_profiles"], strict=True)
        return {profile["name"]: about["unconfirmed"] for profile, about in pairs}

    said = unconfirmed()
    assert all("unconfirmed" in text and "BSData" in text for text in said.values())
    assert ("2014" in said["Miner"], "2013" in said["Saurus Warrior"], "201" in said["Ungor"]) == (
        True,
        True,
        False,
    )
    page.post("/api/profiles", data="army,name,M,WS,BS,S,T,W,I,A,Ld\nDwarfs,Miner,3,4,3,3,4,1,2,1,10")
    assert unconfirmed()["Miner"] == ""


def test_a_stored_game_keeps_an_army_that_is_barred_now(page, companion):
    companion.evening.start_game([EnlistAgain(player=Player(name="Bo", profile=Profile(army="Khemri")))])
    companion.evening.open_game(page.state()["game"])
    assert page.do("change_player", id="H1", player={"name": "Ala"}).status_code == 200
    assert page.post("/api/games", json={"same_players": True}).status_code == 200
    assert page.state()["players"][0]["player"]["profile"]["army"] == "Khemri"
    assert page.do("change_player", id="H1", player={"profile": {"army": "VC"}}).json["code"] == "banned_army"
    assert page.do("enlist", player={"profile": {"army": "Khemri"}}).json["code"] == "banned_army"


def test_a_note_outlasts_other_changes_and_goes_into_the_next_game(page):
    page.do("enlist", player={"name": "Bo"}, note=" Red cloak ")
    page.do("change_player", id="H1", player={"name": "Ala"})
    assert "Red cloak" in str(page.get("/api/models/H1").json)
    page.post("/api/games", json={"same_players": True})
    assert page.state()["players"][0]["note"] == "Red cloak"
    page.do("change_player", id="H1", note="")
    assert page.state()["players"][0]["note"] == ""


def test_only_a_changed_note_is_recorded(page, companion):
    def recorded():
        return companion.evening.host.read(
            lambda history: [e.note for step in history.past for e in step.entry.events if e.kind == "noted"]
        )

    page.do("enlist", player={"name": "Bo"}, note="")
    page.do("change_player", id="H1", player={"name": "Ala"}, note=" ")
    assert recorded() == []
    for name in "Iza", "Olo":
        page.do("change_player", id="H1", player={"name": name}, note="Red cloak")
    assert recorded() == ["Red cloak"]
