import csv

import pytest

from rules.combat.profile import Rule
from rules.combat.weapons import Armour, Missile, Weapon
from server.files.profile_file import SHIPPED, parse_profiles, read_profiles

HEADER = "army,name,M,WS,BS,S,T,W,I,A,Ld,base_mm,equipment,special_rules\n"


def row(name, equipment="", rules="", army="Kislev"):
    return f"{army},{name},4,3,3,3,3,1,3,1,7,20,{equipment},{rules}\n"


def add(page, text):
    return page.post("/api/profiles?name=list.csv", data=text.encode()).json


@pytest.fixture
def stored(companion):
    return companion.evening.shelf.profiles_path


def test_a_second_table_adds_to_the_first_and_the_newer_row_wins(page):
    add(page, HEADER + row("Kossar", "spear") + row("Łowca", "flail"))
    assert add(page, HEADER + row("KOSSAR", "halberd") + row("Strelets"))["count"] == 2
    offered = page.get("/api/choices").json["profiles"]
    assert [(each["name"], each["weapon"]) for each in offered if each["army"] == "Kislev"] == [
        ("KOSSAR", "halberd"),
        ("Łowca", "flail"),
        ("Strelets", "hand weapon"),
    ]


def test_what_was_left_out_is_listed_once_with_the_nearest_word(page):
    text = (
        HEADER.replace("special_rules", "specal rules,Points")
        + "Core units\n"
        + row("Kossar", "Halbred; Stubborn; none")
        + row("Strelets", "halbred; Hatred (Skaven); Infantry; Magic Resistance (1)", "Frenzy,9")
    )
    assert add(page, text)["left_out"] == [
        "Core units",
        "Halbred (did you mean halberd?)",
        "Stubborn",
        "Hatred (Skaven)",
        "Magic Resistance (1)",
        "specal rules (did you mean special_rules?)",
        "Points",
    ]


def test_what_was_left_out_stays_in_the_stored_table(page, stored):
    add(page, "Name,M,WS,BS,S,T,W,I,A,Ld,Rules,Points\nKossar,4,3,3,3,3,1,3,1,7,Stubborn,9")
    add(page, HEADER + row("Strelets"))
    add(page, HEADER + row("Łowca"))
    kossar = next(csv.DictReader(stored.read_text("utf-8-sig").splitlines()))
    assert (kossar["left_out"], kossar["Points"]) == ("Stubborn", "9")


def test_the_stored_table_has_only_our_own_words(page, stored):
    text = (
        "Unit;M;WS;BS;S;T;W;I;A;Ld;Base;Wargear;Rules\n"
        'Łowca;4,5";3;-;3;3;1;3;1;7;25x25;Short Bows, Heavy Armor, Flails;'
        "4+ ward save, flail, Scouts, Causes Fear"
    )
    add(page, text)
    assert stored.read_text("utf-8-sig").splitlines() == [
        HEADER.strip() + ",left_out",
        f",Łowca,4.5,3,0,3,3,1,3,1,7,25,{Missile.SHORTBOW}; {Armour.HEAVY}; {Weapon.FLAIL},"
        f"ward (4+); {Rule.FEAR},Scouts",
    ]
    assert read_profiles(stored) == parse_profiles(text.encode())


def test_storing_changes_no_profile(page, stored):
    assert add(page, SHIPPED.read_text("utf-8"))["left_out"] == []
    assert read_profiles(stored) == read_profiles(SHIPPED)


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (HEADER + row("Kossar").replace("4", "x"), "profiles.csv: in row 2"),
        (HEADER + "".join(map(row, range(1000))), "1001 profiles"),
    ],
    ids=["damaged", "full"],
)
def test_a_stored_table_that_cannot_take_more_is_left_as_it_is(page, stored, before, cause):
    stored.write_text(before, "utf-8")
    assert cause in add(page, HEADER + row("Strelets"))["error"]
    assert stored.read_text("utf-8") == before
