"""The page's sentences, as a speech engine needs them: with no inch marks, markers or brackets."""

import re

from server.words.language import N_, say, say_count

_SIDES = {"H": N_("Hero {number}"), "Z": N_("Zombie {number}")}
_LENGTH = re.compile(r'(\d+(?:[.,]\d)?)"')
_ROLL = re.compile(r"(\d+)\+")
_MARKER = re.compile(r"(?:\b[Zz]ombie:? (?=Z))?\b(?P<side>[HZ])(?P<number>\d+)(?P<use>[a-z]*)\b")
"""The pattern takes in a "zombie" before a zombie's marker, which would be said twice."""
_BRACKETS = re.compile(r" \(([^()]*)\)([,.:?!)]|$)?")


def aloud(text: str) -> str:
    """A text as a sentence to be spoken.

    >>> aloud('Z3, 4" toward Ala (H2)')
    'Zombie 3, four inches toward Ala, Hero 2.'
    """
    text = _LENGTH.sub(lambda found: _length(float(found[1].replace(",", "."))), text)
    text = _ROLL.sub(lambda found: say("{needs} or more", needs=found[1]), text)
    text = _MARKER.sub(_marker, text)
    while _BRACKETS.search(text):  # the inner ones first
        text = _BRACKETS.sub(_between_commas, text)
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _marker(found: re.Match[str]) -> str:
    number = f"{found['number']} {found['use'].upper()}".strip()  # the second model on Z7 is Z7b
    return say(_SIDES[found["side"]], number=number)


def _between_commas(found: re.Match[str]) -> str:
    words, then = found.groups(default=",")
    return f", {words}{then}"


def _length(length: float) -> str:
    """A length in words, to the half inch. In figures, "Zombie 3, 4 inches" may be read as one number."""
    whole, has_a_half = divmod(round(2 * length), 2)
    words = say("zero one two three four five six seven eight nine ten eleven twelve").split()
    number = words[whole] if whole < len(words) else str(whole)
    if not has_a_half:
        return say_count("{number} inch", "{number} inches", whole, number=number)
    if whole == 0:
        return say("half an inch")
    if whole == 1:  # Polish has a word of its own for it
        return say("an inch and a half")
    return say("{number} and a half inches", number=number)
