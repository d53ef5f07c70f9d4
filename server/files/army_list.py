"""Turns what army lists say of kit and rules into our own words."""

import difflib
import re
from collections.abc import Iterable, Iterator

from anyascii import anyascii

from rules.combat.profile import Rule
from rules.combat.weapons import Armour, Missile, Weapon
from server.files.army_list_polish import POLISH

KIT: dict[str, tuple[str, object]] = {
    **{weapon: ("weapon", weapon) for weapon in Weapon},
    **{missile: ("missile", missile) for missile in Missile},
    **{armour: ("armour", armour) for armour in Armour},
    "shield": ("shield", True),
}
"""The field of a profile that each piece sets, and its value."""
SAVES = {"ward": "ward", "scaly skin": "scaly_skin"}
NOT_INFANTRY = "monstrous infantry", "cavalry", "monster", "chariot", "war beast", "war machine", "swarm"
_SYNONYMS: dict[str, tuple[str, ...]] = {
    Weapon.TWO_HAND_WEAPONS: ("additional hand weapon", "extra hand weapon", "2 hand weapons"),
    Weapon.GREAT_WEAPON: ("two-handed weapon", "double-handed weapon", "greatsword", "great axe"),
    Missile.BRACE_OF_PISTOLS: ("two pistols", "pair of pistols"),
    Missile.THROWING_WEAPONS: ("throwing knives", "throwing stars"),
    Armour.PLATE: (
        "full plate armour",
        "plate armour",
        "4+ armour",
        "chaos armour",
        "gromril armour",
        "blackshard armour",
    ),
    Rule.ALWAYS_STRIKES_FIRST: ("ASF", "always strike first"),
    Rule.ALWAYS_STRIKES_LAST: ("ASL", "always strike last"),
    Rule.FEAR: ("causes fear", "cause fear"),
    Rule.HATRED: ("eternal hatred",),
    Rule.IMMUNE_TO_PSYCHOLOGY: ("ItP",),
    Rule.POISONED_ATTACKS: ("poison", "poisoned"),
    "ward": ("ward save",),
    "scaly skin": ("scaly skin save",),
    "monstrous infantry": ("MI",),
    "cavalry": ("monstrous cavalry", "Ca", "MC"),
    "monster": ("monstrous beast", "monstrous creature", "behemoth", "Mo", "MB"),
    "war beast": ("WB",),
    "war machine": ("WM",),
    "swarm": ("Sw",),
}
_SPELLINGS = {
    spelling: word
    for word in (*KIT, *Rule, *NOT_INFANTRY, *SAVES)
    for spelling in (word, *_SYNONYMS.get(word, ()), *POLISH[word])
}
VOCABULARY = tuple(_SPELLINGS)

_ITEM = re.compile(r"(?:\([^()]*\)|[^;,])+")
_JOINER = re.compile(r"(?:\n|\s(?:and|i|oraz)\s|&|\s\+\s)(?![^()]*\))", re.IGNORECASE)
_BULLETS_AND_DASHES = " .*•-\N{EN DASH}\N{EM DASH}"
_WEIGHT = r"(?:(?:light|heavy|fast|regular|lekk\w+|ciezk\w+|szybk\w+) )?"
"""Light and heavy troops are of one type in this game."""
_SAYS_NOTHING = re.compile(rf"|none|n/a|brak|in|{_WEIGHT}(infantry|piechota)")
_NEEDS = re.compile(r"(?:(\d)\+ )?(\D+?)[ :(+]*(\d)?[ +)]*")
_MAGIC = re.compile(
    r"(master |bound |(level|lvl\.?) ?\d )?(magic|enchant|spell|wizard|run[eia]|czarodziej|zaklec)"
    r"|(mark of|znak|pietno) (chaos|khorn|nurgl|slaanesh|tzeentch)"
)
"""How an item or a spell begins. Later in a rule, as in "Immune to magic", these words give it none."""
_ONLY_ABOUT_MAGIC = re.compile(r"resist|\bres\b|attack|atak|immun|odporn|proof|hunter|slayer|bane|breaker")
_COVERS_ZOMBIES = re.compile(
    r"^(all|(all )?(enemies|foes|models|armies))?$|every|wszys|re-?roll|undead|vampir|zombi|nieumar|wampir"
)
_LEAST_LIKENESS = 0.8
"""Two swapped letters in "shield" score 0.83, while "long spear" and "spear" score 0.67."""


def folded(text: str) -> str:
    """The same whatever the case, accents, spacing, punctuation, plural or American spelling."""
    return re.sub(r"[\W_]", "", _plain(text)).replace("armor", "armour").removesuffix("s")


def _plain(text: str) -> str:
    return anyascii(text).lower()


_BY_FOLDED = {folded(spelling): word for spelling, word in _SPELLINGS.items()}


def items(cell: str) -> Iterator[str]:
    """Each piece of kit or rule in a cell, as it was written."""
    for phrase in _ITEM.findall(cell):
        for part in _parts(phrase):
            if not _SAYS_NOTHING.fullmatch(_plain(item := _tidied(part))):
                yield item


def our_word(item: str) -> str | None:
    """Our word for an item, such as "ward (6+)". None if it is unknown, or does nothing in this game."""
    item = _plain(item)
    if (save := _NEEDS.fullmatch(item)) and (word := _known(save[2])) in SAVES:
        return f"{word} ({needs}+)" if (needs := save[1] or save[3]) else None
    name, _, note = (part.strip(" )") for part in item.partition("("))
    word = _known(name) or _known(re.sub(r" \d\+$", "", name)) or _troop_type(name)
    if word in SAVES:
        return None  # it holds only against some attacks
    if word == Rule.HATRED and not _COVERS_ZOMBIES.search(note):
        return None
    if word == Rule.POISONED_ATTACKS and re.search("shoot|strzel|strzal", note):
        return Rule.POISONED_SHOTS
    return word or (name if is_magic(name) else None)


def is_magic(word: str) -> bool:
    return bool(_MAGIC.match(word)) and not _ONLY_ABOUT_MAGIC.search(word)


def nearest(text: str, known: Iterable[str]) -> str | None:
    """What a misspelling is likely to mean. None for a word that is spelt right."""
    by_folded, name = {folded(word): word for word in known}, folded(re.sub(r"\(.*|\d\+", "", text))
    matches = difflib.get_close_matches(name, by_folded, n=1, cutoff=_LEAST_LIKENESS)
    return by_folded[matches[0]] if matches and name not in by_folded else None


def _known(name: str) -> str | None:
    return _BY_FOLDED.get(folded(name))


def _troop_type(name: str) -> str | None:
    word = _known(re.sub(f"^{_WEIGHT}", "", name))
    return word if word in NOT_INFANTRY else None


def _parts(phrase: str) -> list[str]:
    """Splits a phrase at a line break or an "and", unless that lies within one item's name."""
    whole, parts = _tidied(phrase), _JOINER.split(phrase)
    if our_word(whole) and ")" not in whole[:-1]:
        return [whole]
    return parts if any(our_word(_tidied(part)) for part in parts) else [whole]


def _tidied(text: str) -> str:
    return " ".join(text.split()).strip(_BULLETS_AND_DASHES)
