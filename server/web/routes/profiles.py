"""The troopers' profiles, and what else the page's forms offer."""

from flask import Blueprint, request
from typing_extensions import TypedDict

from server.files.own_profiles import add_profiles
from server.files.profile_file import LeftOut, parse_profile_table
from server.files.reading import naming, within_limit
from server.views.choices import ChoicesJson, choices
from server.web.exchange import Answer, answer, evening, uploads_name
from server.words.language import say

routes = Blueprint("profiles", __name__)


class ImportedProfilesJson(TypedDict):
    count: int
    left_out: list[str]


@routes.get("/api/choices")
def form_choices() -> Answer[ChoicesJson]:
    return answer(choices(evening().shelf))


@routes.post("/api/profiles")
def import_profiles() -> Answer[ImportedProfilesJson]:
    with naming(uploads_name()):
        table = parse_profile_table(within_limit(request.get_data()))
    add_profiles(evening().shelf.profiles_path, table.rows)
    return answer({"count": len(table.rows), "left_out": [_in_words(each) for each in table.left_out()]})


def _in_words(left_out: LeftOut) -> str:
    if left_out.nearest is None:
        return left_out.text
    return say("{text} (did you mean {nearest}?)", text=left_out.text, nearest=left_out.nearest)
