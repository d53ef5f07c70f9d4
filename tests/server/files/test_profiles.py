"""Profile tables as army lists are written."""

import pytest

from rules.combat.profile import Profile, Rule
from rules.combat.weapons import Armour, Missile, Weapon
from server.errors import Problem
from server.files.profile_file import parse_profiles

ROW = {
    "army": "Kislev",
    "name": "Kossar",
    **dict(zip(("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"), "433331317", strict=True)),
    "base_mm": "20",
    "equipment": "",
    "special_rules": "",
}
KOSSAR = Profile(army="Kislev", name="Kossar")


def table(**cells):
    row = ROW | cells
    quoted = ('"' + cell.replace('"', '""') + '"' for cell in row.values())
    return f"{','.join(row)}\n{','.join(quoted)}\n"


@pytest.mark.parametrize(
    ("column", "cell", "meant"),
    [
        ("name", "Kossar\nveteran", {"name": "Kossar veteran"}),
        ("M", '5"', {"move": 5}),
        ("M", "3,5 ”", {"move": 3.5}),
        ("BS", "-", {"ballistic_skill": 0}),
        ("BS", "\N{EN DASH}", {"ballistic_skill": 0}),
        ("A", "2*", {"attacks": 2}),
        ("base_mm", "25 mm", {"base_mm": 25}),
        ("base_mm", "25mm \N{MULTIPLICATION SIGN} 25mm", {"base_mm": 25}),
        ("base_mm", "32mm round", {"base_mm": 32}),
        ("base_mm", "", {}),
        ("equipment", "-", {}),
        ("equipment", "Hand weapons, Spears, Shields.", {"weapon": Weapon.SPEAR, "shield": True}),
        ("equipment", "Hand weapon; extra hand weapon", {"weapon": Weapon.TWO_HAND_WEAPONS}),
        ("equipment", "Two-handed weapon", {"weapon": Weapon.GREAT_WEAPON}),
        ("equipment", "Long Bows; Heavy Armor", {"missile": Missile.LONGBOW, "armour": Armour.HEAVY}),
        ("equipment", "full plate armor 4+", {"armour": Armour.PLATE}),
        ("equipment", "Flail and shield", {"weapon": Weapon.FLAIL, "shield": True}),
        ("equipment", "• Sling\n• Light armour", {"missile": Missile.SLING, "armour": Armour.LIGHT}),
        ("equipment", "shield; Shields", {"shield": True}),
        ("equipment", "Runefang; Magic Resistance (2)", {"magic": True}),
        ("special_rules", "Magic Resistance (2); Magical Attacks", {}),
        ("special_rules", "Hatred (Skaven)", {}),
        ("special_rules", "Hatred (all Elves, Dwarfs); Fear", {"rules": (Rule.FEAR,)}),
        ("special_rules", "Hatred (Skaven, Vampire Counts)", {"rules": (Rule.HATRED,)}),
        ("special_rules", "Hatred (everyone)\nFrenzy", {"rules": (Rule.HATRED, Rule.FRENZY)}),
        ("special_rules", "Cold Blooded, Skirmisher", {"rules": (Rule.COLD_BLOODED, Rule.SKIRMISHERS)}),
        ("special_rules", "Scaly skin 6+; 5+ Ward save", {"scaly_skin": 6, "ward": 5}),
        ("special_rules", "Ward Save (5+ against shooting)", {}),
        ("special_rules", "Monstrous Cavalry", {"infantry": False}),
        ("special_rules", "Stubborn; Scouts", {}),
    ],
)
def test_a_cell_is_read_as_it_is_meant(column, cell, meant):
    assert parse_profiles(table(**{column: cell}).encode()) == [KOSSAR.model_copy(update=meant)]


@pytest.mark.parametrize(
    "text",
    [
        "Unit,M,WS,BS,S,T,W,I,A,Ld,Pts\nKossar,4,3,3,3,3,1,3,1,7,9",
        ",M,WS,BS,S,T,W,I,A,Ld\nKossar,4,3,3,3,3,1,3,1,7",
        "Nazwa;Sz;WW;US;S;Wt;Żw;I;A;CP\nKossar;4;3;3;3;3;1;3;1;7",
        "Name,M,WS,BS,S,T,W,I,A,Ld\nCore\nKossar,4,3,3,3,3,1,3,1,7\nName,M,WS,BS,S,T,W,I,A,Ld",
        "Name,M,WS,BS,S,T,W,I,A,Ld\nKossar,4,3,3,3,3,1,3,1,7\nTotal:,4,3,3,3,3,1,3,1,7",
    ],
)
def test_a_bare_stat_line_is_enough(text):
    assert parse_profiles(text.encode()) == [Profile(name="Kossar")]


def test_kit_may_have_a_column_for_each_kind():
    text = "Name,M,WS,BS,S,T,W,I,A,Ld,Weapons,Armour\nKossar,4,3,3,3,3,1,3,1,7,flail,light armour"
    assert parse_profiles(text.encode()) == [Profile(name="Kossar", weapon=Weapon.FLAIL, armour=Armour.LIGHT)]


def test_our_own_columns_come_before_others_like_them():
    assert parse_profiles(table(Unit="Core", Weapons="flail", Base="25").encode()) == [KOSSAR]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("name", ["Ś", "Łowca Żmij", "ĄĘŚĆŻŹ °§", "„Ćma”", "Müller"])
def test_no_name_is_too_odd_for_its_encoding(name, encoding):
    [profile] = parse_profiles(f"{name}\n{table(name=name)}".encode(encoding))
    assert profile.name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(base_mm="25x50"), "in row 2 .Kossar., a base of 25x50 is not square"),
        (table(S="-"), "in row 2 .Kossar., S should be at least 1"),
        (table(WS=""), "in row 2 .Kossar., WS should be a whole number"),
        (table(A="D6"), 'in row 2 .Kossar., A should be a whole number, not "D6"'),
        ("Name,M,WS,BS,S,T,W,I,A\nKossar,4,3,3,3,3,1,3,1", "one column named Ld"),
        ("Name,M,WS,BS,S,T,W,I,A,Ld\nCore", "it has 0 profiles"),
    ],
)
def test_a_number_is_never_guessed(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_profiles(text.encode())
