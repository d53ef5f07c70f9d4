"""The troopers' profiles, and what else the page's forms offer."""

from flask import Blueprint, request
from typing_extensions import TypedDict

from server.files.own_profiles import add_profiles
from server.files.profile_file import LeftOut, parse_new_table
from server.files.reading import naming, within_limit
from server.views.choices import ChoicesJson, choices
from server.web.exchange import Answer, answer, evening, uploads_name
from server.words.language import say, tell

routes = Blueprint("profiles", __name__)


class ImportedProfilesJson(TypedDict):
    count: int
    left_out: list[str]
    refused: list[str]
    """Each row that was not added, with its cause."""
    doubtful_names: list[str]
    """Names as they were read from a file that is not Unicode."""


@routes.get("/api/choices")
def form_choices() -> Answer[ChoicesJson]:
    return answer(choices(evening().shelf))


@routes.post("/api/profiles")
def import_profiles() -> Answer[ImportedProfilesJson]:
    with naming(uploads_name()):
        table = parse_new_table(within_limit(request.get_data()))
    add_profiles(evening().shelf.profiles_path, table)
    return answer(
        {
            "count": len(table.rows),
            "left_out": [_in_words(each) for each in table.left_out()],
            "refused": [tell(fault) for fault in table.refused],
            "doubtful_names": table.doubtful_names(),
        }
    )


def _in_words(left_out: LeftOut) -> str:
    if left_out.nearest is None:
        return left_out.text
    return say("{text} (did you mean {nearest}?)", text=left_out.text, nearest=left_out.nearest)
