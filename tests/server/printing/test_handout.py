"""The players' page of rules, and the heroes' cards."""

from dataclasses import replace

import pypdfium2
import pytest
from reportlab.lib.units import mm

from rules.combat.profile import ZOMBIE, Profile, Rule
from rules.game.fighter import Fighter, Player
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import Game
from rules.table import HouseRules, Pose, Side
from server.printing.handout import handout_pdf
from server.printing.sheet import BOTTOM, LEFT, RIGHT, TOP
from server.words.language import speaking

EVERY_RULE = {
    "house_rules": HouseRules(
        hearing=12.5,
        sight_first=False,
        all_round_sight=True,
        zombie_move=5,
        finish_downed_zombies=False,
        fear=False,
        keep_profile=True,
    ),
    "scenario": Scenario(wave=3, top_up_to=25, last_wave=9, all_steer=True, comebacks=2, tie_break=True),
}
LADEN = Profile(
    army="W" * 40, name="W" * 40, weapon="flail", missile="repeater handgun", ward=4, rules=tuple(Rule)
)


def game_of(*players, **settings):
    at = Pose(24, 24, 0)
    heroes = [Fighter(f"H{n}", f"H{n}", Side.HERO, at, at, player) for n, player in enumerate(players, 1)]
    return Game(fighters={hero.id: hero for hero in heroes}, **settings)


def texts(game):
    pages = pypdfium2.PdfDocument(handout_pdf(game))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def test_the_aid_tells_a_house_rule_in_place_of_the_usual_one():
    [usual], [changed] = texts(Game()), texts(Game(**EVERY_RULE))
    for phrase in "share the win", "quarter circle", "Fear test", "joins the horde", 'within 8", even':
        assert (phrase in usual, phrase in changed) == (True, False), phrase
    for phrase in "3 at a time", "above 25", "round 9", "each player: 2", "A tie goes", '12.5"', "with or":
        assert (phrase in usual, phrase in changed) == (False, True), phrase


def test_a_card_has_the_rolls_against_this_games_zombies():
    orc = Profile(toughness=4, armour="light armour", shield=True, missile="bow", rules=(Rule.CHOPPAS,))
    game = game_of(Player(name="Żaneta", profile=orc), notes={"H1": "Red cloak"})
    card = texts(game)[1]
    for phrase in (
        "Żaneta",
        "Note: Red cloak",
        "1 attack, hits on 3+ (4+ if Fear is failed), wounds on 4+",
        "first round: 1 attack, hits on 3+ (4+ if Fear is failed), wounds on 3+",
        "hits on 5+ (4+ if Fear is failed), wounds on 5+, armour 5+, ward or parry 6+",
        "parry only to your front",
        'Up to 24", hits on 5+',
    ):
        assert phrase in card
    tough = replace(
        game, zombie=ZOMBIE.model_copy(update={"toughness": 5}), house_rules=HouseRules(fear=False)
    )
    assert "1 attack, hits on 3+, wounds on 6+" in texts(tough)[1]


def test_just_the_horde_prints_no_rolls_for_a_profile_that_nobody_entered():
    options = Options(just_the_horde=True)
    aid, card = texts(game_of(Player(name="Iza"), options=options))
    assert ("Iza" in card, "hits on" in card, "card" in aid) == (True, False, False)
    aid, card = texts(game_of(Player(profile=Profile(toughness=4)), options=options))
    assert ("hits on" in card, "Your card has the numbers" in aid) == (True, True)


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_fullest_game_stays_within_its_pages_and_cards(language):
    notes = {f"H{number}": "W" * 120 for number in range(1, 17)}
    game = game_of(*[Player(name="W" * 40, profile=LADEN)] * 16, notes=notes, **EVERY_RULE)
    with speaking(language):
        pages = pypdfium2.PdfDocument(handout_pdf(game))
    assert len(pages) == 5
    for number, page in enumerate(pages):
        text = page.get_textpage()
        assert number == 0 or text.get_text_range().count("W") >= 4 * (3 * 40 + 120)
        for index in range(text.count_rects()):
            left, bottom, right, top = (points / mm for points in text.get_rect(index))
            assert LEFT - 1 < left < right < RIGHT + 1
            assert BOTTOM - 1 < bottom < top < TOP + 1
            assert not left < (LEFT + RIGHT) / 2 < right


def test_the_page_gets_it_in_its_language(page):
    page.do("enlist", player={"name": "Ala"})
    aid, cards = pypdfium2.PdfDocument(page.get("/api/players.pdf?lang=pl").data)
    assert "Twoja tura" in aid.get_textpage().get_text_range()
    assert "Ala" in cards.get_textpage().get_text_range()
