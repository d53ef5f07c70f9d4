"""Which troopers may be heroes."""

import re
import unicodedata

from rules.combat.profile import Profile
from rules.play.play import Refusal

# The three barred armies under their common English and Polish names, as `_plain_words` spells them.
# Each begins a word, or "Pandemonium" would be refused.
_BARRED_NAME = re.compile(
    r"\b(vampir|vamps?\b|wampir|(von ?)?carstein|lahmia|necrarch|strigoi|blood ?dragon|syl[vw]ani[ai]\b"
    r"|tomb ?king|kings? of (the )?tomb|khemri|nehekhar|settra|grobowc|krolowie ?grobow"
    r"|(chaos)?da?emon|undead|nieumarl|ozywienc|umarlak)"
)
_BARRED_INITIALS = re.compile(r"\b(v ?c|t ?k)s?\b")
_DAEMONS_INITIALS = re.compile(r"(the |armia )?d ?o ?c( army)?( \d.*)?")
"""These initials count only as the whole name, since "Doc" is also a word."""
_THEIR_FOES = re.compile(r"\b(hunter|slayer|killer|lowc|zabojc|pogromc)")
"""Vampire Hunters and Daemon Slayers are alive and well."""


def check_army(army: str) -> None:
    words = _plain_words(army)
    names_one = _BARRED_NAME.search(words) and not _THEIR_FOES.search(words)
    if names_one or _BARRED_INITIALS.search(words) or _DAEMONS_INITIALS.fullmatch(words):
        raise Refusal(
            "banned_army",
            "The sheet bars Vampire Counts, Tomb Kings and Daemons of Chaos; choose another army.",
        )


def check_trooper(profile: Profile) -> None:
    if not profile.infantry:
        raise Refusal(
            "not_infantry",
            "The sheet allows only Infantry, and no Monstrous Infantry; choose a foot trooper.",
        )
    if profile.magic:
        raise Refusal("magic", "The sheet allows no magic items, spells or Marks of Chaos; leave them out.")


def _plain_words(text: str) -> str:
    """The text in lower case, with no accents or punctuation, and one space between words."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("æ", "ae").replace("ł", "l"))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))
