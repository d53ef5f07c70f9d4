"""Every text that people read on the page or the kit. `python -m tests.catalogue` adds new ones to pl.po."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from server.files.profile_file import shipped_profiles

ROOT = Path(__file__).parents[1]
POLISH = ROOT / "server/words/pl.po"
_FAULTS = (
    "Problem",
    "BadBody",
    "NotSaved",
    "Damaged",
    "FromANewerRelease",
    "SourceError",
    "CalibrationError",
    "TornPicture",
    "FewCards",
    "Finding",
    "AnotherMat",
)
_PYTHON = {"say": None, "N_": None, "say_count": (1, 2), "Refusal": (2,), **dict.fromkeys(_FAULTS)}
_JAVASCRIPT = {"t": None, "tn": (1, 2)}
_COMMAND_LINE_ONLY = "server/cli/", "server/web/serving.py"


def texts():
    """Each English text, with its plural if it has one."""
    found = {}
    for package in "calibration", "rules", "server", "vision":
        for path in sorted((ROOT / package).rglob("*")):
            if path.suffix in (".py", ".js") and not path.relative_to(ROOT).as_posix().startswith(
                _COMMAND_LINE_ONLY
            ):
                method, keywords = (
                    ("python", _PYTHON) if path.suffix == ".py" else ("javascript", _JAVASCRIPT)
                )
                for _, text, _, _ in extract_from_file(
                    method, path, keywords, options={"parse_template_string": True}
                ):
                    singular, plural = (text, None) if isinstance(text, str) else text
                    found[singular] = plural
    return found | dict.fromkeys(profile.name for profile in shipped_profiles())


if __name__ == "__main__":
    wanted, catalogue = texts(), polib.pofile(str(POLISH), wrapwidth=110)
    known = {entry.msgid: entry for entry in catalogue}
    catalogue[:] = [
        known.get(text)
        or polib.POEntry(
            msgid=text, msgid_plural=plural or "", msgstr_plural=dict.fromkeys(range(3), "") if plural else {}
        )
        for text, plural in wanted.items()
    ]
    catalogue.save()
