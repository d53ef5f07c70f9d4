"""The reader's language. English is written in the code, and `pl.po` holds the Polish."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Literal

import polib

from calibration.errors import N_ as N_
from calibration.errors import TranslatableError
from rules.play.play import Refusal

Language = Literal["en", "pl"]
_language: ContextVar[Language] = ContextVar("language", default="en")
_POLISH_PLURAL = c2py("n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2")


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


@cache
def catalogue(language: Language) -> dict[str, list[str]]:
    """For each English text, its translation in every plural form."""
    if language == "en":
        return {}
    entries = polib.pofile(str(Path(__file__).with_name(f"{language}.po"))).translated_entries()
    return {entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr] for entry in entries}


def say(template: str, /, **fields: object) -> str:
    [text] = catalogue(_language.get()).get(template, [template])
    return text.format(**fields) if fields else text


def say_count(singular: str, plural: str, count: int, /, **fields: object) -> str:
    forms = catalogue(_language.get()).get(singular)
    english = singular if count == 1 else plural
    text = forms[_POLISH_PLURAL(count)] if forms else english
    return text.format(count=count, **fields)


def tell(fault: TranslatableError | Refusal) -> str:
    """A fault's sentence, and those of the faults inside it, in the reader's language."""
    fields = {
        name: tell(value) if isinstance(value, TranslatableError) else value
        for name, value in fault.fields.items()
    }
    return say(fault.template, **fields)


def inches(length: float) -> str:
    text = f'{round(length, 1):g}"'
    return text.replace(".", ",") if _language.get() == "pl" else text


def percent(share: float) -> str:
    return f"{share:.0%}"


def listing(items: Iterable[str]) -> str:
    return ", ".join(items)
