"""Turns what army lists say of kit and rules into our own words."""

import difflib
import re
from collections.abc import Iterable, Iterator

from rules.combat.profile import Rule
from rules.combat.weapons import Armour, Missile, Weapon

KIT: dict[str, tuple[str, object]] = {
    **{weapon: ("weapon", weapon) for weapon in Weapon},
    **{missile: ("missile", missile) for missile in Missile},
    **{armour: ("armour", armour) for armour in Armour},
    "shield": ("shield", True),
}
"""The field of a profile that each piece sets, and its value."""
SAVES = {"ward": "ward", "scaly skin": "scaly_skin"}
NOT_INFANTRY = "monstrous infantry", "cavalry", "monster"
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
    "cavalry": ("monstrous cavalry", "fast cavalry"),
    "monster": ("monstrous beast",),
}
_OUR_WORDS = (*KIT, *Rule, *NOT_INFANTRY)
VOCABULARY = (*_OUR_WORDS, *SAVES, *(synonym for synonyms in _SYNONYMS.values() for synonym in synonyms))

_ITEM = re.compile(r"(?:\([^()]*\)|[^;,])+")
_JOINER = re.compile(r"(?:\n|\sand\s|&|\s\+\s)(?![^()]*\))", re.IGNORECASE)
_BULLETS_AND_DASHES = " .*•-\N{EN DASH}\N{EM DASH}"
_SAYS_NOTHING = "", "none", "n/a", "infantry"
_SAVE = re.compile(r"(?:(\d)\+ )?(ward|scaly skin)(?: save)?[ :(+]*(\d)?[ +)]*")
# Magic Resistance and Magical Attacks are a trooper's own rules, and the sheet bars only items and spells.
_MAGIC = re.compile(r"magic(?!\w*[ -]?(res|attack))|enchant|spell|wizard|\brune|mark of")
_COVERS_ZOMBIES = re.compile(
    r"^(all|(all )?(enemies|foes|models|armies))?$|every|wszys|re-?roll|undead|vampir|zombi|nieumar|wampir"
)
_LEAST_LIKENESS = 0.8
"""Two swapped letters in "shield" score 0.83, while "long spear" and "spear" score 0.67."""


def folded(text: str) -> str:
    """The same whatever the case, spacing, punctuation, plural or American spelling."""
    return re.sub(r"[\W_]", "", text.casefold()).replace("armor", "armour").removesuffix("s")


_BY_FOLDED = {folded(name): word for word in _OUR_WORDS for name in (word, *_SYNONYMS.get(word, ()))}


def items(cell: str) -> Iterator[str]:
    """Each piece of kit or rule in a cell, as it was written."""
    for phrase in _ITEM.findall(cell):
        for part in _parts(phrase):
            if (item := _tidied(part)).lower() not in _SAYS_NOTHING:
                yield item


def our_word(item: str) -> str | None:
    """Such as "shield" or "ward (6+)". None if we don't know the item, or it does nothing in this game."""
    item = item.lower()
    if (save := _SAVE.fullmatch(item)) and (needs := save[1] or save[3]):
        return f"{save[2]} ({needs}+)"
    name, _, note = (part.strip(" )") for part in item.partition("("))
    word = _BY_FOLDED.get(folded(re.sub(r" \d\+$", "", name)))
    if word == Rule.HATRED and not _COVERS_ZOMBIES.search(note):
        return None
    if word == Rule.POISONED_ATTACKS and "shooting" in note:
        return Rule.POISONED_SHOTS
    return word or (name if is_magic(name) else None)


def is_magic(word: str) -> bool:
    return _MAGIC.search(word) is not None


def nearest(text: str, known: Iterable[str]) -> str | None:
    """What a misspelling is likely to mean. None for a word that is spelt right."""
    by_folded, name = {folded(word): word for word in known}, folded(re.sub(r"\(.*|\d\+", "", text))
    matches = difflib.get_close_matches(name, by_folded, n=1, cutoff=_LEAST_LIKENESS)
    return by_folded[matches[0]] if matches and name not in by_folded else None


def _parts(phrase: str) -> list[str]:
    """Splits it at a line break or an "and", unless that lies within one item's name."""
    whole, parts = _tidied(phrase), _JOINER.split(phrase)
    if our_word(whole) and ")" not in whole[:-1]:
        return [whole]
    return parts if any(our_word(_tidied(part)) for part in parts) else [whole]


def _tidied(text: str) -> str:
    return " ".join(text.split()).strip(_BULLETS_AND_DASHES)
